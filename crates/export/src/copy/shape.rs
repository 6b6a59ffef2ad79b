//! The kinds of table that hold ad text.

use hikifuda_io::{Column, Result, Row, Table, TextReader};
use hikifuda_platform::{Field, Platform};

use super::{CopyLine, Entry, MAX_AD_LINES, MAX_LINE_BYTES, too_long};
use crate::Asset;
use crate::cell::unguard;
use crate::product::destination_columns;

/// A numbered column of a bulk file.
#[derive(Debug)]
pub(super) struct Slot {
    field: Field,
    number: usize,
    text: String,
    position: String,
}

#[derive(Debug)]
pub(super) enum Shape {
    /// Google's and Yahoo's: `Headline 1`, `Headline 2`, …
    Numbered(Vec<Slot>),
    /// Microsoft's, and the JSON of `hikifuda ads`: a list in a cell.
    /// A sheet with one plain headline and description a row reads the same way.
    Listed,
    /// One line a row.
    Lines,
}

/// More than any platform takes, so that an extra line is reported and not overlooked.
const NUMBERED: [(Field, usize); 3] =
    [(Field::Headline, 20), (Field::LongHeadline, 10), (Field::Description, 10)];

const LISTED: [(&str, &[&str], Field); 3] = [
    ("headline", &["headlines", "見出し", "タイトル", "広告見出し"], Field::Headline),
    ("long headline", &["long headlines", "長い見出し"], Field::LongHeadline),
    ("description", &["descriptions", "説明文"], Field::Description),
];

impl Shape {
    /// A file that is not named like a table must prove it, or a line such as `見出し` would pass
    /// for a header and hide the lines above it.
    pub fn of(input: &mut TextReader, is_named: bool) -> Option<Self> {
        let slots = NUMBERED.into_iter().flat_map(|(field, count)| {
            (1..=count).map(move |number| {
                let text = format!("{} {number}", field.name().replace('-', " "));
                Slot { field, number, position: format!("{text} position"), text }
            })
        });
        let top = input.peek().ok()?;
        let has_cells = |text: &str| text.contains([',', '\t', ';', '{']);
        let may_start_table =
            top.lines().next().is_some_and(|line| has_cells(line) || line == "text");
        let may_hold_table = has_cells(top);
        [Self::Numbered(slots.collect()), Self::Lines, Self::Listed].into_iter().find(|shape| {
            let may_have_title = is_named || may_hold_table && matches!(shape, Self::Numbered(_));
            let is_header = |row| may_have_title || row <= 1;
            (may_have_title || may_start_table)
                && Table::header_row(input, &shape.columns()).is_some_and(is_header)
                && !shape.is_outdone(input)
        })
    }

    /// Microsoft's own downloads have a `Text` column too, and Listed needs a column of lines.
    fn is_outdone(&self, input: &mut TextReader) -> bool {
        let mut has = |column: Column| Table::header_row(input, &[column]).is_some();
        let listed =
            LISTED.map(|(name, aliases, _)| Column::required(name).or(aliases.iter().copied()));
        match self {
            Self::Numbered(_) => false,
            Self::Lines => has(Column::required("parent id")),
            Self::Listed => !listed.into_iter().any(has),
        }
    }

    pub fn columns(&self) -> Vec<Column> {
        let mut columns = match self {
            Self::Lines => {
                return vec![
                    Column::required("text").or(["広告文", "テキスト", "本文", "line", "asset"]),
                    Column::optional("field").or(["種類", "種別", "type", "role", "asset type"]),
                    Column::optional("ad").or([
                        "広告",
                        "広告名",
                        "ad group",
                        "広告グループ名",
                        "広告グループ",
                    ]),
                ];
            }
            Self::Listed => LISTED
                .map(|(name, aliases, _)| Column::optional(name).or(aliases.iter().copied()))
                .into(),
            Self::Numbered(slots) => slots.iter().flat_map(Slot::columns).collect::<Vec<_>>(),
        };
        columns.extend(destination_columns());
        columns.extend([
            Column::optional("id"),
            Column::optional("ad type").or(["広告タイプ", "広告の種類", "type"]),
            Column::optional("business name").or(["会社名"]),
        ]);
        columns
    }

    pub fn platform(&self, headings: &[String]) -> Option<Platform> {
        let has = |part: &str| headings.iter().any(|heading| heading.to_lowercase().contains(part));
        match self {
            Self::Numbered(_) if has("long headline") && has("asset group") && !has("ad type") => {
                Some(Platform::GooglePmax)
            }
            Self::Numbered(_) if has("アセット") || has("コンポーネント") => {
                Some(Platform::Yahoo)
            }
            Self::Numbered(_) => Some(Platform::Google),
            Self::Listed if has("parent id") || has("type") && has("ad group") => {
                Some(Platform::Microsoft)
            }
            _ => None,
        }
    }

    /// Whether `row` is a readable line of the ad that `entry` began.
    pub fn continues(&self, entry: &Entry, row: &Row, field: Field) -> bool {
        matches!(self, Self::Lines)
            && entry.is_ad
            && row.get("ad") == Some(&entry.name)
            && self.entry(row.clone(), field).is_ok()
    }

    pub fn entry(&self, row: Row, field: Field) -> Result<Entry> {
        let mut entry = Entry::at(row.number());
        let cell = |column| row.get(column).map(|cell| unguard(cell).to_owned());
        if let Self::Lines = self {
            let field = row
                .get("field")
                .map_or(Ok(field), |name| field_named(name).map_err(|e| row.error(e)))?;
            entry.name = cell("ad").unwrap_or_default();
            entry.is_ad = !entry.name.is_empty();
            entry.lines.push(line(&row, "text", field));
        } else if row.get("ad type").is_none_or(is_responsive) {
            entry.campaign = cell("campaign").unwrap_or_default();
            entry.name = cell("ad group").or_else(|| cell("id")).unwrap_or_default();
            self.read_ad(&row, &mut entry)?;
        }
        if entry.lines.iter().any(|line| line.asset.text.len() > MAX_LINE_BYTES) {
            return Err(too_long(row.number()));
        }
        entry.rows.push(row);
        Ok(entry)
    }

    fn read_ad(&self, row: &Row, entry: &mut Entry) -> Result<()> {
        if let Self::Numbered(slots) = self {
            // To Google Ads Editor, `[]` erases a line.
            let is_filled = |slot: &&Slot| row.get(&slot.text).is_some_and(|text| text != "[]");
            for slot in slots.iter().filter(is_filled) {
                let mut line = line(row, &slot.text, slot.field);
                line.asset.pin = pin(row, row.get(&slot.position), slot.field)?;
                entry.lines.push(line);
            }
            entry.is_ad = !entry.lines.is_empty();
        } else {
            for (column, _, field) in LISTED {
                read_list(row, column, field, entry)?;
            }
        }
        entry.is_ad |= row.get("ad type").is_some();
        if entry.is_ad {
            let has_paths = row.get("path 1").or(row.get("path 2")).is_some();
            let others = [
                ("business name", Field::BusinessName, row.get("business name").is_some()),
                ("path 1", Field::Path, has_paths),
                ("path 2", Field::Path, row.get("path 2").is_some()),
                ("final url", Field::FinalUrl, row.raw("final url").is_some()),
            ];
            let present = others.into_iter().filter(|other| other.2);
            entry.lines.extend(present.map(|(column, field, _)| line(row, column, field)));
        }
        Ok(())
    }
}

impl Slot {
    fn columns(&self) -> [Column; 2] {
        let names: &[&str] = match self.field {
            Field::Headline => &["タイトル", "広告見出し", "見出し"],
            Field::Description => &["説明文"],
            _ => &["長い見出し", "長い広告見出し"],
        };
        let aliases = |endings: [&'static str; 2]| {
            names
                .iter()
                .flat_map(move |name| endings.map(|end| format!("{name}{}{end}", self.number)))
        };
        let is_first = self.field == Field::Headline && self.number == 1;
        let text =
            if is_first { Column::required(&self.text) } else { Column::optional(&self.text) };
        [
            text.or(aliases(["（アセット）", ""])),
            Column::optional(&self.position).or(aliases(["の表示位置", "の位置"])),
        ]
    }
}

fn line(row: &Row, column: &str, field: Field) -> CopyLine {
    let text = unguard(row.raw(column).unwrap_or_default());
    let text = if field == Field::FinalUrl { text.trim() } else { text };
    CopyLine::new(Asset::new(field, text), row.number(), column.to_owned())
}

/// A cell that holds `[{"text": …}]`, or plain lines.
fn read_list(row: &Row, column: &str, field: Field, entry: &mut Entry) -> Result<()> {
    #[derive(serde::Deserialize)]
    struct Item {
        text: String,
        #[serde(rename = "pinnedField")]
        pinned: Option<String>,
    }
    let Some(cell) = row.get(column) else { return Ok(()) };
    let count = cell.matches("\"text\"").count().max(cell.lines().count());
    if count > MAX_AD_LINES || cell.len() > 10 * MAX_LINE_BYTES {
        return Err(
            row.error(format!("`{column}` is past the limit of {MAX_AD_LINES} lines or 1 MB"))
        );
    }
    let at = |asset| CopyLine::new(asset, row.number(), column.to_owned());
    if cell.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']'])) {
        let items: Vec<Item> = serde_json::from_str(cell).map_err(|error| {
            row.error(format!("`{column}` is not a JSON list of texts: {error}"))
        })?;
        entry.is_ad = true;
        for (index, item) in items.into_iter().enumerate() {
            let asset =
                Asset { field, pin: pin(row, item.pinned.as_deref(), field)?, text: item.text };
            entry.lines.push(CopyLine { item: Some(index), ..at(asset) });
        }
    } else if cell.contains('\n') {
        entry.is_ad = true;
        let lines = cell.lines().enumerate().filter(|(_, text)| !text.trim().is_empty());
        entry.lines.extend(
            lines
                .map(|(index, text)| CopyLine { item: Some(index), ..at(Asset::new(field, text)) }),
        );
    } else {
        entry.lines.push(line(row, column, field));
    }
    Ok(())
}

/// `2`, `2番目` and `Headline2` are 2. `-` and `固定しない` are none.
fn pin(row: &Row, cell: Option<&str>, field: Field) -> Result<Option<u8>> {
    let cell = cell.unwrap_or_default();
    let Some(digit) = cell.chars().find(|c| c.is_numeric()) else { return Ok(None) };
    let most = Asset::positions(field);
    let is_digit = |&position: &u8| {
        [u32::from('0'), u32::from('０')].contains(&(u32::from(digit) - u32::from(position)))
    };
    let is_alone = cell.trim_end_matches(".0").matches(char::is_numeric).count() == 1;
    let position = (1..=most).find(is_digit).filter(|_| is_alone);
    position
        .map(Some)
        .ok_or_else(|| row.error(format!("a {field}'s position is 1 to {most}, not `{cell}`")))
}

/// Whether an ad type is one whose lines are combined, as the platforms here do.
fn is_responsive(ad_type: &str) -> bool {
    let ad_type = ad_type.to_lowercase();
    ["responsive search", "レスポンシブ検索", "レスポンシブ 検索", "app ", "アプリ"]
        .iter()
        .any(|part| ad_type.contains(part))
}

fn field_named(name: &str) -> std::result::Result<Field, String> {
    match name {
        "見出し" | "タイトル" | "広告見出し" => Ok(Field::Headline),
        "説明文" | "説明" => Ok(Field::Description),
        "長い見出し" => Ok(Field::LongHeadline),
        "パス" | "ディレクトリ" => Ok(Field::Path),
        "会社名" => Ok(Field::BusinessName),
        _ => name.parse().map_err(|error: hikifuda_platform::Error| error.to_string()),
    }
}
