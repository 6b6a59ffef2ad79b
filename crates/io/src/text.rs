//! Bytes to text.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::{Error, Result};

/// Bytes decoded at a time.
const CHUNK: usize = 256 << 10;
/// Non-ASCII bytes shown to the detector. It is slow, and sure long before this many.
const SAMPLE: usize = 2048;

/// A character encoding, parsed from a label such as `cp932`, `euc-jp` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        let standard = match label.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
            "cp932" | "shiftjis" => "shift_jis",
            "eucjp" => "euc-jp",
            "utf8sig" | "utf8bom" => "utf-8",
            "utf16" | "utf16le" => "utf-16le",
            _ => label,
        };
        encoding_rs::Encoding::for_label_no_replacement(standard.as_bytes())
            .map(Self)
            .ok_or_else(|| Error::UnknownEncoding(label.to_owned()))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

/// A stream of bytes in any common encoding, read as UTF-8 in constant memory.
///
/// A byte-order mark decides the encoding, then the caller's choice, then chardetng. Through
/// [`BufRead`], a byte that is not valid reads as U+FFFD.
pub struct TextReader<'a> {
    source: Box<dyn Read + Send + 'a>,
    name: String,
    size: Option<u64>,
    position: Arc<AtomicU64>,
    decoder: Option<encoding_rs::Decoder>,
    forced: bool,
    damaged: bool,
    ended: bool,
    bytes: Vec<u8>,
    text: String,
    consumed: usize,
}

impl<'a> TextReader<'a> {
    /// Reads from `source`, which messages call `name`.
    pub fn new(source: impl Read + Send + 'a, name: &str, encoding: Option<Encoding>) -> Self {
        Self {
            source: Box::new(source),
            name: name.to_owned(),
            size: None,
            position: Arc::default(),
            decoder: encoding.map(|encoding| encoding.0.new_decoder()),
            forced: encoding.is_some(),
            damaged: false,
            ended: false,
            bytes: Vec::new(),
            text: String::new(),
            consumed: 0,
        }
    }

    /// Opens a file, or standard input for `-`.
    ///
    /// # Errors
    /// The file cannot be opened.
    pub fn open(path: impl AsRef<Path>, encoding: Option<Encoding>) -> Result<Self> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::new(io::stdin(), "standard input", encoding));
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|source| Error::Read { name: name.clone(), source })?;
        let size = file.metadata().ok().filter(|meta| meta.is_file()).map(|meta| meta.len());
        Ok(Self { size, ..Self::new(file, &name, encoding) })
    }

    /// What messages call this input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size of the file in bytes. `None` for a pipe.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// A live count of the source's bytes read so far, for showing progress.
    pub fn position(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.position)
    }

    /// The next stretch of text, without consuming it. At the start, that is the first 256 kB.
    ///
    /// # Errors
    /// The source fails, or is not text.
    pub fn peek(&mut self) -> Result<&str> {
        self.refill().map_err(|source| self.failed(source))?;
        let text = &self.text[self.text.ceil_char_boundary(self.consumed)..];
        // A stray NUL turns up in exported text. Binary files are full of them.
        let start = &text.as_bytes()[..text.len().min(1024)];
        if start.iter().filter(|&&byte| byte == 0).count() > 3 {
            return Err(Error::NotText { name: self.name.clone() });
        }
        Ok(text)
    }

    /// All the text, if it takes at most `limit` bytes as UTF-8.
    ///
    /// # Errors
    /// The source fails, is not text, or is too large. Invalid bytes are an error unless the
    /// caller named the encoding, in which case they read as U+FFFD.
    pub fn read_all(mut self, limit: usize) -> Result<String> {
        let mut all = self.peek()?.to_owned();
        while !self.ended && all.len() <= limit {
            self.consumed = self.text.len();
            self.refill().map_err(|source| self.failed(source))?;
            all.push_str(&self.text);
        }
        if all.len() > limit {
            return Err(Error::TooLarge { name: self.name, limit });
        }
        match self.damage().filter(|_| !self.forced) {
            Some(encoding) => {
                let before = all.split('\u{fffd}').next().unwrap_or_default();
                let line = before.matches('\n').count() + 1;
                Err(Error::Malformed { name: self.name, line, encoding })
            }
            None => Ok(all),
        }
    }

    /// The encoding, once a byte has turned out to be invalid in it.
    pub(crate) fn damage(&self) -> Option<Encoding> {
        self.decoder.as_ref().filter(|_| self.damaged).map(|decoder| Encoding(decoder.encoding()))
    }

    pub(crate) fn failed(&self, source: io::Error) -> Error {
        Error::Read { name: self.name.clone(), source }
    }

    fn refill(&mut self) -> io::Result<()> {
        while self.consumed == self.text.len() && !self.ended {
            self.bytes.clear();
            self.text.clear();
            self.consumed = 0;
            self.ended = self.read_chunk()? < CHUNK;
            // ASCII reads the same in every candidate, so the choice waits for other bytes.
            if self.decoder.is_none() && !self.bytes.is_ascii() {
                if !self.ended {
                    self.ended = self.read_chunk()? < CHUNK;
                }
                self.decoder = Some(detect(&self.bytes).new_decoder());
            }
            let Some(decoder) = &mut self.decoder else {
                self.text.push_str(&String::from_utf8_lossy(&self.bytes));
                continue;
            };
            let room = decoder.max_utf8_buffer_length(self.bytes.len());
            self.text.reserve(room.expect("a chunk's length is far from overflowing"));
            self.damaged |= decoder.decode_to_string(&self.bytes, &mut self.text, self.ended).2;
        }
        Ok(())
    }

    fn read_chunk(&mut self) -> io::Result<usize> {
        let count = self.source.by_ref().take(CHUNK as u64).read_to_end(&mut self.bytes)?;
        self.position.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

fn detect(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let mut seen = 0;
    for piece in bytes.chunks(512) {
        detector.feed(piece, false);
        seen += piece.iter().filter(|byte| !byte.is_ascii()).count();
        if seen >= SAMPLE {
            break;
        }
    }
    detector.guess(Some(b"jp"), Utf8Detection::Allow)
}

impl BufRead for TextReader<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.refill()?;
        Ok(&self.text.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        self.consumed = (self.consumed + amount).min(self.text.len());
    }
}

impl Read for TextReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl fmt::Debug for TextReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextReader").field("name", &self.name).finish_non_exhaustive()
    }
}
