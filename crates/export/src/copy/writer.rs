//! Writing ad text back in the form that it came in.

use std::io::Write;

use super::{CopyReader, Entry, Source};
use crate::cell::Sheet;
use crate::{Error, Result};

/// Writes a [`CopyReader`]'s entries as UTF-8: lines as lines, and a table with every column,
/// known or not, under the same header and separator.
#[derive(Debug)]
pub struct CopyWriter<W: Write>(Sink<W>);

#[derive(Debug)]
enum Sink<W: Write> {
    Lines(W),
    Table(Box<Sheet<W>>),
}

impl<W: Write> CopyWriter<W> {
    /// Writes the header of `reader`'s table, if it has one.
    ///
    /// # Errors
    /// `reader` reads JSON Lines, or `out` fails.
    pub fn new(out: W, reader: &CopyReader) -> Result<Self> {
        if let Source::Lines { .. } = reader.source {
            return Ok(Self(Sink::Lines(out)));
        }
        let (headings, separator) = reader.header.as_ref().ok_or(Error::NotRewritable)?;
        let mut sheet = Sheet::new(out, *separator)?;
        sheet.row(headings)?;
        Ok(Self(Sink::Table(Box::new(sheet))))
    }

    /// Writes one entry as it now stands.
    ///
    /// # Errors
    /// The output fails.
    pub fn write(&mut self, entry: &Entry) -> Result<()> {
        Ok(match &mut self.0 {
            Sink::Lines(out) => {
                writeln!(out, "{}", entry.lines.first().map_or("", |l| &l.asset.text))
            }
            Sink::Table(sheet) => entry.rows.iter().try_for_each(|row| sheet.row(row.cells())),
        }?)
    }

    /// Flushes a table, and returns the output.
    ///
    /// # Errors
    /// The output fails.
    pub fn finish(self) -> Result<W> {
        match self.0 {
            Sink::Lines(out) => Ok(out),
            Sink::Table(sheet) => Ok(sheet.finish()?),
        }
    }
}
