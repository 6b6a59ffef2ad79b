//! Logistic regression. Each feature has a weight that both roles share, and one of each role's own.

use std::collections::{BTreeMap, BTreeSet};

use crate::corpus::Sample;

/// A feature gets a weight if the lines of this many texts have it.
const LEAST_TEXTS: usize = 3;

/// How hard the shared weights, and each role's own, are pulled to zero.
const PULL: [f32; 3] = [6.0, 12.0, 12.0];

const PASSES: usize = 120;
const STEP: f32 = 0.05;

pub struct Model {
    /// Each feature's weight in a headline and in a description.
    weights: BTreeMap<String, [f32; 2]>,
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl Model {
    /// Fits the labelled samples by Adam on the whole batch, so that no seed or order matters.
    pub fn fit<'a>(samples: impl IntoIterator<Item = &'a Sample>) -> Self {
        let samples: Vec<_> =
            samples.into_iter().filter(|sample| sample.usable.is_some()).collect();
        let mut texts = BTreeMap::<&str, BTreeSet<usize>>::new();
        for sample in &samples {
            sample
                .features
                .iter()
                .for_each(|(name, _)| _ = texts.entry(name).or_default().insert(sample.document));
        }
        let names: Vec<_> = texts
            .into_iter()
            .filter(|(_, texts)| texts.len() >= LEAST_TEXTS)
            .map(|(name, _)| name)
            .collect();
        let indexed = |(name, amount): &(String, f32)| {
            Some((names.binary_search(&name.as_str()).ok()?, *amount))
        };
        let rows: Vec<Vec<_>> = samples
            .iter()
            .map(|sample| sample.features.iter().filter_map(indexed).collect())
            .collect();

        let [mut weights, mut means, mut squares] =
            [(); 3].map(|()| vec![[0.0_f32; 3]; names.len()]);
        for pass in 1..=PASSES {
            let mut slopes: Vec<[f32; 3]> = weights
                .iter()
                .map(|weight| std::array::from_fn(|part| PULL[part] * weight[part]))
                .collect();
            for (sample, row) in samples.iter().zip(&rows) {
                let role = 1 + usize::from(sample.is_description);
                let logit = row
                    .iter()
                    .map(|&(at, amount)| amount * (weights[at][0] + weights[at][role]))
                    .sum();
                let error = sigmoid(logit) - f32::from(sample.usable == Some(true));
                for &(at, amount) in row {
                    slopes[at][0] += error * amount;
                    slopes[at][role] += error * amount;
                }
            }
            let step = STEP * (1.0 - (pass - 1) as f32 / PASSES as f32);
            let moments = means.as_flattened_mut().iter_mut().zip(squares.as_flattened_mut());
            for ((weight, slope), (mean, square)) in
                weights.as_flattened_mut().iter_mut().zip(slopes.as_flattened()).zip(moments)
            {
                *mean += 0.15 * (slope - *mean);
                *square += (slope * slope - *square) / pass.min(30) as f32;
                *weight -= step * *mean / (square.sqrt() + 1e-3);
            }
        }
        let summed = weights
            .iter()
            .map(|[shared, headline, description]| [shared + headline, shared + description]);
        Self { weights: names.into_iter().map(str::to_owned).zip(summed).collect() }
    }

    pub fn probability(&self, sample: &Sample) -> f32 {
        let weight = |name| {
            self.weights
                .get(name)
                .map_or(0.0, |weights| weights[usize::from(sample.is_description)])
        };
        sigmoid(sample.features.iter().map(|(name, amount)| amount * weight(name)).sum())
    }

    /// The weights as `hikifuda-title` reads them: kind, value, headline weight, description weight.
    pub fn to_tsv(&self) -> String {
        let rows = self.weights.iter().map(|(name, [headline, description])| {
            format!("{name}\t{headline:.3}\t{description:.3}\n")
        });
        std::iter::once(
            "# hikifuda line scorer, format 1. Written by `hikifuda-scorer train`.\n".to_owned(),
        )
        .chain(rows)
        .collect()
    }
}
