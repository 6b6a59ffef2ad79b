//! `hikifuda slogan rewrite`.

use std::path::PathBuf;

use hikifuda::pplm::{Rewrite, Slot};

use super::method::{Method, SteeringArgs};
use super::model::ModelArgs;
use crate::grid::Grid;
use crate::output::{Format, Output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The slogan, with the word to replace in square brackets
    slogan: String,
    /// A folder made by `slogan train`, or a pretrained model's folder or name
    #[arg(long, value_name = "DIR|MODEL", default_value = hikifuda::DEFAULT_MODEL)]
    model: PathBuf,
    /// A company that the model was trained on
    #[arg(long, required_if_eq_any = [("method", "exhaustive"), ("method", "tuned"), ("method", "combined")])]
    company: Option<String>,
    /// How to choose words
    #[arg(long, value_enum, default_value_t = Method::Combined)]
    method: Method,
    /// How many candidates to print
    #[arg(long, value_name = "K", default_value_t = 10)]
    top: usize,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    steering: SteeringArgs,
    #[command(flatten)]
    running: ModelArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let steering = args.steering.steering(args.method, args.top)?;
    let slot = Slot::parse(&args.slogan)?;
    let model = args.running.open(&args.model)?;
    // Only `mask` comes without a company, and it gives the same words for any.
    let company = args.company.as_ref().or(model.companies().first());
    let rewrite = model.rewrite(&slot, company.map_or("", String::as_str), &steering)?;
    let mut output = Output::stdout();
    match args.format {
        Format::Json => output.json(&rewrite)?,
        Format::Table => grid(&rewrite).write(&mut output)?,
    }
    output.finish()
}

fn grid(rewrite: &Rewrite) -> Grid {
    let shown = |probability: Option<f64>| match probability {
        None => "-".to_owned(),
        Some(small) if small < 1e-3 => format!("{small:.1e}"),
        Some(large) => format!("{large:.4}"),
    };
    let mut grid = Grid::new("llrrr");
    grid.row(["word", "slogan", "score", "p(word)", "p(company)"]);
    for candidate in &rewrite.candidates {
        let figures =
            [Some(candidate.score), candidate.word_probability, candidate.company_probability];
        let texts = [candidate.word.clone(), candidate.text.clone()];
        grid.row(texts.into_iter().chain(figures.map(shown)));
    }
    grid
}
