//! A slogan, and the places in it where a word can be replaced.

use std::ops::Range;

use hikifuda_morph::{Analyzer, Morpheme, Pos, has_japanese};

use crate::role::Role;
use crate::term::{Term, is_content, is_formal, terms};
use crate::{Blank, Error};

/// The most characters in a slogan.
pub const LONGEST_SLOGAN: usize = 200;
/// The most words that can be marked in one slogan.
pub const MOST_MARKS: usize = 8;

/// A slogan's text, and the words marked in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slogan {
    text: String,
    marks: Vec<Range<usize>>,
}

impl Slogan {
    /// Reads a slogan in which any words to replace stand in brackets: `想いは一番[重い]。`.
    /// Full-width brackets do as well.
    ///
    /// # Errors
    ///
    /// It is too long or not Japanese, or its brackets do not pair up around words.
    pub fn parse(marked: &str) -> Result<Self, Error> {
        let mut text = String::with_capacity(marked.len());
        let mut marks = Vec::new();
        let mut opened = None;
        let length = marked.chars().filter(|&c| !"[]［］".contains(c)).count();
        if length > LONGEST_SLOGAN {
            return Err(Error::TooLong(length));
        }
        let unpaired = || Error::Marks(marked.chars().take(LONGEST_SLOGAN).collect());
        for c in marked.chars() {
            match (c, opened) {
                ('[' | '［', None) => opened = Some(text.len()),
                (']' | '］', Some(start)) if text[start..].contains(char::is_alphanumeric) => {
                    marks.push(start..text.len());
                    opened = None;
                }
                ('[' | '［' | ']' | '］', _) => return Err(unpaired()),
                _ => text.push(c),
            }
        }
        match opened {
            Some(_) => Err(unpaired()),
            None if marks.len() > MOST_MARKS => Err(Error::TooManyMarks(marks.len())),
            None if !has_japanese(&text) => Err(Error::NothingToReplace(text)),
            None => Ok(Self { text, marks }),
        }
    }

    /// The slogan without its brackets.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes of [`text`](Self::text) that stood in brackets.
    pub fn marks(&self) -> &[Range<usize>] {
        &self.marks
    }

    pub(crate) fn read(&self, analyzer: &Analyzer) -> Result<Reading<'_>, Error> {
        let morphemes = analyzer.analyze(&self.text)?;
        Ok(Reading { terms: terms(&self.text, &morphemes), slogan: self, morphemes })
    }
}

/// A word to replace.
#[derive(Debug, Clone)]
pub(crate) struct Slot<'a> {
    pub term: Term<'a>,
    pub role: Role,
    /// Every place where it stands. A word that an unmarked slogan repeats changes everywhere.
    pub places: Vec<Range<usize>>,
}

/// An analysed slogan.
pub(crate) struct Reading<'a> {
    slogan: &'a Slogan,
    morphemes: Vec<Morpheme<'a>>,
    pub terms: Vec<Term<'a>>,
}

impl<'a> Reading<'a> {
    /// The marked words. A mark inside a word takes the whole word, and leaves the particles and
    /// endings that it holds in place: `[ヨー]グルト` is ヨーグルト, and `[選んで]` is 選ん.
    pub fn marked_slots(&self) -> Vec<Slot<'a>> {
        let mut spans: Vec<Range<usize>> = Vec::new();
        for mark in &self.slogan.marks {
            let first = self.morphemes.partition_point(|word| word.end() <= mark.start);
            let end = self.morphemes.partition_point(|word| word.start < mark.end);
            let is_body = |&at: &usize| {
                let pos = self.morphemes[at].pos;
                !pos.is_particle() && pos < Pos::Period && pos != Pos::Auxiliary
            };
            let mut body = (first..end).filter(is_body);
            let span = match body.next() {
                Some(start) => start..body.next_back().unwrap_or(start) + 1,
                None => first..end,
            };
            match spans.last_mut() {
                Some(last) if last.end > span.start => last.end = span.end,
                _ => spans.push(span),
            }
        }
        spans
            .into_iter()
            .map(|span| self.slot(Term::new(&self.slogan.text, &self.morphemes, span)))
            .collect()
    }

    /// The words that could be replaced when none is marked, in order of first use. `names` are
    /// the bytes of company names, each of which is one word however it is analysed.
    pub fn open_slots(&self, names: &[Range<usize>]) -> Vec<Slot<'a>> {
        let covering = |name: &Range<usize>| {
            let first = self.morphemes.partition_point(|word| word.end() <= name.start);
            let end = self.morphemes.partition_point(|word| word.start < name.end);
            Term::new(&self.slogan.text, &self.morphemes, first..end)
        };
        let mut terms: Vec<Term> = names.iter().map(covering).collect();
        terms.extend(self.terms.iter().filter(|term| self.is_replaceable(term)).cloned());
        terms.sort_by_key(|term| (term.bytes.start, std::cmp::Reverse(term.bytes.end)));

        let mut slots: Vec<Slot> = Vec::new();
        let mut taken = 0;
        for term in terms {
            if term.bytes.start < taken {
                continue;
            }
            taken = term.bytes.end;
            let slot = self.slot(term);
            match slots
                .iter_mut()
                .find(|other| other.term.text == slot.term.text && other.role == slot.role)
            {
                Some(other) => other.places.extend(slot.places),
                None => slots.push(slot),
            }
        }
        slots
    }

    /// Half of a compound verb (立ち|止まる), a word under a prefix, and a unit after a number
    /// cannot go alone, and an adverb says little of a company.
    fn is_replaceable(&self, term: &Term) -> bool {
        let (previous, next) = self.neighbours(term);
        let is_verb = |word: Option<&Morpheme>| word.is_some_and(|word| word.pos == Pos::Verb);
        (term.is_compound() || is_content(term.pos))
            && self.role(term) != Role::Adverb
            && !is_formal(&term.lemma)
            && !previous.is_some_and(|word| matches!(word.pos, Pos::Numeral | Pos::Prefix))
            && !(term.pos.is_verb() && (is_verb(previous) || is_verb(next)))
    }

    fn neighbours(&self, term: &Term) -> (Option<&Morpheme<'a>>, Option<&Morpheme<'a>>) {
        (self.morphemes[..term.morphemes.start].last(), self.morphemes.get(term.morphemes.end))
    }

    fn role(&self, term: &Term) -> Role {
        let (through, following) = self.morphemes.split_at(term.morphemes.end);
        Role::of(self.neighbours(term).0, &through[through.len() - 1], following)
    }

    fn slot(&self, term: Term<'a>) -> Slot<'a> {
        Slot { role: self.role(&term), places: vec![term.bytes.clone()], term }
    }
}

/// Every place of every slot, in order, with its slot's number.
pub(crate) fn places(slots: &[&Slot]) -> Vec<(Range<usize>, usize)> {
    let numbered = slots.iter().enumerate();
    let mut places: Vec<_> = numbered
        .flat_map(|(number, slot)| slot.places.iter().map(move |place| (place.clone(), number)))
        .collect();
    places.sort_by_key(|(place, _)| place.start);
    places
}

/// The text between the gaps that are left once the first slots hold `words`.
pub(crate) fn fill(text: &str, slots: &[&Slot], words: &[&str]) -> Vec<String> {
    let mut parts = Vec::new();
    let mut part = String::new();
    let mut copied = 0;
    for (place, number) in places(slots) {
        part.push_str(&text[copied..place.start]);
        copied = place.end;
        match words.get(number) {
            Some(word) => part.push_str(word),
            None => parts.push(std::mem::take(&mut part)),
        }
    }
    parts.push(part + &text[copied..]);
    parts
}

/// Asks for the next slot's word, at the first of its places.
pub(crate) fn next_blank(text: &str, slots: &[&Slot], words: &[&str]) -> Blank {
    let gaps = places(slots).into_iter().filter(|&(_, number)| number >= words.len());
    Blank::among(
        fill(text, slots, words),
        gaps.take_while(|&(_, number)| number != words.len()).count(),
    )
}
