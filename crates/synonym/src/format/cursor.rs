//! Reading a binary file without ever passing its end.

use crate::{Error, Place};

pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    pub name: &'a str,
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], name: &'a str) -> Self {
        Self { bytes, name, offset: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    pub fn damaged(&self, problem: impl Into<String>) -> Error {
        Place::Byte(self.offset).damaged(self.name, problem)
    }

    pub fn unsupported(&self, kind: &'static str, advice: &'static str) -> Error {
        Error::Unsupported { name: self.name.to_owned(), kind, advice }
    }

    /// The next `length` bytes, which messages call `what`.
    pub fn take(&mut self, length: usize, what: &str) -> Result<&'a [u8], Error> {
        let taken = self.rest().get(..length).ok_or_else(|| self.ends_in(what))?;
        self.offset += length;
        Ok(taken)
    }

    /// The bytes before the next `end`, which is passed too.
    pub fn until(&mut self, end: u8, what: &str) -> Result<&'a [u8], Error> {
        let length = self.rest().iter().position(|&byte| byte == end);
        let length = length.ok_or_else(|| self.ends_in(what))?;
        Ok(&self.take(length + 1, what)?[..length])
    }

    /// A little-endian number of `N` bytes. One too large for memory saturates.
    pub fn number<const N: usize>(&mut self, what: &str) -> Result<usize, Error> {
        let mut wide = [0; 8];
        wide[..N].copy_from_slice(self.take(N, what)?);
        Ok(usize::try_from(u64::from_le_bytes(wide)).unwrap_or(usize::MAX))
    }

    /// The bytes of a matrix of `f32`.
    pub fn matrix(&mut self, rows: usize, columns: usize) -> Result<&'a [u8], Error> {
        let what = format!("the matrix of {rows} by {columns}");
        self.take(rows.saturating_mul(columns).saturating_mul(4), &what)
    }

    fn ends_in(&self, what: &str) -> Error {
        self.damaged(format!("the file ends inside {what}"))
    }
}

pub(super) fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value))
}
