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
    /// The checkpoint splits words with MeCab, and its dictionary was not found.
    #[error(
        "this checkpoint splits words with MeCab, and {} is not IPADIC's source folder (with matrix.def and .csv files); install mecab-ipadic, or set HIKIFUDA_MECAB_DICT to that folder",
        .0.display()
    )]
    NoMecabDictionary(PathBuf),
    /// A model or revision has a name that the hub cannot have.
    #[error("{0:?} is neither a folder nor a name on the hub, such as FacebookAI/xlm-roberta-base")]
    Name(String),
    /// The model is not in the cache, and downloads are turned off.
    #[error(
        "{0} is not in the cache, and HF_HUB_OFFLINE forbids a download; unset it, or give a folder"
    )]
    Offline(String),
    /// The hub does not have the model, or does not give it out.
    #[error(
        "there is no folder {name}, and the hub refused {name} at revision {revision} (HTTP {status}); check the name and the revision, and set HF_TOKEN if the model is private"
    )]
    Refused {
        /// The model's name.
        name: String,
        /// The revision asked for.
        revision: String,
        /// The hub's answer.
        status: u16,
    },
    /// The model on the hub has no weights in a format that can be read.
    #[error(
        "{name} has no model.safetensors at revision {revision}, and pytorch_model.bin cannot be read; try --revision refs/pr/1, where the hub often keeps a converted copy, or load the model in transformers and call save_pretrained"
    )]
    NoSafetensors {
        /// The model's name.
        name: String,
        /// The revision asked for.
        revision: String,
    },
    /// A download failed.
    #[error(
        "cannot download {url}; check the connection and run again, which resumes, or give a folder"
    )]
    Download {
        /// What was asked for.
        url: String,
        /// What went wrong.
        source: Box<dyn std::error::Error + Send + Sync>,
    },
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
