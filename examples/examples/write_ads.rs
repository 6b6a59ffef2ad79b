//! Writes an ad for a store listing, and shows where each line came from and why others were dropped.
//!
//!     cargo run -p hikifuda-examples --example write_ads [LISTING.txt]

use hikifuda::{AdWriter, Analyzer, Brief, Document, Platform};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = match std::env::args().nth(1) {
        Some(path) => {
            hikifuda::io::TextReader::open(&path, None)?.read_all(hikifuda::source::MAX_BYTES)?
        }
        None => include_str!("../../fixtures/kakeibo.txt").to_owned(),
    };

    // For a web page, use `Document::from_html`.
    let listing = Document::from_listing(&text)?;

    // The brief holds what the operator knows: here, only the platform. `show_work` keeps the dropped lines.
    let brief = Brief { show_work: true, ..Brief::new(Platform::Google) };

    // Make one writer and keep it: opening the dictionary costs more than writing an ad.
    let ad = AdWriter::new(Analyzer::installed()?).write(&listing, &brief)?;

    // Spans count characters, not bytes.
    let letters: Vec<char> = text.chars().collect();
    for line in ad.headlines.iter().chain(&ad.descriptions) {
        let parts: Vec<String> =
            line.source.iter().map(|&[start, end]| letters[start..end].iter().collect()).collect();
        println!("{}\n    from {}", line.text, parts.join(" … "));
    }

    println!("\nThe best lines that were dropped:");
    let dropped =
        ad.candidates.iter().filter_map(|each| Some((&each.line, each.dropped.as_ref()?)));
    for (line, why) in dropped.take(5) {
        println!("{}: {why}", line.text);
    }
    ad.notes.iter().for_each(|note| println!("note: {note}"));
    Ok(())
}
