#![doc = include_str!("../README.md")]

mod accuracy;
mod attention;
mod batch;
mod checkpoint;
mod corpus;
mod encoder;
mod error;
mod evaluate;
mod exhaustive;
mod folder;
mod frame;
mod model;
mod network;
mod rewrite;
mod runtime;
mod search;
mod slot;
mod tensors;
mod toy;
mod train;
mod tune;
mod whole;

pub use accuracy::{DEEPEST_RANK, Gain, PAPER_RANKS, Ranks};
pub use corpus::{Mask, Slogan};
pub use error::{Error, Result};
pub use model::Model;
pub use rewrite::{Candidate, Method, Rewrite, Steering};
pub use runtime::{Device, Precision, Runtime, keep_freed_memory};
pub use slot::{MAX_SLOGAN_CHARS, Slot};
pub use toy::write_toy_checkpoint;
pub use train::{Progress, Training};
pub use whole::WholeWords;
