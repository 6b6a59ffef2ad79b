//! The default slogan method: opening a saved model, and rewriting a slogan once it is open.
//!
//! `HIKIFUDA_BENCH_MODEL` names a folder that the default recipe made. Without it, XLM-RoBERTa base
//! is downloaded and trained for one epoch on the fixture corpus, which gives a smaller lexicon.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use criterion::{Criterion, SamplingMode};
use hikifuda::Analyzer;
use hikifuda::pplm::{self, Model, Runtime, Training};
use hikifuda::words::{Options, Slogan};

const SLOGANS: [(&str, &str); 3] = [
    ("one mark", "言えなかった想いは、いつも一番[重い]。"),
    ("two marks", "言えなかった[想い]は、いつも一番[重い]。"),
    ("no marks", "荷物を運ぶ人は、町の朝を知っている。"),
];

fn train(folder: &Path, analyzer: &Analyzer) -> anyhow::Result<()> {
    let slogans =
        pplm::Slogan::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/slogans.tsv"))?;
    let base = Model::open(
        hikifuda::locate_model(hikifuda::DEFAULT_MODEL, None, |_| ())?,
        Runtime::default(),
    )?;
    let once = Training { epochs: 1, ..Training::whole_words(slogans.len()) };
    Ok(base.train(&slogans, &[], analyzer, &once, |_| ())?.save(folder)?)
}

fn main() -> anyhow::Result<()> {
    pplm::keep_freed_memory();
    let analyzer = hikifuda::fetch_analyzer(|_| ())?;
    let scratch = tempfile::tempdir()?;
    let folder = match std::env::var_os("HIKIFUDA_BENCH_MODEL") {
        Some(folder) => PathBuf::from(folder),
        None => train(scratch.path(), &analyzer).map(|()| scratch.path().to_owned())?,
    };
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("rewriting");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("open", |bencher| {
        bencher.iter(|| {
            let model = Model::open(&folder, Runtime::default()).unwrap();
            black_box(
                model.whole_words(&analyzer).unwrap().for_company(&model.companies()[0]).unwrap(),
            );
        });
    });

    let model = Model::open(&folder, Runtime::default())?;
    let words = model.whole_words(&analyzer)?;
    let rewriter = words.for_company(&model.companies()[0])?;
    for (name, slogan) in SLOGANS {
        let slogan = Slogan::parse(slogan)?;
        group.bench_function(name, |bencher| {
            bencher.iter(|| rewriter.rewrite(black_box(&slogan), &Options::default()).unwrap());
        });
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
