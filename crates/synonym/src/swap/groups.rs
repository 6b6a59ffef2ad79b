//! Swaps from the dictionary's synonym groups.
//!
//! A group mixes senses (履歴, 職歴), registers (今, ナウ) and kinds of thing (パート, アルバイト), so
//! sharing one is never enough. The new word also needs a witness: the user's keywords, the source
//! itself, or the vectors.

use hikifuda_morph::{Analyzer, Error, Morpheme, Pos};

/// A noun that the dictionary puts in a synonym group.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub text: String,
    pub normal: String,
    reading: String,
    pos: Pos,
    groups: Vec<i32>,
}

impl Member {
    /// `None` for a name, a number, a counter or a word with no synonyms.
    pub fn of(analyzer: &Analyzer, word: &Morpheme<'_>) -> Result<Option<Self>, Error> {
        if !matches!(word.pos, Pos::Noun | Pos::VerbalNoun) || word.surface.is_ascii() {
            return Ok(None);
        }
        let entry = analyzer.entry(word)?.filter(|entry| !entry.synonym_groups().is_empty());
        Ok(entry.map(|entry| Self {
            text: word.surface.to_owned(),
            normal: word.normal().to_owned(),
            reading: entry.reading().to_owned(),
            pos: word.pos,
            groups: entry.synonym_groups().to_vec(),
        }))
    }

    /// The member that `text` is, if it is one word.
    pub fn named(analyzer: &Analyzer, text: &str) -> Result<Option<Self>, Error> {
        match &analyzer.analyze(text)?[..] {
            [word] => Self::of(analyzer, word),
            _ => Ok(None),
        }
    }

    /// Whether they share a group and a part of speech, and are not one word spelled twice.
    pub fn is_synonym_of(&self, other: &Self) -> bool {
        let sound = |word: &Self| word.reading.replace(['ー', 'ッ'], "");
        self.pos == other.pos
            && self.groups.iter().any(|group| other.groups.contains(group))
            && self.normal != other.normal
            && sound(self) != sound(other)
    }

    pub fn has_one_sense(&self) -> bool {
        self.groups.len() == 1
    }

    /// Whether one is the other cut short: 就活 and 就職活動, サムネ and サムネイル.
    pub fn abbreviates(&self, other: &Self) -> bool {
        let is_cut_from = |short: &str, long: &str| {
            let mut rest = long.chars();
            short.chars().count() > 1
                && short.chars().next() == long.chars().next()
                && short.chars().all(|c| rest.any(|other| other == c))
        };
        is_cut_from(&self.normal, &other.normal) || is_cut_from(&other.normal, &self.normal)
    }
}
