//! What is kept of the training slogans: their words, and where each is used.

use std::ops::Range;

use hikifuda_morph::{Analyzer, Units};
use hikifuda_pieces::Tokenizer;
use serde::{Deserialize, Serialize};

use crate::term::{Kind, Term};
use crate::usage::{Line, count_terms, read_terms};
use crate::{Error, Lexicon, Word};

const VERSION: u32 = 1;

/// A lexicon, with the slogans that it was made from.
///
/// The default has no slogans, which is what an untrained model starts from.
#[derive(Debug, Clone, Default)]
pub struct Corpus {
    lexicon: Lexicon,
    companies: Vec<String>,
    /// Each company's lines stand together.
    lines: Vec<Line>,
    /// Where each company's lines end.
    ends: Vec<usize>,
}

/// A training slogan and the words in it that can be masked.
#[derive(Debug, Clone)]
pub struct Sample<'a> {
    /// Its company's number.
    pub company: usize,
    /// The slogan.
    pub text: &'a str,
    /// Each word's bytes and its place in the lexicon, in order. A compound precedes its parts.
    pub words: Vec<(Range<usize>, usize)>,
}

#[derive(Serialize, Deserialize)]
struct Saved<W, C, L, E> {
    version: u32,
    words: W,
    companies: C,
    lines: L,
    ends: E,
}

impl Corpus {
    /// Reads slogans, each with the number of its company in `companies`.
    ///
    /// # Errors
    ///
    /// A number is not a company's, or the dictionary is damaged.
    pub fn new(
        analyzer: &Analyzer,
        tokenizer: &Tokenizer,
        companies: &[String],
        slogans: &[(usize, &str)],
    ) -> Result<Self, Error> {
        let analyzer = &analyzer.with_units(Units::Short);
        let mut slogans = slogans.to_vec();
        slogans.sort_by_key(|&(company, _)| company);
        if let Some(&(company, _)) = slogans.last().filter(|(last, _)| *last >= companies.len()) {
            return Err(Error::UnknownCompany(company));
        }
        let terms: Vec<_> =
            slogans.iter().map(|(_, text)| read_terms(analyzer, text)).collect::<Result<_, _>>()?;
        let mut counted = count_terms(&terms);
        // Seen once, a word that the dictionary lacks is often a misprint, and a compound an accident.
        let is_doubtful = |term: &Term| term.kind == Kind::Coined || term.is_compound();
        counted.retain(|&(term, count)| count >= 2 || !is_doubtful(term));

        let mut lexicon = Lexicon::default();
        lexicon.add_terms(&counted, analyzer, tokenizer)?;
        Ok(Self {
            lines: slogans
                .iter()
                .zip(&terms)
                .map(|((_, text), terms)| Line::new(text, terms, &lexicon))
                .collect(),
            ends: (0..companies.len())
                .map(|at| slogans.partition_point(|&(company, _)| company <= at))
                .collect(),
            companies: companies.to_vec(),
            lexicon,
        })
    }

    /// Adds the dictionary's everyday words to the lexicon, after those that it has.
    ///
    /// # Errors
    ///
    /// The dictionary is damaged.
    pub fn with_dictionary(
        mut self,
        analyzer: &Analyzer,
        tokenizer: &Tokenizer,
    ) -> Result<Self, Error> {
        self.lexicon.add_dictionary(analyzer, tokenizer)?;
        Ok(self)
    }

    /// The words that can be proposed.
    pub fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// The companies' names, by number.
    pub fn companies(&self) -> &[String] {
        &self.companies
    }

    /// The slogans, company by company.
    pub fn samples(&self) -> impl Iterator<Item = Sample<'_>> {
        (0..self.companies.len()).flat_map(move |company| {
            self.lines_of(company).iter().map(move |line| Sample {
                company,
                text: &line.text,
                words: line.uses.iter().map(|used| (used.bytes(), used.word as usize)).collect(),
            })
        })
    }

    /// The corpus in its saved form, which is versioned JSON.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { lexicon, companies, lines, ends } = self;
        serde_json::to_vec(&Saved {
            version: VERSION,
            words: lexicon.words(),
            companies,
            lines,
            ends,
        })
        .expect("strings and numbers serialise")
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote for a model with this tokenizer.
    ///
    /// # Errors
    ///
    /// The bytes are damaged, or in another version of the format.
    pub fn from_bytes(bytes: &[u8], tokenizer: &Tokenizer) -> Result<Self, Error> {
        let Saved::<Vec<Word>, Vec<String>, Vec<Line>, Vec<usize>> {
            version,
            words,
            companies,
            lines,
            ends,
        } = serde_json::from_slice(bytes).map_err(|error| Error::Damaged(error.to_string()))?;
        if version != VERSION {
            return Err(Error::Damaged(format!(
                "format {version}, where this version reads {VERSION}"
            )));
        }
        let word_is_sound = |word: &Word| {
            (word.family as usize) < words.len()
                && !word.pieces.is_empty()
                && word.pieces.iter().all(|&piece| (piece as usize) < tokenizer.size())
        };
        let line_is_sound = |line: &Line| {
            line.uses.iter().all(|used| {
                (used.word as usize) < words.len() && line.text.get(used.bytes()).is_some()
            })
        };
        let is_sound = words.iter().all(word_is_sound)
            && lines.iter().all(line_is_sound)
            && ends.len() == companies.len()
            && ends.is_sorted()
            && ends.last().copied().unwrap_or(0) == lines.len();
        if !is_sound {
            return Err(Error::Damaged("they refer to what is not there".to_owned()));
        }
        Ok(Self { lexicon: Lexicon::from_words(words), companies, lines, ends })
    }

    pub(crate) fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub(crate) fn lines_of(&self, company: usize) -> &[Line] {
        let start = company.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.lines[start..self.ends[company]]
    }
}
