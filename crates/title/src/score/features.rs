//! The features of one cut: how it was made, what it keeps, what it lost, and where it stood.

use hikifuda_morph::{Pos, is_katakana};

use super::Evidence;
use crate::grammar::{Class, Kind, Link, Mood, Word};
use crate::write::{Layout, Reading, Trim};

/// Which part of its sentence a line is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Construction {
    /// The last clause.
    Main,
    /// An earlier clause: 写真を整理し、…
    Early,
    /// A clause that describes a noun: 写真を整理できる(アプリ).
    Relative,
    /// A noun, apart from its verb: 便利なタイマー(が付属).
    Argument,
    /// Who the product is for: 節約を始めたい方に.
    Audience,
}

/// Adds to `evidence` the features of the phrase at `root` with the dependents in `trim`.
pub fn describe(
    evidence: &mut Evidence,
    reading: &Reading<'_>,
    construction: Construction,
    root: usize,
    trim: &Trim,
) {
    let cut = View { reading, root, trim };
    evidence.note("construction", construction.into());
    evidence.measure("trim", "cost", trim.cost);
    evidence.measure("trim", "gain", trim.gain.min(1.2));
    cut.predicate(evidence, construction);
    cut.arguments(evidence);
    cut.phrases(evidence);
    cut.wording(evidence);
    cut.setting(evidence);
}

struct View<'r, 'a> {
    reading: &'r Reading<'a>,
    root: usize,
    trim: &'r Trim,
}

fn classes(evidence: &mut Evidence, kind: &'static str, class: Class) {
    class.iter_names().for_each(|(name, _)| evidence.note(kind, name));
}

impl<'a> View<'_, 'a> {
    fn is_whole(&self) -> bool {
        self.trim.kept.count_ones() as usize == self.reading.tree.phrases.len()
    }

    /// The kept dependents of the root, other than the product as its subject.
    fn children(&self) -> impl Iterator<Item = usize> {
        let tree = &self.reading.tree;
        tree.children(self.root)
            .filter(|&child| self.trim.holds(tree, child) && !self.reading.is_self(child))
    }

    fn words(&self) -> impl Iterator<Item = &'a Word<'a>> {
        self.trim.phrases().flat_map(|at| self.reading.tree.phrases[at].content)
    }

    /// Whether what is kept under `at` names anything.
    fn says(&self, at: usize) -> bool {
        let tree = &self.reading.tree;
        let mut words = (tree.first(at)..=at)
            .filter(|&at| self.trim.keeps(at))
            .flat_map(|at| tree.phrases[at].content);
        words.any(|word| {
            word.is_term() && !word.class.any(Class::FILLER | Class::VARIED | Class::PRAISE)
        })
    }

    fn predicate(&self, evidence: &mut Evidence, construction: Construction) {
        let (reading, root) = (self.reading, self.root);
        let (phrase, mood) = (&reading.tree.phrases[root], reading.mood(root));
        let head = phrase.head();
        let shape = match phrase.kind {
            _ if reading.is_relief(root) || matches!(head.text, "なし" | "不要") => "relief",
            _ if reading.is_identity(root) => "identity",
            _ if reading.is_answer(root) => "answer",
            kind => kind.into(),
        };
        evidence.note("shape", shape);
        evidence
            .note(["prose shape", "item shape", "heading shape"][reading.layout as usize], shape);
        evidence.note(if self.is_whole() { "whole" } else { "cut" }, shape);
        if phrase.tail.is_empty() && construction == Construction::Main {
            evidence.note("terse", shape);
        }
        mood.iter_names().for_each(|(name, _)| evidence.note("mood", name));
        if phrase.is_verbal() {
            evidence.note(if mood.any(Mood::CAN) { "can" } else { "does" }, head.normal);
            classes(
                evidence,
                if mood.any(Mood::CAN) { "can class" } else { "does class" },
                phrase.verb_class(),
            );
            evidence.flags(
                "verb",
                &[
                    ("unlisted", phrase.verb_class().is_empty()),
                    ("compound", phrase.content.len() > 1),
                ],
            );
        } else {
            evidence.note("head", head.normal);
            evidence.note("head tag", head.pos.into());
            classes(evidence, "head class", head.class);
            evidence.count("head words", phrase.content.len());
        }
        evidence.note("source tail", reading.tree.tail(root));
        if construction != Construction::Main {
            let governor = &reading.tree.phrases[reading.tree.heads[root]];
            evidence.note("root link", phrase.link.into());
            classes(evidence, "governor class", governor.head().class);
        }
    }

    fn arguments(&self, evidence: &mut Evidence) {
        let (reading, tree, root) = (self.reading, &self.reading.tree, self.root);
        let phrase = &tree.phrases[root];
        let has = |link: Link| self.children().any(|child| tree.phrases[child].link == link);
        let core = self.children().find(|&child| tree.phrases[child].link.is_core());
        let has_argument = self.children().any(|child| {
            !matches!(tree.phrases[child].link, Link::Manner | Link::And | Link::Because | Link::If)
                && self.says(child)
        });
        let topic = reading.other_topic(root).filter(|_| !reading.is_identity(root));
        let keeps_topic = topic.is_some_and(|topic| self.trim.holds(tree, topic));
        let is_short_of_object = phrase.is_verbal() && core.is_none();
        evidence.flags(
            "frame",
            &[
                ("no object", is_short_of_object),
                (
                    "no object, not alone",
                    is_short_of_object && !phrase.verb_class().any(Class::ALONE),
                ),
                (
                    "no argument",
                    phrase.is_predicate() && phrase.kind != Kind::Copula && !has_argument,
                ),
                ("empty core", core.is_some_and(|core| !self.says(core))),
                (
                    "bare core",
                    core.is_some_and(|core| {
                        (self.trim.kept & tree.span(core)).count_ones() == 1
                            && tree.phrases[core].content.len() == 1
                    }),
                ),
                ("other topic", keeps_topic),
                ("other topic acts", keeps_topic && has(Link::Object)),
                ("topic lost", topic.is_some() && !keeps_topic),
                ("subject acts", has(Link::Subject) && has(Link::Object)),
                ("object and means", has(Link::Object) && has(Link::Means)),
                (
                    "noun with adverbs",
                    phrase.is_nominal()
                        && self.children().any(|child| !tree.phrases[child].link.is_adnominal()),
                ),
                ("says nothing", !self.says(root)),
                (
                    "keeps the product",
                    tree.children(root)
                        .any(|child| self.trim.keeps(child) && reading.is_self(child)),
                ),
            ],
        );
        if is_short_of_object {
            evidence.note("without object", phrase.head().normal);
        }
        if let Some(core) = core.map(|core| tree.phrases[core].head()) {
            evidence.note("core", core.normal);
            evidence.note("core tag", core.pos.into());
            classes(evidence, "core class", core.class);
        }
        for child in self.children() {
            evidence.note(
                if phrase.is_verbal() { "verb takes" } else { "other takes" },
                tree.phrases[child].link.into(),
            );
        }
    }

    /// Each phrase that is kept, and each cut.
    fn phrases(&self, evidence: &mut Evidence) {
        let (tree, trim) = (&self.reading.tree, self.trim);
        for at in tree.first(self.root)..self.root {
            let (phrase, head) = (&tree.phrases[at], &tree.phrases[tree.heads[at]]);
            if trim.keeps(at) {
                evidence.note("keeps", phrase.link.into());
                evidence.note("keeps tail", tree.tail(at));
                evidence.flags(
                    "kept",
                    &[
                        ("for its list", !trim.keeps(tree.heads[at])),
                        ("clause", phrase.is_verbal()),
                        ("bare clause", phrase.is_verbal() && trim.kept & tree.span(at) == 1 << at),
                        ("separate clause", self.reading.is_separate(at)),
                    ],
                );
            } else if trim.keeps(tree.heads[at])
                && !trim.holds(tree, at)
                && !self.reading.is_self(at)
            {
                evidence.note("drops", phrase.link.into());
                evidence.note("drops tail", tree.tail(at));
                classes(evidence, "drops class", phrase.class);
                if phrase.link.is_adnominal() && !phrase.head().class.any(Class::FILLER) {
                    evidence.note("strips", head.head().normal);
                    evidence.count("strips words", head.content.len());
                }
            }
        }
        evidence.count("phrases", trim.kept.count_ones() as usize);
        evidence.count("runs", (trim.kept & !(trim.kept << 1)).count_ones() as usize);
    }

    fn wording(&self, evidence: &mut Evidence) {
        let (mut class, mut counts, mut before) = (Class::empty(), [0; 5], Pos::Space);
        for (at, word) in self.words().enumerate() {
            let is_latin = word.text.is_ascii()
                && !word.class.any(Class::NAME | Class::NUMBER)
                && word.pos != Pos::Letter;
            let echoes = word.is_term()
                && self.words().take(at).any(|earlier| earlier.normal == word.normal);
            let is_loan =
                word.text.len() > 12 && word.text.chars().all(is_katakana) && word.class.is_empty();
            for (count, holds) in counts.iter_mut().zip([
                word.is_term(),
                is_latin,
                echoes,
                is_loan,
                word.pos == Pos::Letter,
            ]) {
                *count += usize::from(holds);
            }
            if !word.class.any(Class::NAME | Class::NUMBER | Class::QUOTED) {
                evidence.note(if at == 0 { "first word" } else { "word" }, word.normal);
                evidence.note("any word", word.normal);
            }
            if before != word.pos {
                evidence.note(if at == 0 { "first tag" } else { "tag" }, word.pos.into());
            }
            (class, before) = (class | word.class, word.pos);
        }
        classes(evidence, "class", class);
        for (kind, count) in
            ["terms", "latin words", "echoes", "loan words", "joiners"].into_iter().zip(counts)
        {
            evidence.count(kind, count);
        }
    }

    fn setting(&self, evidence: &mut Evidence) {
        let (reading, tree) = (self.reading, &self.reading.tree);
        let class: Class = tree.phrases.iter().map(|phrase| phrase.class).collect();
        evidence.count("sentence length", tree.phrases.len() / 3);
        evidence.note("section", reading.section.into());
        classes(
            evidence,
            "sentence class",
            class
                & (Class::FOREIGN
                    | Class::TROUBLE
                    | Class::POINTER
                    | Class::ODD
                    | Class::JARGON
                    | Class::NAME
                    | Class::STEP
                    | Class::PRAISE),
        );
        evidence.flags(
            "sentence",
            &[
                ("opens", reading.is_opening),
                ("opening heading", reading.is_opening && reading.layout == Layout::Heading),
                ("loose", reading.passage.is_loose),
                ("label", reading.passage.is_label),
                ("labelled", reading.has_siblings),
                ("unparsed", tree.phrases.iter().any(|phrase| phrase.link == Link::Unknown)),
                ("ends in can", tree.phrases[tree.root()].mood.any(Mood::CAN)),
            ],
        );
    }
}
