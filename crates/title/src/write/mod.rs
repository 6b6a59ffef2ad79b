//! From a tree of phrases to lines that stand alone and keep the facts.

mod cut;
mod cutter;
mod description;
mod ending;
mod headline;
mod name;
mod reading;
mod trim;
mod worth;

pub use cut::{Cut, Fault, Place, Term};
pub use cutter::{Cuts, Cutter, Setting};
pub use name::{brand, infer_name};
pub use reading::Layout;
