//! The best words by the paper's equation 4, without scoring them all.

use std::cmp::Ordering;

use crate::Result;

/// The fewest and the most candidates in one call of the classifier. Fewer would be spent on
/// reading its weights, and more would often overshoot the stop.
const BATCH: std::ops::RangeInclusive<usize> = 8..=128;

/// A piece and the logarithms of equation 4's two factors, where known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Scored {
    pub piece: u32,
    pub word: Option<f32>,
    pub company: Option<f32>,
}

impl Scored {
    pub fn total(&self) -> f32 {
        self.word.unwrap_or(0.0) + self.company.unwrap_or(0.0)
    }

    /// Best first, and ties by id.
    pub fn order(&self, other: &Self) -> Ordering {
        other.total().total_cmp(&self.total()).then(self.piece.cmp(&other.piece))
    }
}

/// Sorts the best `top` to the front, and drops the rest.
pub(crate) fn keep_best(scored: &mut Vec<Scored>, top: usize) {
    if top < scored.len() {
        scored.select_nth_unstable_by(top, Scored::order);
        scored.truncate(top);
    }
    scored.sort_unstable_by(Scored::order);
}

/// The `top` best of `words` once the company's factor is in, and the classifier passes spent.
///
/// That factor is at most one, so a word's own probability bounds its product. Words are visited
/// by falling bound until it is below the `top`-th product found, or below `floor`. Every word
/// left is then worse, so the result is that of a full scan, as far down as `floor`.
pub(crate) fn best_products(
    mut words: Vec<Scored>,
    top: usize,
    floor: f32,
    mut classify: impl FnMut(&[u32]) -> Result<Vec<f32>>,
) -> Result<(Vec<Scored>, usize)> {
    words.sort_unstable_by(Scored::order);
    let (mut best, mut visited) = (Vec::<Scored>::new(), 0);
    loop {
        let bar = best.get(top - 1).map_or(floor, |last| last.total().max(floor));
        let hopeful = words[visited..].partition_point(|word| word.total() >= bar);
        let size = top.saturating_sub(visited).max(visited / 2);
        let size = size.clamp(*BATCH.start(), *BATCH.end()).min(hopeful);
        if size == 0 {
            return Ok((best, visited));
        }
        let batch = &words[visited..visited + size];
        let scores = classify(&batch.iter().map(|word| word.piece).collect::<Vec<_>>())?;
        best.extend(batch.iter().zip(scores).map(|(word, s)| Scored { company: Some(s), ..*word }));
        keep_best(&mut best, top);
        visited += size;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Log probabilities, with many ties and with the extremes.
    fn log_probability() -> impl Strategy<Value = f32> {
        prop_oneof![
            8 => -20f32..0.0,
            8 => (0..8).prop_map(|n| 0.0 - n as f32),
            1 => Just(f32::NEG_INFINITY),
        ]
    }

    fn search(factors: &[(f32, f32)], top: usize, floor: f32) -> (Vec<Scored>, usize) {
        let words = (0..).zip(factors);
        let words =
            words.map(|(piece, &(word, _))| Scored { piece, word: Some(word), company: None });
        let classify = |pieces: &[u32]| Ok(pieces.iter().map(|&p| factors[p as usize].1).collect());
        best_products(words.collect(), top, floor, classify).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

        #[test]
        fn the_early_stop_returns_the_top_of_a_full_scan(
            factors in prop::collection::vec((log_probability(), log_probability()), 0..400),
            top in 1usize..40,
            floor in prop_oneof![Just(f32::NEG_INFINITY), log_probability()],
        ) {
            let mut all: Vec<_> = (0..)
                .zip(&factors)
                .map(|(piece, &(w, c))| Scored { piece, word: Some(w), company: Some(c) })
                .collect();
            all.sort_by(Scored::order);
            all.truncate(top);
            let (mut found, _) = search(&factors, top, floor);
            all.retain(|word| word.total() >= floor);
            found.retain(|word| word.total() >= floor);
            prop_assert_eq!(found, all);
        }
    }

    #[test]
    fn a_steep_distribution_stops_early() {
        let factors: Vec<_> = (0..10_000).map(|n| (-0.5 * n as f32, -2.0)).collect();
        assert_eq!(search(&factors, 10, f32::NEG_INFINITY).1, 14);
    }
}
