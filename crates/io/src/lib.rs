#![doc = include_str!("../README.md")]

mod atomic;
mod error;
mod ordered;
mod table;
mod text;

pub use atomic::{AtomicDir, AtomicFile};
pub use error::{Error, Result};
pub use ordered::map_in_order;
pub use table::{Column, MAX_ROW_BYTES, Row, Table};
pub use text::{Encoding, TextReader};
