//! The slogan paper's table 3: how often each method recovers a masked word.
//!
//! ```text
//! cargo xtask example slogan_table3 [MODEL [CORPUS MASKS]]
//! ```
//!
//! `MODEL` is a trained model, or a pretrained one to train on `CORPUS`. `MASKS` are words of other
//! slogans of the same companies; a table of plain slogans gives all their content words.

use hikifuda::pplm::{Mask, Method, PAPER_RANKS, Steering};
use hikifuda_examples::slogan::{fixture, trained_model};

fn main() -> anyhow::Result<()> {
    hikifuda::pplm::keep_freed_memory();
    let args: Vec<String> = std::env::args().skip(1).collect();
    let (corpus, masks) = match args.as_slice() {
        [] | [_] => (fixture("slogans.tsv"), fixture("slogan-masks.tsv")),
        [_, corpus, masks] => (corpus.into(), masks.into()),
        _ => anyhow::bail!("usage: slogan_table3 [MODEL [CORPUS MASKS]]"),
    };
    let masks = Mask::read(masks, Some(&hikifuda::fetch_analyzer(|_| ())?))?;
    let model = trained_model(&corpus, args.first().map(String::as_str))?;

    // The slower methods get a sample: the first masks of one shuffle.
    let masks = Mask::sample(masks, usize::MAX, 0);
    let untuned = Steering { steps: 0, ..Steering::new(Method::Combined) };
    let rows = [
        ("MASK", Steering::new(Method::Mask), usize::MAX),
        ("exhaustive", Steering::new(Method::Exhaustive), 20),
        ("tuned", Steering::new(Method::Tuned), 400),
        ("combined", Steering::new(Method::Combined), 400),
        ("combined, untuned", untuned, usize::MAX),
    ];

    println!(
        "method             masks  Acc@1  Acc@5 Acc@10 Acc@30  Acc@5 over MASK (95% interval)"
    );
    let mut baseline = None;
    for (name, steering, limit) in rows {
        let masks = &masks[..limit.min(masks.len())];
        let ranks = model.evaluate(masks, &steering, |_| ())?;
        let accuracies = PAPER_RANKS.map(|k| format!("{:7.2}", ranks.accuracy(k))).concat();
        print!("{name:18}{:6}{accuracies}", masks.len());
        // A gain is paired: both methods are judged on the masks of this row.
        if let Some(baseline) = &baseline {
            let gain = ranks.gain_over(baseline, masks, 5);
            print!("  {:+.1} ({:+.1} to {:+.1})", gain.points, gain.low, gain.high);
        }
        println!();
        baseline.get_or_insert(ranks);
    }
    Ok(())
}
