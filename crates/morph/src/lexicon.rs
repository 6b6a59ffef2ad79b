//! The dictionary as a word list and a thesaurus.

use sudachi::dic::subset::InfoSubset;
use sudachi::dic::word_id::WordId;
use sudachi::dic::word_info::WordInfo;
use sudachi::prelude::SudachiResult;

use crate::analyzer::UNUSED;
use crate::tag::Tag;
use crate::{Analyzer, Conjugation, Error, Form, Morpheme, Pos};

/// One entry of the dictionary. Each inflected form is an entry of its own. Its strings are read on first use.
#[derive(Clone)]
pub struct Entry<'a> {
    /// Its part of speech.
    pub pos: Pos,
    /// The pattern by which it inflects.
    pub conjugation: Conjugation,
    /// The form that it is in.
    pub form: Form,
    analyzer: &'a Analyzer,
    id: WordId,
    info: WordInfo,
}

impl Entry<'_> {
    /// The word as it is written.
    pub fn surface(&self) -> &str {
        self.info.headword(self.analyzer.shared.dictionary.lexicon())
    }

    /// Its dictionary form, as [`Morpheme::lemma`].
    pub fn lemma(&self) -> &str {
        self.info.dictionary_form(self.analyzer.shared.dictionary.lexicon())
    }

    /// The form that all its spellings share, as [`Morpheme::normal`].
    pub fn normal(&self) -> &str {
        self.info.normalized_form(self.analyzer.shared.dictionary.lexicon())
    }

    /// Its reading, in katakana.
    pub fn reading(&self) -> &str {
        self.info.reading_form(self.analyzer.shared.dictionary.lexicon())
    }

    /// The synonym groups that it belongs to, one for each sense.
    pub fn synonym_groups(&self) -> &[i32] {
        self.info.synonym_group_ids()
    }

    /// Sudachi's cost for it. Among words of one part of speech, the commoner tend to cost less.
    pub fn cost(&self) -> i16 {
        self.analyzer.shared.dictionary.lexicon().get_word_param(self.id).2
    }
}

impl std::fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Entry").field(&self.surface()).field(&self.pos).field(&self.form).finish()
    }
}

impl Analyzer {
    /// Every entry of the dictionary, about 1.6 million. An item is an error if the dictionary is damaged there.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry<'_>, Error>> {
        self.shared.dictionary.lexicon().word_ids().map(|id| self.read(id))
    }

    /// The entries that are written `surface`. Latin letters are filed in lower case.
    ///
    /// # Errors
    /// If the dictionary is damaged.
    pub fn lookup(&self, surface: &str) -> Result<Vec<Entry<'_>>, Error> {
        let key = surface.to_lowercase();
        let found = self.shared.dictionary.lexicon().lookup(key.as_bytes(), 0);
        found
            .filter(|found| found.end == key.len())
            .map(|found| self.read(Ok(found.word_id)))
            .collect()
    }

    /// The entry that this analyser chose for `word`, if the word is listed.
    ///
    /// # Errors
    /// If the dictionary is damaged.
    pub fn entry(&self, word: &Morpheme<'_>) -> Result<Option<Entry<'_>>, Error> {
        word.id.map(|id| self.read(Ok(WordId::new(0, id)))).transpose()
    }

    fn read(&self, id: SudachiResult<WordId>) -> Result<Entry<'_>, Error> {
        let id = id.map_err(|error| self.damaged(error))?;
        let info =
            self.shared.dictionary.lexicon().get_word_info_subset(id, InfoSubset::all() - UNUSED);
        let info = info.map_err(|error| self.damaged(error))?;
        let Tag { pos, conjugation, form } = self.tag(info.pos_id());
        Ok(Entry { pos, conjugation, form, analyzer: self, id, info })
    }
}
