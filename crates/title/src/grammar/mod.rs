//! From a sentence to a tree of phrases: passages, words, phrases, dependencies.

mod class;
mod link;
mod mood;
mod passage;
mod phrase;
mod role;
mod tree;
mod word;

pub use class::Class;
pub use link::Link;
pub use mood::Mood;
pub use passage::Passage;
pub use phrase::{Kind, Phrase, phrases};
pub use tree::{Tree, needs_argument};
pub use word::{Word, words};
