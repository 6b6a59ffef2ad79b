use std::borrow::Cow;
use std::ops::Range;

use crate::{Conjugation, Form, Pos};

/// One word of an analysed text. It is never empty, and the words of a text tile it exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct Morpheme<'a> {
    /// The word as the text spells it.
    pub surface: &'a str,
    /// The byte at which it starts in the text.
    pub start: usize,
    /// Its part of speech.
    pub pos: Pos,
    /// The pattern by which it inflects.
    pub conjugation: Conjugation,
    /// The form that it is in.
    pub form: Form,
    pub(crate) lemma: Cow<'a, str>,
    pub(crate) normal: Cow<'a, str>,
    /// Its place in the dictionary, if it has one.
    pub(crate) id: Option<u32>,
}

impl Morpheme<'_> {
    /// The bytes that it covers in the text.
    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// The byte after its last.
    pub fn end(&self) -> usize {
        self.start + self.surface.len()
    }

    /// Its dictionary form, in the text's spelling: でき → できる.
    pub fn lemma(&self) -> &str {
        &self.lemma
    }

    /// The form that all its spellings share: でき → 出来る, カンタン → 簡単, 遊べる → 遊ぶ.
    pub fn normal(&self) -> &str {
        &self.normal
    }

    /// Whether the dictionary lists it. A number or a run of katakana that Sudachi joined is not listed.
    pub fn is_known(&self) -> bool {
        self.id.is_some()
    }

    /// The same word in another form, if it has one.
    pub fn inflected(&self, form: Form) -> Option<String> {
        self.conjugation.inflect(self.lemma(), form)
    }
}
