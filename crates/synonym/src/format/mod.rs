//! Vector files. Their format is told by their content, never by their name.
//!
//! finalfusion's own readers allocate what a header asks for and panic on a repeated word, so
//! files are read here, with every length checked against the bytes that are left.

mod cursor;
mod fasttext;
mod fifu;
mod text;
mod word2vec;

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use hikifuda_io::TextReader;
use memmap2::Mmap;

use crate::vectors::dot;
use crate::{Error, Vectors};
use cursor::Cursor;

/// A format that vectors can be written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// finalfusion, version 0. It is mapped instead of being read, so it opens at once.
    #[default]
    Finalfusion,
    /// word2vec's binary format.
    Word2Vec,
    /// word2vec's text format, which is also fastText's `.vec`.
    Text,
}

impl Format {
    /// The format that a file's extension suggests: word2vec for `.bin` and `.w2v`, text for
    /// `.txt` and `.vec`, and otherwise finalfusion.
    pub fn for_path(path: impl AsRef<Path>) -> Self {
        match path.as_ref().extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("bin" | "w2v") => Self::Word2Vec,
            Some("txt" | "vec") => Self::Text,
            _ => Self::Finalfusion,
        }
    }
}

const UNPACK: &str = "unpack it, and name the vector file inside";
const EXPORT: &str = "export it with gensim's save_word2vec_format, or download the text version";

/// Files that are often mistaken for vectors: their first bytes, what they are, and the way out.
const LOOKALIKES: [(&[u8], &str, &str); 7] = [
    (b"\x1f\x8b", "a gzip archive", UNPACK),
    (b"PK\x03\x04", "a zip archive", UNPACK),
    (b"BZh9", "a bzip2 archive", UNPACK),
    (b"\xfd7zXZ", "an xz archive", UNPACK),
    (b"\x80", "a Python pickle", EXPORT),
    (b"\x93NUMPY", "a NumPy array, which has no words", EXPORT),
    (b"SQLite format", "a Magnitude database", "download the text version"),
];

impl Vectors {
    /// Opens a finalfusion, word2vec (binary or text), GloVe or fastText (`.bin` or `.vec`) file.
    ///
    /// A finalfusion file is mapped, and must not change while it is open. Its values are checked
    /// when a search reads them. The other formats are read into memory and checked at once.
    ///
    /// # Errors
    /// If the file cannot be read, is of another kind, or is damaged. The error gives the place.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = &path.display().to_string();
        let unreadable = |source| Error::Read { name: name.clone(), source };
        let unsupported = |kind, advice| Error::Unsupported { name: name.clone(), kind, advice };
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(unsupported("not a plain file", "name a vector file"));
        }
        let file = File::open(path).map_err(unreadable)?;
        // SAFETY: the map is only read, and the caller is told not to change the file.
        #[allow(unsafe_code)]
        let bytes = unsafe { Mmap::map(&file) }.map_err(unreadable)?;
        if let Some((_, kind, advice)) = LOOKALIKES.iter().find(|row| bytes.starts_with(row.0)) {
            return Err(unsupported(kind, advice));
        }
        let vectors = if bytes.starts_with(fifu::MAGIC) {
            fifu::read(bytes, name)?
        } else if bytes.starts_with(&fasttext::MAGIC) {
            fasttext::read(Cursor::new(&bytes, name))?
        } else if word2vec::is_binary(&bytes) {
            word2vec::read(Cursor::new(&bytes, name))?
        } else {
            text::read(TextReader::open(path, None)?, name)?
        };
        if vectors.words().len() == 0 {
            return Err(unsupported("empty", "download or train the vectors again"));
        }
        Ok(vectors)
    }

    /// Writes the vectors, to a buffered writer such as `hikifuda_io::AtomicFile`.
    ///
    /// It takes them by value so that a table of gigabytes is not copied.
    ///
    /// # Errors
    /// If the writer fails, or a mapped file turns out to be damaged.
    pub fn write(self, writer: &mut (impl Write + Seek), format: Format) -> Result<(), Error> {
        let mut rows = self.values().chunks_exact(self.dimensions);
        if let Some(id) = rows.position(|row| !dot(row, row).is_finite()) {
            return Err(self.not_finite(id));
        }
        match format {
            Format::Finalfusion => fifu::write(self, writer),
            Format::Word2Vec => self.write_rows(writer, word2vec::write_row).map_err(Into::into),
            Format::Text => self.write_rows(writer, text::write_row).map_err(Into::into),
        }
        .map_err(Error::Write)
    }

    /// Both word2vec formats end a word at a space, so a space inside one becomes `_`.
    fn write_rows(
        &self,
        writer: &mut impl Write,
        write_row: fn(&[f32], &mut Vec<u8>) -> io::Result<()>,
    ) -> io::Result<()> {
        let spelled = |word: &str| word.replace(|c: char| c.is_ascii_whitespace(), "_");
        let mut distinct = crate::vocabulary::Vocabulary::default();
        let rows: Vec<_> =
            self.words().enumerate().filter(|row| distinct.add(&spelled(row.1)).is_ok()).collect();
        writeln!(writer, "{} {}", rows.len(), self.dimensions)?;
        let mut line = Vec::new();
        for ((id, _), word) in rows.into_iter().zip(distinct.words()) {
            line.clear();
            line.extend(word.as_bytes());
            write_row(self.row(id), &mut line)?;
            line.push(b'\n');
            writer.write_all(&line)?;
        }
        Ok(())
    }
}
