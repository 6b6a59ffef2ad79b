#![doc = include_str!("../README.md")]

mod checkpoint;
mod error;
mod script;
mod tokenizer;
mod unigram;
mod vocabulary;
mod wordpiece;

pub use error::Error;
pub use tokenizer::{Pruned, Tokenizer};
pub use vocabulary::Specials;
