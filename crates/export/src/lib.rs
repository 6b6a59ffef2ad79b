#![doc = include_str!("../README.md")]

mod ad;
mod bulk;
mod cell;
mod copy;
mod error;
mod layout;
mod product;
mod review;

pub use ad::{Asset, BulkAd, Destination};
pub use bulk::BulkWriter;
pub use copy::{CopyLine, CopyReader, CopyWriter, Entry, MAX_LINE_BYTES};
pub use error::{Error, Result};
pub use product::{Product, Products};
pub use review::{MAX_REVIEW_ADS, Review, ReviewPage};
