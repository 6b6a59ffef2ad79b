//! The slogan paper's table 5: one slogan, rewritten for several companies by each method.
//!
//! ```text
//! cargo xtask example slogan_table5 [MODEL [CORPUS [SLOGAN [COMPANY]...]]]
//! ```
//!
//! `MODEL` is a trained model, or a pretrained one to train on `CORPUS`.

use hikifuda::pplm::{Method, Slot, Steering};
use hikifuda_examples::slogan::{fixture, trained_model};

fn main() -> anyhow::Result<()> {
    hikifuda::pplm::keep_freed_memory();
    let mut args = std::env::args().skip(1);
    let name = args.next();
    let corpus = args.next().map_or_else(|| fixture("slogans.tsv"), Into::into);
    // The brackets mark the word to replace.
    let slot = Slot::parse(args.next().as_deref().unwrap_or("想いは一番[重い]。"))?;
    let model = trained_model(&corpus, name.as_deref())?;
    let mut companies: Vec<String> = args.collect();
    if companies.is_empty() {
        companies.extend(model.companies().iter().take(3).cloned());
    }

    println!("{}", slot.fill("[MASK]"));
    for method in Method::ALL {
        // MASK never looks at the company, so one row is enough.
        let is_steered = method != Method::Mask;
        for company in companies.iter().take(if is_steered { usize::MAX } else { 1 }) {
            let steering = Steering { top: 9, ..Steering::new(method) };
            let rewrite = model.rewrite(&slot, company, &steering)?;
            let words: Vec<_> = rewrite.candidates.iter().map(|c| c.word.as_str()).collect();
            println!(
                "{method:10}  {}  {}",
                if is_steered { company } else { "-" },
                words.join(" ")
            );
        }
    }
    Ok(())
}
