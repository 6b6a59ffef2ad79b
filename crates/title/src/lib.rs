//! Cuts Japanese sentences into ad lines of a given length.

mod grammar;
mod paper;
mod write;

pub use paper::{IpadicTag, PaperTitle, PaperTitles};
pub use write::{Cut, Cuts, Cutter, Fault, Layout, Place, Setting, Term, brand, infer_name};
