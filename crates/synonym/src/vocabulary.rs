//! Distinct words, numbered in the order that they came.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

/// The words share one buffer, so that millions of them load without an allocation each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    text: String,
    ends: Vec<usize>,
    ids: HashTable<usize>,
}

fn word_at<'a>(text: &'a str, ends: &[usize], id: usize) -> &'a str {
    &text[id.checked_sub(1).map_or(0, |before| ends[before])..ends[id]]
}

impl Vocabulary {
    pub fn with_capacity(words: usize) -> Self {
        Self { ids: HashTable::with_capacity(words), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn word(&self, id: usize) -> &str {
        word_at(&self.text, &self.ends, id)
    }

    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len()).map(|id| self.word(id))
    }

    pub fn id(&self, word: &str) -> Option<usize> {
        self.ids.find(FxBuildHasher.hash_one(word), |&id| self.word(id) == word).copied()
    }

    /// The word's id. It equals the length before the call only if the word is new.
    pub fn intern(&mut self, word: &str) -> usize {
        let Self { text, ends, ids } = self;
        let hash = |word: &str| FxBuildHasher.hash_one(word);
        let known = |&id: &usize| word_at(text, ends, id);
        match ids.entry(hash(word), |id| known(id) == word, |id| hash(known(id))) {
            Entry::Occupied(found) => *found.get(),
            Entry::Vacant(slot) => {
                slot.insert(ends.len());
                text.push_str(word);
                ends.push(text.len());
                ends.len() - 1
            }
        }
    }

    /// Adds a word that must be new, or says what is wrong.
    pub fn add(&mut self, word: &str) -> Result<(), String> {
        let next = self.len();
        match self.intern(word) {
            id if id == next => Ok(()),
            id => Err(format!(
                "{} already has a vector, in row {}",
                crate::error::quoted(word),
                id + 1
            )),
        }
    }
}
