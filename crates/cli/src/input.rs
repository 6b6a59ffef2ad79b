//! The option that every command that reads text shares.

use std::path::Path;

use hikifuda_io::{Encoding, TextReader};

#[derive(Debug, clap::Args)]
pub struct EncodingArg {
    /// The input's encoding, such as cp932, euc-jp or utf-16le [default: detected]
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
}

impl EncodingArg {
    /// Opens a file, or standard input for `-`.
    pub fn open(&self, path: &Path) -> hikifuda_io::Result<TextReader<'static>> {
        TextReader::open(path, self.encoding)
    }
}
