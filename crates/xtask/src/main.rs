//! `cargo xtask`: the commands that need more set up than cargo gives.

mod fuzz;
mod libtorch;
mod lint;
mod package;
mod shell;
mod test;

use std::process::ExitCode;

use anyhow::{Result, bail};

use shell::{Run, Workspace};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  test [ARG]...          Run every test but the slow ones, providing what they need
  slow [ARG]...          Run the tests on real pretrained weights (downloads 1.1 GB)
  lint                   Run rustfmt, clippy, rustdoc, ruff and mypy
  run ARG...             Run the hikifuda program, with its slogan command
  example NAME [ARG]...  Run an example, with slogans
  cargo ARG...           Run any cargo command with libtorch
  libtorch               Fetch libtorch and print its folder, for LIBTORCH
  package                Package the last commit, and try it from outside the checkout
  fuzz TARGET [SECONDS]  Fuzz listing, html, vectors, copy, table, settings or ads

The arguments of test and slow go to the test programs: a name to filter by, --nocapture.
Your own LIBTORCH or LIBTORCH_USE_PYTORCH is used if it is set.";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    dispatch(&args).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn dispatch(args: &[&str]) -> Result<ExitCode> {
    const RUN: [&str; 5] = ["run", "--release", "--features", "slogan", "--package"];
    match args {
        ["test", args @ ..] => test::quick(&Workspace::read()?, args)?,
        ["slow", args @ ..] => test::slow(&Workspace::read()?, args)?,
        ["lint"] => lint::lint(&Workspace::read()?)?,
        ["run", args @ ..] => {
            return libtorch::cargo()?
                .args(RUN)
                .args(["hikifuda-cli", "--"])
                .args(args)
                .exit_code();
        }
        ["example", name, args @ ..] => {
            let example = ["hikifuda-examples", "--example", name, "--"];
            return libtorch::cargo()?.args(RUN).args(example).args(args).exit_code();
        }
        ["cargo", args @ ..] => return libtorch::cargo()?.args(args).exit_code(),
        ["fuzz", target] => fuzz::fuzz(&Workspace::read()?, target, "600")?,
        ["fuzz", target, seconds] => fuzz::fuzz(&Workspace::read()?, target, seconds)?,
        ["package"] => package::package(&Workspace::read()?)?,
        ["libtorch"] => println!("{}", libtorch::fetch()?.display()),
        [] | ["help" | "--help" | "-h"] => println!("{USAGE}"),
        _ => bail!("cannot read `{}`\n\n{USAGE}", args.join(" ")),
    }
    Ok(ExitCode::SUCCESS)
}
