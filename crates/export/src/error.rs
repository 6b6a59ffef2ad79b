//! What can go wrong with a sheet, a bulk file or a page.

use hikifuda_platform::{Finding, Language, Platform};

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// A failure to read or write ads.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input, or one row of it, cannot be read.
    #[error(transparent)]
    Read(#[from] hikifuda_io::Error),
    /// The output cannot be written.
    #[error(transparent)]
    Write(#[from] std::io::Error),
    /// The importer would refuse the ad, for these reasons.
    #[error("{}", reasons(.0))]
    Refused(Vec<Finding>),
    /// The ad lacks something that a bulk file needs, or holds something that it cannot.
    #[error("{0}")]
    Unplaceable(String),
    /// The platform takes no text-only bulk file.
    #[error("{0} has no bulk file of text alone; use the table or JSON, or another platform")]
    NoBulkFile(Platform),
    /// Fixed JSON Lines cannot be written back.
    #[error("only text, CSV and TSV can be written back fixed; ask for JSON output instead")]
    NotRewritable,
    /// The page would be too large to open.
    #[error("a review page holds at most {0} ads; split the input, or write a bulk file")]
    TooManyAds(usize),
}

impl Error {
    /// The number of the row, if one row alone is unreadable and the next can be read.
    pub fn row(&self) -> Option<u64> {
        match self {
            Self::Read(hikifuda_io::Error::Row { number, .. }) => Some(*number),
            _ => None,
        }
    }
}

fn reasons(findings: &[Finding]) -> String {
    let reason = |f: &Finding| format!("{} ({})", f.message(Language::English), f.rule);
    let messages: Vec<_> = findings.iter().take(10).map(reason).collect();
    messages.join("; ")
}
