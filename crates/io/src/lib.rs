#![doc = include_str!("../README.md")]

mod atomic;
mod error;
#[cfg(feature = "fetch")]
mod fetch;
mod ordered;
mod table;
mod text;

pub use atomic::{AtomicDir, AtomicFile};
pub use error::{Error, Result};
#[cfg(feature = "fetch")]
pub use fetch::{Fetching, Wheel, fetch_wheels};
pub use ordered::map_in_order;
pub use table::{Column, MAX_ROW_BYTES, Row, Table};
pub use text::{Encoding, TextReader};
