//! Tests on toy checkpoints made on the spot, with the real libtorch and dictionary.

mod corpus;
mod encoder;
mod folder;
mod methods;
mod reference;
mod training;
mod whole;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use hikifuda_morph::Analyzer;
use hikifuda_pplm::{Mask, Model, Precision, Runtime, Slogan, Training, write_toy_checkpoint};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

const F32: Runtime = Runtime { device: hikifuda_pplm::Device::Cpu, precision: Precision::F32 };

static ANALYZER: LazyLock<Analyzer> = LazyLock::new(|| Analyzer::installed().unwrap());
static SLOGANS: LazyLock<Vec<Slogan>> =
    LazyLock::new(|| Slogan::read(fixture("slogans.tsv")).unwrap());

/// A toy model that has learnt the fixture corpus by heart.
static TRAINED: LazyLock<Model> = LazyLock::new(|| {
    let training = Training { dropout: 0.0, ..quick(40) };
    let base = Model::open(toy(), F32).unwrap();
    base.train_paper(&SLOGANS, &[], &ANALYZER, &training, |_| ()).unwrap()
});

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(name)
}

fn toy() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_toy_checkpoint(&folder, SLOGANS.iter().map(|slogan| slogan.text.as_str())).unwrap();
    folder
}

fn quick(epochs: usize) -> Training {
    Training { epochs, batch: 22, rate: 5e-3, new_rate: 5e-3, ..Training::default() }
}

fn training_masks(limit: usize) -> Vec<Mask> {
    let masks = SLOGANS.iter().flat_map(|slogan| slogan.masks(&ANALYZER).unwrap());
    Mask::sample(masks.collect(), limit, 1)
}

fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: hikifuda_pplm::Result<T>, cause: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}
