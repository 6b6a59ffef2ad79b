//! Prints the counts of tables 3 and 4 of the search-ad paper (Baba et al. 2015) for a listing.
//!
//!     cargo run -p hikifuda-examples --example paper_tables -- [LISTING [VECTORS]]
//!
//! The paper's other two columns count the lines that an operator judged usable. They need a reader.

use std::error::Error;

use hikifuda::network::Weights;
use hikifuda::synonym::{Corpus, SkipGram};
use hikifuda::{Analyzer, Document, PaperMethod, Vectors};
use hikifuda_io::TextReader;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let listing = match arguments.next() {
        Some(path) => TextReader::open(path, None)?.read_all(hikifuda::source::MAX_BYTES)?,
        None => include_str!("../../fixtures/game.txt").to_owned(),
    };
    let analyzer = Analyzer::installed()?;
    let document = Document::from_listing(&listing)?;

    // The paper trains its vectors on Wikipedia. The counts depend little on which words are near,
    // so vectors from the listing itself can stand in.
    let vectors = match arguments.next() {
        Some(path) => Vectors::open(path)?,
        None => {
            eprintln!(
                "no vector file was named: D2 and D4 use vectors trained on the listing alone"
            );
            let mut corpus = Corpus::new(std::env::temp_dir())?;
            corpus.add_text(
                TextReader::new(listing.as_bytes(), "the listing", None),
                &analyzer,
                || {},
            )?;
            SkipGram { dimensions: 16, min_count: 1, ..SkipGram::default() }
                .train(&corpus, |_| {})?
        }
    };

    // D1 to D4 vary the weights and the swaps. T1 and T2 are without and with 体言止め.
    let patterns = [
        ("D1", Weights::Binary, None),
        ("D2", Weights::Binary, Some(&vectors)),
        ("D3", Weights::TfIdf, None),
        ("D4", Weights::TfIdf, Some(&vectors)),
    ];
    let (mut titles, mut descriptions) = (String::new(), String::new());
    for (pattern, weights, vectors) in patterns {
        let write = |nominalize| {
            PaperMethod { weights, nominalize, ..PaperMethod::default() }
                .write(&analyzer, &document, vectors)
        };
        let (plain, turned) = (write(false)?, write(true)?);
        titles += &format!(
            "{pattern}T1 {:6}\n{pattern}T2 {:6}\n",
            plain.headlines.len(),
            turned.headlines.len()
        );
        descriptions += &format!("{pattern}   {:6}\n", plain.descriptions.len());
    }
    print!("Table 3: titles generated\n{titles}\nTable 4: descriptions generated\n{descriptions}");
    Ok(())
}
