//! Trains the model that judges ad lines. See the README beside this package.

mod corpus;
mod fit;

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, bail};

use corpus::Sample;
use fit::Model;

const USAGE: &str = "usage: hikifuda-scorer train|validate|unlabelled [DATA_FOLDER]";

/// How many parts the texts are split into, to be judged each by a model of the others.
const FOLDS: usize = 5;

fn main() -> Result<()> {
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut args = std::env::args().skip(1);
    let (command, folder) =
        (args.next(), args.next().map_or_else(|| home.join("data"), Into::into));
    let report = match command.as_deref() {
        Some("train") => {
            let weights = Model::fit(&corpus::samples(&folder)?).to_tsv();
            std::fs::write(home.join("../title/src/score/weights.tsv"), &weights)?;
            format!("wrote {} weights\n", weights.lines().count() - 1)
        }
        Some("validate") => validate(&corpus::samples(&folder)?)?,
        Some("unlabelled") => {
            let samples = corpus::samples(&folder)?;
            let row = |sample: &Sample| {
                format!("{}\t{}\t{:.3}\n", sample.id, sample.text, sample.probability)
            };
            samples.iter().filter(|sample| sample.usable.is_none()).map(row).collect()
        }
        _ => bail!(USAGE),
    };
    print!("{report}");
    Ok(())
}

/// For each threshold, how many labelled lines pass it and how many of those are usable, by cross-validation.
fn validate(samples: &[Sample]) -> Result<String> {
    let mut judged = Vec::new();
    for fold in 0..FOLDS {
        let model = Model::fit(samples.iter().filter(|sample| sample.document % FOLDS != fold));
        let held_out = samples.iter().filter(|sample| sample.document % FOLDS == fold);
        judged.extend(held_out.filter_map(|sample| {
            Some((sample.is_description, model.probability(sample), sample.usable?))
        }));
    }
    let mut report = String::from("role\tthreshold\tlines\tusable\n");
    for (role, is_description) in [("headline", false), ("description", true)] {
        for threshold in [0.0, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85] {
            let passed = judged.iter().filter(|&&(role, probability, _)| {
                role == is_description && probability >= threshold
            });
            let (lines, usable) =
                (passed.clone().count(), passed.filter(|(.., usable)| *usable).count());
            writeln!(
                report,
                "{role}\t{threshold}\t{lines}\t{:.1}%",
                100.0 * usable as f32 / lines.max(1) as f32
            )?;
        }
    }
    Ok(report)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_weights_are_those_that_the_data_gives() {
        let samples = corpus::samples(&Path::new(env!("CARGO_MANIFEST_DIR")).join("data")).unwrap();
        let model = Model::fit(&samples);
        let worst = samples
            .iter()
            .map(|sample| (model.probability(sample) - sample.probability).abs())
            .fold(0.0, f32::max);
        assert!(
            samples.len() > 5_000 && worst < 0.02,
            "off by {worst}: run `cargo run --release -p hikifuda-scorer train`"
        );
    }
}
