//! Prints the piece ids of each line of standard input, as a JSON array a line, and then the
//! seconds that encoding took on standard error.
//!
//! ```text
//! cargo run --release -p hikifuda-pieces --example ids -- CHECKPOINT_FOLDER < lines.txt
//! ```

use std::io::{BufWriter, Write, stdin, stdout};
use std::time::Instant;

use hikifuda_pieces::Tokenizer;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args().nth(1).ok_or("give a checkpoint's folder")?;
    let tokenizer = Tokenizer::open(folder)?;
    let lines: Vec<String> = stdin().lines().collect::<Result<_, _>>()?;
    let started = Instant::now();
    let encoded: Vec<_> = lines.iter().map(|line| tokenizer.encode(line)).collect();
    eprintln!("{}", started.elapsed().as_secs_f64());
    let mut out = BufWriter::new(stdout().lock());
    encoded.iter().try_for_each(|ids| writeln!(out, "{ids:?}"))?;
    Ok(out.flush()?)
}
