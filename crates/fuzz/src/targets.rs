//! What is run on each input. A refusal is fine; a panic or a broken promise is a finding.

use std::sync::LazyLock;

use hikifuda::platform::{Field, Language, Rules};
use hikifuda::{AdWriter, Analyzer, Brief, Document, Platform, Vectors};
use hikifuda_export::{CopyReader, CopyWriter, Products};
use hikifuda_io::TextReader;
use hikifuda_pieces::Tokenizer;
use tempfile::TempDir;

use crate::seeds;

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub static TARGETS: [Target; 7] = [
    Target { name: "listing", run: listing, seeds: seeds::listings },
    Target { name: "html", run: html, seeds: seeds::pages },
    Target { name: "vectors", run: vectors, seeds: seeds::vectors },
    Target { name: "copy", run: copy, seeds: seeds::copy },
    Target { name: "table", run: table, seeds: seeds::tables },
    Target { name: "settings", run: settings, seeds: seeds::settings },
    Target { name: "ads", run: ads, seeds: seeds::listings },
];

/// The text among the bytes. Dropping the rest keeps a mutation from splitting every word with U+FFFD.
fn text(data: &[u8]) -> String {
    data.utf8_chunks().map(|chunk| chunk.valid()).collect()
}

fn platform(data: &[u8]) -> Platform {
    Platform::ALL[data.len() % Platform::ALL.len()]
}

/// Gives the bytes to a reader that takes only files.
fn in_folder(name: &str, data: &[u8], read: impl FnOnce(&std::path::Path)) {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join(name), data).unwrap();
    read(folder.path());
}

fn assert_spans(spans: &[[usize; 2]], length: usize) {
    assert!(
        !spans.is_empty() && spans.iter().all(|&[start, end]| start < end && end <= length),
        "{spans:?}"
    );
}

fn assert_document(document: &Document) {
    let length = document.original.chars().count();
    for (index, sentence) in document.sentences.iter().enumerate() {
        let text = &sentence.text;
        assert!(text.trim() == text && !text.contains(char::is_control), "{text:?}");
        assert_eq!(text.matches('「').count(), text.matches('」').count(), "{text:?}");
        assert!(sentence.heading.is_none_or(|heading| heading < index));
        assert_spans(&sentence.source(), length);
    }
}

fn listing(data: &[u8]) {
    assert_document(&Document::from_listing(&text(data)).unwrap());
}

fn html(data: &[u8]) {
    Document::from_html(&text(data)).iter().for_each(assert_document);
}

/// Every vector format, and a search of what was read.
fn vectors(data: &[u8]) {
    in_folder("vectors", data, |folder| {
        let Ok(vectors) = Vectors::open(folder.join("vectors")) else { return };
        let words: Vec<_> = vectors.words().take(3).collect();
        assert!(words.iter().all(|word| vectors.vector(word).is_some()));
        _ = vectors.nearest(&words, 2);
    });
}

fn check(rules: &Rules, line: &str, field: Field) {
    for finding in rules.check_line(line, field) {
        assert!(!finding.message(Language::English).is_empty());
    }
    rules.fix(line, field);
}

/// Ad copy in lines, tables and bulk files: read, checked, fixed and written again.
fn copy(data: &[u8]) {
    let Ok(reader) = CopyReader::new(TextReader::new(data, "copy", None), Field::Headline) else {
        return;
    };
    let rules = Rules::builtin(reader.platform().unwrap_or(platform(data)));
    let mut writer = CopyWriter::new(Vec::new(), &reader).ok();
    for mut entry in reader.take(data.len()).flatten() {
        entry.check(rules);
        entry.lines.iter().for_each(|line| check(rules, &line.asset.text, line.asset.field));
        entry.fix(rules);
        entry.to_bulk_ad();
        writer.iter_mut().for_each(|writer| writer.write(&entry).unwrap());
    }
}

/// Decoding, and batches in CSV, TSV and JSON Lines.
fn table(data: &[u8]) {
    let Ok(products) = Products::new(TextReader::new(data, "products", None)) else { return };
    assert!(products.take(data.len() + 1).count() <= data.len(), "the rows never end");
}

/// A saved tokenizer, or a file of platform rules.
fn settings(data: &[u8]) {
    const LINE: &str = "【公式】ﾊﾟﾝが 50%OFF!!（No.1）★𠮷";
    if data.starts_with(b"{") {
        in_folder(seeds::TOKENIZER_FILE, data, |folder| {
            let Ok(tokenizer) = Tokenizer::open(folder) else { return };
            for id in tokenizer.encode(LINE).into_iter().chain(tokenizer.japanese_pieces()) {
                tokenizer.text(id);
                tokenizer.log_probability(id);
            }
            tokenizer.prune([LINE]);
        });
    } else if let Ok(rules) = Rules::with_overrides(platform(data), &text(data)) {
        check(&rules, LINE, Field::Headline);
        rules.check_ad([(Field::Headline, LINE), (Field::Description, LINE)]);
    }
}

/// A listing all the way to its ad, through the real dictionary.
fn ads(data: &[u8]) {
    static WRITER: LazyLock<AdWriter> =
        LazyLock::new(|| AdWriter::new(Analyzer::installed().unwrap()));
    let (document, brief) =
        (Document::from_listing(&text(data)).unwrap(), Brief::new(platform(data)));
    let Ok(ad) = WRITER.write(&document, &brief) else { return };
    for (field, lines) in [(Field::Headline, &ad.headlines), (Field::Description, &ad.descriptions)]
    {
        for line in lines {
            assert_eq!(brief.rules.objection(&line.text, field, false), None, "{}", line.text);
            assert_spans(&line.source, document.original.chars().count());
        }
    }
}
