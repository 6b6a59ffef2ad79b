//! Prints the piece ids of each line of standard input, as a JSON array a line.
//!
//! ```text
//! cargo run -p hikifuda-pieces --example ids -- CHECKPOINT_FOLDER < lines.txt
//! ```

use std::io::{Write, stdin, stdout};

use hikifuda_pieces::Tokenizer;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args().nth(1).ok_or("give a checkpoint's folder")?;
    let tokenizer = Tokenizer::open(folder)?;
    eprintln!(
        "{} pieces, {} of them Japanese; pruning keeps {}",
        tokenizer.size(),
        tokenizer.japanese_pieces().len(),
        tokenizer.prune([]).kept.len()
    );
    let mut out = stdout().lock();
    for line in stdin().lines() {
        writeln!(out, "{:?}", tokenizer.encode(&line?))?;
    }
    Ok(())
}
