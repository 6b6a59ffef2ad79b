//! Which words are trained on, and which are drawn as noise.

use std::cmp::Reverse;

use rand::RngExt;
use rand::rngs::SmallRng;

use super::{Corpus, SkipGram};
use crate::Error;

/// The noise table's slots for each word. The rarest word of a large corpus still gets one.
const SLOTS_PER_WORD: usize = 16;

pub(super) struct Sampler {
    /// The corpus's id of each row of the model, commonest first.
    pub kept: Vec<usize>,
    /// For each of the corpus's ids, its row and the chance that an occurrence is used.
    rows: Vec<(u32, f32)>,
    /// Rows, each repeated in proportion to its count to the power 0.75.
    noise: Vec<u32>,
}

impl Sampler {
    pub fn new(corpus: &Corpus, settings: &SkipGram) -> Result<Self, Error> {
        let (counts, min_count) = (&corpus.counts, settings.min_count);
        let mut kept: Vec<_> = (0..counts.len()).filter(|&id| counts[id] >= min_count).collect();
        if kept.len() < 2 {
            return Err(Error::SmallCorpus { words: corpus.len(), min_count });
        }
        kept.sort_by_key(|&id| Reverse(counts[id]));
        let kept_counts = || kept.iter().map(|&id| counts[id] as f64);

        let plenty = settings.sample * kept_counts().sum::<f64>();
        let mut rows = vec![(0, 0.0); counts.len()];
        for (row, (&id, count)) in kept.iter().zip(kept_counts()).enumerate() {
            let share = plenty / count;
            rows[id] = (row as u32, if plenty > 0.0 { (share.sqrt() + share) as f32 } else { 1.0 });
        }

        let slots = (kept.len() * SLOTS_PER_WORD).max(1 << 16) as f64;
        let scale = slots / kept_counts().map(|count| count.powf(0.75)).sum::<f64>();
        let (mut noise, mut end) = (Vec::new(), 0.0);
        for (row, count) in kept_counts().enumerate() {
            end += count.powf(0.75) * scale;
            noise.resize(end as usize, row as u32);
        }
        Ok(Self { kept, rows, noise })
    }

    /// The rows of a line's words, without the rare ones and with the common ones thinned out.
    pub fn thin(&self, line: &[u32], random: &mut SmallRng) -> Vec<u32> {
        let rows = line.iter().map(|&id| self.rows[id as usize]);
        rows.filter(|&(_, chance)| random.random::<f32>() < chance).map(|(row, _)| row).collect()
    }

    #[inline(always)]
    pub fn noise(&self, random: &mut SmallRng) -> u32 {
        self.noise[random.random_range(0..self.noise.len())]
    }
}
