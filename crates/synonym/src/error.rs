use std::fmt;

/// Why vectors could not be read, searched, trained or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A vector file or a corpus could not be read.
    #[error("cannot read {name}")]
    Read {
        /// The file.
        name: String,
        /// What the system said.
        source: std::io::Error,
    },
    /// The vectors are cut short or hold something that they must not.
    #[error("{name} is damaged at {place}: {problem}. Mend it, or download or train it again")]
    Damaged {
        /// The file.
        name: String,
        /// Where the damage is.
        place: Place,
        /// What is wrong there.
        problem: String,
    },
    /// The file is of a kind that holds no word vectors that can be read.
    #[error("{name} is {kind}: {advice}")]
    Unsupported {
        /// The file.
        name: String,
        /// What it seems to be.
        kind: &'static str,
        /// What to do about it.
        advice: &'static str,
    },
    /// A query has no vector.
    #[error(
        "{name} has no vector for {word:?}: try its dictionary form, or vectors with more words"
    )]
    UnknownWord {
        /// The file.
        name: String,
        /// The query.
        word: String,
    },
    /// The vectors could not be written.
    #[error("cannot write the vectors")]
    Write(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The analysed corpus could not be kept on disk.
    #[error("cannot keep the analysed corpus in {folder}, which needs four bytes a word")]
    Scratch {
        /// The folder of the temporary file.
        folder: std::path::PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// A training setting is out of range.
    #[error("{name} must be {range}")]
    Setting {
        /// The setting.
        name: &'static str,
        /// The values that it may take.
        range: &'static str,
    },
    /// Too few words reach the minimum count.
    #[error(
        "the corpus has {words} words, and fewer than two of them occur {min_count} times: add text, or lower the minimum count"
    )]
    SmallCorpus {
        /// The corpus's length.
        words: u64,
        /// The minimum count.
        min_count: u64,
    },
    /// The model does not fit in memory.
    #[error(
        "{words} words of {dimensions} dimensions do not fit in memory: raise the minimum count"
    )]
    LargeModel {
        /// The vocabulary's size.
        words: usize,
        /// The vectors' length.
        dimensions: usize,
    },
    /// Training ended in numbers that are not finite.
    #[error("training diverged: lower the learning rate")]
    Diverged,
    /// A text file could not be opened.
    #[error(transparent)]
    Io(#[from] hikifuda_io::Error),
    /// The dictionary failed.
    #[error(transparent)]
    Dictionary(#[from] hikifuda_morph::Error),
}

/// A place in a vector file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of a text file, counted from 1.
    Line(usize),
    /// An offset into a binary file.
    Byte(usize),
    /// A word and its vector, counted from 1.
    Row(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
            Self::Row(row) => write!(f, "row {row}"),
        }
    }
}

impl Place {
    pub(crate) fn damaged(self, name: &str, problem: impl Into<String>) -> Error {
        Error::Damaged { name: name.to_owned(), place: self, problem: problem.into() }
    }
}

/// The start of a word, quoted for a message. A damaged file's "word" can be megabytes long.
pub(crate) fn quoted(word: &str) -> String {
    let start = &word[..word.floor_char_boundary(60)];
    format!("{start:?}{}", if start.len() < word.len() { "…" } else { "" })
}
