//! The folder that a trained model is saved in: a manifest, the weights and the tokenizer.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use hikifuda_io::AtomicDir;
use hikifuda_pieces::Tokenizer;
use serde::{Deserialize, Serialize};

use crate::exhaustive::ALONE;
use crate::network::{Network, Shape};
use crate::tensors::{self, TensorFile};
use crate::{Error, Model, Result, Runtime};

pub(crate) const MANIFEST: &str = "hikifuda-model.json";
const WEIGHTS: &str = "weights.safetensors";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    shape: Shape,
    companies: Vec<String>,
    /// The CRC-32 of the weights.
    weights: u32,
    /// The CRC-32 of each attached file.
    attachments: BTreeMap<String, u32>,
}

/// The one field that every version of the manifest has.
#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

impl Model {
    /// Saves all that [`open`](Self::open) needs. The folder appears whole or not at all, and
    /// replaces only an empty folder or an earlier model.
    ///
    /// # Errors
    ///
    /// The folder holds something else, or cannot be written.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<()> {
        let staged = AtomicDir::create(folder, MANIFEST, &[])?;
        let write = |name: &str, bytes: &[u8]| {
            let path = staged.path().join(name);
            fs::write(&path, bytes).map_err(Error::io(&path))
        };
        let weights = staged.path().join(WEIGHTS);
        tensors::write(&self.network.tensors, &weights)?;
        self.tokenizer.save(staged.path())?;
        let mut attachments = BTreeMap::new();
        for (name, bytes) in &self.attachments {
            write(name, bytes)?;
            attachments.insert(name.clone(), crc32fast::hash(bytes));
        }
        let manifest = Manifest {
            format: FORMAT,
            shape: self.network.shape,
            companies: self.companies.clone(),
            weights: TensorFile::open(&weights)?.checksum(),
            attachments,
        };
        let json = serde_json::to_vec_pretty(&manifest).map_err(std::io::Error::from);
        write(MANIFEST, &json.map_err(Error::io(staged.path()))?)?;
        Ok(staged.commit()?)
    }

    /// Checks, before a long run, that [`save`](Self::save) could write this folder and would
    /// destroy none of `inputs`.
    ///
    /// # Errors
    ///
    /// The folder holds an input or something other than a model, or cannot be written.
    pub fn check_destination(folder: impl AsRef<Path>, inputs: &[&Path]) -> Result<()> {
        AtomicDir::create(folder, MANIFEST, inputs)?;
        Ok(())
    }
}

pub(crate) fn open(folder: &Path, runtime: Runtime) -> Result<Model> {
    let path = folder.join(MANIFEST);
    let manifest = read_manifest(&path)?;
    let verify = |path: &Path, found: u32, expected: u32| {
        if found == expected { Ok(()) } else { Err(Error::damaged(path, "its checksum is wrong")) }
    };
    let present = |name: &str| {
        let path = folder.join(name);
        let is_inside = Path::new(name).file_name() == Some(name.as_ref());
        if is_inside && path.is_file() {
            Ok(path)
        } else {
            Err(Error::damaged(folder, format!("it lacks {name}")))
        }
    };

    let weights = present(WEIGHTS)?;
    let file = TensorFile::open(&weights)?;
    verify(&weights, file.checksum(), manifest.weights)?;
    let mut network = Network::empty(manifest.shape, runtime)?;
    file.lend(|tensors| tensors.iter().try_for_each(|(name, tensor)| network.set(name, tensor)))?;
    drop(file);
    let tokenizer = Tokenizer::open(folder)?;
    network.check(tokenizer.size()).map_err(|reason| Error::damaged(folder, reason))?;
    if network.has_classifier() {
        let size = [manifest.companies.len() as i64, manifest.shape.hidden];
        network.check_part("company.out", &size).map_err(|reason| Error::damaged(&path, reason))?;
    }

    let mut model = Model::new(tokenizer, network);
    model.companies = manifest.companies;
    if model.network.tensors.contains_key(ALONE) {
        let size = [model.candidates.len(), model.companies.len()].map(|n| n as i64);
        model.network.check_size(ALONE, &size).map_err(|reason| Error::damaged(folder, reason))?;
    }
    for (name, checksum) in manifest.attachments {
        let path = present(&name)?;
        let bytes = fs::read(&path).map_err(Error::io(&path))?;
        verify(&path, crc32fast::hash(&bytes), checksum)?;
        model.attachments.insert(name, bytes);
    }
    Ok(model)
}

fn read_manifest(path: &Path) -> Result<Manifest> {
    let bytes = fs::read(path).map_err(Error::io(path))?;
    let damaged = |error| Error::damaged(path, error);
    match serde_json::from_slice(&bytes).map_err(damaged)? {
        Versioned { format: FORMAT } => serde_json::from_slice(&bytes).map_err(damaged),
        Versioned { format } => {
            Err(Error::Version { path: path.to_owned(), found: format, expected: FORMAT })
        }
    }
}
