//! Ad text that already exists: reading it to be checked, and writing it back fixed.

mod entry;
mod shape;
mod writer;

use std::io::{BufRead, Read};
use std::iter::Peekable;
use std::path::Path;

pub use entry::{CopyLine, Entry};
use hikifuda_io::{Table, TextReader};
use hikifuda_platform::{Field, Platform};
use shape::Shape;
pub use writer::CopyWriter;

use crate::{Asset, Result};

/// The longest line of ad text that is read, in bytes of UTF-8: some 700 times a description.
pub const MAX_LINE_BYTES: usize = 100_000;

/// The most lines that are read as one ad.
const MAX_AD_LINES: usize = 1_000;

/// Reads ad text in whichever form it comes:
///
/// - a bulk file of Google Ads Editor, Yahoo or Microsoft, or JSON Lines with `headlines` and
///   `descriptions`: one ad a row;
/// - a table with a `text` column, and optionally `field` and `ad`: one line a row, where
///   neighbouring rows with the same `ad` are one ad;
/// - anything else: one line of text a line.
#[derive(Debug)]
pub struct CopyReader<'a> {
    source: Source<'a>,
    field: Field,
    header: Option<(Vec<String>, u8)>,
}

#[derive(Debug)]
enum Source<'a> {
    Lines { input: TextReader<'a>, number: u64, after_cr: bool },
    Table { rows: Box<Peekable<Table<'a>>>, shape: Shape },
}

impl<'a> CopyReader<'a> {
    /// Works out the form. A line that does not say what it is counts as a `field`.
    ///
    /// # Errors
    /// The input is unreadable or empty, or is a table with no column of ad text.
    pub fn new(mut input: TextReader<'a>, field: Field) -> Result<Self> {
        let name = input.name().to_owned();
        let top = input.peek()?;
        if top.trim().is_empty() {
            return Err(hikifuda_io::Error::Empty { name }.into());
        }
        let is_named = Table::is_named_like_one(Path::new(&name));
        let has_cells = top.contains([',', '\t', ';', '"']);
        let Some(shape) =
            Shape::of(&mut input, is_named).or((is_named && has_cells).then_some(Shape::Lines))
        else {
            let source = Source::Lines { input, number: 0, after_cr: false };
            return Ok(Self { source, field, header: None });
        };
        let table = Table::new(input, &shape.columns())?;
        let header = table.header().map(|(headings, separator)| (headings.to_vec(), separator));
        Ok(Self {
            source: Source::Table { rows: Box::new(table.peekable()), shape },
            field,
            header,
        })
    }

    /// The platform whose bulk file this is.
    pub fn platform(&self) -> Option<Platform> {
        let Source::Table { shape, .. } = &self.source else { return None };
        shape.platform(&self.header.as_ref()?.0)
    }
}

impl Iterator for CopyReader<'_> {
    /// After an error that has a [`row`](crate::Error::row), the next entry can be read.
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let field = self.field;
        let entry = match &mut self.source {
            Source::Lines { input, number, after_cr } => {
                *number += 1;
                plain_line(input, *number, after_cr, field).transpose()?
            }
            Source::Table { rows, shape } => rows.next()?.and_then(|row| {
                let mut entry = shape.entry(row, field)?;
                while entry.lines.len() < MAX_AD_LINES
                    && let Some(Ok(row)) = rows.next_if(|row| {
                        row.as_ref().is_ok_and(|row| shape.continues(&entry, row, field))
                    })
                {
                    entry.absorb(shape.entry(row, field)?);
                }
                Ok(entry)
            }),
        };
        Some(entry.map_err(Into::into))
    }
}

/// A line ends at LF, CRLF or CR. A blank one is an entry with no lines.
fn plain_line(
    input: &mut TextReader,
    number: u64,
    after_cr: &mut bool,
    field: Field,
) -> hikifuda_io::Result<Option<Entry>> {
    let mut line = Vec::new();
    let mut read = || -> std::io::Result<Option<usize>> {
        if std::mem::take(after_cr) && input.fill_buf()?.starts_with(b"\n") {
            input.consume(1);
        }
        let mut length = 0;
        loop {
            let bytes = input.fill_buf()?;
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let piece = &bytes[..end.unwrap_or(bytes.len())];
            piece.take(MAX_LINE_BYTES.saturating_sub(length) as u64).read_to_end(&mut line)?;
            length += piece.len();
            *after_cr = end.is_some_and(|end| bytes[end] == b'\r');
            let used = piece.len() + usize::from(end.is_some());
            input.consume(used);
            if end.is_some() || used == 0 {
                return Ok((end.is_some() || length > 0).then_some(length));
            }
        }
    };
    let length = read()
        .map_err(|source| hikifuda_io::Error::Read { name: input.name().to_owned(), source })?;
    let Some(length) = length else { return Ok(None) };
    if length > MAX_LINE_BYTES {
        return Err(too_long(number));
    }
    let text = String::from_utf8_lossy(&line);
    let mut entry = Entry::at(number);
    if !text.trim().is_empty() {
        entry.lines.push(CopyLine::new(Asset::new(field, text), number, String::new()));
    }
    Ok(Some(entry))
}

fn too_long(number: u64) -> hikifuda_io::Error {
    let problem = format!("a line is longer than the limit of {MAX_LINE_BYTES} bytes");
    hikifuda_io::Error::Row { number, problem }
}
