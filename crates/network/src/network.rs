//! The network of a whole document.

use std::cmp::Reverse;
use std::hash::Hash;

use crate::degree::degrees;
use crate::graph::SentenceGraph;
use crate::vector::{Threshold, Vectors, Weights, dot};

/// The threshold θ of Baba et al. (2015).
pub const PAPER_THRESHOLD: f64 = 0.2;

/// A document's sentences, linked where they are similar.
///
/// Sentences are known by their index in the input. A method panics on an index past the last.
#[derive(Clone, Debug)]
pub struct SentenceNetwork {
    vectors: Vectors,
    threshold: Threshold,
    degrees: Vec<usize>,
}

impl SentenceNetwork {
    /// Links each pair of sentences whose term vectors have a cosine of `threshold` or more.
    pub fn new<T: Hash + Eq>(
        sentences: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
        weights: Weights,
        threshold: f64,
    ) -> Self {
        let vectors = Vectors::new(sentences, weights);
        let threshold = Threshold::new(threshold);
        let degrees = degrees(&vectors, threshold);
        Self { vectors, threshold, degrees }
    }

    /// How many other sentences each one is linked to.
    pub fn degrees(&self) -> &[usize] {
        &self.degrees
    }

    /// Every sentence, most linked first. Ties keep the reading order.
    pub fn ranking(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.degrees.len()).collect();
        order.sort_by_key(|&sentence| Reverse(self.degrees[sentence]));
        order
    }

    /// The cosine of two sentences' vectors: 0 if either has no weighted term.
    pub fn similarity(&self, a: usize, b: usize) -> f64 {
        let (a, b) = (self.vectors.of(a), self.vectors.of(b));
        dot(&a.entries, &b.entries) / (a.norm * b.norm)
    }

    /// The links among some of the sentences.
    ///
    /// This compares every pair of them, so give it the top few hundred of a long document.
    pub fn graph(&self, sentences: impl IntoIterator<Item = usize>) -> SentenceGraph {
        SentenceGraph::new(sentences, |a, b| {
            let (a, b) = (self.vectors.of(a), self.vectors.of(b));
            self.threshold.links(dot(&a.entries, &b.entries), a.norm, b.norm)
        })
    }
}
