#![doc = include_str!("../README.md")]

mod corpus;
mod dictionary;
mod error;
mod lexicon;
mod model;
mod names;
mod piecewise;
mod plan;
mod profile;
mod rank;
mod rewriter;
mod role;
mod score;
mod search;
mod slogan;
mod suggestion;
mod term;
mod usage;

pub use corpus::{Corpus, Sample};
pub use error::Error;
pub use lexicon::{Lexicon, Word};
pub use model::{Blank, Guess, PieceModel, Question, WordModel};
pub use piecewise::Piecewise;
pub use profile::Target;
pub use rewriter::Rewriter;
pub use slogan::{LONGEST_SLOGAN, MOST_MARKS, Slogan};
pub use suggestion::{Change, DEFAULT_STRENGTH, Options, Suggestion};
