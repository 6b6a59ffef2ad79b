//! Splitting a stream into records, in bounded memory.

use std::io::{self, BufRead, Read};

use csv_core::ReadFieldResult;

use super::MAX_ROW_BYTES;

/// A row's cells, or what is wrong with it.
pub(super) type Cells = Result<Vec<String>, String>;

fn too_long() -> String {
    format!("longer than the limit of {MAX_ROW_BYTES} bytes")
}

/// Separated values. Rows are counted as a spreadsheet counts them: an empty line is a row, and a
/// line break inside a cell is not.
#[derive(Debug)]
pub(super) struct Separated {
    pub separator: u8,
    /// Whether a space follows each separator, and so is no part of the cell.
    pub padded: bool,
    parser: csv_core::Reader,
    after_cr: bool,
}

impl Separated {
    pub fn new(separator: u8) -> Self {
        Self {
            separator,
            padded: false,
            parser: csv_core::ReaderBuilder::new().delimiter(separator).build(),
            after_cr: false,
        }
    }

    pub fn next(&mut self, input: &mut impl BufRead) -> io::Result<Option<Cells>> {
        if std::mem::take(&mut self.after_cr) && input.fill_buf()?.first() == Some(&b'\n') {
            input.consume(1);
        }
        match input.fill_buf()?.first() {
            None => Ok(None),
            Some(&end @ (b'\r' | b'\n')) => {
                self.after_cr = end == b'\r';
                input.consume(1);
                Ok(Some(Ok(Vec::new())))
            }
            Some(_) => self.record(input).map(Some),
        }
    }

    fn record(&mut self, input: &mut impl BufRead) -> io::Result<Cells> {
        let (mut cells, mut cell, mut length) = (Vec::new(), Vec::new(), 0);
        let mut buffer = [0; 4096];
        let mut starts_cell = true;
        loop {
            let bytes = input.fill_buf()?;
            let is_padding = self.padded && !cells.is_empty() && bytes.starts_with(b" ");
            if starts_cell && (is_padding || bytes.starts_with(b" \"")) {
                input.consume(1);
                starts_cell = false;
                continue;
            }
            // A last line break ends any record that is not inside a quotation.
            let ended = bytes.is_empty();
            let bytes = if ended { b"\n" } else { bytes };
            let (result, read, written) = self.parser.read_field(bytes, &mut buffer);
            self.after_cr = bytes[..read].ends_with(b"\r");
            input.consume(if ended { 0 } else { read });
            length += read;
            let fits = length <= MAX_ROW_BYTES && cells.len() < MAX_CELLS;
            if fits {
                cell.extend_from_slice(&buffer[..written]);
            }
            starts_cell = matches!(result, ReadFieldResult::Field { .. });
            if starts_cell && fits {
                cells.push(into_text(std::mem::take(&mut cell)));
            }
            match result {
                ReadFieldResult::Field { record_end: true } if fits => return Ok(Ok(cells)),
                ReadFieldResult::Field { record_end: true } if length > MAX_ROW_BYTES => {
                    return Ok(Err(too_long()));
                }
                ReadFieldResult::Field { record_end: true } => {
                    return Ok(Err(format!("more than the limit of {MAX_CELLS} cells")));
                }
                _ if ended => {
                    return Ok(Err("a \" opens a cell and is never closed, so this row takes \
                                   the rest of the file; close or remove it"
                        .to_owned()));
                }
                _ => {}
            }
        }
    }
}

/// The columns of an Excel sheet.
const MAX_CELLS: usize = 16_384;

fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("UTF-8 cut at ASCII bytes is UTF-8")
}

/// The next line of JSON Lines, as its keys and their values.
pub(super) fn next_object(input: &mut impl BufRead) -> io::Result<Option<(Vec<String>, Cells)>> {
    let mut line = Vec::new();
    if input.by_ref().take(MAX_ROW_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() > MAX_ROW_BYTES {
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        return Ok(Some((Vec::new(), Err(too_long()))));
    }
    // Files joined with `cat` keep their byte-order marks.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
    if line.is_empty() {
        return Ok(Some((Vec::new(), Ok(Vec::new()))));
    }
    Ok(Some(match serde_json::from_slice::<serde_json::Map<_, _>>(line) {
        // No cells at all would pass for a blank line.
        Ok(object) if object.is_empty() => (Vec::new(), Ok(vec![String::new()])),
        Ok(object) => {
            let (keys, cells) = object.into_iter().map(|(key, value)| (key, cell(value))).unzip();
            (keys, Ok(cells))
        }
        Err(error) => {
            let error = error.to_string().replace("line 1 column", "byte");
            (Vec::new(), Err(format!("not a JSON object: {error}")))
        }
    }))
}

/// A list of plain values becomes one a line. Anything deeper stays JSON.
fn cell(value: serde_json::Value) -> String {
    use serde_json::Value;
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) if !items.iter().any(|item| item.is_object() || item.is_array()) => {
            items.into_iter().map(cell).collect::<Vec<_>>().join("\n")
        }
        other => other.to_string(),
    }
}
