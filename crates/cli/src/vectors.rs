//! `hikifuda vectors`: train word vectors, search them, and convert their files.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::Context;
use hikifuda::synonym::{self, Corpus, SkipGram, Vectors};
use hikifuda_io::AtomicFile;
use serde_json::json;

use crate::Outcome;
use crate::dictionary::DictArg;
use crate::grid::Grid;
use crate::input::EncodingArg;
use crate::output::{Format, Output, note};
use crate::progress::Progress;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Train skip-gram vectors on Japanese text
    #[command(
        after_help = "Example:\n  hikifuda vectors train wikipedia.txt past-ads.txt -o words.fifu"
    )]
    Train(Train),
    /// List the words nearest to some words
    #[command(after_help = "Example:\n  hikifuda vectors near 仲間 簡単 --vectors words.fifu")]
    Near(Near),
    /// Rewrite a vector file in another format; finalfusion opens at once
    #[command(after_help = "Example:\n  hikifuda vectors convert chive-1.3-mc90.txt -o chive.fifu")]
    Convert(Convert),
}

pub fn run(command: Command) -> anyhow::Result<Outcome> {
    match command {
        Command::Train(args) => {
            let threads = args.threads.map_or(0, usize::from);
            rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| train(&args))
        }
        Command::Near(args) => near(&args),
        Command::Convert(args) => {
            let file = AtomicFile::create(&args.target.output, &[&args.input])?;
            args.target.save(Vectors::open(&args.input)?, file)
        }
    }?;
    Ok(Outcome::Done)
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum FileFormat {
    /// Mapped instead of being read, so it opens at once
    Finalfusion,
    /// word2vec's binary format
    Word2vec,
    /// word2vec's text format
    Text,
}

#[derive(Debug, clap::Args)]
struct Target {
    /// The vector file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Its format [default: word2vec for .bin and .w2v, text for .txt and .vec, else finalfusion]
    #[arg(long, value_enum)]
    format: Option<FileFormat>,
}

impl Target {
    fn save(&self, vectors: Vectors, mut file: AtomicFile) -> anyhow::Result<()> {
        let format = match self.format {
            Some(FileFormat::Finalfusion) => synonym::Format::Finalfusion,
            Some(FileFormat::Word2vec) => synonym::Format::Word2Vec,
            Some(FileFormat::Text) => synonym::Format::Text,
            None => synonym::Format::for_path(&self.output),
        };
        let (words, dimensions, path) =
            (vectors.words().len(), vectors.dimensions(), self.output.display());
        vectors.write(&mut file, format).with_context(|| format!("{path} was not written"))?;
        file.commit()?;
        note!("wrote {words} words of {dimensions} dimensions to {path}");
        Ok(())
    }
}

#[derive(Debug, clap::Args)]
pub struct Convert {
    /// A word2vec, GloVe, fastText or finalfusion file
    input: PathBuf,
    #[command(flatten)]
    target: Target,
}

#[derive(Debug, clap::Args)]
pub struct Train {
    /// Text files with a sentence or paragraph a line, or - for standard input. Name one twice to double its weight
    #[arg(required = true)]
    corpus: Vec<PathBuf>,
    #[command(flatten)]
    target: Target,
    /// The words are already parted by spaces: take them as they stand
    #[arg(long, alias = "tokenized")]
    tokenised: bool,
    /// The length of each vector
    #[arg(long, default_value_t = SkipGram::default().dimensions)]
    dimensions: usize,
    /// The most words on either side that count as context
    #[arg(long, default_value_t = SkipGram::default().window)]
    window: usize,
    /// Words that occur less often get no vector
    #[arg(long, default_value_t = SkipGram::default().min_count)]
    min_count: u64,
    /// The noise words drawn for each word
    #[arg(long, default_value_t = SkipGram::default().negatives)]
    negatives: usize,
    /// The passes over the corpus
    #[arg(long, default_value_t = SkipGram::default().epochs)]
    epochs: usize,
    /// The first learning rate
    #[arg(long, default_value_t = SkipGram::default().learning_rate)]
    learning_rate: f32,
    /// Thin out words above about this share of the corpus; 0 keeps all
    #[arg(long, default_value_t = SkipGram::default().sample)]
    sample: f64,
    /// With --threads 1, the same seed gives the same vectors
    #[arg(long, default_value_t = SkipGram::default().seed)]
    seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    dict: DictArg,
}

fn train(args: &Train) -> anyhow::Result<()> {
    let &Train {
        dimensions,
        window,
        min_count,
        negatives,
        epochs,
        learning_rate,
        sample,
        seed,
        ..
    } = args;
    let settings =
        SkipGram { dimensions, window, min_count, negatives, epochs, learning_rate, sample, seed };
    settings.validate()?;
    let inputs: Vec<_> = args.corpus.iter().map(PathBuf::as_path).collect();
    let file = AtomicFile::create(&args.target.output, &inputs)?;
    let corpus = read_corpus(args)?;

    let (started, progress, done) = (Instant::now(), Progress::new("training"), AtomicU64::new(0));
    let total = corpus.len() * epochs as u64;
    let rate =
        |words: u64| format!("{:.0} words/s", words as f64 / started.elapsed().as_secs_f64());
    let vectors = settings.train(&corpus, |words| {
        let done = done.fetch_add(words, Ordering::Relaxed) + words;
        progress.set(done, Some(total), &rate(done));
    })?;
    drop(progress);
    note!("trained on {} words for {epochs} epochs, at {}", corpus.len(), rate(total));
    args.target.save(vectors, file)
}

fn read_corpus(args: &Train) -> anyhow::Result<Corpus> {
    // A wrong name among many should not show only after hours of reading the others.
    for path in args.corpus.iter().filter(|path| *path != Path::new("-")) {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    let analyzer = (!args.tokenised).then(|| args.dict.open()).transpose()?;
    // The system's temporary folder is often in memory, so the corpus is kept beside the output.
    let output = std::path::absolute(&args.target.output)?;
    let is_device = output.metadata().is_ok_and(|file| !file.is_file());
    let folder =
        output.parent().filter(|_| !is_device).map_or_else(std::env::temp_dir, Path::to_owned);
    let mut corpus = Corpus::new(folder)?;
    for path in &args.corpus {
        let text = args.encoding.open(path)?;
        let progress = Progress::new(&format!("reading {}", text.name()));
        let (position, size) = (text.position(), text.size());
        let report = || {
            let bytes = position.load(Ordering::Relaxed);
            progress.set(bytes, size, &format!("{} MB", bytes / 1_000_000));
        };
        match &analyzer {
            Some(analyzer) => corpus.add_text(text, analyzer, report)?,
            None => corpus.add_words(text, report)?,
        }
    }
    Ok(corpus)
}

#[derive(Debug, clap::Args)]
pub struct Near {
    /// The words to look up. One that is not in the file is tried in its normal form
    #[arg(required = true)]
    word: Vec<String>,
    /// A word2vec, GloVe, fastText or finalfusion file
    #[arg(long, value_name = "FILE")]
    vectors: PathBuf,
    /// How many neighbours to list for each word
    #[arg(long, value_name = "K", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    /// How to print them
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    dict: DictArg,
}

fn near(args: &Near) -> anyhow::Result<()> {
    let vectors = Vectors::open(&args.vectors)?;
    let is_filed = |word: &String| vectors.vector(word).is_some();
    let analyzer = (!args.word.iter().all(is_filed)).then(|| args.dict.open()).transpose()?;
    let mut keys = args.word.clone();
    if let Some(analyzer) = analyzer {
        for key in keys.iter_mut().filter(|word| !is_filed(word)) {
            if let [word] = &analyzer.analyze(&key.clone())?[..] {
                *key = vectors.key(word).unwrap_or(word.surface).to_owned();
            }
        }
    }
    let found = vectors.nearest(&keys, args.top as usize)?;

    let (mut output, mut grid) = (Output::stdout(), Grid::new("llr"));
    grid.row(["word", "neighbour", "cosine"]);
    for ((word, key), neighbours) in args.word.iter().zip(&keys).zip(found) {
        if args.format == Format::Json {
            let row = |near: &synonym::Neighbour<'_>| json!({"word": near.word, "similarity": near.similarity});
            let neighbours: Vec<_> = neighbours.iter().map(row).collect();
            output.json(&json!({"word": word, "key": key, "neighbours": neighbours}))?;
        } else {
            neighbours
                .iter()
                .for_each(|near| grid.row([key, near.word, &format!("{:.3}", near.similarity)]));
        }
    }
    if args.format == Format::Table {
        grid.write(&mut output)?;
    }
    output.finish()
}
