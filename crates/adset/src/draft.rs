//! A line that may go into an ad, and how much two lines repeat each other.

use hikifuda_platform::Field;
use unicode_normalization::UnicodeNormalization;

use crate::{Line, Role, Swap};

/// A candidate line, as a [`Pool`](crate::Pool) takes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// The place that it was written for.
    pub role: Role,
    /// Its text, source and score. The pool sets its width.
    pub line: Line,
    /// Numbers that stand for its content words, sorted, each once.
    pub terms: Vec<u64>,
    /// Whether it holds the product's name.
    pub is_named: bool,
    /// Why it must not be used, if its writer already knows.
    pub fault: Option<String>,
}

impl Role {
    /// The platform's field for this role.
    pub fn field(self) -> Field {
        match self {
            Self::Headline => Field::Headline,
            Self::Description => Field::Description,
        }
    }
}

impl Draft {
    /// The share of the shorter line that the other also says, by words or by source, from 0 to 1.
    pub(crate) fn overlap(&self, other: &Self) -> f32 {
        let shared =
            self.terms.iter().filter(|term| other.terms.binary_search(term).is_ok()).count();
        let (fewer, more) =
            (self.terms.len().min(other.terms.len()), self.terms.len().max(other.terms.len()));
        // One shared word, often the product's subject, does not make a longer line a repeat.
        let is_inside = shared == fewer && (fewer > 1 || more < 3) && shared > 0;
        let by_words = if is_inside {
            1.0
        } else {
            2.0 * shared as f32 / (fewer + more).max(1) as f32 + if shared > 1 { 0.06 } else { 0.0 }
        };
        by_words.max(self.shared_source(other))
    }

    /// Whether two headlines end in the same words: …できる家計簿アプリ.
    pub(crate) fn ends_like(&self, other: &Self) -> bool {
        let pairs = self.line.text.chars().rev().zip(other.line.text.chars().rev());
        self.role == Role::Headline && pairs.take_while(|(a, b)| a == b).count() >= 7
    }

    /// The share of the shorter line's source that the other was also made from.
    pub(crate) fn shared_source(&self, other: &Self) -> f32 {
        let length = |line: &Line| line.spans().map(|span| span.len()).sum::<usize>();
        let shared: usize = (self.line.spans())
            .flat_map(|a| {
                other
                    .line
                    .spans()
                    .map(move |b| a.end.min(b.end).saturating_sub(a.start.max(b.start)))
            })
            .sum();
        shared as f32 / length(&self.line).min(length(&other.line)).max(1) as f32
    }

    /// This description with `other` before or after it, in the source's order.
    pub(crate) fn joined(&self, other: &Self) -> Self {
        let (first, second) =
            if self.line.source <= other.line.source { (self, other) } else { (other, self) };
        let mut terms = [&first.terms[..], &second.terms].concat();
        terms.sort_unstable();
        terms.dedup();
        let shift = first.line.text.chars().count();
        let shifted = |swap: &Swap| Swap { span: swap.span.map(|at| at + shift), ..swap.clone() };
        let line = Line {
            swaps: first
                .line
                .swaps
                .iter()
                .cloned()
                .chain(second.line.swaps.iter().map(shifted))
                .collect(),
            text: [first.line.text.as_str(), &second.line.text].concat(),
            width: first.line.width + second.line.width,
            source: [&first.line.source[..], &second.line.source].concat(),
            ..self.line.clone()
        };
        Self {
            role: self.role,
            line,
            terms,
            is_named: self.is_named || other.is_named,
            fault: None,
        }
    }
}

/// Whether one line's text is inside the other's.
pub(crate) fn is_piece(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim_end_matches('。'), b.trim_end_matches('。'));
    !a.is_empty() && !b.is_empty() && if a.len() < b.len() { b.contains(a) } else { a.contains(b) }
}

/// `text` as words are compared: one width, one case, no spaces.
pub(crate) fn folded(text: &str) -> String {
    text.nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}
