//! The words that can be proposed.

use hikifuda_morph::{Analyzer, Conjugation, Form, Pos};
use hikifuda_pieces::Tokenizer;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::role::{Role, Roles, forms};
use crate::term::{Kind, Term, is_spelled_like_a_word};
use crate::{Error, dictionary};

/// One spelling of one form of a word: 選ぶ and 選ん are two.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Word {
    /// As it is written.
    pub text: String,
    /// Its pieces, as in mid-sentence.
    pub pieces: Vec<u32>,
    /// How often the training corpus uses it.
    pub count: u32,
    /// The place in the lexicon of the commonest form and spelling of the same word.
    pub family: u32,
    /// An estimate of its dictionary form's log probability in ordinary text.
    pub background: f32,
    /// Whether it is made of several words: 化粧品.
    pub compound: bool,
    pub(crate) roles: Roles,
    pub(crate) kind: Kind,
}

/// Words from a corpus, commonest first, then from the dictionary, then from a company's text.
#[derive(Debug, Clone, Default)]
pub struct Lexicon {
    words: Vec<Word>,
    places: FxHashMap<String, u32>,
    /// By normal form. A loaded lexicon starts without them.
    families: FxHashMap<String, u32>,
}

/// What is known of a word before it is added in all its forms.
struct Lexeme<'a> {
    lemma: &'a str,
    normal: &'a str,
    pos: Pos,
    conjugation: Conjugation,
    kind: Kind,
    compound: bool,
    background: f32,
}

impl Lexicon {
    /// All the words. A word's place here is its number everywhere else.
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// The place of a word.
    pub fn find(&self, text: &str) -> Option<usize> {
        self.places.get(text).map(|&place| place as usize)
    }

    pub(crate) fn from_words(words: Vec<Word>) -> Self {
        let places = words.iter().map(|word| word.text.clone()).zip(0..).collect();
        Self { words, places, families: FxHashMap::default() }
    }

    /// The family of a word in a text, if the lexicon has it in any form or spelling.
    pub(crate) fn family_of(&self, term: &Term) -> Option<u32> {
        let place =
            [term.text, &term.lemma, &term.normal].into_iter().find_map(|text| self.find(text));
        place.map(|place| self.words[place].family)
    }

    /// Adds the words of a text, each in all its forms. `counted` is in order of falling count.
    pub(crate) fn add_terms(
        &mut self,
        counted: &[(&Term, u32)],
        analyzer: &Analyzer,
        tokenizer: &Tokenizer,
    ) -> Result<(), Error> {
        let mut lexemes = Vec::with_capacity(counted.len());
        for &(term, count) in counted {
            let lexeme = Lexeme {
                lemma: &term.lemma,
                normal: &term.normal,
                pos: term.pos,
                conjugation: term.conjugation,
                kind: term.kind,
                compound: term.is_compound(),
                background: dictionary::background(&term.lemma, analyzer, tokenizer)?,
            };
            // A colloquial or classical form (すごっ) gets no role, so it is never proposed.
            self.add(term.text, Roles::default(), &lexeme, tokenizer).count += count;
            lexemes.push(lexeme);
        }
        lexemes.iter().for_each(|lexeme| self.add_forms(lexeme, tokenizer));
        Ok(())
    }

    pub(crate) fn add_dictionary(
        &mut self,
        analyzer: &Analyzer,
        tokenizer: &Tokenizer,
    ) -> Result<(), Error> {
        for word in dictionary::everyday_words(analyzer, tokenizer)? {
            if self.reads_otherwise(&word.lemma, word.conjugation) {
                continue;
            }
            let lexeme = Lexeme {
                lemma: &word.lemma,
                normal: &word.normal,
                pos: word.pos,
                conjugation: word.conjugation,
                kind: Kind::Common,
                compound: false,
                background: word.background,
            };
            self.add_forms(&lexeme, tokenizer);
        }
        Ok(())
    }

    /// The commoner reading of a spelling stands: パン is bread, not a camera's move that takes する,
    /// and 歩い takes て, whatever the dialect verb 歩ぐ does.
    fn reads_otherwise(&self, lemma: &str, conjugation: Conjugation) -> bool {
        if conjugation == Conjugation::None {
            return self.find(lemma).is_some();
        }
        let other = if conjugation.voices_past(lemma) { Role::BeforeTe } else { Role::BeforeDe };
        let euphonic = conjugation.inflect(lemma, Form::Euphonic).and_then(|text| self.find(&text));
        euphonic.is_some_and(|place| self.words[place].roles.meets(Roles::only(other)))
    }

    fn add_forms(&mut self, lexeme: &Lexeme, tokenizer: &Tokenizer) {
        for (text, roles) in forms(lexeme.lemma, lexeme.pos, lexeme.conjugation) {
            if is_spelled_like_a_word(&text) {
                self.add(&text, roles, lexeme, tokenizer);
            }
        }
    }

    fn add(
        &mut self,
        text: &str,
        roles: Roles,
        lexeme: &Lexeme,
        tokenizer: &Tokenizer,
    ) -> &mut Word {
        let place = self.find(text).unwrap_or_else(|| {
            let place = self.words.len() as u32;
            let relative = self.find(lexeme.normal).map_or(place, |at| self.words[at].family);
            self.words.push(Word {
                text: text.to_owned(),
                pieces: tokenizer.encode_fragment(text),
                count: 0,
                family: *self.families.entry(lexeme.normal.to_owned()).or_insert(relative),
                background: lexeme.background,
                compound: lexeme.compound,
                roles,
                kind: lexeme.kind,
            });
            self.places.insert(text.to_owned(), place);
            place as usize
        });
        let word = &mut self.words[place];
        word.roles.add(roles);
        word
    }
}
