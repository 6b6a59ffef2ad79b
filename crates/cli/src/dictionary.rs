//! The option that every command that analyses Japanese shares.

use std::path::PathBuf;

use hikifuda_morph::Analyzer;

#[derive(Debug, clap::Args)]
pub struct DictArg {
    /// A Sudachi system.dic [default: $HIKIFUDA_DICT, else SudachiDict core, fetched once]
    #[arg(long, value_name = "FILE")]
    pub dict: Option<PathBuf>,
}

impl DictArg {
    /// Opens the dictionary, fetching it if this is the first use.
    pub fn open(&self) -> anyhow::Result<Analyzer> {
        Ok(self.dict.as_ref().map_or_else(Analyzer::installed, Analyzer::open)?)
    }
}
