#![doc = include_str!("../README.md")]

mod ad;
mod chars;
mod claims;
mod error;
mod finding;
mod fix;
mod insertion;
mod line;
mod message;
mod platform;
mod rules;
mod width;

pub use ad::{AdFindings, Share, Tally};
pub use error::Error;
pub use finding::{Finding, Level, Rule};
pub use message::Language;
pub use platform::{Field, Platform};
pub use rules::{Limits, Rules};
pub use width::width;
