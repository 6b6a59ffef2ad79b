//! A line cut from a sentence, and the builder that keeps track of where its parts came from.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use crate::grammar::{Class, Kind, Mood, Passage, Phrase, Word};

/// Stands for one content word, whatever its spelling. Lines that share terms say the same thing.
pub type Term = u64;

/// A candidate headline or description.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cut {
    /// The line.
    pub text: String,
    /// The bytes of its sentence that it was made from, in the sentence's order.
    pub spans: Vec<Range<usize>>,
    /// How well it stands alone and how much it says. A line with no fault has at least 1.
    pub quality: f32,
    /// Its content words, sorted, each once.
    pub terms: Vec<Term>,
    /// Whether it holds the product's name.
    pub is_named: bool,
    /// Whether it says what the product is: シンプルなタスク管理アプリ.
    pub is_identity: bool,
    /// Why it must not be used, if it must not.
    pub fault: Option<Fault>,
}

/// Where a sentence stands in its document.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// How many sentences come before it.
    pub index: usize,
    /// How many sentences it is linked to in the sentence network.
    pub degree: usize,
    /// The highest degree in the document.
    pub most_degree: usize,
}

impl Cut {
    /// Its rank among the lines of a document: its quality, and how central, early and full it is.
    pub fn score(&self, place: Place) -> f32 {
        let centrality = (place.degree as f32 / place.most_degree.max(1) as f32).sqrt();
        let earliness = 1.0 / (1.0 + place.index as f32 / 6.0);
        let fullness = (hikifuda_platform::width(&self.text) as f32 / 90.0).min(0.8);
        let identity = if self.is_identity { earliness } else { 0.0 };
        self.quality + 0.12 * centrality + 0.2 * earliness + 0.4 * fullness + 0.3 * identity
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
    /// It reads poorly alone, or says too little.
    #[error("it is too weak alone")]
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
        normal => normal,
    })
}

/// Builds a [`Cut`] from phrases and the endings that replace their function words.
pub struct Pen<'a> {
    passage: &'a Passage,
    cut: Cut,
    spans: Vec<Range<usize>>,
}

impl<'a> Pen<'a> {
    pub fn new(passage: &'a Passage) -> Self {
        Self {
            passage,
            cut: Cut { text: String::with_capacity(64), ..Cut::default() },
            spans: Vec::new(),
        }
    }

    /// Writes `parts` in place of `phrase`.
    pub fn write(&mut self, phrase: &Phrase<'_>, parts: &[&str]) {
        self.cut.text.extend(parts.iter().copied());
        self.cut.terms.extend(
            phrase
                .content
                .iter()
                .filter(|word| {
                    word.is_term()
                        && !word.class.any(Class::FILLER | Class::VARIED | Class::HAVE)
                        && !matches!(word.text, "なし" | "不要" | "サポート")
                })
                .map(term),
        );
        // All that is spared counts as one term, so that 広告なし repeats 広告は不要.
        if parts.iter().any(|part| part.ends_with("なし") || part.ends_with("不要"))
            || phrase.mood.any(Mood::NEGATIVE)
        {
            self.cut.terms.push(0);
        }
        if phrase.kind == Kind::Copula && phrase.head().class.any(Class::PRODUCT) {
            self.cut.terms.push(term(phrase.head()));
        }
        self.cut.is_named |= phrase.class.any(Class::NAME);
        let range = phrase.range();
        match self.spans.last_mut() {
            Some(last)
                if self
                    .passage
                    .text
                    .get(last.end..range.start)
                    .is_some_and(|gap| gap.chars().all(|c| !c.is_alphanumeric())) =>
            {
                last.end = range.end
            }
            _ => self.spans.push(range),
        }
    }

    pub fn finish(self, quality: f32, fault: Option<Fault>) -> Cut {
        let Self { passage, mut cut, mut spans } = self;
        spans.iter_mut().for_each(|span| *span = passage.origin(span.clone()));
        spans.sort_unstable_by_key(|span| span.start);
        cut.terms.sort_unstable();
        cut.terms.dedup();
        Cut { spans, quality, fault: fault.or((quality < 1.0).then_some(Fault::Weak)), ..cut }
    }
}
