//! The training loop, for any objective.

mod adam;
mod dropout;
mod paper;
mod resume;
mod whole;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use tch::Tensor;

use self::adam::Adam;
use self::dropout::Dropout;
use self::resume::StateFile;
use crate::encoder::Pass;
use crate::runtime::release_freed_memory;
use crate::{Error, Model, Result};

/// Batches whose examples are sorted by length together, so that attention pads little.
const BATCHES_PER_POOL: usize = 32;

/// Steps between two returns of freed memory, each of which costs about half a step.
const STEPS_PER_RELEASE: usize = 64;

/// How to train. The defaults suit the paper's recipe on a few thousand slogans or more.
#[derive(Debug, Clone, PartialEq)]
pub struct Training {
    /// Passes over the corpus.
    pub epochs: usize,
    /// Examples in each of Adam's steps.
    pub batch: usize,
    /// The peak learning rate of pretrained weights. It falls in a line to zero.
    pub rate: f64,
    /// The peak learning rate of new parts, such as the classifier.
    pub new_rate: f64,
    /// The share of the steps over which the rates first rise.
    pub warm_up: f64,
    /// The share of hidden states dropped out.
    pub dropout: f64,
    /// Decides every random choice.
    pub seed: u64,
    /// A file that keeps the run's state, about 1 GB for a base-size model. A run that finds it
    /// goes on from there, and ends as if it had never stopped. The caller deletes it once the
    /// model is saved.
    pub state: Option<PathBuf>,
    /// How often the state is written.
    pub state_every: Duration,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            epochs: 3,
            batch: 48,
            rate: 8e-5,
            new_rate: 5e-4,
            warm_up: 0.06,
            dropout: 0.1,
            seed: 0,
            state: None,
            state_every: Duration::from_secs(180),
        }
    }
}

impl Training {
    /// The paper recipe's settings for a corpus of this many slogans. A small one gets smaller
    /// batches and more epochs than the default, as the classifier needs about 150 steps to learn.
    pub fn paper(slogans: usize) -> Self {
        let usual = Self::default();
        let batch = (slogans / 24).clamp(8, usual.batch);
        let epochs = 150usize.div_ceil(slogans.div_ceil(batch).max(1)).clamp(usual.epochs, 12);
        Self { batch, epochs, ..usual }
    }

    /// Checks that every setting is in range.
    ///
    /// # Errors
    ///
    /// One is not.
    pub fn check(&self) -> Result<()> {
        Error::require((1..=10_000).contains(&self.epochs), "the epochs", "from 1 to 10,000")?;
        Error::require((1..=4096).contains(&self.batch), "the batch size", "from 1 to 4,096")?;
        let is_rate = |rate: f64| rate > 0.0 && rate <= 1.0;
        let rates = is_rate(self.rate) && is_rate(self.new_rate);
        Error::require(rates, "a learning rate", "above 0 and at most 1")?;
        Error::require((0.0..1.0).contains(&self.warm_up), "the warm-up", "from 0 to below 1")?;
        Error::require((0.0..1.0).contains(&self.dropout), "the dropout", "from 0 to below 1")
    }

    /// The share of the peak rates that applies at a step, counted from zero.
    fn schedule(&self, step: usize, steps: usize) -> f64 {
        let rising = (self.warm_up * steps as f64).floor();
        let (step, steps) = (step as f64, steps as f64);
        ((step + 1.0) / (rising + 1.0)).min((steps - step) / (steps - rising))
    }
}

/// What a training run reports as it goes.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// The run goes on from an earlier one's state.
    Resumed {
        /// The steps already taken.
        step: usize,
        /// The steps in all.
        steps: usize,
    },
    /// A step was taken.
    Step {
        /// The steps taken so far.
        step: usize,
        /// The steps in all.
        steps: usize,
        /// The loss on this step's batch.
        loss: f64,
    },
    /// An epoch ended.
    Epoch {
        /// Its number, from one.
        epoch: usize,
        /// The mean loss of its steps.
        loss: f64,
        /// Named figures on the dev masks, if any were given.
        dev: Vec<(&'static str, f64)>,
    },
    /// Training is over, and the tables that speed up searches are being made.
    Indexing,
}

/// What a recipe minimises.
pub(crate) trait Objective {
    /// The length of each example, in pieces. It need only be roughly right.
    fn lengths(&self) -> Vec<usize>;

    /// A checksum of the examples, which tells one run's state from another's.
    fn checksum(&self) -> u32;

    /// The loss on these examples. `pass` goes to `Network::forward`.
    fn loss(
        &self,
        model: &Model,
        examples: &[usize],
        pass: &mut dyn Pass,
        rng: &mut StdRng,
    ) -> Result<Tensor>;

    /// Figures to report after each epoch.
    fn dev(&self, model: &Model) -> Result<Vec<(&'static str, f64)>>;
}

/// Trains every tensor of the model that is not frozen (see [`crate::network`]).
pub(crate) fn fit(
    model: &mut Model,
    objective: &dyn Objective,
    training: &Training,
    progress: &mut dyn FnMut(Progress),
) -> Result<()> {
    training.check()?;
    set_trainable(model, true)?;
    let outcome = tch::with_grad(|| run(model, objective, training, progress));
    set_trainable(model, false)?;
    outcome
}

fn is_frozen(name: &str) -> bool {
    name.starts_with("embed.") || name.starts_with("table.")
}

fn set_trainable(model: &mut Model, trainable: bool) -> Result<()> {
    for (name, tensor) in &model.network.tensors {
        let _ = tensor.f_set_requires_grad(trainable && !is_frozen(name))?;
    }
    Ok(())
}

fn run(
    model: &Model,
    objective: &dyn Objective,
    training: &Training,
    progress: &mut dyn FnMut(Progress),
) -> Result<()> {
    let lengths = objective.lengths();
    let per_epoch = lengths.len().div_ceil(training.batch);
    let steps = per_epoch * training.epochs;
    let mut adam = Adam::new(&model.network, training)?;
    let mut dropout = Dropout::new(training.dropout, training.seed);
    let state = StateFile::new(training, objective.checksum(), model)?;
    if let Some(state) = &state
        && state.restore(&mut adam)?
    {
        progress(Progress::Resumed { step: adam.steps, steps });
    }
    let mut saved = Instant::now();
    while adam.steps < steps {
        let epoch = adam.steps / per_epoch;
        let batches = batches(&lengths, training.batch, &mut stream(training.seed, 1, epoch));
        let batches = &batches[adam.steps % per_epoch..];
        let mut total = 0.0;
        for examples in batches {
            let mut rng = stream(training.seed, 2, adam.steps);
            dropout.start(adam.steps);
            let loss = objective.loss(model, examples, &mut dropout, &mut rng)?;
            let value = loss.f_double_value(&[])?;
            if !value.is_finite() {
                return Err(Error::Diverged);
            }
            adam.step(loss, training.schedule(adam.steps, steps))?;
            total += value;
            if adam.steps % STEPS_PER_RELEASE == 0 {
                release_freed_memory();
            }
            if let Some(state) = &state
                && saved.elapsed() >= training.state_every
            {
                state.save(&adam)?;
                saved = Instant::now();
            }
            progress(Progress::Step { step: adam.steps, steps, loss: value });
        }
        let dev = tch::no_grad(|| objective.dev(model))?;
        progress(Progress::Epoch { epoch: epoch + 1, loss: total / batches.len() as f64, dev });
    }
    Ok(())
}

/// Random numbers that depend only on the seed, their purpose and a count, so that a resumed run
/// draws what an unbroken one would.
pub(crate) fn stream(seed: u64, purpose: u8, count: usize) -> StdRng {
    let mut key = [purpose; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..16].copy_from_slice(&(count as u64).to_le_bytes());
    StdRng::from_seed(key)
}

/// One epoch's batches, in random order, each of examples of about the same length.
fn batches(lengths: &[usize], size: usize, rng: &mut StdRng) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..lengths.len()).collect();
    order.shuffle(rng);
    for pool in order.chunks_mut(size * BATCHES_PER_POOL) {
        pool.sort_by_key(|&example| lengths[example]);
    }
    let mut batches: Vec<_> = order.chunks(size).map(<[usize]>::to_vec).collect();
    batches.shuffle(rng);
    batches
}
