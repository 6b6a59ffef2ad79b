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
/// by falling bound until it is below the `top`-th product found. Every word left is then worse,
/// so the result is that of a full scan.
pub(crate) fn best_products(
    words: Vec<Scored>,
    top: usize,
    classify: impl FnMut(&[u32]) -> Result<Vec<f32>>,
) -> Result<(Vec<Scored>, usize)> {
    visit(words, top, |last| last.map_or(f32::NEG_INFINITY, Scored::total), classify)
}

/// How many of `words` beat `rival` once the company's factor is in, counting no further than
/// `most`. The same bound applies.
pub(crate) fn count_better(
    words: Vec<Scored>,
    rival: &Scored,
    most: usize,
    classify: impl FnMut(&[u32]) -> Result<Vec<f32>>,
) -> Result<usize> {
    let wins = |word: &Scored| word.order(rival).is_lt();
    let bar =
        |last: Option<&Scored>| if last.is_some_and(wins) { f32::INFINITY } else { rival.total() };
    Ok(visit(words, most, bar, classify)?.0.iter().filter(|word| wins(word)).count())
}

/// Keeps the `top` best products while any word's bound reaches the `bar`, which may depend on
/// the `top`-th best so far.
fn visit(
    mut words: Vec<Scored>,
    top: usize,
    bar: impl Fn(Option<&Scored>) -> f32,
    mut classify: impl FnMut(&[u32]) -> Result<Vec<f32>>,
) -> Result<(Vec<Scored>, usize)> {
    words.sort_unstable_by(Scored::order);
    let (mut best, mut visited) = (Vec::<Scored>::new(), 0);
    loop {
        let bar = bar(best.get(top - 1));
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

    /// Words with the first of each pair of factors, and a classifier that gives the second.
    fn problem(factors: &[(f32, f32)]) -> (Vec<Scored>, impl FnMut(&[u32]) -> Result<Vec<f32>>) {
        let word = |(piece, &(word, _))| Scored { piece, word: Some(word), company: None };
        let classify = |pieces: &[u32]| Ok(pieces.iter().map(|&p| factors[p as usize].1).collect());
        ((0..).zip(factors).map(word).collect(), classify)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

        #[test]
        fn the_early_stop_agrees_with_a_full_scan(
            factors in prop::collection::vec((log_probability(), log_probability()), 0..400),
            top in 1usize..40,
            rival in log_probability(),
        ) {
            let mut all: Vec<_> = (0..)
                .zip(&factors)
                .map(|(piece, &(w, c))| Scored { piece, word: Some(w), company: Some(c) })
                .collect();
            all.sort_by(Scored::order);
            all.truncate(top);
            let (words, mut classify) = problem(&factors);
            prop_assert_eq!(&best_products(words.clone(), top, &mut classify).unwrap().0, &all);

            let rival = Scored { piece: 200, word: Some(rival), company: None };
            let better = all.iter().filter(|word| word.order(&rival).is_lt()).count();
            prop_assert_eq!(count_better(words, &rival, top, classify).unwrap(), better);
        }
    }

    #[test]
    fn a_steep_distribution_stops_early() {
        let factors: Vec<_> = (0..10_000).map(|n| (-0.5 * n as f32, -2.0)).collect();
        let (words, classify) = problem(&factors);
        assert_eq!(best_products(words, 10, classify).unwrap().1, 14);
    }
}
