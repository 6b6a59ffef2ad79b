//! One word and its numbers a line, under word2vec's header or, as in GloVe, without one.

use std::io::{self, BufRead, Write};

use hikifuda_io::TextReader;
use rayon::prelude::*;

use crate::error::quoted;
use crate::vectors::Builder;
use crate::{Error, Place, Vectors};

/// Four times what the longest vector needs.
const MAX_LINE_BYTES: usize = 2 << 20;
/// The text parsed at once, across the threads.
const BATCH_BYTES: usize = 4 << 20;

/// The counts of words and dimensions, if the line holds just those.
pub(super) fn header(line: &str) -> Option<(usize, usize)> {
    let mut fields = line.split_ascii_whitespace().map(|field| field.parse().ok());
    let counts = (fields.next()??, fields.next()??);
    fields.next().is_none().then_some(counts)
}

/// Parts a row into its word and the numbers that end it. Only ASCII spaces and tabs part fields,
/// so 東京　駅 is one word.
fn parse(line: &str, dimensions: Option<usize>) -> Result<(&str, Vec<f32>), String> {
    let mut word = line.trim_ascii();
    let mut vector = Vec::with_capacity(dimensions.unwrap_or_default());
    while let Some(space) = word.bytes().rposition(|byte| byte == b' ' || byte == b'\t') {
        let field = &word[space + 1..];
        match field.parse() {
            Ok(value) => vector.push(value),
            Err(_) if !vector.is_empty() && dimensions.is_none_or(|all| vector.len() >= all) => {
                break;
            }
            Err(_) => return Err(format!("{} is not a number", quoted(field))),
        }
        word = word[..space].trim_ascii_end();
    }
    if vector.is_empty() {
        return Err(format!("{} is not a word followed by numbers", quoted(word)));
    }
    vector.reverse();
    Ok((word, vector))
}

/// The lines that are not blank, with their numbers.
struct Lines<'a> {
    reader: TextReader<'a>,
    name: &'a str,
    number: usize,
}

impl Lines<'_> {
    /// The next line, which may end in LF, CRLF or CR.
    fn line(&mut self) -> Result<Option<Vec<u8>>, Error> {
        let unreadable = |source| Error::Read { name: self.name.to_owned(), source };
        let mut line = Vec::new();
        while line.len() < MAX_LINE_BYTES {
            let text = self.reader.fill_buf().map_err(unreadable)?;
            if text.is_empty() && line.is_empty() {
                return Ok(None);
            }
            let length = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
            let (end, is_last) = (text.get(length).copied(), text.is_empty());
            line.extend(&text[..length]);
            self.reader.consume(length + usize::from(end.is_some()));
            if end == Some(b'\r') && self.reader.fill_buf().map_err(unreadable)?.starts_with(b"\n")
            {
                self.reader.consume(1);
            }
            if end.is_some() || is_last {
                self.number += 1;
                return Ok(Some(line));
            }
        }
        Err(Place::Line(self.number + 1).damaged(self.name, "the line has no end"))
    }

    fn batch(&mut self) -> Result<Vec<(usize, String)>, Error> {
        let (mut lines, mut bytes) = (Vec::new(), 0);
        while bytes < BATCH_BYTES
            && let Some(line) = self.line()?
        {
            if !line.trim_ascii().is_empty() {
                bytes += line.len();
                lines.push((self.number, String::from_utf8_lossy(&line).into_owned()));
            }
        }
        Ok(lines)
    }
}

pub(super) fn read(mut reader: TextReader<'_>, name: &str) -> Result<Vectors, Error> {
    let unsupported = |kind| Error::Unsupported {
        name: name.to_owned(),
        kind,
        advice: "name a word2vec, GloVe, fastText or finalfusion file, or make one with `hikifuda vectors train`",
    };
    match reader.peek() {
        Err(hikifuda_io::Error::NotText { .. }) => {
            return Err(unsupported("a binary file with no known header"));
        }
        other => other?,
    };
    let mut lines = Lines { reader, name, number: 0 };
    let mut batch = lines.batch()?;
    let damaged = |line| move |problem: String| Place::Line(line).damaged(name, problem);
    let (top, first) = batch.first().cloned().ok_or_else(|| unsupported("empty"))?;
    let promised = header(&first);
    let dimensions = match promised {
        Some((_, dimensions)) => {
            batch.remove(0);
            dimensions
        }
        None => match parse(&first, None) {
            Ok((_, vector)) => vector.len(),
            Err(_) => {
                return Err(unsupported("text whose line 1 is neither a header nor a vector"));
            }
        },
    };
    let mut table = Builder::new(dimensions).map_err(damaged(top))?;
    while !batch.is_empty() {
        let rows: Vec<_> = batch.par_iter().map(|line| parse(&line.1, Some(dimensions))).collect();
        for (row, &(number, _)) in rows.into_iter().zip(&batch) {
            row.and_then(|(word, vector)| table.push(word, vector.into_iter()))
                .map_err(damaged(number))?;
        }
        batch = lines.batch()?;
    }
    match promised {
        Some((words, _)) if words != table.len() => Err(damaged(lines.number)(format!(
            "the file ends after {} rows, but its header promises {words}",
            table.len()
        ))),
        _ => Ok(table.finish(name)),
    }
}

pub(super) fn write_row(vector: &[f32], line: &mut Vec<u8>) -> io::Result<()> {
    vector.iter().try_for_each(|value| write!(line, " {value}"))
}
