//! `hikifuda check`

mod report;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::ensure;
use hikifuda_export::{CopyReader, CopyWriter, Entry};
use hikifuda_platform::{Field, Rules};

use crate::Outcome;
use crate::grid::printable;
use crate::input::EncodingArg;
use crate::output::{Format, Output, note};
use crate::rules::{RulesArgs, one_of};
use report::Report;

const EXAMPLES: &str = "\
Examples:
  hikifuda check headlines.txt                       one headline a line
  hikifuda check texts.txt --as description --platform yahoo
  hikifuda check editor-export.csv --quiet           whole ads; show only what is wrong
  hikifuda check headlines.txt --fix -o fixed.txt    apply the safe fixes

Exit status: 0 no error (warnings pass), 1 an error, 2 unusable input or arguments.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Lines of ad text, a table with a `text` column, or a bulk file; `-` is standard input
    input: PathBuf,
    /// What a line is, where the file does not say
    #[arg(long = "as", value_name = "FIELD", default_value = "headline", ignore_case = true)]
    #[arg(value_parser = one_of::<Field>(Field::ALL.map(Field::name)))]
    field: Field,
    #[command(flatten)]
    rules: RulesArgs,
    /// How to report [default: table]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Apply the safe fixes, output the fixed file, and report what is left on standard error.
    /// With --format, output the report of the fixed text instead
    #[arg(long)]
    fix: bool,
    /// Report only the lines that have a finding
    #[arg(long, short)]
    quiet: bool,
    /// Write to this file, which appears only when whole
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    let reader = CopyReader::new(args.encoding.open(&args.input)?, args.field)?;
    let rules = args.rules.load(reader.platform())?;
    let inputs: Vec<_> = [&*args.input].into_iter().chain(args.rules.rules.as_deref()).collect();
    let mut output = Output::new(args.output.as_deref(), &inputs)?;
    let mut report = Report::new(&rules, args.rules.language(), args.format.unwrap_or_default());
    if args.fix && args.format.is_none() {
        let mut writer = CopyWriter::new(&mut output, &reader)?;
        let mut notes = BufWriter::new(Notes);
        for entry in reader {
            // Going on would leave the row out of the fixed file.
            let entry = fixed(entry?, args, &rules);
            writer.write(&entry)?;
            report.add(&entry, true, &mut notes)?;
        }
        writer.finish()?;
    } else {
        for entry in reader {
            match entry {
                Ok(entry) => report.add(&fixed(entry, args, &rules), args.quiet, &mut output)?,
                Err(error) if error.row().is_some() => {
                    report.errors += 1;
                    note!("error: {}", printable(&error.to_string()));
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
    ensure!(
        report.lines + report.errors > 0,
        "{} has no ad text under its header",
        args.input.display()
    );
    output.finish()?;
    note!("{}", report.summary());
    Ok(if report.errors > 0 { Outcome::Faults } else { Outcome::Done })
}

fn fixed(mut entry: Entry, args: &Args, rules: &Rules) -> Entry {
    if args.fix {
        entry.fix(rules);
    }
    entry
}

/// Standard error, whose loss is no reason to stop.
struct Notes;

impl Write for Notes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        _ = io::stderr().write_all(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
