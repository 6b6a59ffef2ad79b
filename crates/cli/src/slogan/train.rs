//! `hikifuda slogan train`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use hikifuda::pplm::{self, Mask, Model, Slogan, Training};

use super::model::ModelArgs;
use crate::dictionary::DictArg;
use crate::input::EncodingArg;
use crate::output::note;
use crate::progress::Progress;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Recipe {
    /// Whole words, conditioned on the company; serves every method
    Default,
    /// A masked-word head and a company classifier, as published
    Paper,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A CSV, TSV or JSON Lines table with the columns company and text
    corpus: PathBuf,
    /// The folder to save the model in. A killed run goes on from DIR.resume
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The pretrained BERT or XLM-RoBERTa model to start from: a folder, or a name on the hub
    #[arg(long, value_name = "MODEL", default_value = hikifuda::DEFAULT_MODEL)]
    base: PathBuf,
    /// Other slogans, or masks of them, to report on after each epoch
    #[arg(long, value_name = "FILE")]
    dev: Option<PathBuf>,
    /// What to train
    #[arg(long, value_enum, default_value_t = Recipe::Default)]
    recipe: Recipe,
    /// Passes over the corpus [default: the recipe's]
    #[arg(long, value_name = "N")]
    epochs: Option<usize>,
    /// Slogans in each step [default: the recipe's]
    #[arg(long, value_name = "N")]
    batch: Option<usize>,
    /// The encoder's peak learning rate [default: the recipe's]
    #[arg(long, value_name = "X")]
    learning_rate: Option<f64>,
    /// Decides every random choice
    #[arg(long, default_value_t = Training::default().seed)]
    seed: u64,
    /// How often to write DIR.resume
    #[arg(long, value_name = "SECONDS", default_value_t = Training::default().state_every.as_secs())]
    save_every: u64,
    #[command(flatten)]
    dict: DictArg,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    running: ModelArgs,
}

impl Args {
    /// The recipe's settings, with those given in their place.
    fn training(&self, slogans: usize, state: &Path) -> pplm::Result<Training> {
        let recipe = match self.recipe {
            Recipe::Default => Training::whole_words(slogans),
            Recipe::Paper => Training::paper(slogans),
        };
        let training = Training {
            epochs: self.epochs.unwrap_or(recipe.epochs),
            batch: self.batch.unwrap_or(recipe.batch),
            rate: self.learning_rate.unwrap_or(recipe.rate),
            seed: self.seed,
            state: Some(state.to_owned()),
            state_every: Duration::from_secs(self.save_every),
            ..recipe
        };
        training.check()?;
        Ok(training)
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let started = Instant::now();
    let state = std::path::absolute(&args.output)?.with_added_extension("resume");
    let slogans = Slogan::read_from(args.encoding.open(&args.corpus)?)?;
    let training = args.training(slogans.len(), &state)?;
    let inputs = [&args.corpus, &args.base].into_iter().chain(&args.dev);
    Model::check_destination(&args.output, &inputs.map(PathBuf::as_path).collect::<Vec<_>>())?;
    let analyzer = args.dict.open()?;
    let dev = match &args.dev {
        Some(path) => Mask::read_from(args.encoding.open(path)?, Some(&analyzer))?,
        None => Vec::new(),
    };
    let texts = slogans.iter().map(|slogan| slogan.text.as_str());
    let base = Model::open_for(args.running.locate(&args.base)?, texts, args.running.runtime())?;

    let bar = Progress::new("training");
    let report = |progress| show(progress, &bar);
    let model = match args.recipe {
        Recipe::Default => base.train(&slogans, &dev, &analyzer, &training, report)?,
        Recipe::Paper => base.train_paper(&slogans, &dev, &analyzer, &training, report)?,
    };
    drop(bar);
    model.save(&args.output)?;
    // A short run never wrote one.
    let _ = std::fs::remove_file(state);
    note!(
        "saved {}: {} slogans of {} companies, in {:.0} s",
        args.output.display(),
        slogans.len(),
        model.companies().len(),
        started.elapsed().as_secs_f64()
    );
    Ok(())
}

fn show(progress: pplm::Progress, bar: &Progress) {
    match progress {
        pplm::Progress::Resumed { step, steps } => note!("resuming at step {step} of {steps}"),
        pplm::Progress::Step { step, steps, loss } => {
            bar.set(step as u64, Some(steps as u64), &format!("loss {loss:.2}"));
        }
        pplm::Progress::Epoch { epoch, loss, dev } => {
            let dev: String = dev.iter().map(|(name, x)| format!(", dev {name} {x:.1}")).collect();
            note!("epoch {epoch}: loss {loss:.3}{dev}");
        }
        pplm::Progress::Indexing => note!("indexing the vocabulary"),
        _ => {}
    }
}
