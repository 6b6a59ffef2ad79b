use std::path::{Path, PathBuf};

/// Why a tokenizer or a checkpoint could not be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("cannot use {}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// A file is not what its name promises.
    #[error("{} is damaged ({reason}); download or train the model again", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The folder lacks a file that every checkpoint has.
    #[error("{} has no {file}; give the folder of a BERT or XLM-RoBERTa checkpoint", folder.display())]
    Missing {
        /// The checkpoint's folder.
        folder: PathBuf,
        /// The file, or the files of which one would do.
        file: &'static str,
    },
    /// The checkpoint is neither BERT nor XLM-RoBERTa.
    #[error(
        "this checkpoint is a `{0}` model; use a BERT or XLM-RoBERTa one, such as FacebookAI/xlm-roberta-base"
    )]
    Architecture(String),
    /// The checkpoint asks for a way of splitting text that is not built.
    #[error(
        "this checkpoint's tokenizer needs {0}, which is not supported; use another, such as FacebookAI/xlm-roberta-base"
    )]
    Unsupported(String),
    /// A saved tokenizer is in another version of the format.
    #[error("{} is in format {found}, and this version reads {expected}; train the model again", path.display())]
    Version {
        /// The file.
        path: PathBuf,
        /// The version in the file.
        found: u32,
        /// The version that this library reads.
        expected: u32,
    },
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    pub(crate) fn damaged(path: &Path, reason: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), reason: reason.to_string() }
    }
}
