use std::ops::Range;

use crate::Error;

/// The default of [`Options::strength`].
pub const DEFAULT_STRENGTH: f32 = 4.0;

/// How to rewrite.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How many rewrites to return.
    pub top: usize,
    /// How much the company's flavour counts beside fluency: 0 ignores the company, 1 ranks words
    /// by how likely the company is to have written them, and more favours its signature words.
    pub strength: f32,
    /// Words never to propose, in any form, spelling or compound.
    pub banned: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self { top: 10, strength: DEFAULT_STRENGTH, banned: Vec::new() }
    }
}

impl Options {
    /// Checks that the settings are in range.
    ///
    /// # Errors
    ///
    /// The strength is not from 0 to 100.
    pub fn check(&self) -> Result<(), Error> {
        if (0.0..=100.0).contains(&self.strength) {
            Ok(())
        } else {
            Err(Error::Strength(self.strength))
        }
    }
}

/// One rewritten slogan.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Suggestion {
    /// The new word; several are joined by `・`.
    pub word: String,
    /// The whole slogan. Outside `changes` it is the original, byte for byte.
    pub text: String,
    /// `fluency + strength * flavour`. Higher is better.
    pub score: f32,
    /// How well the new words fit the sentence: their mean log probability, whoever it is for.
    pub fluency: f32,
    /// How much the rewrite is the company's: the mean log ratio by which the company favours
    /// the new words, less a penalty for words of another business that stay.
    pub flavour: f32,
    /// Which of the given slogans it comes from, counting from 0.
    pub slogan: usize,
    /// What was replaced, in order.
    pub changes: Vec<Change>,
}

/// One replaced word.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Change {
    /// Where the old word stands in the original without its brackets, in characters.
    pub span: [usize; 2],
    /// The old word.
    pub from: String,
    /// The new word.
    pub to: String,
}

impl Change {
    pub(crate) fn new(text: &str, bytes: Range<usize>, to: &str) -> Self {
        let span = [bytes.start, bytes.end].map(|at| text[..at].chars().count());
        Self { span, from: text[bytes].to_owned(), to: to.to_owned() }
    }
}
