//! Working out from the top of a file how it is laid out.

use std::path::Path;

use super::header::{Places, Schema};
use super::records::{Separated, next_object};
use crate::{Error, Result};

/// Rows searched for the header.
const TOP_ROWS: usize = 30;

pub(super) enum Layout {
    JsonLines,
    Separated { separator: u8, header_row: usize, headings: Vec<String> },
}

fn count(places: &Places) -> usize {
    places.iter().flatten().count()
}

/// The header is the row that names the most columns, under the separator that splits it finest.
pub(super) fn find(top: &str, name: &str, schema: &Schema) -> Result<Layout> {
    let extension = Path::new(name).extension().map(|e| e.to_string_lossy().to_lowercase());
    let start = top.trim_start();
    if start.is_empty() {
        return Err(Error::Empty { name: name.to_owned() });
    }
    let named_json = matches!(extension.as_deref(), Some("jsonl" | "ndjson" | "json"));
    let is_object = start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    if named_json || is_object {
        return json_lines(top, name, schema);
    }
    let separators = if extension.as_deref() == Some("csv") { b",\t;|" } else { b"\t,;|" };
    let mut best: Option<(_, u8, usize, Vec<String>)> = None;
    for &separator in separators {
        let (mut records, mut input) = (Separated::new(separator), top.as_bytes());
        let rows = std::iter::from_fn(|| records.next(&mut input).ok().flatten());
        let rows = rows.enumerate().filter_map(|(row, cells)| Some((row, cells.ok()?)));
        for (row, cells) in rows.filter(|(_, cells)| !super::is_blank(cells)).take(TOP_ROWS) {
            let places = schema.places(&cells);
            let merit =
                (schema.missing(&places).is_none(), count(&places), -(row as isize), cells.len());
            if best.as_ref().is_none_or(|best| merit > best.0) {
                best = Some((merit, separator, row, cells));
            }
        }
    }
    let Some((_, separator, header_row, headings)) = best else {
        return Err(no_header(start, name, schema, &schema.places(&[""])));
    };
    let places = schema.places(&headings);
    if schema.missing(&places).is_some() || count(&places) == 0 {
        return Err(no_header(&headings.join(", "), name, schema, &places));
    }
    Ok(Layout::Separated { separator, header_row, headings })
}

/// JSON Lines is refused whole only if its top shows that no row will do.
fn json_lines(top: &str, name: &str, schema: &Schema) -> Result<Layout> {
    let first = top.trim_start().lines().next().unwrap_or_default().trim_end();
    if first == "{" || first.starts_with('[') {
        return Err(Error::NotJsonLines { name: name.to_owned() });
    }
    let mut input = top.as_bytes();
    let objects = std::iter::from_fn(|| next_object(&mut input).ok().flatten());
    let keys: Vec<_> = objects.map(|row| row.0).filter(|k| !k.is_empty()).take(TOP_ROWS).collect();
    let will_do = |keys: &Vec<String>| {
        let places = schema.places(keys);
        schema.missing(&places).is_none() && count(&places) > 0
    };
    match keys.first() {
        Some(first) if !keys.iter().any(will_do) => {
            Err(no_header(&first.join(", "), name, schema, &schema.places(first)))
        }
        _ => Ok(Layout::JsonLines),
    }
}

fn no_header(found: &str, name: &str, schema: &Schema, places: &Places) -> Error {
    let names = schema.missing(places).or(schema.columns.first()).map_or(&[][..], |c| &c.names);
    let quoted: Vec<_> = names.iter().take(6).map(|name| format!("`{name}`")).collect();
    Error::NoHeader {
        name: name.to_owned(),
        missing: quoted.first().cloned().unwrap_or_default(),
        accepted: quoted.join(" or "),
        found: found.chars().take_while(|c| !c.is_control()).take(80).collect(),
    }
}
