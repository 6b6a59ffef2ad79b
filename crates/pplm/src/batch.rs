//! Sequences packed end to end, so that no matrix product sees padding.

use std::collections::HashMap;
use std::ops::Range;

/// Sequences of piece ids, each with the positions whose final states are wanted.
#[derive(Debug, Clone, Default)]
pub(crate) struct Batch {
    pub ids: Vec<u32>,
    pub lengths: Vec<usize>,
    /// Indices into `ids`, sequence by sequence, in the order of the output's rows.
    pub picks: Vec<usize>,
}

impl Batch {
    /// Adds a sequence. Each of `picks`, a position within it, gives one row of output.
    pub fn push(&mut self, ids: &[u32], picks: impl IntoIterator<Item = usize>) {
        let start = self.ids.len();
        self.ids.extend_from_slice(ids);
        self.lengths.push(ids.len());
        self.picks.extend(picks.into_iter().map(|at| start + at));
        debug_assert!(self.picks.last().is_none_or(|&at| at < self.ids.len()));
    }

    /// Each token's piece and its position in its sequence.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        let positions = self.lengths.iter().flat_map(|&length| 0..length);
        self.ids.iter().map(|&id| id as usize).zip(positions)
    }

    /// The [`places`](Self::places) without repeats, and for each token its index among them.
    pub fn distinct_places(&self) -> (Vec<(usize, usize)>, Vec<usize>) {
        let (mut distinct, mut seen) = (Vec::new(), HashMap::new());
        let index = |place| {
            *seen.entry(place).or_insert_with(|| {
                distinct.push(place);
                distinct.len() - 1
            })
        };
        let rows = self.places().map(index).collect();
        (distinct, rows)
    }

    /// Whether every sequence has exactly one pick.
    pub fn picks_one_each(&self) -> bool {
        let mut end = 0;
        self.picks.len() == self.lengths.len()
            && self.picks.iter().zip(&self.lengths).all(|(pick, length)| {
                end += length;
                (end - length..end).contains(pick)
            })
    }

    /// Splits the batch into even runs of about `tokens` tokens, each with its range of sequences.
    pub fn split(&self, tokens: usize) -> Vec<(Range<usize>, Self)> {
        let share = self.ids.len().div_ceil(self.ids.len().div_ceil(tokens).max(1));
        let mut parts: Vec<(Range<usize>, Self)> = Vec::new();
        let (mut start, mut picks) = (0, self.picks.as_slice());
        for (n, &length) in self.lengths.iter().enumerate() {
            if parts.last().is_none_or(|(_, part)| part.ids.len() >= share) {
                parts.push((n..n, Self::default()));
            }
            let end = start + length;
            let (own, rest) = picks.split_at(picks.partition_point(|&at| at < end));
            let last = parts.len() - 1;
            parts[last].0.end = n + 1;
            parts[last].1.push(&self.ids[start..end], own.iter().map(|at| at - start));
            (start, picks) = (end, rest);
        }
        parts
    }
}
