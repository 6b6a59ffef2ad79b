//! The pieces and settings of a tokenizer: all that a saved one holds.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The name of a saved tokenizer in a model folder.
pub(crate) const FILE: &str = "pieces.json";
const VERSION: u32 = 1;

/// The ids of the pieces that stand for no text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Specials {
    /// Fills a batch's shorter rows.
    pub pad: u32,
    /// Stands for text that the vocabulary cannot spell.
    pub unknown: u32,
    /// Opens a sentence: `[CLS]` or `<s>`.
    pub cls: u32,
    /// Closes a sentence: `[SEP]` or `</s>`.
    pub sep: u32,
    /// Hides a piece.
    pub mask: u32,
}

impl Specials {
    /// All five ids.
    pub fn all(&self) -> [u32; 5] {
        [self.pad, self.unknown, self.cls, self.sep, self.mask]
    }

    pub(crate) fn from_all([pad, unknown, cls, sep, mask]: [u32; 5]) -> Self {
        Self { pad, unknown, cls, sep, mask }
    }
}

/// How text becomes pieces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Scheme {
    /// Sentencepiece's likeliest segmentation.
    Unigram,
    /// A split at spaces, punctuation and kanji, then WordPiece.
    Bert { lower_case: bool, strip_accents: bool },
    /// NFKC, a split by MeCab, then WordPiece, as the Tohoku models do.
    Mecab { lower_case: bool },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Vocabulary {
    pub scheme: Scheme,
    pub specials: Specials,
    pub pieces: Vec<String>,
    /// Each piece's log probability; empty for WordPiece.
    pub scores: Vec<f32>,
}

#[derive(Serialize, Deserialize)]
struct Saved<V> {
    version: u32,
    vocabulary: V,
}

impl Vocabulary {
    pub fn load(path: &Path) -> Result<Self, Error> {
        let found = read_json::<Saved<serde::de::IgnoredAny>>(path)?.version;
        if found != VERSION {
            return Err(Error::Version { path: path.to_owned(), found, expected: VERSION });
        }
        let this = read_json::<Saved<Self>>(path)?.vocabulary;
        let count = this.pieces.len();
        let scored = if this.scheme == Scheme::Unigram { count } else { 0 };
        if this.scores.len() != scored || this.specials.all().iter().any(|&id| id as usize >= count)
        {
            return Err(Error::damaged(path, "pieces are missing"));
        }
        Ok(this)
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        serde_json::to_vec(&Saved { version: VERSION, vocabulary: self })
            .map_err(std::io::Error::other)
            .and_then(|bytes| std::fs::write(path, bytes))
            .map_err(Error::io(path))
    }

    /// The pieces that stand for text, with their ids.
    pub fn ordinary(&self) -> impl Iterator<Item = (u32, &str)> {
        let specials = self.specials.all();
        (0..)
            .zip(&self.pieces)
            .filter(move |(id, _)| !specials.contains(id))
            .map(|(id, piece)| (id, piece.as_str()))
    }

    /// Only the pieces `kept`, which are in rising order and include the special ones.
    pub fn select(&self, kept: &[u32]) -> Self {
        let renumber = |old| kept.partition_point(|&id| id < old) as u32;
        Self {
            scheme: self.scheme,
            specials: Specials::from_all(self.specials.all().map(renumber)),
            pieces: kept.iter().map(|&id| self.pieces[id as usize].clone()).collect(),
            scores: kept.iter().filter_map(|&id| self.scores.get(id as usize).copied()).collect(),
        }
    }
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let bytes = std::fs::read(path).map_err(Error::io(path))?;
    serde_json::from_slice(&bytes).map_err(|error| Error::damaged(path, error))
}
