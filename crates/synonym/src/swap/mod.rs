//! Word swaps that keep a line's meaning.

mod action;
mod groups;
mod line;
mod site;
mod vetted;

use std::ops::Range;

use hikifuda_morph::{Analyzer, Morpheme, Units};

use crate::{Error, Vectors};
use line::Search;
use site::Site;
use vetted::{LONGEST, Vetted};

/// Finds words that can replace others without changing what a line says.
#[derive(Debug)]
pub struct Thesaurus {
    analyzer: Analyzer,
    vetted: Vetted,
}

/// What is known about the text that the lines come from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    /// The source's sentences. A synonym that they use is known to suit the product.
    pub sentences: &'a [&'a str],
    /// Words to bring in where a synonym stands. They are never swapped out.
    pub keywords: &'a [&'a str],
    /// Names, no part of which is swapped.
    pub protected: &'a [&'a str],
    /// Vectors, which vouch for more of the dictionary's synonyms and rank all by the line's other words.
    pub vectors: Option<&'a Vectors>,
}

/// Why a swap is trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// The built-in table lists it for such a place.
    Vetted,
    /// The dictionary groups the two words, and the new one is a keyword.
    Keyword,
    /// The dictionary groups the two words, one is short for the other, and the source uses both.
    Source,
    /// The dictionary groups the two words, each is among the other's nearest neighbours, and the new
    /// one is the commoner and in the same script.
    Neighbour,
}

/// One way to reword a line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alternative {
    /// The bytes of the line to replace.
    pub bytes: Range<usize>,
    /// What replaces them, inflected to fit.
    pub replacement: String,
    /// Why it is trusted.
    pub evidence: Evidence,
    /// Whether it brings in a keyword.
    pub adds_keyword: bool,
    /// About 1 for a first choice, and less for a later one or one that suits the line less.
    pub score: f32,
}

impl Alternative {
    /// The reworded line. `line` must be the one that this was found in.
    pub fn apply(&self, line: &str) -> String {
        [&line[..self.bytes.start], &self.replacement, &line[self.bytes.end..]].concat()
    }
}

impl Thesaurus {
    /// Reads the built-in table with `analyzer`, in a few milliseconds.
    ///
    /// # Errors
    /// If the dictionary is damaged.
    pub fn new(analyzer: &Analyzer) -> Result<Self, Error> {
        let analyzer = analyzer.with_units(Units::Long);
        Ok(Self { vetted: Vetted::new(&analyzer)?, analyzer })
    }

    /// The safe swaps of each line: first those that bring in a keyword, then by falling score.
    ///
    /// Give all the lines of a source at once, as the vectors are searched for all together.
    ///
    /// # Errors
    /// If the dictionary or the vectors turn out to be damaged.
    pub fn swaps(
        &self,
        lines: &[&str],
        context: &Context<'_>,
    ) -> Result<Vec<Vec<Alternative>>, Error> {
        let analysed = lines.iter().map(|line| self.analyzer.analyze(line));
        let analysed = analysed.collect::<Result<Vec<_>, _>>()?;
        let witnessed = self.witnessed(&analysed, context)?;
        let swaps = |(text, words): (&&str, &Vec<Morpheme<'_>>)| {
            let mut search = Search::new(text, words, context);
            for start in 0..words.len() {
                for end in start + 1..=words.len().min(start + LONGEST) {
                    search.vetted(&self.vetted, &Site { line: words, words: start..end });
                }
                let synonyms = witnessed.get(words[start].normal()).map_or(&[][..], Vec::as_slice);
                search.witnessed(synonyms, &Site { line: words, words: start..start + 1 });
            }
            search.finish()
        };
        Ok(lines.iter().zip(&analysed).map(swaps).collect())
    }
}
