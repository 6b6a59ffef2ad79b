//! The option that every command that analyses Japanese shares.

use std::path::PathBuf;

use hikifuda::{Analyzer, Fetching};

use crate::output::note;
use crate::progress::Progress;

#[derive(Debug, clap::Args)]
pub struct DictArg {
    /// A Sudachi system.dic [default: $HIKIFUDA_DICT, else SudachiDict core, fetched once]
    #[arg(long, value_name = "FILE")]
    pub dict: Option<PathBuf>,
}

impl DictArg {
    /// Opens the dictionary, fetching it if this is the first use.
    pub fn open(&self) -> anyhow::Result<Analyzer> {
        if let Some(path) = &self.dict {
            return Ok(Analyzer::open(path)?);
        }
        let mut bar = None;
        Ok(hikifuda::fetch_analyzer(|step| match step {
            Fetching::Downloading { done, total } => {
                let bar = bar.get_or_insert_with(|| {
                    note!(
                        "Fetching the Sudachi dictionary ({} MB), once.",
                        total.div_ceil(1_000_000)
                    );
                    Progress::new("dictionary")
                });
                bar.set(done, Some(total), &step.to_string());
            }
            _ => note!("dictionary: {step}"),
        })?)
    }
}
