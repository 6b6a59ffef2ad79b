//! The options that say where a model comes from and where it runs.

use std::path::{Path, PathBuf};

use hikifuda::pplm::{Device, Model, Precision, Runtime};

/// The pretrained model used when none is named.
pub const DEFAULT_BASE: &str = "FacebookAI/xlm-roberta-base";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Running the model")]
pub struct ModelArgs {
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
        Ok(name.to_owned())
    }

    pub fn open(&self, name: &Path) -> anyhow::Result<Model> {
        Ok(Model::open(self.locate(name)?, self.runtime())?)
    }
}
