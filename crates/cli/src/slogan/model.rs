//! The options that say where a model comes from and where it runs.

use std::path::{Path, PathBuf};

use hikifuda::pplm::{Device, Model, Precision, Runtime};

use crate::output::note;
use crate::progress::Progress;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Running the model")]
pub struct ModelArgs {
    /// The branch, tag or commit of a model on the hub, such as refs/pr/1 [default: main]
    #[arg(long)]
    revision: Option<String>,
    /// cpu, cuda, cuda:N or mps
    #[arg(long, default_value_t = Device::default())]
    device: Device,
    /// auto, f32 or bf16; auto is bf16 on a processor that has it
    #[arg(long, default_value = "auto")]
    precision: Precision,
}

impl ModelArgs {
    pub fn runtime(&self) -> Runtime {
        Runtime { device: self.device, precision: self.precision }
    }

    /// The folder of a model given by its path or its name on the hub.
    pub fn locate(&self, name: &Path) -> anyhow::Result<PathBuf> {
        let mut bar = None;
        Ok(hikifuda::locate_model(name, self.revision.as_deref(), |download| {
            let bar = bar.get_or_insert_with(|| {
                note!("Fetching {}, once.", name.display());
                Progress::new("model")
            });
            bar.set(download.done, Some(download.total), download.file);
        })?)
    }

    pub fn open(&self, name: &Path) -> anyhow::Result<Model> {
        Ok(Model::open(self.locate(name)?, self.runtime())?)
    }
}
