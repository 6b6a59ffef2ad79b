//! `hikifuda slogan eval`.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::ValueEnum;
use hikifuda::pplm::{DEEPEST_RANK, Gain, Mask, Model, PAPER_RANKS, Ranks, Slogan, WholeWords};
use serde::Serialize;

use super::method::{Method, SteeringArgs};
use super::model::ModelArgs;
use crate::dictionary::DictArg;
use crate::grid::Grid;
use crate::input::EncodingArg;
use crate::output::{Format, Output};
use crate::progress::Progress;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A table of company, text, start and end (in characters), or with the word in brackets
    masks: PathBuf,
    /// A folder made by `slogan train`, or a pretrained model's folder or name
    #[arg(long, value_name = "DIR|MODEL")]
    model: PathBuf,
    /// A method to measure; repeat it to compare others with the first
    #[arg(long = "method", value_name = "METHOD", value_enum, default_values = ["default"])]
    methods: Vec<Method>,
    /// Use a random sample of this many masks
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// Decides the sample
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// For the default method: steer by each company's rows of this table, as `rewrite --about`
    /// would, and not by training
    #[arg(long, value_name = "CORPUS")]
    about: Option<PathBuf>,
    /// For the default method: 1 ranks words by likelihood, which is what accuracy measures
    #[arg(long, value_name = "X", default_value_t = 1.0)]
    strength: f32,
    #[command(flatten)]
    dict: DictArg,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    steering: SteeringArgs,
    #[command(flatten)]
    running: ModelArgs,
}

/// One method's figures.
#[derive(Serialize)]
struct Figures {
    method: String,
    items: usize,
    acc1: f64,
    acc5: f64,
    acc10: f64,
    acc30: f64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    gain: Option<Gains>,
}

/// A later method's paired gains over the first.
#[derive(Serialize)]
struct Gains {
    over: String,
    acc1: Gain,
    acc5: Gain,
    acc10: Gain,
    acc30: Gain,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut masks = Mask::read_from(args.encoding.open(&args.masks)?, None)?;
    if let Some(limit) = args.limit {
        masks = Mask::sample(masks, limit as usize, args.seed);
    }
    let model = args.running.open(&args.model)?;
    let mut output = Output::stdout();
    let mut first: Option<(String, Ranks)> = None;
    let mut all = Vec::new();
    for &method in &args.methods {
        let name = method.to_possible_value().map_or(String::new(), |v| v.get_name().to_owned());
        let (started, progress) = (Instant::now(), Progress::new(&name));
        let report = |done: usize| progress.set(done as u64, Some(masks.len() as u64), "");
        let ranks = rank(args, method, &model, &masks, report)?;
        let seconds = started.elapsed().as_secs_f64();
        drop(progress);
        let gain = first.as_ref().map(|(over, baseline)| {
            let [acc1, acc5, acc10, acc30] =
                PAPER_RANKS.map(|k| ranks.gain_over(baseline, &masks, k));
            Gains { over: over.clone(), acc1, acc5, acc10, acc30 }
        });
        let [acc1, acc5, acc10, acc30] = PAPER_RANKS.map(|k| ranks.accuracy(k));
        first.get_or_insert((name.clone(), ranks));
        let items = masks.len();
        let figures = Figures { method: name, items, acc1, acc5, acc10, acc30, seconds, gain };
        if args.format == Format::Json {
            output.json(&figures)?;
            output.flush()?;
        }
        all.push(figures);
    }
    if args.format == Format::Table {
        print_tables(&all, &mut output)?;
    }
    output.finish()
}

fn rank(
    args: &Args,
    method: Method,
    model: &Model,
    masks: &[Mask],
    report: impl FnMut(usize),
) -> anyhow::Result<Ranks> {
    if let Some(steering) = args.steering.steering(method, DEEPEST_RANK)? {
        return Ok(model.evaluate(masks, &steering, report)?);
    }
    let words = model.whole_words(&args.dict.open()?)?;
    let strength = args.strength;
    Ok(match &args.about {
        _ if method == Method::Unsteered => {
            words.evaluate(masks, |words, _| words.unsteered(), strength, report)
        }
        None => words.evaluate(masks, WholeWords::for_company, strength, report),
        Some(path) => {
            let mut texts = HashMap::<String, String>::new();
            for Slogan { company, text } in Slogan::read_from(args.encoding.open(path)?)? {
                texts.entry(company).or_default().extend([&text, "\n"]);
            }
            if let Some(Mask { company, .. }) =
                masks.iter().find(|mask| !texts.contains_key(&mask.company))
            {
                anyhow::bail!(
                    "{} has no row for {company}; add some, or leave out its masks",
                    path.display()
                );
            }
            words.evaluate(masks, |words, company| words.about(&texts[company]), strength, report)
        }
    }?)
}

fn print_tables(all: &[Figures], output: &mut Output) -> std::io::Result<()> {
    let mut accuracies = Grid::new("lrrrrrr");
    accuracies.row(["method", "items", "Acc@1", "Acc@5", "Acc@10", "Acc@30", "seconds"]);
    let mut gains = Grid::new("lrrrr");
    gains.row(["gain, with its paired 95% interval", "Acc@1", "Acc@5", "Acc@10", "Acc@30"]);
    for Figures { method, items, acc1, acc5, acc10, acc30, seconds, gain } in all {
        let figures = [acc1, acc5, acc10, acc30, seconds].map(|figure| format!("{figure:.2}"));
        accuracies.row([method.clone(), items.to_string()].into_iter().chain(figures));
        if let Some(Gains { over, acc1, acc5, acc10, acc30 }) = gain {
            let cells = [acc1, acc5, acc10, acc30].map(|Gain { points, low, high }| {
                format!("{points:+.1} ({low:+.1} to {high:+.1})")
            });
            gains.row([format!("{method} over {over}")].into_iter().chain(cells));
        }
    }
    accuracies.write(output)?;
    if all.len() > 1 {
        writeln!(output)?;
        gains.write(output)?;
    }
    Ok(())
}
