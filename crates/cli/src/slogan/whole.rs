//! `hikifuda slogan rewrite` by the default method.

use std::io::BufRead;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use hikifuda::words::{DEFAULT_STRENGTH, Options, Slogan, Suggestion};
use hikifuda::{Document, Markup, source};
use hikifuda_io::{Column, Table, TextReader};
use serde::Serialize;

use super::method::Method;
use super::rewrite::Args;
use crate::Outcome;
use crate::dictionary::DictArg;
use crate::grid::Grid;
use crate::input::EncodingArg;
use crate::output::{Format, Output, note};
use crate::progress::Progress;

/// How many of the company's words are shown.
const CHARACTERISTIC_WORDS: usize = 12;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The default method")]
pub struct WholeArgs {
    /// A listing, page or word list about any company, in place of --company; needs no training
    #[arg(long, value_name = "FILE")]
    about: Option<PathBuf>,
    #[arg(long, value_name = "X", help = format!(
        "Trades fluency for company flavour: 0 ignores the company, 1 gives its likeliest words, more gives its most \
         characteristic [default: {DEFAULT_STRENGTH}]"
    ))]
    strength: Option<f32>,
    /// A word never to propose, in any form; may be repeated
    #[arg(long = "ban", alias = "banned", value_name = "WORD")]
    banned: Vec<String>,
    #[command(flatten)]
    dict: DictArg,
    #[command(flatten)]
    encoding: EncodingArg,
}

impl WholeArgs {
    pub fn refuse_for_paper(&self) -> anyhow::Result<()> {
        ensure!(
            self.about.is_none() && self.strength.is_none() && self.banned.is_empty(),
            "the paper's methods have no --about, --strength or --ban; leave out --method to use them"
        );
        Ok(())
    }
}

#[derive(Serialize)]
struct Report<'a> {
    candidates: Vec<Candidate<'a>>,
    /// The default method runs no classifier.
    scored: usize,
    characteristic: &'a [&'a str],
}

#[derive(Serialize)]
struct Candidate<'a> {
    #[serde(flatten)]
    suggestion: &'a Suggestion,
    original: &'a str,
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    let whole = &args.whole;
    let is_steered = args.method == Method::Default;
    ensure!(
        !is_steered || args.company.is_some() || whole.about.is_some(),
        "say whom the slogan is for: --about FILE (a listing, page or word list), or --company with a trained --model"
    );
    ensure!(args.top > 0, "--top must be at least 1");
    let mut options = Options::default();
    (options.top, options.banned) = (args.top, whole.banned.clone());
    options.strength = whole.strength.unwrap_or(DEFAULT_STRENGTH);
    options.check()?;

    let path = Path::new(&args.slogan);
    let is_file = args.slogan == "-" || path.is_file();
    let (slogans, skipped) = if is_file {
        read_slogans(whole.encoding.open(path)?)?
    } else {
        let is_file_name =
            Table::is_named_like_one(path) || path.extension().is_some_and(|end| end == "txt");
        ensure!(!is_file_name, "there is no file {}; check its path", path.display());
        (vec![Slogan::parse(&args.slogan)?], 0)
    };
    let about =
        whole.about.as_deref().map(|path| read_about(whole.encoding.open(path)?)).transpose()?;

    let analyzer = whole.dict.open()?;
    let model = args.running.open(&args.model)?;
    let words = model.whole_words(&analyzer)?;
    let rewriter = match (&args.company, &about) {
        (Some(company), _) if is_steered => words.for_company(company)?,
        (_, Some(text)) if is_steered => words.about(text)?,
        _ => words.unsteered()?,
    };
    let characteristic = rewriter.characteristic_words(CHARACTERISTIC_WORDS);
    if args.format == Format::Table && !characteristic.is_empty() {
        note!("characteristic words: {}", characteristic.join(" "));
    }
    let found = if let [slogan] = slogans.as_slice() {
        rewriter.rewrite(slogan, &options)?
    } else {
        let (bar, mut done) = (Progress::new("slogans"), 0);
        rewriter.rewrite_all(&slogans, &options, || {
            done += 1;
            bar.set(done, Some(slogans.len() as u64), "");
        })?
    };
    if found.is_empty() {
        note!("no word fits; mark another word, or ban fewer");
    }

    let candidates = found
        .iter()
        .map(|suggestion| Candidate { suggestion, original: slogans[suggestion.slogan].text() });
    let mut output = Output::stdout();
    match args.format {
        Format::Json => output.json(&Report {
            candidates: candidates.collect(),
            scored: 0,
            characteristic: &characteristic,
        })?,
        Format::Table => grid(candidates, is_file).write(&mut output)?,
    }
    output.finish()?;
    Ok(if skipped > 0 { Outcome::Faults } else { Outcome::Done })
}

/// The sentences of a listing, page or word list that are about the product, one a line.
fn read_about(input: TextReader) -> anyhow::Result<String> {
    let name = input.name().to_owned();
    let text = input.read_all(source::MAX_BYTES)?;
    let document = match Markup::of(&text) {
        Markup::Html => Document::from_html(&text),
        _ => Document::from_listing(&text),
    };
    let document = document.with_context(|| format!("cannot use {name}"))?;
    Ok(document.selling().flat_map(|sentence| [&sentence.text, "\n"]).collect())
}

/// The usable slogans of a table or a list, and how many were not.
fn read_slogans(mut input: TextReader) -> anyhow::Result<(Vec<Slogan>, usize)> {
    let name = input.name().to_owned();
    let columns = [Column::required("text").or(["slogan", "キャッチコピー", "コピー", "本文"])];
    let (mut slogans, mut skipped) = (Vec::new(), 0);
    let mut add = |line: u64, text: &str| match Slogan::parse(text.trim()) {
        Ok(slogan) => slogans.push(slogan),
        Err(_) if text.trim().is_empty() => {}
        Err(error) => {
            note!("{name}, row {line}: {error}");
            skipped += 1;
        }
    };
    if Table::is_named_like_one(Path::new(&name))
        || Table::header_row(&mut input, &columns).is_some()
    {
        for row in Table::new(input, &columns)? {
            let row = row?;
            add(row.number(), row.get("text").unwrap_or_default());
        }
    } else {
        for (number, line) in (1..).zip(input.lines()) {
            add(number, &line.with_context(|| format!("cannot read {name}"))?);
        }
    }
    ensure!(
        !slogans.is_empty(),
        "{name} has no usable slogan; give one a line, or a table with a `text` column"
    );
    Ok((slogans, skipped))
}

fn grid<'a>(candidates: impl Iterator<Item = Candidate<'a>>, with_originals: bool) -> Grid {
    let columns = if with_originals { 6 } else { 5 };
    let mut grid = Grid::new(if with_originals { "llrrrl" } else { "llrrr" });
    grid.row(
        ["word", "slogan", "score", "fluency", "flavour", "original"].into_iter().take(columns),
    );
    for Candidate { suggestion: one, original } in candidates {
        let figures = [one.score, one.fluency, one.flavour].map(|figure| format!("{figure:.2}"));
        let cells = [one.word.clone(), one.text.clone()]
            .into_iter()
            .chain(figures)
            .chain([original.to_owned()]);
        grid.row(cells.take(columns));
    }
    grid
}
