//! `hikifuda ads`

mod args;
mod sink;
mod table;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Context, ensure};
use hikifuda::{Batch, Brief, Markup, Method, Vectors};
use hikifuda_export::{Destination, Product, Products};
use hikifuda_io::{Table, TextReader};
use hikifuda_platform::{Field, Language, Rules};

use crate::Outcome;
use crate::grid::printable;
use crate::output::{Output, note};
use crate::progress::Progress;
pub use args::Args;
use args::{Format, Kind};
use sink::Sink;

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    let method = method(args)?;
    let rules = Arc::new(args.rules.load(None)?);
    let destination = destination(args, &rules)?;
    let mut input = args.encoding.open(&args.input)?;
    let kind = kind(args, &mut input);
    let is_batch = kind == Some(Kind::Batch);
    ensure!(
        is_batch || args.format() != Format::Csv || args.url.is_some(),
        "an importer refuses an ad with no final URL; give --url"
    );
    let mut output = Output::new(args.output.as_deref(), &args.inputs())?;
    let mut sink = Sink::new(&mut output, args, &rules, is_batch)?;
    // The input is read first: a first run should not fetch the dictionary only to refuse the file.
    let open = || -> anyhow::Result<Batch> {
        let mut batch = Batch::new(args.dict.open()?, brief(args, &rules));
        batch.vectors = args.vectors.as_ref().map(Vectors::open).transpose()?.map(Arc::new);
        batch.markup = match kind {
            Some(Kind::Listing) => Some(Markup::Listing),
            Some(Kind::Html) => Some(Markup::Html),
            _ => None,
        };
        (batch.method, batch.destination) = (method, destination);
        Ok(batch)
    };
    let failures = if is_batch {
        many(args, input, open, &mut sink)?
    } else {
        one(args, input, open, &mut sink)?
    };
    if sink.finish()? > 0 {
        output.finish()?;
    } else if let Output::File(_, path) = &output {
        note!("{} was not written, as it would hold no ad", path.display());
    }
    Ok(if failures > 0 { Outcome::Faults } else { Outcome::Done })
}

/// Writes the ads of a listing or page. Returns how many were refused.
fn one(
    args: &Args,
    input: TextReader,
    open: impl FnOnce() -> anyhow::Result<Batch>,
    sink: &mut Sink,
) -> anyhow::Result<usize> {
    let name = input.name().to_owned();
    let text = input.read_all(hikifuda::source::MAX_BYTES)?;
    if text.trim().is_empty() {
        return Err(hikifuda::Error::Empty).context(name);
    }
    let stem = args.input.file_stem().filter(|stem| *stem != "-");
    let id = stem.map_or("stdin".into(), |stem| stem.to_string_lossy().into_owned());
    let written = open()?.write(Product { id, text, ..Product::default() }).context(name)?;
    let refusals = sink.add(&written)?;
    refusals.iter().for_each(|refusal| note!("error: {}", printable(refusal)));
    Ok(refusals.len())
}

/// Writes the ads of every row. Returns how many rows failed.
fn many(
    args: &Args,
    input: TextReader,
    open: impl FnOnce() -> anyhow::Result<Batch>,
    sink: &mut Sink,
) -> anyhow::Result<usize> {
    let (name, size, position) = (input.name().to_owned(), input.size(), input.position());
    let products = Products::new(input)?;
    let batch = open()?;
    if let Some(threads) = args.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    }
    let progress = Progress::new("ads");
    let (mut rows, mut failures) = (0, 0);
    batch.run(products, |result| -> anyhow::Result<()> {
        let faults = match result {
            Ok(written) => {
                let refusals = sink.add(&written)?.into_iter();
                refusals.map(|refusal| format!("row {}: {refusal}", written.product.row)).collect()
            }
            Err(failed) => vec![failed.to_string()],
        };
        faults.iter().for_each(|fault| note!("error: {}", printable(fault)));
        rows += 1;
        failures += usize::from(!faults.is_empty());
        progress.set(position.load(Ordering::Relaxed), size, &format!("{rows} rows"));
        Ok(())
    })?;
    drop(progress);
    ensure!(rows > 0, "{name} has no rows under its header");
    note!("rows {rows}, failed {failures}");
    Ok(failures)
}

/// `None` leaves a single text to be told by how it starts.
fn kind(args: &Args, input: &mut TextReader) -> Option<Kind> {
    args.read_as.or_else(|| match args::extension(&args.input).as_str() {
        "html" | "htm" | "xhtml" => Some(Kind::Html),
        _ => (Table::is_named_like_one(&args.input) || Products::starts(input))
            .then_some(Kind::Batch),
    })
}

fn method(args: &Args) -> anyhow::Result<Method> {
    if args.method == args::Method::Default {
        ensure!(!args.paper.any(), "the paper's settings need --method paper");
        return Ok(Method::Finished(args.variants.unwrap_or(1)));
    }
    let unused = [
        ("--variants", args.variants.is_some_and(|count| count > 1)),
        ("--keyword", !args.keywords.is_empty()),
        ("--ban", !args.banned.is_empty()),
        ("--protect", !args.protected.is_empty()),
    ];
    for (flag, _) in unused.iter().filter(|flag| flag.1) {
        note!("note: the paper's method does not use {flag}");
    }
    let paper = args.paper.method()?;
    Ok(match args.format() {
        Format::Table | Format::Json => Method::Paper(paper),
        Format::Csv | Format::Html => Method::PaperSet(paper),
    })
}

fn brief(args: &Args, rules: &Arc<Rules>) -> Brief {
    let words = |words: &[String]| {
        words.iter().map(|word| word.trim().to_owned()).filter(|word| !word.is_empty()).collect()
    };
    Brief {
        rules: Arc::clone(rules),
        name: args.name.clone().filter(|name| !name.trim().is_empty()),
        keywords: words(&args.keywords),
        banned: words(&args.banned),
        protected: words(&args.protected),
        pinned: Vec::new(),
        allow_claims: args.allow_claims,
        show_work: args.all || args.format() == Format::Html,
    }
}

fn destination(args: &Args, rules: &Rules) -> anyhow::Result<Destination> {
    let flags = [
        ("--url", &args.url, Field::FinalUrl),
        ("--path1", &args.path1, Field::Path),
        ("--path2", &args.path2, Field::Path),
    ];
    for (flag, value, field) in flags {
        let findings = value.iter().flat_map(|value| rules.check_line(value, field));
        if let Some(finding) =
            findings.into_iter().find(|f| f.level == hikifuda_platform::Level::Error)
        {
            anyhow::bail!("{flag}: {}", finding.message(Language::English));
        }
    }
    let [url, first, second] = flags.map(|(_, value, _)| value.clone().unwrap_or_default());
    let (campaign, ad_group) = (args.campaign.clone(), args.ad_group.clone().unwrap_or_default());
    Ok(Destination { campaign, ad_group, url, paths: [first, second] })
}
