#![doc = include_str!("../README.md")]

mod error;
mod format;
mod nouns;
mod search;
mod simd;
mod swap;
mod train;
mod vectors;
mod vocabulary;

pub use error::{Error, Place};
pub use format::Format;
pub use search::Neighbour;
pub use swap::{Alternative, Context, Evidence, Thesaurus};
pub use train::{Corpus, SkipGram};
pub use vectors::{MAX_DIMENSIONS, Vectors};
