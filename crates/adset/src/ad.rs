//! A finished ad and its lines. Every span counts Unicode scalar values.

use std::ops::Range;

/// The place that a line takes in an ad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Role {
    /// A short line, shown as the link.
    Headline,
    /// A longer line, shown under the link.
    Description,
}

/// One headline or description.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Line {
    /// The text to submit.
    pub text: String,
    /// Its width: 1 for a half-width character, 2 for a full-width one.
    pub width: usize,
    /// The `[start, end]` spans of the input that it was made from.
    pub source: Vec<[usize; 2]>,
    /// How good it is beside the other lines of the same input. Higher is better.
    pub score: f32,
    /// The words that differ from the source.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub swaps: Vec<Swap>,
}

impl Line {
    /// The source spans as ranges.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        self.source.iter().map(|&[start, end]| start..end)
    }
}

/// A word that was replaced by another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Swap {
    /// The source's word.
    pub from: String,
    /// The word that took its place.
    pub to: String,
    /// Where the new word stands in the line's text.
    pub span: [usize; 2],
}

/// A line that was considered, and what became of it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Candidate {
    /// The place that it was written for.
    pub role: Role,
    /// The line.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub line: Line,
    /// Why it is not in the ad. `None` for a chosen line.
    pub dropped: Option<String>,
}

/// The sentence network that ranked the source.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Network {
    /// The sentences, in reading order.
    pub nodes: Vec<Node>,
    /// Pairs of indices into `nodes` whose sentences are similar.
    pub edges: Vec<[usize; 2]>,
}

/// One sentence of a [`Network`].
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Node {
    /// The sentence, without markup.
    pub text: String,
    /// Its `[start, end]` spans in the input.
    pub source: Vec<[usize; 2]>,
}

/// A set of lines for one product.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Ad {
    /// The product's name, given or inferred.
    pub name: Option<String>,
    /// The headlines, best first.
    pub headlines: Vec<Line>,
    /// The descriptions, best first.
    pub descriptions: Vec<Line>,
    /// The index of a headline and of the description that goes with it. Only the paper's method pairs them.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub pairs: Vec<[usize; 2]>,
    /// The long headlines, where the platform has them.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub long_headlines: Vec<Line>,
    /// What the operator should know, such as a source that gave too few lines.
    pub notes: Vec<String>,
    /// Good headlines that did not make the set, best first. Filled when the work is asked for.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub spare_headlines: Vec<Line>,
    /// Good descriptions that did not make the set, best first. Filled when the work is asked for.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub spare_descriptions: Vec<Line>,
    /// Every line considered. Filled when the work is asked for.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub candidates: Vec<Candidate>,
    /// The sentence network. Filled when the work is asked for.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub network: Option<Network>,
}
