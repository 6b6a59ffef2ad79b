#![doc = include_str!("../README.md")]

mod grammar;
mod paper;
mod score;
mod write;

pub use paper::{IpadicTag, PaperTitle, PaperTitles};
pub use score::weigh;
pub use write::{Cut, Cuts, Cutter, Fault, Layout, Setting, Term, brand, infer_name};
