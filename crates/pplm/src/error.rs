use std::path::{Path, PathBuf};

/// The result of this crate's fallible calls.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a model could not be opened, trained or used.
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
    /// Whole-word rewriting failed.
    #[error(transparent)]
    Words(#[from] hikifuda_words::Error),
    /// The folder holds neither a trained model nor a checkpoint.
    #[error(
        "there is no model at {}; give a folder made by training, or a pretrained model such as FacebookAI/xlm-roberta-base (a folder needs config.json and model.safetensors)",
        .0.display()
    )]
    NoModel(PathBuf),
    /// The checkpoint's weights are only in Python's pickle format.
    #[error(
        "{} has pytorch_model.bin but no model.safetensors; use a revision that has one (often refs/pr/1), or load the model in transformers and call save_pretrained",
        .0.display()
    )]
    Pickled(PathBuf),
    /// The checkpoint is not a plain BERT or XLM-RoBERTa masked language model.
    #[error(
        "this checkpoint has {0}, which is not supported; use a BERT or XLM-RoBERTa masked language model, such as FacebookAI/xlm-roberta-base"
    )]
    Unsupported(String),
    /// A file is not what its name promises.
    #[error("{} is damaged ({reason}); download or train the model again", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A saved model is in another version of the format.
    #[error("{} is in format {found}, and this version reads {expected}; train the model again", path.display())]
    Version {
        /// The file.
        path: PathBuf,
        /// The version in the file.
        found: u32,
        /// The version that this library reads.
        expected: u32,
    },
    /// The state of an interrupted training run cannot serve this one.
    #[error(
        "cannot resume from {}: {reason}; delete that file to start afresh", path.display()
    )]
    Resume {
        /// The file that holds the state.
        path: PathBuf,
        /// Why not.
        reason: &'static str,
    },
    /// The device is absent, or libtorch was built without it.
    #[error("the device {0} is not available; use cpu, or build against a libtorch that has it")]
    NoDevice(crate::Device),
    /// A name is none of those that the setting takes.
    #[error("`{given}` is not a {what}; use {choices}")]
    UnknownName {
        /// The setting.
        what: &'static str,
        /// The name given.
        given: String,
        /// The names that it takes.
        choices: &'static str,
    },
    /// A setting is out of range.
    #[error("{name} must be {range}")]
    Setting {
        /// The setting.
        name: &'static str,
        /// What it may be.
        range: &'static str,
    },
    /// The model was not trained on this company.
    #[error("the model does not know the company {name}; the nearest names are {}", nearest.join(", "))]
    UnknownCompany {
        /// The name given.
        name: String,
        /// The known names most like it, best first.
        nearest: Vec<String>,
    },
    /// The model has no company classifier.
    #[error("this model has no company classifier; train one on a table of companies' slogans")]
    Untrained,
    /// A slogan is past the length limit.
    #[error("the slogan has {length} {unit}, and the limit is {limit}; shorten it")]
    TooLong {
        /// Its length.
        length: usize,
        /// The most allowed.
        limit: usize,
        /// Characters, or the model's pieces.
        unit: &'static str,
    },
    /// A slogan has no Japanese in it.
    #[error("the slogan has no Japanese text; give one such as 想いは一番[重い]。")]
    NoJapanese,
    /// A slogan does not have exactly one marked word.
    #[error("the slogan has {0}; put one word in square brackets, as in 想いは一番[重い]。")]
    Marks(&'static str),
    /// A span is empty, or runs past its slogan.
    #[error("characters {start} to {end} are not a word of a slogan of {length} characters")]
    Span {
        /// The first character, counted from zero.
        start: usize,
        /// The character after the last.
        end: usize,
        /// The slogan's length.
        length: usize,
    },
    /// There is too little to train or evaluate on.
    #[error("{0}")]
    TooLittle(&'static str),
    /// Training or tuning produced numbers that are not finite.
    #[error("the loss is no longer a finite number; lower the learning rate")]
    Diverged,
    /// The tokenizer could not be opened or saved.
    #[error(transparent)]
    Tokenizer(#[from] hikifuda_pieces::Error),
    /// A table could not be read, or a folder written.
    #[error(transparent)]
    File(#[from] hikifuda_io::Error),
    /// A slogan could not be split into words.
    #[error(transparent)]
    Analysis(#[from] hikifuda_morph::Error),
    /// libtorch failed, most often for lack of memory.
    #[error("libtorch failed: {0}")]
    Torch(String),
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    pub(crate) fn damaged(path: &Path, reason: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), reason: reason.to_string() }
    }

    /// Fails unless the setting `name` is `valid`.
    pub(crate) fn require(valid: bool, name: &'static str, range: &'static str) -> Result<()> {
        if valid { Ok(()) } else { Err(Self::Setting { name, range }) }
    }
}

#[doc(hidden)]
impl From<tch::TchError> for Error {
    fn from(error: tch::TchError) -> Self {
        // After its first line, libtorch's message is a C++ stack trace.
        Self::Torch(error.to_string().lines().next().unwrap_or_default().to_owned())
    }
}
