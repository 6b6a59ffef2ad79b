//! Where a body of text uses each word: a memory that the language model is checked against.

use std::cmp::Reverse;
use std::ops::Range;

use hikifuda_morph::Analyzer;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::term::{Term, terms};
use crate::{Error, Lexicon};

/// Context is compared up to this many characters on each side.
const REACH: usize = 5;

/// A word at a place in a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u32; 3]", into = "[u32; 3]")]
pub(crate) struct Use {
    pub word: u32,
    start: u32,
    end: u32,
}

impl Use {
    pub fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<[u32; 3]> for Use {
    fn from([word, start, end]: [u32; 3]) -> Self {
        Self { word, start, end }
    }
}

impl From<Use> for [u32; 3] {
    fn from(Use { word, start, end }: Use) -> Self {
        [word, start, end]
    }
}

/// A line and the words in it. A compound precedes its parts.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Line {
    pub text: String,
    pub uses: Vec<Use>,
}

impl Line {
    pub fn new(text: &str, terms: &[Term], lexicon: &Lexicon) -> Self {
        let locate = |term: &Term| {
            Some(Use::from(
                [lexicon.find(term.text)?, term.bytes.start, term.bytes.end].map(|n| n as u32),
            ))
        };
        Self { text: text.to_owned(), uses: terms.iter().filter_map(locate).collect() }
    }
}

pub(crate) fn read_terms<'a>(analyzer: &Analyzer, text: &'a str) -> Result<Vec<Term<'a>>, Error> {
    Ok(terms(text, &analyzer.analyze(text)?))
}

/// Each spelling with how often it occurs, commonest first. A spelling that is read in several
/// ways (飲み, a verb or a noun) is listed once for each, and counted under its commonest.
pub(crate) fn count_terms<'t, 'a>(lines: &'t [Vec<Term<'a>>]) -> Vec<(&'t Term<'a>, u32)> {
    let mut readings = FxHashMap::default();
    let mut totals = FxHashMap::default();
    for term in lines.iter().flatten() {
        readings.entry((term.text, term.pos, &term.lemma)).or_insert((term, 0)).1 += 1;
        *totals.entry(term.text).or_insert(0) += 1;
    }
    let mut counted: Vec<(&Term, u32)> = readings.into_values().collect();
    counted.sort_by_cached_key(|&(term, count)| {
        (Reverse(totals[term.text]), term.text, Reverse(count), term.pos, &term.lemma)
    });
    for (term, count) in &mut counted {
        *count = totals.remove(term.text).unwrap_or(0);
    }
    counted
}

/// The signs, in some lines, that a word belongs in a blank. Each is the log of one plus a count.
pub(crate) type Signs = [f32; 7];

/// For each word that `lines` use, the signs that it belongs between `before` and `after`.
///
/// They count the uses that share one character to the left, two to the left, one to the right,
/// two to the right, one on both sides, and five in all. The last weighs each use by how much of
/// `topic` (word families, each with a weight) its line holds.
pub(crate) fn recall(
    lines: &[Line],
    lexicon: &Lexicon,
    (before, after): (&str, &str),
    topic: &[(u32, f32)],
) -> FxHashMap<u32, Signs> {
    let family = |used: &Use| lexicon.words()[used.word as usize].family;
    let mut found = FxHashMap::<u32, Signs>::default();
    let mut shared = Vec::new();
    for line in lines {
        shared.clear();
        shared.extend(
            topic.iter().filter(|(wanted, _)| line.uses.iter().any(|used| family(used) == *wanted)),
        );
        for used in &line.uses {
            let bytes = used.bytes();
            let left = agreement(before.chars().rev(), line.text[..bytes.start].chars().rev());
            let right = agreement(after.chars(), line.text[bytes.end..].chars());
            let others = shared.iter().filter(|&&(other, _): &&(u32, f32)| other != family(used));
            let overlap: f32 = others.map(|(_, weight)| weight).sum();
            if left + right == 0 && overlap == 0.0 {
                continue;
            }
            let signs = found.entry(used.word).or_default();
            let tests = [
                left >= 1,
                left >= 2,
                right >= 1,
                right >= 2,
                left.min(right) >= 1,
                left + right >= 5,
            ];
            for (sign, passed) in signs.iter_mut().zip(tests) {
                *sign += f32::from(u8::from(passed));
            }
            signs[6] += overlap * overlap;
        }
    }
    found.values_mut().flatten().for_each(|sign| *sign = sign.ln_1p());
    found
}

/// How many characters two contexts share. Reaching the edge of the line together counts as one.
fn agreement(
    mut ours: impl Iterator<Item = char>,
    mut theirs: impl Iterator<Item = char>,
) -> usize {
    for shared in 0..REACH {
        match (ours.next(), theirs.next()) {
            (None, None) => return shared + 1,
            (a, b) if a != b => return shared,
            _ => {}
        }
    }
    REACH
}
