//! Nearest-word search, skip-gram training and the sentence network, on generated data.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use hikifuda_io::TextReader;
use hikifuda_network::{PAPER_THRESHOLD, SentenceNetwork, Weights};
use hikifuda_synonym::{Corpus, SkipGram, Vectors};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

/// Lines of word numbers whose frequencies follow Zipf's law, as in text.
fn zipf(lines: usize, length: usize) -> Vec<Vec<u32>> {
    let mut random = SmallRng::seed_from_u64(1);
    let mut word = || 20_000_f32.powf(random.random()) as u32;
    (0..lines).map(|_| (0..length).map(|_| word()).collect()).collect()
}

fn search(criterion: &mut Criterion) {
    let mut random = SmallRng::seed_from_u64(1);
    let mut vector = || (0..300).map(|_| random.random_range(-1.0..1.0)).collect::<Vec<f32>>();
    let vectors =
        Vectors::from_rows(300, (0..100_000).map(|row| (row.to_string(), vector()))).unwrap();
    let mut group = criterion.benchmark_group("nearest among 100,000 x 300");
    for count in [1, 100] {
        let queries: Vec<_> = vectors.words().take(count).collect();
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::new("queries", count), |bencher| {
            bencher.iter(|| vectors.nearest(black_box(&queries), 10).unwrap());
        });
    }
}

fn training(criterion: &mut Criterion) {
    let line =
        |words: &Vec<u32>| words.iter().map(|word| format!("{word} ")).collect::<String>() + "\n";
    let text: String = zipf(2000, 100).iter().map(line).collect();
    let mut corpus = Corpus::new(std::env::temp_dir()).unwrap();
    corpus.add_words(TextReader::new(text.as_bytes(), "the corpus", None), || {}).unwrap();
    let settings = SkipGram { epochs: 1, ..SkipGram::default() };
    let mut group = criterion.benchmark_group("skip-gram");
    group.sample_size(10).throughput(Throughput::Elements(corpus.len()));
    group.bench_function("words", |bencher| {
        bencher.iter(|| settings.train(&corpus, |_| {}).unwrap())
    });
}

fn network(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sentence network");
    for count in [50, 1000, 10_000] {
        let sentences = zipf(count, 6);
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::new("sentences", count), |bencher| {
            bencher.iter(|| {
                SentenceNetwork::new(black_box(&sentences), Weights::Binary, PAPER_THRESHOLD)
            });
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    search(&mut criterion);
    training(&mut criterion);
    network(&mut criterion);
    criterion.final_summary();
}
