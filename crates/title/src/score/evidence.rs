//! The model's weights, and the running sum of those that a line has.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// For each feature, its weight in a headline and in a description.
static WEIGHTS: LazyLock<FxHashMap<u64, [f32; 2]>> = LazyLock::new(|| {
    let row = |line: &str| {
        let mut fields = line.split('\t');
        let key = key(fields.next()?, fields.next()?);
        Some((key, [fields.next()?.parse().ok()?, fields.next()?.parse().ok()?]))
    };
    let rows = include_str!("weights.tsv").lines().filter(|line| !line.starts_with('#'));
    rows.map(|line| row(line).expect("weights.tsv has four columns")).collect()
});

fn key(kind: &str, value: &str) -> u64 {
    FxBuildHasher.hash_one((kind, value))
}

/// What speaks for and against one line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    is_description: bool,
    /// The log odds that the line is usable.
    pub logit: f32,
    /// Each feature and its amount, if they were asked for.
    pub record: Option<Vec<(String, f32)>>,
}

impl Evidence {
    pub fn new(is_description: bool, records: bool) -> Self {
        Self { is_description, logit: 0.0, record: records.then(Vec::new) }
    }

    /// The line has `amount` of a feature.
    pub fn measure(&mut self, kind: &'static str, value: &str, amount: f32) {
        self.logit += amount
            * WEIGHTS
                .get(&key(kind, value))
                .map_or(0.0, |weights| weights[usize::from(self.is_description)]);
        if let Some(record) = &mut self.record {
            record.push((format!("{kind}\t{value}"), amount));
        }
    }

    /// The line has a feature: `verb` is `記録`.
    pub fn note(&mut self, kind: &'static str, value: &str) {
        self.measure(kind, value, 1.0);
    }

    /// Notes each name whose condition holds.
    pub fn flags(&mut self, kind: &'static str, flags: &[(&str, bool)]) {
        flags.iter().filter(|(_, holds)| *holds).for_each(|(name, _)| self.note(kind, name));
    }

    /// Notes a count, with all from 6 up alike.
    pub fn count(&mut self, kind: &'static str, count: usize) {
        self.note(kind, ["0", "1", "2", "3", "4", "5", "6"][count.min(6)]);
    }

    pub fn probability(&self) -> f32 {
        1.0 / (1.0 + (-self.logit).exp())
    }
}
