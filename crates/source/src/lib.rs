#![doc = include_str!("../README.md")]

// The stages, in order: `listing` or `html` gives lines of glyphs; `marker` and `clean` take the ornament off each;
// `wrap` joins them; `layout` finds the headings; `outline` follows their `scope` and has `split` cut sentences and `aside` judge them.
mod aside;
mod bracket;
mod clean;
mod cues;
mod document;
mod edge;
mod element;
mod error;
mod glyph;
mod html;
mod layout;
mod line;
mod link;
mod listing;
mod marker;
mod outline;
mod scope;
mod script;
mod sentence;
mod split;
mod wrap;

pub use aside::Aside;
pub use document::{Document, MAX_BYTES, MAX_NESTING};
pub use error::Error;
pub use sentence::{Kind, Sentence};
