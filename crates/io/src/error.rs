//! What can go wrong while reading or writing.

use std::io;
use std::path::PathBuf;

use crate::Encoding;

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// A failure to read or write. `name` is the input as its user knows it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Error {
    /// The input cannot be opened or read.
    #[error("cannot read {name}")]
    Read { name: String, source: io::Error },
    /// The output cannot be written.
    #[error("cannot write {}", path.display())]
    Write { path: PathBuf, source: io::Error },
    /// The label names no encoding.
    #[error("unknown encoding `{0}`; try utf-8, cp932, euc-jp or utf-16le")]
    UnknownEncoding(String),
    /// Some bytes are not text in the encoding that the rest is in.
    #[error("{name}, line {line}: not valid {encoding}; save it as UTF-8 or name its encoding")]
    Malformed { name: String, line: usize, encoding: Encoding },
    /// The input is a workbook, an image or the like.
    #[error(
        "{name} is not text (a workbook, or UTF-16 with no byte-order mark?); \
         save it as CSV or UTF-8 text, or name its encoding"
    )]
    NotText { name: String },
    /// The input is past its limit.
    #[error("{name} is larger than the limit of {limit} bytes; split it")]
    TooLarge { name: String, limit: usize },
    /// The table holds nothing.
    #[error("{name} is empty")]
    Empty { name: String },
    /// No row near the top names the required columns.
    #[error("{name} has no {missing} column; it starts with `{found}`. Name the column {accepted}")]
    NoHeader { name: String, missing: String, accepted: String, found: String },
    /// The table is one JSON document.
    #[error(
        "{name} is not JSON Lines; write one object a line, as `jq -c '.[]'` does for an array"
    )]
    NotJsonLines { name: String },
    /// The header is ambiguous.
    #[error("{name} has two columns named `{column}`; rename one")]
    DuplicateColumn { name: String, column: String },
    /// One row is unusable. The rows after it can still be read.
    #[error("row {number}: {problem}")]
    Row { number: u64, problem: String },
    /// There is no pip to download with.
    #[error("pip was not found, and is needed to download {package}; install Python 3 with pip")]
    NoPip { package: String },
    /// pip failed.
    #[error(
        "pip could not download {package}; check the connection and pip's settings. It said:\n  {said}"
    )]
    Pip { package: String, said: String },
    /// A download is not the file that was pinned.
    #[error(
        "the download of {package} is not the pinned file (SHA-256 {found}, not {expected}); \
         try again, and check pip's index"
    )]
    Checksum { package: String, expected: String, found: String },
    /// Writing would destroy an input.
    #[error("writing {} would replace the input; choose another output", path.display())]
    OverwritesInput { path: PathBuf },
    /// Writing would destroy something that this program did not make.
    #[error("{} exists and has no {marker}, so it is not replaced; choose a new folder", path.display())]
    Occupied { path: PathBuf, marker: String },
}
