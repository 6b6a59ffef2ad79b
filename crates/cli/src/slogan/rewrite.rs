//! `hikifuda slogan rewrite`.

use std::path::PathBuf;

use hikifuda::pplm::{Rewrite, Slot};

use super::method::{Method, SteeringArgs};
use super::model::ModelArgs;
use super::whole::{self, WholeArgs};
use crate::Outcome;
use crate::grid::Grid;
use crate::output::{Format, Output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The slogan, with any words to replace in square brackets; or a file of slogans, one a line
    /// or in a `text` column, or `-` for standard input
    #[arg(value_name = "SLOGAN|FILE")]
    pub slogan: String,
    /// A folder made by `slogan train`, or a pretrained model's folder or name
    #[arg(long, value_name = "DIR|MODEL", default_value = hikifuda::DEFAULT_MODEL)]
    pub model: PathBuf,
    /// A company that the model was trained on
    #[arg(long, conflicts_with = "about", required_if_eq_any = [("method", "exhaustive"), ("method", "tuned"), ("method", "combined")])]
    pub company: Option<String>,
    /// How to choose words
    #[arg(long, value_enum, default_value_t = Method::Default)]
    pub method: Method,
    /// How many candidates to print
    #[arg(long, value_name = "K", default_value_t = 10)]
    pub top: usize,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub whole: WholeArgs,
    #[command(flatten)]
    steering: SteeringArgs,
    #[command(flatten)]
    pub running: ModelArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    let Some(steering) = args.steering.steering(args.method, args.top)? else {
        return whole::run(args);
    };
    args.whole.refuse_for_paper()?;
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
    output.finish()?;
    Ok(Outcome::Done)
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
