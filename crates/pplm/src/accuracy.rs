//! Acc@k, and whether one method's differs from another's.

use std::collections::BTreeMap;

use crate::Mask;

/// The deepest rank that is measured.
pub const DEEPEST_RANK: usize = 30;

/// The ranks at which the paper reports accuracy.
pub const PAPER_RANKS: [usize; 4] = [1, 5, 10, DEEPEST_RANK];

/// The standard errors on either side of a 95% interval.
const Z_95: f64 = 1.96;

/// Where a method ranked each mask's original word.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ranks(
    /// One for each mask, counted from one. `None` if it is past [`DEEPEST_RANK`].
    pub Vec<Option<usize>>,
);

/// A difference in accuracy with its 95% confidence interval, in percentage points.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Gain {
    /// The difference.
    pub points: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Ranks {
    /// Acc@k in percent: how often the word is among the first `k`.
    pub fn accuracy(&self, k: usize) -> f64 {
        100.0 * self.hits(k).sum::<f64>() / self.0.len().max(1) as f64
    }

    /// The gain in Acc@k over `baseline`, paired on the `masks` that both were run on. Masks of
    /// one slogan are not independent, so the interval's standard error is clustered by slogan.
    pub fn gain_over(&self, baseline: &Self, masks: &[Mask], k: usize) -> Gain {
        // For each slogan, its summed difference and its number of masks.
        let mut slogans = BTreeMap::<&str, (f64, f64)>::new();
        for ((ours, theirs), mask) in self.hits(k).zip(baseline.hits(k)).zip(masks) {
            let (sum, count) = slogans.entry(mask.slot.text()).or_default();
            *sum += 100.0 * (ours - theirs);
            *count += 1.0;
        }
        let count = slogans.values().map(|slogan| slogan.1).sum::<f64>().max(1.0);
        let points = slogans.values().map(|slogan| slogan.0).sum::<f64>() / count;
        let clusters = slogans.len() as f64;
        if clusters < 2.0 {
            return Gain { points, low: -100.0, high: 100.0 };
        }
        let squares: f64 = slogans.values().map(|(sum, n)| (sum - points * n).powi(2)).sum();
        let margin = Z_95 * (squares * clusters / (clusters - 1.0)).sqrt() / count;
        Gain { points, low: (points - margin).max(-100.0), high: (points + margin).min(100.0) }
    }

    fn hits(&self, k: usize) -> impl Iterator<Item = f64> {
        self.0.iter().map(move |rank| f64::from(u8::from(rank.is_some_and(|rank| rank <= k))))
    }
}
