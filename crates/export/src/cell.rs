//! Cells that stay text in a spreadsheet.

use std::borrow::Cow;
use std::io::{self, Write};

/// Japanese Excel starts a formula at the full-width signs too.
pub(crate) const FORMULA_SIGNS: &str = "=+-@＝＋－＠";

fn is_formula(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| c == '\'' || c.is_whitespace());
    start.starts_with(|c| FORMULA_SIGNS.contains(c))
}

/// `text`, behind an apostrophe if a spreadsheet would run it.
pub(crate) fn guard(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`guard`].
pub(crate) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}

/// Rows that Excel opens correctly: UTF-8 with a byte-order mark, and CRLF.
#[derive(Debug)]
pub(crate) struct Sheet<W: Write>(csv::Writer<W>);

impl<W: Write> Sheet<W> {
    pub fn new(mut out: W, separator: u8) -> io::Result<Self> {
        out.write_all("\u{feff}".as_bytes())?;
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(separator).terminator(csv::Terminator::CRLF).flexible(true);
        Ok(Self(builder.from_writer(out)))
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        let write = || {
            cells.into_iter().try_for_each(|cell| self.0.write_field(cell.as_ref()))?;
            self.0.write_record(None::<&[u8]>)
        };
        write().map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}
