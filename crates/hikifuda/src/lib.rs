#![doc = include_str!("../README.md")]

mod ads;
mod batch;
mod error;
#[cfg(feature = "fetch")]
mod fetch;
#[cfg(feature = "hub")]
mod hub;
mod paper;
mod variants;

pub use ads::AdWriter;
pub use batch::{Batch, FailedRow, Markup, Method, Written};
pub use error::Error;
pub use hikifuda_adset::{self as adset, Ad, Brief, Line, Role};
pub use hikifuda_export as export;
pub use hikifuda_io as io;
pub use hikifuda_morph::{self as morph, Analyzer};
pub use hikifuda_network as network;
#[cfg(feature = "slogan")]
pub use hikifuda_pieces as pieces;
pub use hikifuda_platform::{self as platform, Platform};
#[cfg(feature = "slogan")]
pub use hikifuda_pplm as pplm;
pub use hikifuda_source::{self as source, Document};
pub use hikifuda_synonym::{self as synonym, Vectors};
pub use hikifuda_title as title;
#[cfg(feature = "slogan")]
pub use hikifuda_words as words;
#[cfg(feature = "hub")]
pub use hub::{DEFAULT_MODEL, locate_model};
pub use paper::PaperMethod;
pub use variants::VariantWriter;
#[cfg(feature = "fetch")]
pub use {fetch::fetch_analyzer, hikifuda_io::Fetching};
