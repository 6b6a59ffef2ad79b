//! `hikifuda slogan`: train a model on slogans, rewrite one for a company, and measure accuracy.

mod eval;
mod method;
mod model;
mod rewrite;
mod train;
mod whole;

use crate::Outcome;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Train a model on a table of companies' slogans
    #[command(
        after_help = "Example:\n  hikifuda slogan train slogans.tsv -o model --dev dev.jsonl"
    )]
    Train(train::Args),
    /// Rewrite a slogan for a company
    #[command(
        after_help = "Examples:\n  hikifuda slogan rewrite '一日は、コーヒーから始まる。' --about bakery.html\n  hikifuda slogan rewrite '想いは一番[重い]。' --model model --company こはく製菓\n  hikifuda slogan rewrite slogans.txt --model model --company こはく製菓"
    )]
    Rewrite(rewrite::Args),
    /// Measure how often methods recover masked words
    #[command(
        after_help = "Example:\n  hikifuda slogan eval test.jsonl --model model --method mask --method combined --steps 0"
    )]
    Eval(eval::Args),
}

pub fn run(command: Command) -> anyhow::Result<Outcome> {
    hikifuda::pplm::keep_freed_memory();
    match command {
        Command::Train(args) => train::run(&args),
        Command::Rewrite(args) => return rewrite::run(&args),
        Command::Eval(args) => eval::run(&args),
    }?;
    Ok(Outcome::Done)
}
