//! From one sentence, in its setting, to candidate lines.

use hikifuda_morph::{Analyzer, Error, has_japanese};

use super::cut::{Cut, Fault, Term, term};
use super::description;
use super::headline::Headlines;
use super::reading::{Layout, Reading};
use crate::grammar::{Class, Link, Passage, Tree, phrases, words};

/// A passage of more phrases than this is a run-on, and gives no line.
const MAX_PHRASES: usize = 64;

/// What surrounds a sentence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting<'a> {
    /// How it is set.
    pub layout: Layout,
    /// The headings and lead-in lines over it, nearest first.
    pub headings: &'a [&'a str],
    /// Whether the nearest heading is a label on the same line: `送料: 全国一律500円`.
    pub is_labelled: bool,
    /// The next sentence of the same paragraph or item.
    pub next: Option<&'a str>,
    /// Whether it is one of the document's first few sentences.
    pub is_opening: bool,
    /// Whether a footnote limits it.
    pub footnoted: bool,
}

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
}

/// Cuts sentences into headlines and descriptions, on their phrase structure.
#[derive(Clone, Debug)]
pub struct Cutter<'a> {
    analyzer: &'a Analyzer,
    widths: [usize; 2],
    name: Option<String>,
    /// Longest first, so that the longest name at a place wins.
    protected: Vec<String>,
}

impl<'a> Cutter<'a> {
    /// A cutter of headlines and descriptions of at most these widths, where a full-width character counts 2.
    pub fn new(analyzer: &'a Analyzer, headline_width: usize, description_width: usize) -> Self {
        Self {
            analyzer,
            widths: [headline_width, description_width],
            name: None,
            protected: Vec::new(),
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

    /// The candidate lines of `sentence`, which is clean text without markup or bullets.
    ///
    /// # Errors
    /// If the dictionary is damaged.
    pub fn cut(&self, sentence: &str, setting: &Setting<'_>) -> Result<Cuts, Error> {
        let mut cuts = Cuts::default();
        let is_audience = setting.layout != Layout::Heading
            && setting.headings.first().is_some_and(|heading| is_about_readers(heading));
        cuts.fault = veto(sentence, setting);
        if cuts.fault.is_some() {
            return Ok(cuts);
        }
        let passages = Passage::split(sentence, &self.protected);
        let has_siblings = passages.len() > 1 || setting.is_labelled;
        // 初回限定: 送料無料. A label and its text limit each other.
        let limits = |other: &Passage| {
            let class = Class::of_text(&other.text);
            other.qualified && other.is_label
                || class.any(Class::PAID | Class::UNFINISHED)
                || class.any(Class::LIMIT) && other.text.chars().count() < 14
        };
        let limiting =
            if has_siblings { passages.iter().filter(|other| limits(other)).count() } else { 0 };
        for passage in passages.iter().filter(|passage| has_japanese(&passage.text)) {
            if passage.qualified || (limiting > 0 && limiting > usize::from(limits(passage))) {
                cuts.fault = Some(Fault::Qualified);
                continue;
            }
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
                cuts.fault = Some(Fault::Unreadable);
                continue;
            }
            let is_quoted = phrases.last().is_some_and(|last| last.head().class.any(Class::QUOTED));
            let layout = match setting.layout {
                Layout::Prose if passage.is_label => Layout::Heading,
                // A line of nouns in running text is set as an item would be.
                Layout::Prose
                    if phrases.len() <= 4
                        && phrases.last().is_some_and(|last| {
                            last.tail.is_empty() && last.head().is_nominal()
                        })
                        && !is_quoted =>
                {
                    Layout::Item
                }
                layout => layout,
            };
            let reading = Reading {
                passage,
                tree: Tree::new(&passage.text, phrases),
                layout,
                is_audience,
                is_opening: setting.is_opening,
                has_siblings,
            };
            let objects = |phrase: &crate::grammar::Phrase<'_>| {
                phrase.link == Link::Connective
                    && matches!(
                        phrase.head().normal,
                        "然し" | "但し" | "尚" | "唯" | "でも" | "所が"
                    )
            };
            if reading.tree.phrases.iter().any(objects) || passage.text.ends_with(['?', '？']) {
                cuts.fault = Some(Fault::NoBenefit);
                continue;
            }
            cuts.fault = cuts.fault.or(reading.veto(reading.tree.root()).filter(|_| !is_audience));
            Headlines::new(&reading, self.widths[0], self.name.as_deref())
                .write(&mut cuts.headlines);
            description::write(&reading, self.widths[1], &mut cuts.descriptions);
        }
        Ok(cuts)
    }
}

/// Why a sentence gives no line, as far as that shows without analysis.
fn veto(sentence: &str, setting: &Setting<'_>) -> Option<Fault> {
    let limits = |heading: &&str| {
        Class::of_text(heading).any(Class::PAID | Class::UNFINISHED)
            && !heading.contains("なし")
            && !heading.contains("不要")
            || ["限定", "のみ", "場合", "できません", "しないこと", "ではありません", "条件"]
                .iter()
                .any(|word| heading.contains(word))
    };
    // ただし、…; この機能は有料です。
    let takes_back = |next: &str| {
        ["ただし", "但し", "ただ、"].iter().any(|word| next.starts_with(word))
            || (["この機能", "これら", "これは", "なお", "(", "（"]
                .iter()
                .any(|word| next.starts_with(word))
                && (Class::of_text(next).any(Class::CONDITION)
                    || next.contains("必要")
                    || next.contains("必須")))
    };
    let is_limited_label = setting.layout == Layout::Heading
        && setting.next.is_some_and(|text| {
            Class::of_text(text).any(Class::PAID | Class::UNFINISHED) || text.contains("のみ")
        });
    let has_limiting_label = setting.is_labelled
        && setting.headings.first().is_some_and(|label| Class::of_text(label).any(Class::LIMIT));
    if !has_japanese(sentence) {
        Some(Fault::Unreadable)
    } else if setting.footnoted
        || is_limited_label
        || has_limiting_label
        || setting.headings.iter().any(limits)
        || setting.next.is_some_and(takes_back)
    {
        Some(Fault::Qualified)
    } else {
        Class::of_text(sentence).any(Class::META).then_some(Fault::OffTopic)
    }
}

/// Whether a heading leads a list of readers or of their troubles: こんな方におすすめ, こんなお悩みありませんか.
fn is_about_readers(heading: &str) -> bool {
    ["こんな", "このような方", "悩み", "お困り", "な方に", "な人に", "対象者"]
        .iter()
        .any(|word| heading.contains(word))
}
