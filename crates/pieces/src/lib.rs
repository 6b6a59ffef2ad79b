#![doc = include_str!("../README.md")]

mod checkpoint;
mod error;
#[cfg(feature = "hub")]
mod hub;
mod mecab;
mod script;
mod tokenizer;
mod unigram;
mod vocabulary;
mod wordpiece;

pub use error::Error;
#[cfg(feature = "hub")]
pub use hub::{Download, Hub};
pub use tokenizer::{Pruned, Tokenizer};
pub use vocabulary::Specials;
