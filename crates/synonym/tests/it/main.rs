//! The crate through its public interface, with the real dictionary.

mod files;
mod search;
mod swaps;
mod training;

use std::sync::LazyLock;

use hikifuda_morph::Analyzer;

static ANALYZER: LazyLock<Analyzer> = LazyLock::new(|| Analyzer::installed().unwrap());
