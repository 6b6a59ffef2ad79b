//! Skip-gram with negative sampling (Mikolov et al. 2013).

mod corpus;
mod sampler;
mod step;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

pub use corpus::Corpus;

use crate::simd::{Aligned, Isa};
use crate::vectors::Builder;
use crate::{Error, MAX_DIMENSIONS, Vectors};
use sampler::Sampler;
use step::{Pass, Weights};

/// Training settings. The defaults are those of Baba et al. (2015), and gensim's where the paper
/// gives none.
#[derive(Clone, Debug, PartialEq)]
pub struct SkipGram {
    /// The length of each vector: 300.
    pub dimensions: usize,
    /// The most words on either side that count as context: 7.
    pub window: usize,
    /// Words that occur less often get no vector: 4.
    pub min_count: u64,
    /// The noise words drawn for each word: 5.
    pub negatives: usize,
    /// The passes over the corpus: 5.
    pub epochs: usize,
    /// The first learning rate, which falls in a line to nearly 0: 0.025.
    pub learning_rate: f32,
    /// Words above about this share of the corpus are thinned out: 0.001. 0 keeps them all.
    pub sample: f64,
    /// The seed. On one thread, it decides the result.
    pub seed: u64,
}

impl Default for SkipGram {
    fn default() -> Self {
        Self {
            dimensions: 300,
            window: 7,
            min_count: 4,
            negatives: 5,
            epochs: 5,
            learning_rate: 0.025,
            sample: 0.001,
            seed: 1,
        }
    }
}

/// The share of the learning rate that is left at the end.
const LAST_RATE: f32 = 0.004;

impl SkipGram {
    /// Checks the settings, so that a mistake shows before a corpus is read.
    ///
    /// # Errors
    /// If one is out of range.
    pub fn validate(&self) -> Result<(), Error> {
        let checks = [
            ((1..=MAX_DIMENSIONS).contains(&self.dimensions), "the dimensions", "from 1 to 16384"),
            ((1..=1000).contains(&self.window), "the window", "from 1 to 1000"),
            ((1..=1000).contains(&self.negatives), "the negatives", "from 1 to 1000"),
            ((1..=100_000).contains(&self.epochs), "the epochs", "from 1 to 100000"),
            (
                self.learning_rate > 0.0 && self.learning_rate <= 1.0,
                "the learning rate",
                "above 0, and 1 at most",
            ),
            ((0.0..=1.0).contains(&self.sample), "the sample", "from 0 to 1"),
        ];
        match checks.into_iter().find(|check| !check.0) {
            Some((_, name, range)) => Err(Error::Setting { name, range }),
            None => Ok(()),
        }
    }

    /// Trains on every thread of the caller's rayon pool. The commonest words come first.
    ///
    /// `progress` is told how many more words have been read, `corpus.len() * epochs` in all.
    /// Each epoch takes the corpus's blocks in a new order, which mixes its sources.
    ///
    /// # Errors
    /// If a setting is out of range, the corpus is too small or cannot be read back, the model
    /// does not fit in memory, or training diverges.
    pub fn train(&self, corpus: &Corpus, progress: impl Fn(u64) + Sync) -> Result<Vectors, Error> {
        self.validate()?;
        let sampler = Sampler::new(corpus, self)?;
        let (words, dimensions) = (sampler.kept.len(), self.dimensions);
        let stride = dimensions.next_multiple_of(Aligned::LINE);
        let zeros =
            || Aligned::try_zeros(words * stride).ok_or(Error::LargeModel { words, dimensions });
        let (mut inputs, mut outputs) = (zeros()?, zeros()?);
        let mut random = SmallRng::seed_from_u64(self.seed);
        for value in inputs.chunks_exact_mut(stride).flat_map(|row| &mut row[..dimensions]) {
            *value = random.random_range(-1.0..1.0) / dimensions as f32;
        }

        let weights = Weights::new(&mut inputs, &mut outputs, stride);
        let (isa, done) = (Isa::best(), AtomicU64::new(0));
        let total = corpus.len() as f64 * self.epochs as f64;
        let mut order: Vec<_> = (0..corpus.blocks()).collect();
        for _ in 0..self.epochs {
            order.shuffle(&mut random);
            let (seed, next) = (random.random::<u64>(), AtomicUsize::new(0));
            let work = || {
                while let Some(&block) = order.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let mut random = SmallRng::seed_from_u64(seed.wrapping_add(block as u64));
                    let ids = corpus.block(block)?;
                    for line in ids.split(|&id| id == corpus::LINE_END) {
                        let before = done.fetch_add(line.len() as u64, Ordering::Relaxed);
                        let left = (1.0 - before as f64 / total) as f32;
                        isa.run(Pass {
                            weights: &weights,
                            sampler: &sampler,
                            settings: self,
                            line: &sampler.thin(line, &mut random),
                            rate: self.learning_rate * left.max(LAST_RATE),
                            random: &mut random,
                        });
                    }
                    progress(ids.iter().filter(|&&id| id != corpus::LINE_END).count() as u64);
                }
                Ok(())
            };
            rayon::broadcast(|_| work()).into_iter().collect::<Result<(), Error>>()?;
        }

        drop(outputs);
        let mut table = Builder::new(dimensions).map_err(|_| Error::Diverged)?;
        for (&id, row) in sampler.kept.iter().zip(inputs.chunks_exact(stride)) {
            let vector = row[..dimensions].iter().copied();
            table.push(corpus.vocabulary.word(id), vector).map_err(|_| Error::Diverged)?;
        }
        Ok(table.finish("the trained model"))
    }
}
