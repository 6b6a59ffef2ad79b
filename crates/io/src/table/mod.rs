//! One reader for CSV, TSV and JSON Lines.

mod header;
mod layout;
mod records;

use std::path::Path;
use std::sync::Arc;

pub use header::Column;
use header::{Places, Schema};
use layout::Layout;
use records::{Cells, Separated};

use crate::{Error, Result, TextReader};

/// The longest row of a [`Table`], in bytes of UTF-8. A longer one is skipped as an error.
pub const MAX_ROW_BYTES: usize = 16 << 20;

/// The rows of a CSV, TSV or JSON Lines stream, read one at a time.
///
/// The separator may be a comma, tab, semicolon or bar. Rows above the header, empty rows and
/// repeats of the header are skipped. After an [`Error::Row`] the next row can be read; any other
/// error is the last item.
#[derive(Debug)]
pub struct Table<'a> {
    input: TextReader<'a>,
    schema: Arc<Schema>,
    /// `None` for JSON Lines, where each row brings its own headings.
    separated: Option<Separated>,
    headings: Vec<String>,
    places: Arc<Places>,
    number: u64,
    failed: bool,
}

impl<'a> Table<'a> {
    /// Whether `path` has the extension of a table, in any letter case.
    pub fn is_named_like_one(path: &Path) -> bool {
        let is = |name: &&str| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(name));
        ["csv", "tsv", "jsonl", "ndjson", "json"].iter().any(is)
    }

    /// The number of the row in which [`new`](Self::new) would find `columns`, or 0 for JSON
    /// Lines. `None` if it would not find them. Nothing is consumed.
    pub fn header_row(input: &mut TextReader, columns: &[Column]) -> Option<u64> {
        let name = input.name().to_owned();
        Some(match layout::find(input.peek().ok()?, &name, &Schema::new(columns)).ok()? {
            Layout::JsonLines => 0,
            Layout::Separated { header_row, .. } => header_row as u64 + 1,
        })
    }

    /// Finds the header that names `columns`, and stops after it.
    ///
    /// # Errors
    /// The input is unreadable or empty, lacks a required column, or has a column twice.
    pub fn new(mut input: TextReader<'a>, columns: &[Column]) -> Result<Self> {
        let (schema, name) = (Arc::new(Schema::new(columns)), input.name().to_owned());
        let (separated, headings, number) = match layout::find(input.peek()?, &name, &schema)? {
            Layout::JsonLines => (None, Vec::new(), 0),
            Layout::Separated { separator, header_row, headings } => {
                let mut records = Separated::new(separator);
                for _ in 0..=header_row {
                    records.next(&mut input).map_err(|source| input.failed(source))?;
                }
                records.padded = headings.iter().skip(1).all(|heading| heading.starts_with(' '));
                let headings = headings.iter().map(|heading| heading.trim().to_owned()).collect();
                (Some(records), headings, header_row as u64 + 1)
            }
        };
        let places = Arc::new(schema.places(&headings));
        for column in places.iter().flatten().map(|&place| &headings[place]) {
            if headings.iter().filter(|other| header::key(other) == header::key(column)).count() > 1
            {
                return Err(Error::DuplicateColumn { name, column: column.clone() });
            }
        }
        Ok(Self { input, schema, separated, headings, places, number, failed: false })
    }

    /// The header's cells and the separator, for writing the table out again. `None` for JSON Lines.
    pub fn header(&self) -> Option<(&[String], u8)> {
        Some((&self.headings, self.separated.as_ref()?.separator))
    }

    fn next_cells(&mut self) -> std::io::Result<Option<Cells>> {
        if let Some(records) = &mut self.separated {
            return records.next(&mut self.input);
        }
        let Some((keys, cells)) = records::next_object(&mut self.input)? else { return Ok(None) };
        if keys != self.headings {
            self.places = Arc::new(self.schema.places(&keys));
            self.headings = keys;
        }
        Ok(Some(cells))
    }

    fn row(&self, cells: Vec<String>) -> std::result::Result<Row, String> {
        if !is_blank(cells.get(self.headings.len()..).unwrap_or_default()) {
            let (found, expected) = (cells.len(), self.headings.len());
            return Err(format!(
                "{found} cells under a header of {expected}; put text that holds the separator in quotes"
            ));
        }
        if let Some(encoding) = self.input.damage()
            && cells.iter().any(|cell| cell.contains('\u{fffd}'))
        {
            return Err(format!(
                "not valid {encoding}; save the file as UTF-8 or name its encoding"
            ));
        }
        let (schema, places) = (Arc::clone(&self.schema), Arc::clone(&self.places));
        Ok(Row { number: self.number, cells, schema, places })
    }
}

impl Iterator for Table<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        while !self.failed {
            let cells = match self.next_cells() {
                Ok(cells) => cells?,
                Err(source) => {
                    self.failed = true;
                    return Some(Err(self.input.failed(source)));
                }
            };
            self.number += 1;
            let is_filler = |cells: &Vec<String>| {
                cells.is_empty()
                    || self.separated.is_some() && (is_blank(cells) || *cells == self.headings)
            };
            if !cells.as_ref().is_ok_and(is_filler) {
                let row = cells.and_then(|cells| self.row(cells));
                return Some(row.map_err(|problem| Error::Row { number: self.number, problem }));
            }
        }
        None
    }
}

fn is_blank(cells: &[String]) -> bool {
    cells.iter().all(|cell| cell.trim().is_empty())
}

/// One row of a [`Table`]. Cells are asked for by their [`Column`]'s name.
#[derive(Clone, Debug)]
pub struct Row {
    number: u64,
    cells: Vec<String>,
    schema: Arc<Schema>,
    places: Arc<Places>,
}

impl Row {
    /// The number that a spreadsheet shows beside it, or its line in JSON Lines.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The cell exactly as written. `None` if the table has no such column.
    pub fn raw(&self, column: &str) -> Option<&str> {
        Some(self.cells.get(self.place(column)?).map_or("", String::as_str))
    }

    /// Replaces a cell, if the row has it.
    pub fn set(&mut self, column: &str, text: String) {
        if let Some(cell) = self.place(column).and_then(|place| self.cells.get_mut(place)) {
            *cell = text;
        }
    }

    /// Every cell in the file's order, those of unknown columns included.
    pub fn cells(&self) -> &[String] {
        &self.cells
    }

    fn place(&self, column: &str) -> Option<usize> {
        self.places[self.schema.index(column)?]
    }

    /// The cell without surrounding space. `None` if it is absent or blank.
    pub fn get(&self, column: &str) -> Option<&str> {
        self.raw(column).map(str::trim).filter(|cell| !cell.is_empty())
    }

    /// The cell without surrounding space.
    ///
    /// # Errors
    /// [`Error::Row`] if it is absent or blank.
    pub fn require(&self, column: &str) -> Result<&str> {
        self.get(column).ok_or_else(|| self.error(format!("`{column}` is empty")))
    }

    /// The items of a cell that is a JSON array, or is split by line breaks or `, 、 ; |`.
    pub fn list(&self, column: &str) -> impl Iterator<Item = &str> {
        let items = self.raw(column).unwrap_or_default();
        let items = items.split(['\n', '\r', ',', '，', '、', ';', '；', '|', '｜']);
        items.map(str::trim).filter(|item| !item.is_empty())
    }

    /// An error that names this row.
    pub fn error(&self, problem: impl Into<String>) -> Error {
        Error::Row { number: self.number, problem: problem.into() }
    }
}
