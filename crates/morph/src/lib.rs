#![doc = include_str!("../README.md")]

mod analyzer;
mod error;
mod inflection;
mod lexicon;
mod morpheme;
mod script;
mod tag;

pub use analyzer::{Analyzer, DICTIONARY_VERSION, Units, cached_dictionary_path};
pub use error::Error;
pub use inflection::{Conjugation, Form};
pub use lexicon::Entry;
pub use morpheme::Morpheme;
pub use script::{has_japanese, is_hiragana, is_kanji, is_katakana};
pub use tag::Pos;
