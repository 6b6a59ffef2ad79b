use crate::{LONGEST_SLOGAN, MOST_MARKS};

/// Why a slogan could not be rewritten.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The dictionary failed.
    #[error(transparent)]
    Dictionary(#[from] hikifuda_morph::Error),
    /// The language model failed.
    #[error(transparent)]
    Model(Box<dyn std::error::Error + Send + Sync>),
    /// A bracket has no partner, or a pair holds no word.
    #[error(
        "the brackets in 「{0}」 do not each hold a word; mark words like this: 想いは一番[重い]。"
    )]
    Marks(String),
    /// More words are marked than are rewritten together.
    #[error("{0} words are marked, and at most {MOST_MARKS} are rewritten together; mark fewer")]
    TooManyMarks(usize),
    /// The slogan is past the limit.
    #[error(
        "the slogan has {0} characters, and the limit is {LONGEST_SLOGAN}; give one line at a time"
    )]
    TooLong(usize),
    /// The slogan has no Japanese, or no word that could be replaced.
    #[error(
        "「{0}」 has no Japanese noun, verb or adjective to replace; give a Japanese slogan, or mark a word: いい[朝]を。"
    )]
    NothingToReplace(String),
    /// The text about the company has no word to steer with.
    #[error(
        "the text about the company has no Japanese noun, verb or adjective; give a listing, a page or a list of words"
    )]
    NothingCharacteristic,
    /// The company is not one of the corpus's.
    #[error("the model keeps no slogans of its company number {0}; train it again")]
    UnknownCompany(usize),
    /// The strength is negative or not a number.
    #[error("the strength is {0}; give a number from 0 to 100")]
    Strength(f32),
    /// Saved words cannot be read.
    #[error("the model's saved words are unusable ({0}); train the model again")]
    Damaged(String),
}
