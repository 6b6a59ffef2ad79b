//! From a tree of phrases to lines that stand alone and keep the facts.

mod cut;
mod cutter;
mod description;
mod ending;
mod headline;
mod list;
mod name;
mod omission;
mod product;
mod reading;
mod seam;
mod setting;
mod trim;

pub use cut::{Cut, Fault, Term};
pub use cutter::{Cuts, Cutter};
pub use name::{brand, infer_name};
pub use reading::{Layout, Reading};
pub use setting::Setting;
pub use trim::Trim;
