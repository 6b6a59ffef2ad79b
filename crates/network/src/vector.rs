//! Sparse term vectors, with identical ones merged.

use std::cmp::Ordering;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// What a sentence's vector holds for each term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weights {
    /// 1 if the sentence holds the term.
    #[default]
    Binary,
    /// The term's count in the sentence, times ln(sentences / sentences that hold it).
    TfIdf,
}

/// A term's id and its weight.
pub(crate) type Entry = (usize, f64);

/// The vector that one or more sentences share.
#[derive(Clone, Debug)]
pub(crate) struct Vector {
    /// Sorted by term.
    pub entries: Vec<Entry>,
    /// The Euclidean length, or 1 for the zero vector, whose cosine with anything is 0.
    pub norm: f64,
    /// How many sentences have this vector.
    pub copies: usize,
}

/// The distinct vectors of a document.
#[derive(Clone, Debug)]
pub(crate) struct Vectors {
    pub distinct: Vec<Vector>,
    /// The index into `distinct` of each sentence.
    pub of_sentence: Vec<usize>,
    /// The number of distinct terms.
    pub terms: usize,
}

impl Vectors {
    pub fn new<T: Hash + Eq>(
        sentences: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
        weights: Weights,
    ) -> Self {
        let mut term_ids = FxHashMap::default();
        let mut bag_ids = FxHashMap::<Vec<usize>, usize>::default();
        let mut holders = Vec::<usize>::new();
        let mut of_sentence = Vec::new();
        let mut bag = Vec::new();
        for sentence in sentences {
            bag.clear();
            for term in sentence {
                let next = term_ids.len();
                bag.push(*term_ids.entry(term).or_insert(next));
            }
            bag.sort_unstable();
            if weights == Weights::Binary {
                bag.dedup();
            }
            holders.resize(term_ids.len(), 0);
            bag.chunk_by(PartialEq::eq).for_each(|run| holders[run[0]] += 1);
            let next = bag_ids.len();
            of_sentence.push(bag_ids.get(&bag).copied().unwrap_or_else(|| {
                bag_ids.insert(bag.clone(), next);
                next
            }));
        }

        let rarity = |term: usize| match weights {
            Weights::Binary => 1.0,
            Weights::TfIdf => (of_sentence.len() as f64 / holders[term] as f64).ln(),
        };
        let mut distinct =
            vec![Vector { entries: Vec::new(), norm: 1.0, copies: 0 }; bag_ids.len()];
        for (bag, id) in bag_ids {
            let vector = &mut distinct[id];
            vector.entries = bag
                .chunk_by(PartialEq::eq)
                .map(|run| (run[0], run.len() as f64 * rarity(run[0])))
                .filter(|&(_, weight)| weight > 0.0)
                .collect();
            if !vector.entries.is_empty() {
                vector.norm = dot(&vector.entries, &vector.entries).sqrt();
            }
        }
        of_sentence.iter().for_each(|&id| distinct[id].copies += 1);
        Self { distinct, of_sentence, terms: holders.len() }
    }

    pub fn of(&self, sentence: usize) -> &Vector {
        &self.distinct[self.of_sentence[sentence]]
    }
}

/// The dot product of two vectors sorted by term.
pub(crate) fn dot(a: &[Entry], b: &[Entry]) -> f64 {
    let (mut i, mut j, mut sum) = (0, 0, 0.0);
    while i < a.len() && j < b.len() {
        match a[i].0.cmp(&b[j].0) {
            Ordering::Less => i += 1,
            Ordering::Greater => j += 1,
            Ordering::Equal => {
                sum += a[i].1 * b[j].1;
                (i, j) = (i + 1, j + 1);
            }
        }
    }
    sum
}

/// The least cosine that links two sentences.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threshold(f64);

impl Threshold {
    /// Leaves room for rounding: one noun shared out of five is exactly the paper's 0.2.
    pub fn new(cosine: f64) -> Self {
        Self(cosine - 1e-9)
    }

    pub fn links(self, dot: f64, norm: f64, other_norm: f64) -> bool {
        dot >= self.0 * norm * other_norm
    }
}
