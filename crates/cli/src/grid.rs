//! Columns that line up in a terminal, where Japanese takes two cells a character.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

/// A cell wider than this does not widen its column.
const WIDEST: usize = 92;

/// Rows of text, printed as aligned columns.
pub struct Grid {
    /// One letter a column: `l` aligns it left and `r` right.
    alignment: &'static str,
    rows: Vec<Vec<String>>,
}

impl Grid {
    /// `alignment` has an `l` or an `r` for each column.
    pub fn new(alignment: &'static str) -> Self {
        Self { alignment, rows: Vec::new() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(cells.into_iter().map(|cell| printable(cell.as_ref())).collect());
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let widest = |column: usize| {
            let widths =
                self.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width());
            widths.filter(|&width| width <= WIDEST).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.alignment.len()).map(widest).collect();
        for row in &self.rows {
            let mut line = String::new();
            for ((cell, width), side) in row.iter().zip(&widths).zip(self.alignment.chars()) {
                let gap = " ".repeat(width.saturating_sub(cell.width()));
                line.extend(if side == 'r' { [&gap, cell, "  "] } else { [cell, &gap, "  "] });
            }
            writeln!(out, "{}", line.trim_end_matches(' '))?;
        }
        Ok(())
    }
}

/// `text` with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let is_command =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_command, "\u{fffd}")
}
