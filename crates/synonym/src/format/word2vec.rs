//! word2vec's binary format: a header line, then each word, a space and its floats.

use std::io;

use super::cursor::{Cursor, floats};
use super::text::header;
use crate::vectors::Builder;
use crate::{Error, Place, Vectors};

/// The text format has the same header, so the first row decides.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    let mut lines = bytes[..bytes.len().min(1 << 20)].splitn(2, |&byte| byte == b'\n');
    let mut next = || lines.next().unwrap_or_default();
    let Some((_, dimensions)) = header(&String::from_utf8_lossy(next())) else { return false };
    let body = next();
    let row = String::from_utf8_lossy(body.split(|&byte| byte == b'\n').next().unwrap_or_default());
    let numbers =
        row.split_ascii_whitespace().rev().take_while(|field| field.parse::<f32>().is_ok());
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    numbers.count() < dimensions.max(1) && body.iter().take(4096).any(is_control)
}

pub(super) fn read(mut file: Cursor<'_>) -> Result<Vectors, Error> {
    let name = file.name;
    let line = String::from_utf8_lossy(file.until(b'\n', "the header")?);
    let (words, dimensions) = header(&line).unwrap_or_default();
    let mut table = Builder::new(dimensions).map_err(|why| Place::Line(1).damaged(name, why))?;
    let mut first_broken = None;
    for row in 1..=words {
        let what = format!("row {row} of the {words} that its header promises");
        let word = file.until(b' ', &what)?.trim_ascii_start();
        let vector = floats(file.take(dimensions * 4, &what)?);
        match str::from_utf8(word) {
            Ok(word) => {
                table.push(word, vector).map_err(|why| Place::Row(row).damaged(name, why))?
            }
            Err(_) => first_broken = first_broken.or(Some(row)),
        }
    }
    // The original tool cuts a long word in the middle of a character. No text can hold that word.
    if let Some(row) = first_broken.filter(|_| words - table.len() > words / 100) {
        let problem = "the words are not UTF-8, or the header gives the wrong dimensions";
        return Err(Place::Row(row).damaged(name, problem));
    }
    if !file.rest().trim_ascii().is_empty() {
        return Err(file.damaged(format!("more follows the {words} rows that its header promises")));
    }
    Ok(table.finish(name))
}

pub(super) fn write_row(vector: &[f32], line: &mut Vec<u8>) -> io::Result<()> {
    line.push(b' ');
    line.extend(vector.iter().flat_map(|value| value.to_le_bytes()));
    Ok(())
}
