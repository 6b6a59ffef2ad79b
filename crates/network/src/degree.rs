//! Exact degrees, without visiting every linked pair.
//!
//! An inverted index visits each pair that shares a term, which is quadratic when one term (the
//! product's name) is in most sentences. So the commonest terms leave the index. Vectors that agree
//! on them form a group, sorted by norm, and one binary search counts the members that those terms
//! alone link to a sentence. The index then adds the links that need a rarer term.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::vector::{Entry, Threshold, Vectors, dot};

/// What searching one group costs, in steps along the index.
const GROUP_COST: usize = 8;

/// For each term, the vectors that hold it and its weight there.
struct Index {
    starts: Vec<usize>,
    postings: Vec<(usize, f64)>,
}

impl Index {
    fn new(vectors: &Vectors) -> Self {
        let mut starts = vec![0; vectors.terms + 1];
        for &(term, _) in vectors.distinct.iter().flat_map(|vector| &vector.entries) {
            starts[term] += 1;
        }
        (1..starts.len()).for_each(|term| starts[term] += starts[term - 1]);
        let mut postings = vec![(0, 0.0); starts[vectors.terms]];
        for (id, vector) in vectors.distinct.iter().enumerate() {
            for &(term, weight) in &vector.entries {
                starts[term] -= 1;
                postings[starts[term]] = (id, weight);
            }
        }
        Self { starts, postings }
    }

    fn holders(&self, term: usize) -> &[(usize, f64)] {
        &self.postings[self.starts[term]..self.starts[term + 1]]
    }
}

/// Vectors with the same weights on the common terms.
#[derive(Default)]
struct Group {
    common: Vec<Entry>,
    /// By rising norm.
    members: Vec<usize>,
    /// The number of sentences in `members[..i]`, for each `i`.
    sentences_before: Vec<usize>,
}

/// Chooses the terms that are cheaper to count by group. Gives them, and each vector's group.
fn split(vectors: &Vectors, index: &Index) -> (Vec<bool>, Vec<usize>) {
    let count = vectors.distinct.len();
    let pairs = |term: usize| index.holders(term).len().pow(2);
    let mut by_frequency: Vec<_> =
        (0..vectors.terms).filter(|&term| pairs(term) > count * GROUP_COST).collect();
    by_frequency.sort_by_key(|&term| Reverse(pairs(term)));

    let mut index_cost: usize = (0..vectors.terms).map(pairs).sum();
    let mut group_of = vec![0; count];
    let (mut least, mut taken, mut best) = (index_cost, 0, group_of.clone());
    for (rank, &term) in by_frequency.iter().enumerate() {
        let mut weight_of = vec![0; count];
        index.holders(term).iter().for_each(|&(id, weight)| weight_of[id] = weight.to_bits());
        let mut refined = FxHashMap::default();
        for (group, weight) in group_of.iter_mut().zip(weight_of) {
            let next = refined.len();
            *group = *refined.entry((*group, weight)).or_insert(next);
        }
        let group_cost = count * refined.len() * GROUP_COST;
        if group_cost >= least {
            break;
        }
        index_cost -= pairs(term);
        if index_cost + group_cost < least {
            (least, taken) = (index_cost + group_cost, rank + 1);
            best.clone_from(&group_of);
        }
    }
    let mut is_common = vec![false; vectors.terms];
    by_frequency[..taken].iter().for_each(|&term| is_common[term] = true);
    (is_common, best)
}

fn groups(vectors: &Vectors, is_common: &[bool], group_of: &[usize]) -> Vec<Group> {
    let mut groups = Vec::new();
    groups.resize_with(group_of.iter().max().map_or(0, |last| last + 1), Group::default);
    group_of.iter().enumerate().for_each(|(id, &group)| groups[group].members.push(id));
    let vectors = &vectors.distinct;
    for group in &mut groups {
        group.members.sort_by(|&a, &b| vectors[a].norm.total_cmp(&vectors[b].norm));
        let entries = &vectors[group.members[0]].entries;
        group.common = entries.iter().copied().filter(|&(term, _)| is_common[term]).collect();
        let mut total = 0;
        group.sentences_before.push(0);
        for &id in &group.members {
            total += vectors[id].copies;
            group.sentences_before.push(total);
        }
    }
    groups
}

/// The degree of each sentence.
pub(crate) fn degrees(all: &Vectors, threshold: Threshold) -> Vec<usize> {
    let index = Index::new(all);
    let (is_common, group_of) = split(all, &index);
    let groups = groups(all, &is_common, &group_of);
    let vectors = &all.distinct;

    let mut degrees = vec![0; vectors.len()];
    let mut rare_dots = vec![0.0; vectors.len()];
    let mut touched = Vec::new();
    for (own_group, group) in groups.iter().enumerate() {
        let common_dots: Vec<_> =
            groups.iter().map(|other| dot(&group.common, &other.common)).collect();
        for &id in &group.members {
            let vector = &vectors[id];
            let links = |dot, other: usize| threshold.links(dot, vector.norm, vectors[other].norm);
            let mut degree = 0;
            for (other, &dot) in groups.iter().zip(&common_dots) {
                let linked = other.members.partition_point(|&member| links(dot, member));
                degree += other.sentences_before[linked];
            }
            for &(term, weight) in vector.entries.iter().filter(|entry| !is_common[entry.0]) {
                for &(other, other_weight) in index.holders(term) {
                    if rare_dots[other] == 0.0 {
                        touched.push(other);
                    }
                    rare_dots[other] += weight * other_weight;
                }
            }
            let counts_itself = links(common_dots[own_group] + rare_dots[id], id);
            for other in touched.drain(..) {
                let (common, rare) = (common_dots[group_of[other]], rare_dots[other]);
                rare_dots[other] = 0.0;
                let needs_rare = links(common + rare, other) & !links(common, other);
                degree += usize::from(needs_rare) * vectors[other].copies;
            }
            degrees[id] = degree - usize::from(counts_itself);
        }
    }
    all.of_sentence.iter().map(|&id| degrees[id]).collect()
}
