//! A slogan with one word singled out.

use std::ops::Range;

use hikifuda_morph::has_japanese;

use crate::{Error, Result};

/// The most characters that a slogan may have.
pub const MAX_SLOGAN_CHARS: usize = 200;

const OPENING: [char; 2] = ['[', '［'];
const CLOSING: [char; 2] = [']', '］'];

/// A slogan, and the word of it to replace.
///
/// ```
/// let slot = hikifuda_pplm::Slot::parse("想いは一番[重い]。")?;
/// assert_eq!(slot.word(), "重い");
/// assert_eq!(slot.fill("甘い"), "想いは一番甘い。");
/// # Ok::<(), hikifuda_pplm::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slot {
    text: String,
    /// In bytes.
    word: Range<usize>,
}

impl Slot {
    /// Reads a slogan with one word in square brackets, of either width. They may be empty.
    ///
    /// # Errors
    ///
    /// The slogan is too long or not Japanese, or has not exactly one pair of brackets.
    pub fn parse(marked: &str) -> Result<Self> {
        let text = marked.replace(OPENING, "").replace(CLOSING, "");
        check_slogan(&text)?;
        let count = |brackets: [char; 2]| marked.matches(brackets).count();
        let parts = marked.split_once(OPENING).and_then(|(before, rest)| {
            rest.split_once(CLOSING).map(|(word, _)| before.len()..before.len() + word.len())
        });
        match (count(OPENING), count(CLOSING), parts) {
            (1, 1, Some(word)) => Ok(Self { text, word }),
            (0, 0, _) => Err(Error::Marks("no marked word")),
            (opened, closed, Some(_)) if opened == closed => {
                Err(Error::Marks("several marked words, and the paper's methods take one"))
            }
            _ => Err(Error::Marks("a bracket without its partner")),
        }
    }

    /// Singles out a span of `text`, counted in characters.
    ///
    /// # Errors
    ///
    /// The slogan is too long or not Japanese, or the span is empty or runs past it.
    pub fn new(text: &str, span: Range<usize>) -> Result<Self> {
        check_slogan(text)?;
        let byte = |n| text.char_indices().map(|(at, _)| at).chain([text.len()]).nth(n);
        match (byte(span.start), byte(span.end)) {
            (Some(start), Some(end)) if start < end => Ok(Self::at_bytes(text, start..end)),
            _ => {
                Err(Error::Span { start: span.start, end: span.end, length: text.chars().count() })
            }
        }
    }

    pub(crate) fn at_bytes(text: &str, word: Range<usize>) -> Self {
        Self { text: text.to_owned(), word }
    }

    /// Whether `text` has a bracket that [`parse`](Self::parse) would take for a mark.
    pub(crate) fn is_marked(text: &str) -> bool {
        text.contains(OPENING)
    }

    /// The whole slogan, without brackets.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text before the word.
    pub fn before(&self) -> &str {
        &self.text[..self.word.start]
    }

    /// The word to replace.
    pub fn word(&self) -> &str {
        &self.text[self.word.clone()]
    }

    /// The text after the word.
    pub fn after(&self) -> &str {
        &self.text[self.word.end..]
    }

    /// The slogan with another word, and every other byte as it was.
    pub fn fill(&self, word: &str) -> String {
        [self.before(), word, self.after()].concat()
    }
}

pub(crate) fn check_length(text: &str) -> Result<()> {
    match text.chars().count() {
        ..=MAX_SLOGAN_CHARS => Ok(()),
        length => Err(Error::TooLong { length, limit: MAX_SLOGAN_CHARS, unit: "characters" }),
    }
}

fn check_slogan(text: &str) -> Result<()> {
    check_length(text)?;
    if has_japanese(text) { Ok(()) } else { Err(Error::NoJapanese) }
}
