//! Times one batch of searches in an open file, for `peers/vectors.py`: `nearest FILE COUNT WORD...`

use std::time::Instant;

use hikifuda_synonym::Vectors;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [file, count, queries @ ..] = &arguments[..] else {
        return Err("usage: nearest FILE COUNT WORD...".into());
    };
    let (vectors, count) = (Vectors::open(file)?, count.parse()?);
    let (mut seconds, mut found) = (f64::INFINITY, Vec::new());
    for _ in 0..3 {
        let started = Instant::now();
        found = vectors.nearest(queries, count)?;
        seconds = seconds.min(started.elapsed().as_secs_f64());
    }
    let words: Vec<Vec<_>> =
        found.iter().map(|list| list.iter().map(|near| near.word).collect()).collect();
    println!("{}", serde_json::json!({"seconds": seconds, "neighbours": words}));
    Ok(())
}
