//! Writes three ads for one product, and shows each swapped word.
//!
//!     cargo run -p hikifuda-examples --example variants

use hikifuda::{Analyzer, Brief, Document, VariantWriter};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let listing = Document::from_listing(include_str!("../../fixtures/kakeibo.txt"))?;

    // Swaps need no vectors. Give `Some(Arc::new(Vectors::open(path)?))` for a few more.
    let writer = VariantWriter::new(Analyzer::installed()?, None);

    // A short source gives fewer sets than were asked for, and a note says so.
    for (ad, number) in writer.write(&listing, &Brief::default(), 3)?.iter().zip(1..) {
        println!("Set {number}");
        for line in ad.headlines.iter().chain(&ad.descriptions) {
            let swaps = line.swaps.iter().map(|swap| format!("  ({} → {})", swap.from, swap.to));
            println!("  {}{}", line.text, swaps.collect::<String>());
        }
        ad.notes.iter().for_each(|note| println!("  note: {note}"));
    }
    Ok(())
}
