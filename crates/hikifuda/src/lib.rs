//! Writes Japanese search ads and slogans, offline.

mod ads;
mod error;
mod paper;

pub use ads::AdWriter;
pub use error::Error;
pub use hikifuda_adset::{self as adset, Ad, Brief, Line, Role};
pub use hikifuda_morph::{self as morph, Analyzer};
pub use hikifuda_network as network;
pub use hikifuda_platform::{self as platform, Platform};
pub use hikifuda_source::{self as source, Document};
pub use hikifuda_synonym::{self as synonym, Vectors};
pub use hikifuda_title as title;
pub use paper::PaperMethod;
