//! The `hikifuda` program: arguments and printing. Each command is a module.

mod ads;
mod check;
mod dictionary;
mod grid;
mod input;
mod output;
mod paper;
mod progress;
mod rules;
#[cfg(feature = "slogan")]
mod slogan;
mod vectors;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use output::{Output, note};

const EXAMPLES: &str = "\
Examples:
  hikifuda ads listing.txt                          write an ad from a store listing
  hikifuda ads products.csv -o upload.csv           a spreadsheet in, a bulk file out
  hikifuda ads page.html -o review.html             pick lines in a browser
  hikifuda check headlines.txt --platform yahoo     check lines written by hand

Exit status: 0 done, 1 an ad has an error or a row failed, 2 unusable input or arguments.";

/// Writes and checks Japanese advertising text, offline.
#[derive(Parser)]
#[command(name = "hikifuda", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write headlines and descriptions from a listing, a page or a sheet of products
    Ads(Box<ads::Args>),
    /// Check ad text or a bulk file against a platform's rules
    Check(check::Args),
    /// Print the built-in platform rules, to start a --rules file from
    #[command(after_help = "Example:\n  hikifuda rules > rules.toml")]
    Rules,
    /// Train, search and convert word vectors
    #[command(subcommand)]
    Vectors(vectors::Command),
    /// Rewrite slogans for a company, and train and measure the models that do it
    #[cfg(feature = "slogan")]
    #[command(subcommand)]
    Slogan(slogan::Command),
    /// Rewrite slogans (not in this build)
    #[cfg(not(feature = "slogan"))]
    #[command(disable_help_flag = true)]
    Slogan {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true, hide = true)]
        _arguments: Vec<std::ffi::OsString>,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  hikifuda completions bash >> ~/.bash_completion")]
    Completions { shell: clap_complete::Shell },
}

/// How a command that ran to its end went. An `Err` instead is exit status 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    /// Exit status 0.
    Done,
    /// Exit status 1: an ad has an error, or some rows failed.
    Faults,
}

fn run(command: Command) -> anyhow::Result<Outcome> {
    match command {
        Command::Ads(args) => ads::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Rules => print(hikifuda_platform::Rules::TOML.as_bytes()),
        Command::Vectors(command) => vectors::run(command),
        #[cfg(feature = "slogan")]
        Command::Slogan(command) => slogan::run(command),
        #[cfg(not(feature = "slogan"))]
        Command::Slogan { .. } => anyhow::bail!(
            "this build has no slogan command; build with `--features slogan`, which needs libtorch"
        ),
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Outcome> {
    // The generator panics on a failed write, so it is given one that cannot fail.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hikifuda", &mut script);
    print(&script)
}

fn print(text: &[u8]) -> anyhow::Result<Outcome> {
    let mut output = Output::stdout();
    output.write_all(text)?;
    output.finish()?;
    Ok(Outcome::Done)
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Faults) => ExitCode::from(1),
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            note!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
