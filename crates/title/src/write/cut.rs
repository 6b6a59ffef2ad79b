//! A line cut from a sentence, and the builder that keeps track of where its parts came from.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::reading::Reading;
use super::trim::Trim;
use crate::grammar::{Class, Kind, Mood, Word};
use crate::score::{Construction, Evidence, describe};

/// Stands for one content word, whatever its spelling. Lines that share terms say the same thing.
pub type Term = u64;

/// A candidate headline or description.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cut {
    /// The line.
    pub text: String,
    /// The bytes of its sentence that it was made from, in the sentence's order.
    pub spans: Vec<Range<usize>>,
    /// Its rank among the lines of its document. Higher is better.
    pub score: f32,
    pub(crate) evidence: Evidence,
    /// The things that it is about, without its verb.
    pub(crate) subjects: Vec<Term>,
    /// Its content words, sorted, each once.
    pub terms: Vec<Term>,
    /// Whether it holds the product's name.
    pub is_named: bool,
    /// Whether it says what the product is: シンプルなタスク管理アプリ.
    pub is_identity: bool,
    /// Why it must not be used, if it must not.
    pub fault: Option<Fault>,
}

impl Cut {
    /// The scorer's estimate that the line is usable, from 0 to 1.
    pub fn probability(&self) -> f32 {
        self.evidence.probability()
    }

    /// What the scorer saw, as features and their amounts. Empty unless [`Cutter::recording`](crate::Cutter::recording).
    pub fn features(&self) -> &[(String, f32)] {
        self.evidence.record.as_deref().unwrap_or_default()
    }

    /// Notes that the line was rearranged or added to.
    pub(super) fn joined(mut self, how: &str) -> Self {
        self.evidence.note("joined", how);
        self
    }

    /// Notes the length and the last letters of the finished line.
    pub(super) fn measured(mut self) -> Self {
        let (text, width) =
            (self.text.trim_end_matches('。'), hikifuda_platform::width(&self.text));
        self.evidence.count("width", width / 5);
        self.evidence.count("long width", width / 14);
        self.evidence
            .note("last letters", &text[text.char_indices().nth_back(1).map_or(0, |(at, _)| at)..]);
        self
    }
}

/// Why a sentence or a line is not used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A heading, label, bracket, footnote or neighbouring sentence limits it.
    #[error("a heading, bracket or note limits it")]
    Qualified,
    /// The cut would lose a condition, a limit or the terms of a price.
    #[error("it would lose a condition")]
    LosesCondition,
    /// It is about the project, the page or the company's paperwork.
    #[error("it is not about the product")]
    OffTopic,
    /// It is a problem, a question, an instruction, a requirement or a hedge.
    #[error("it does not state a benefit")]
    NoBenefit,
    /// It is too long to parse, holds stray symbols, or is not Japanese.
    #[error("it is not a clean Japanese sentence")]
    Unreadable,
    /// Every cut of it is too long, or would splice it.
    #[error("no part of it both fits and stands alone")]
    Uncut,
    /// The scorer expects it to read poorly alone, or to say too little.
    #[error("it is unlikely to be usable alone")]
    Weak,
}

pub fn term(word: &Word<'_>) -> Term {
    FxBuildHasher.hash_one(match word.normal {
        "消去" | "クリア" | "消す" => "削除",
        "シェア" => "共有",
        "守る" => "保護",
        "チェック" | "見る" | "閲覧" => "確認",
        "纏める" => "整理",
        "探す" | "見付ける" | "見付かる" => "検索",
        "作る" | "生成" => "作成",
        "変える" | "カスタマイズ" | "調整" => "変更",
        "追跡" | "トラッカー" => "トラッキング",
        "友人" | "仲間" => "友達",
        "インターネット" => "ネット",
        language if language.ends_with('語') && !matches!(language, "単語" | "物語" | "用語") => {
            "言語"
        }
        normal => normal,
    })
}

/// Builds a [`Cut`] from phrases and the endings that replace their function words.
#[derive(Clone)]
pub struct Pen<'r, 'a> {
    reading: &'r Reading<'a>,
    cut: Cut,
}

impl<'r, 'a> Pen<'r, 'a> {
    /// A pen for the phrase at `root`, with the dependents in `trim`.
    pub fn new(
        reading: &'r Reading<'a>,
        is_description: bool,
        construction: Construction,
        root: usize,
        trim: &Trim,
    ) -> Self {
        let mut evidence = Evidence::new(is_description, reading.records);
        describe(&mut evidence, reading, construction, root, trim);
        Self {
            reading,
            cut: Cut { evidence, is_identity: reading.is_identity(root), ..Cut::default() },
        }
    }

    /// Writes `parts` in place of the phrase at `at`.
    pub fn write(&mut self, at: usize, parts: &[&str]) {
        let (cut, tree) = (&mut self.cut, &self.reading.tree);
        let phrase = &tree.phrases[at];
        cut.text.reserve(48);
        cut.text.extend(parts.iter().copied());
        let is_content = |word: &&Word<'_>| {
            word.is_term()
                && !word.class.any(Class::FILLER | Class::VARIED | Class::HAVE)
                && !matches!(word.text, "なし" | "不要" | "サポート")
        };
        cut.terms.extend(phrase.content.iter().filter(is_content).map(term));
        // All that is spared counts as one term, so that 広告なし repeats 広告は不要.
        if cut.text.ends_with("なし")
            || cut.text.ends_with("不要")
            || phrase.mood.any(Mood::NEGATIVE)
        {
            cut.terms.push(0);
        }
        if phrase.kind == Kind::Copula && phrase.head().class.any(Class::PRODUCT) {
            cut.terms.push(term(phrase.head()));
        }
        let things = &phrase.content[..phrase.content.len() - usize::from(phrase.is_verbal())];
        cut.subjects.extend(things.iter().filter(|word| word.is_term()).map(term));
        cut.is_named |= phrase.class.any(Class::NAME);
        let range = phrase.range();
        let is_pause = |gap: &str| !gap.chars().any(char::is_alphanumeric);
        match cut.spans.last_mut() {
            Some(last) if tree.text.get(last.end..range.start).is_some_and(is_pause) => {
                last.end = range.end
            }
            _ => cut.spans.push(range),
        }
    }

    pub fn finish(self, fault: Option<Fault>) -> Cut {
        let Self { reading, mut cut } = self;
        cut.spans.iter_mut().for_each(|span| *span = reading.passage.origin(span.clone()));
        cut.spans.sort_unstable_by_key(|span| span.start);
        cut.terms.sort_unstable();
        cut.terms.dedup();
        let is_tag = cut.text.starts_with('【') && cut.text.trim_end_matches('。').ends_with('】');
        Cut { fault: fault.or(is_tag.then_some(Fault::Weak)), ..cut }
    }
}
