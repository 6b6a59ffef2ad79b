//! Trains word vectors on text files, saves them, and searches the saved file.
//!
//!     cargo run --release -p hikifuda-examples --example train_vectors -- [CORPUS...]
//!
//! With no file it trains on two listings, which is far too little text for good neighbours.

use hikifuda::Analyzer;
use hikifuda::synonym::{Corpus, Format, SkipGram, Vectors};
use hikifuda_io::{AtomicFile, TextReader};

const LISTINGS: &str =
    concat!(include_str!("../../fixtures/game.txt"), include_str!("../../fixtures/kakeibo.txt"));

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let analyzer = Analyzer::installed()?;
    let folder = tempfile::tempdir()?;

    // Each text is analysed once. Its words go to a temporary file, so it may be larger than memory.
    let mut corpus = Corpus::new(&folder)?;
    for path in std::env::args_os().skip(1) {
        corpus.add_text(TextReader::open(path, None)?, &analyzer, || {})?;
    }
    if corpus.is_empty() {
        corpus.add_text(
            TextReader::new(LISTINGS.as_bytes(), "the listings", None),
            &analyzer,
            || {},
        )?;
    }

    // The defaults are the paper's: 300 dimensions, a window of 7, words seen 4 times.
    let trained = SkipGram::default().train(&corpus, |_| {})?;
    println!("{} words gave {} vectors", corpus.len(), trained.words().len());

    // A finalfusion file is mapped when it is opened.
    let path = folder.path().join("words.fifu");
    let mut file = AtomicFile::create(&path, &[])?;
    trained.write(&mut file, Format::Finalfusion)?;
    file.commit()?;
    let vectors = Vectors::open(&path)?;

    // One call answers all its queries in one pass over the table.
    let queries: Vec<_> =
        vectors.words().filter(|word| word.contains(hikifuda::morph::is_kanji)).take(5).collect();
    for (query, neighbours) in queries.iter().zip(vectors.nearest_nouns(&analyzer, &queries, 3)?) {
        let shown = neighbours.iter().map(|near| format!("  {} {:.2}", near.word, near.similarity));
        println!("{query}:{}", shown.collect::<String>());
    }
    Ok(())
}
