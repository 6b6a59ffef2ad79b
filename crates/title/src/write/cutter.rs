//! From one sentence, in its setting, to candidate lines.

use hikifuda_morph::{Analyzer, Error, has_japanese};

use super::cut::{Cut, Fault, Term, term};
use super::description;
use super::headline::Headlines;
use super::product::{Product, category};
use super::reading::{Layout, Reading};
use super::setting::Setting;
use crate::grammar::{Class, Link, Mood, Passage, Phrase, Tree, phrases, words};
use crate::score::OPENING;

/// A passage of more phrases than this is a run-on, and gives no line.
const MAX_PHRASES: usize = 64;

/// The lines that one sentence gives.
#[derive(Clone, Debug, Default)]
pub struct Cuts {
    /// Its nouns, for the sentence network.
    pub terms: Vec<Term>,
    /// Candidate headlines, including some with a fault.
    pub headlines: Vec<Cut>,
    /// Candidate descriptions, including some with a fault. Each ends in `。`.
    pub descriptions: Vec<Cut>,
    /// Why the sentence, or a part of it, gave nothing.
    pub fault: Option<Fault>,
    /// It reads as a word-for-word translation.
    pub(crate) is_foreign: bool,
    /// Its text, if it tells what a paid tier gives.
    pub(crate) paid: Option<String>,
}

/// Cuts the sentences of one document, in order, into headlines and descriptions, on their phrase structure.
///
/// [`weigh`](crate::weigh) then finishes the lines of all the sentences together.
#[derive(Clone, Debug)]
pub struct Cutter<'a> {
    analyzer: &'a Analyzer,
    widths: [usize; 2],
    name: Option<String>,
    /// Longest first, so that the longest name at a place wins.
    protected: Vec<String>,
    /// The kind of product, once a sentence has said it: 家計簿アプリ.
    category: Option<String>,
    /// How many sentences have been cut.
    count: usize,
    records: bool,
}

impl<'a> Cutter<'a> {
    /// A cutter of headlines and descriptions of at most these widths, where a full-width character counts 2.
    pub fn new(analyzer: &'a Analyzer, headline_width: usize, description_width: usize) -> Self {
        Self {
            analyzer,
            widths: [headline_width, description_width],
            name: None,
            protected: Vec::new(),
            category: None,
            count: 0,
            records: false,
        }
    }

    /// Sets the product's name, which is protected and is joined to some lines.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        let name = name.trim();
        Self { name: (!name.is_empty()).then(|| name.to_owned()), ..self.protecting(name) }
    }

    /// Adds a name that is never cut.
    #[must_use]
    pub fn protecting(mut self, name: &str) -> Self {
        self.protected.extend(Some(name.trim().to_owned()).filter(|name| !name.is_empty()));
        self.protected.sort_by_key(|name| std::cmp::Reverse(name.len()));
        self
    }

    /// Makes each line keep the features that the scorer saw, for training. It is slower.
    #[must_use]
    pub fn recording(self) -> Self {
        Self { records: true, ..self }
    }

    /// The candidate lines of `sentence`, which is clean text without markup or bullets.
    ///
    /// # Errors
    /// If the dictionary is damaged.
    pub fn cut(&mut self, sentence: &str, setting: &Setting<'_>) -> Result<Cuts, Error> {
        let class = Class::of_text(sentence);
        let mut cuts = Cuts {
            fault: setting.veto(sentence, class),
            is_foreign: class.any(Class::FOREIGN),
            paid: setting.is_paid(sentence, class).then(|| sentence.to_owned()),
            ..Cuts::default()
        };
        self.count += 1;
        if cuts.fault.is_some() {
            return Ok(cuts);
        }
        let passages = Passage::split(sentence, &self.protected);
        let limiting = if passages.len() > 1 {
            passages.iter().filter(|other| limits_others(other)).count()
        } else {
            0
        };
        for passage in passages.iter().filter(|passage| has_japanese(&passage.text)) {
            let is_limited =
                passage.qualified || limiting > 0 && limiting > usize::from(limits_others(passage));
            let fault = if is_limited {
                Some(Fault::Qualified)
            } else {
                self.cut_passage(passage, passages.len() > 1, setting, &mut cuts)?
            };
            cuts.fault = cuts.fault.or(fault);
        }
        cuts.terms.sort_unstable();
        cuts.terms.dedup();
        Ok(cuts)
    }

    /// Adds the lines of one passage to `cuts`, and says why its last clause gives none, if it does not.
    fn cut_passage(
        &mut self,
        passage: &Passage,
        has_siblings: bool,
        setting: &Setting<'_>,
        cuts: &mut Cuts,
    ) -> Result<Option<Fault>, Error> {
        let morphemes = self.analyzer.analyze(&passage.text)?;
        let words = words(passage, &morphemes);
        cuts.terms
            .extend(words.iter().filter(|word| word.is_term() && word.pos.is_noun()).map(term));
        let phrases = phrases(&passage.text, &words);
        // What starts with a particle is the tail of a broken sentence.
        if !(1..=MAX_PHRASES).contains(&phrases.len())
            || words[0].pos.is_particle()
            || words[0].pos.is_suffix()
        {
            return Ok(Some(Fault::Unreadable));
        }
        let reading = Reading {
            passage,
            layout: layout(setting.layout, passage, &phrases),
            tree: Tree::new(&passage.text, phrases),
            section: setting.section(),
            is_opening: self.count <= OPENING,
            has_siblings: has_siblings || setting.is_labelled,
            records: self.records,
        };
        let root = reading.tree.root();
        let objects = |phrase: &Phrase<'_>| {
            phrase.link == Link::Connective
                && matches!(phrase.head().normal, "然し" | "但し" | "尚" | "唯" | "でも" | "所が")
        };
        let asks = passage.text.ends_with(['?', '？']) && !reading.mood(root).any(Mood::INVITATION);
        if asks || reading.tree.phrases.iter().any(objects) {
            return Ok(Some(Fault::NoBenefit));
        }
        if self.category.is_none() && reading.is_opening {
            self.category = category(&reading).map(str::to_owned);
        }
        let product = Product { name: self.name.as_deref(), category: self.category.as_deref() };
        Headlines::new(&reading, self.widths[0], product).write(&mut cuts.headlines);
        description::write(&reading, self.widths[1], &mut cuts.descriptions);
        Ok(reading.veto(root))
    }
}

/// Whether a passage limits the others of its sentence: 初回限定 → 送料無料.
fn limits_others(passage: &Passage) -> bool {
    let class = Class::of_text(&passage.text);
    passage.qualified && passage.is_label
        || class.any(Class::PAID | Class::UNFINISHED)
        || class.any(Class::LIMIT) && passage.text.chars().count() < 14
}

/// In running text, a label is set as a heading would be, and a short line of nouns as an item.
fn layout(given: Layout, passage: &Passage, phrases: &[Phrase<'_>]) -> Layout {
    let ends_in_noun = |last: &Phrase<'_>| {
        last.tail.is_empty() && last.head().is_nominal() && !last.head().class.any(Class::QUOTED)
    };
    match given {
        Layout::Prose if passage.is_label => Layout::Heading,
        Layout::Prose if phrases.len() <= 4 && phrases.last().is_some_and(ends_in_noun) => {
            Layout::Item
        }
        _ => given,
    }
}
