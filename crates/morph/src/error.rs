use std::path::PathBuf;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why a dictionary could not be opened or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No dictionary was named, and none is in the cache.
    #[error(
        "no Sudachi dictionary is installed: run `hikifuda ads` once to fetch it, or set HIKIFUDA_DICT to a system.dic"
    )]
    NotInstalled,
    /// The file could not be read.
    #[error("cannot read the dictionary {path}: check the path, or name another system.dic")]
    Unreadable {
        /// The dictionary file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// The file is not a whole Sudachi system dictionary of a format that this version reads.
    #[error(
        "the dictionary {path} is damaged or of another format: delete it so that it is fetched again, or name the system.dic of SudachiDict {}",
        crate::DICTIONARY_VERSION
    )]
    Damaged {
        /// The dictionary file.
        path: PathBuf,
        /// What Sudachi said.
        source: Cause,
    },
}
