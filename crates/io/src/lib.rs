#![doc = include_str!("../README.md")]

mod atomic;
mod error;
mod table;
mod text;

pub use atomic::{AtomicDir, AtomicFile};
pub use error::{Error, Result};
pub use table::{Column, MAX_ROW_BYTES, Row, Table};
pub use text::{Encoding, TextReader};
