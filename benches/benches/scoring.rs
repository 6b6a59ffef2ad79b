//! The slogan methods' hot loop, in candidates a second: one classifier pass for each.
//!
//! It runs on XLM-RoBERTa base, which it downloads once.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use hikifuda::pplm::{self, Model, Precision, Runtime, Slogan, Training};

const CANDIDATES: usize = 128;

/// A base-size model with a classifier. One step makes it as slow as a well-trained one.
fn save_model(folder: &std::path::Path) -> anyhow::Result<()> {
    let slogan = |company: &str| Slogan { company: company.into(), text: "朝の時間。".into() };
    let base = hikifuda::locate_model(hikifuda::DEFAULT_MODEL, None, |_| ())?;
    let (analyzer, once) =
        (hikifuda::fetch_analyzer(|_| ())?, Training { epochs: 1, ..Training::default() });
    let base = Model::open(base, Runtime::default())?;
    Ok(base.train_paper(&["甲", "乙"].map(slogan), &[], &analyzer, &once, |_| ())?.save(folder)?)
}

fn main() -> anyhow::Result<()> {
    pplm::keep_freed_memory();
    let folder = tempfile::tempdir()?;
    save_model(folder.path())?;
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("scoring");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(CANDIDATES as u64));
    for precision in [Precision::Auto, Precision::F32] {
        let model = Model::open(&folder, Runtime { precision, ..Runtime::default() })?;
        let tokenizer = model.tokenizer();
        for before in ["言えなかった想いは、いつも一番", &"毎日の暮らしのなかで、".repeat(4)]
        {
            let (before, after) = tokenizer.encode_around(before, "。");
            let pieces = tokenizer.japanese_pieces().into_iter().take(CANDIDATES);
            let sequences: Vec<_> =
                pieces.map(|id| [&before, &[id][..], &after].concat()).collect();
            let id = BenchmarkId::new(
                format!("{precision:?}"),
                format!("{} tokens", sequences[0].len()),
            );
            group.bench_function(id, |bencher| {
                bencher.iter(|| model.classify(black_box(&sequences)).unwrap());
            });
        }
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
