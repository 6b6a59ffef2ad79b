//! The checker, the table reader, the bulk writers and the review page.

use std::hint::black_box;
use std::io::sink;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use hikifuda::export::{BulkAd, BulkWriter, CopyReader, Products, Review, ReviewPage};
use hikifuda::io::TextReader;
use hikifuda::platform::{Field, Language, Platform, Rules};
use hikifuda::{Analyzer, Batch, Brief, Written};

const SHEET: &str = include_str!("../../fixtures/products.csv");
const ADS: usize = 100;

fn products(sheet: &str) -> Products<'_> {
    Products::new(TextReader::new(sheet.as_bytes(), "products.csv", None))
        .expect("the fixture is a sheet")
}

fn written() -> Written {
    let analyzer = Analyzer::installed().expect("run `hikifuda ads` once to fetch the dictionary");
    let product = products(SHEET).flatten().next().expect("the fixture has a row");
    let batch = Batch::new(analyzer, Brief { show_work: true, ..Brief::default() });
    batch.write(product).expect("the fixture is Japanese")
}

fn checker(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("check");
    group.bench_function("load rules", |b| b.iter(|| Rules::with_overrides(Platform::Google, "")));
    let Written { product, ads, .. } = written();
    let ad = BulkAd::from_ad(&ads[0], product.destination, &[]);
    group.throughput(Throughput::Elements(ad.assets.len() as u64));
    for rules in [Platform::Google, Platform::Yahoo].map(Rules::builtin) {
        group.bench_function(format!("lines/{}", rules.platform()), |b| {
            b.iter(|| {
                ad.assets
                    .iter()
                    .map(|a| rules.check_line(black_box(&a.text), a.field).len())
                    .sum::<usize>()
            });
        });
        group.bench_function(format!("ad/{}", rules.platform()), |b| b.iter(|| ad.check(rules)));
    }
}

fn files(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("files");
    group.throughput(Throughput::Elements(ADS as u64));
    let Written { product, ads, .. } = written();
    let ad = BulkAd::from_ad(&ads[0], product.destination.clone(), &[]);
    for rules in [Platform::Google, Platform::Microsoft].map(Rules::builtin) {
        let write = || {
            let mut writer = BulkWriter::new(Vec::new(), rules)?;
            (0..ADS).try_for_each(|_| writer.write(&ad))?;
            writer.finish()
        };
        let file = write().expect("the ad passes");
        group.bench_function(format!("write/{}", rules.platform()), |b| b.iter(write));
        group.bench_function(format!("read/{}", rules.platform()), |b| {
            let input = || TextReader::new(&file[..], "upload.csv", None);
            b.iter(|| CopyReader::new(input(), Field::Headline).map(Iterator::count));
        });
    }
    let (source, destination) = (&product.text, &product.destination);
    let review =
        Review { label: "", ad: &ads[0], source, paragraphs: &[], destination, pinned: &[] };
    group.bench_function("review page", |b| {
        b.iter(|| {
            let mut page =
                ReviewPage::new(sink(), Rules::builtin(Platform::Google), Language::English)?;
            (0..ADS).try_for_each(|_| page.add(&review))?;
            page.finish()
        });
    });
    let (header, rows) = SHEET.split_once('\n').expect("the fixture has a header");
    let sheet = format!("{header}\n{}", rows.repeat(1000));
    group.throughput(Throughput::Bytes(sheet.len() as u64));
    group.bench_function("read products", |b| b.iter(|| products(&sheet).count()));
}

criterion_group!(benches, checker, files);
criterion_main!(benches);
