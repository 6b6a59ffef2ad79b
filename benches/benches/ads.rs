//! Listings to ads, beside the analysis that it cannot do without. `HIKIFUDA_LISTINGS` may name a JSON Lines file.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use hikifuda::{AdWriter, Brief, Document};

fn listings() -> Vec<String> {
    let Some(path) = std::env::var_os("HIKIFUDA_LISTINGS") else {
        return [
            include_str!("../../fixtures/kakeibo.txt"),
            include_str!("../../fixtures/game.txt"),
        ]
        .map(str::to_owned)
        .into();
    };
    let text = |row| {
        serde_json::from_str::<serde_json::Value>(row).unwrap()["text"].as_str().unwrap().to_owned()
    };
    std::fs::read_to_string(path).unwrap().lines().map(text).collect()
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let (listings, analyzer) = (listings(), hikifuda::Analyzer::installed().unwrap());
    let (writer, brief) = (AdWriter::new(analyzer.clone()), Brief::default());
    let documents: Vec<_> =
        listings.iter().map(|text| Document::from_listing(text).unwrap()).collect();
    let mut group = criterion.benchmark_group("ads");
    group.throughput(Throughput::Elements(listings.len() as u64));
    group.bench_function("whole", |bencher| {
        bencher.iter(|| {
            listings
                .iter()
                .map(|text| writer.write(&Document::from_listing(text).unwrap(), &brief).unwrap())
                .for_each(|ad| drop(black_box(ad)))
        });
    });
    group.bench_function("analysis alone", |bencher| {
        let sentences = || documents.iter().flat_map(Document::selling);
        bencher.iter(|| {
            sentences()
                .map(|sentence| analyzer.analyze(&sentence.text).unwrap().len())
                .sum::<usize>()
        });
    });
    group.finish();
    criterion.final_summary();
}
