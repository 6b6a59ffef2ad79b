//! Reading listings and pages: one of ordinary size, a megabyte of them, and input that is built to be slow.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use hikifuda::source::{Document, Error};

const LISTING: &str = include_str!("../../fixtures/kakeibo.txt");
const PAGE: &str = include_str!("../../fixtures/bakery.html");

fn megabyte(text: &str) -> String {
    text.repeat(1_000_000 / text.len())
}

fn measure(
    criterion: &mut Criterion,
    name: &str,
    read: fn(&str) -> Result<Document, Error>,
    inputs: &[(&str, String)],
) {
    let mut group = criterion.benchmark_group(name);
    for (name, text) in inputs {
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function(*name, |bencher| bencher.iter(|| read(black_box(text)).unwrap()));
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let listings = [
        ("one", LISTING.to_owned()),
        ("1 MB", megabyte(LISTING)),
        ("1 MB without a break", megabyte("毎日の歩数を記録できる")),
        ("1 MB of open brackets", megabyte("「(記録*[<")),
    ];
    measure(&mut criterion, "read listing", Document::from_listing, &listings);
    let body = &PAGE[PAGE.find("<header>").unwrap()..PAGE.find("</body>").unwrap()];
    let pages = [
        ("one", PAGE.to_owned()),
        ("1 MB", megabyte(body)),
        ("1 MB of stray end tags", "<div>".repeat(1000) + &megabyte("記録</ul>")),
    ];
    measure(&mut criterion, "read page", Document::from_html, &pages);
    criterion.final_summary();
}
