//! Named tensors, in memory and in safetensors files.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use memmap2::Mmap;
use rand::RngExt;
use rand::rngs::StdRng;
use safetensors::{SafeTensorError, SafeTensors};
use tch::{Kind, TchError, Tensor};

use crate::{Error, Result};

pub(crate) type Tensors = BTreeMap<String, Tensor>;

/// A mapped safetensors file. Only the parts that are used are ever read from disk.
pub(crate) struct TensorFile {
    path: PathBuf,
    bytes: Mmap,
}

impl TensorFile {
    #[allow(unsafe_code)]
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(Error::io(path))?;
        // SAFETY: the map is only read, and model files are replaced by renaming, never rewritten.
        let bytes = unsafe { Mmap::map(&file) }.map_err(Error::io(path))?;
        Ok(Self { path: path.to_owned(), bytes })
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.bytes)
    }

    /// Lends the file's tensors to `take`, which must copy whatever it keeps.
    #[allow(unsafe_code)]
    pub fn lend<T>(&self, take: impl FnOnce(&Tensors) -> Result<T>) -> Result<T> {
        let file = SafeTensors::deserialize(&self.bytes).map_err(|_| {
            Error::damaged(&self.path, "it is cut short, or is not in the safetensors format")
        })?;
        let mut tensors = Tensors::new();
        for (name, view) in file.tensors() {
            let Ok(kind) = Kind::try_from(view.dtype()) else { continue };
            let size: Vec<i64> = view.shape().iter().map(|&n| n as i64).collect();
            let data = view.data();
            let tensor = if data.as_ptr().addr() % kind.elt_size_in_bytes() == 0 {
                let flat = [(data.len() / kind.elt_size_in_bytes()) as i64];
                // SAFETY: the bytes are aligned, as long as `flat` says, and mapped for as long
                // as `tensors` lives.
                unsafe { Tensor::f_from_blob(data.as_ptr(), &flat, &[1], kind, tch::Device::Cpu) }?
                    .f_view(size.as_slice())?
            } else {
                Tensor::f_from_data_size(data, &size, kind)?
            };
            tensors.insert(name, tensor);
        }
        take(&tensors)
    }
}

pub(crate) fn write(tensors: &Tensors, path: &Path) -> Result<()> {
    let named: Vec<_> = tensors.iter().collect();
    Tensor::write_safetensors(&named, path).map_err(|error| match error {
        TchError::SafeTensorError { err: SafeTensorError::IoError(source), .. } => {
            Error::io(path)(source)
        }
        other => other.into(),
    })
}

/// A tensor of indices.
pub(crate) fn indices(
    values: impl IntoIterator<Item = usize>,
    device: tch::Device,
) -> Result<Tensor> {
    let values: Vec<i64> = values.into_iter().map(|n| n as i64).collect();
    Ok(Tensor::f_from_slice(&values)?.f_to_device(device)?)
}

/// Uniform random values with the given standard deviation.
pub(crate) fn random(size: &[i64], deviation: f32, rng: &mut StdRng) -> Result<Tensor> {
    let bound = deviation * 3f32.sqrt();
    let count = size.iter().product();
    let values: Vec<f32> = (0..count).map(|_| rng.random_range(-bound..=bound)).collect();
    Ok(Tensor::f_from_slice(&values)?.f_view(size)?)
}

/// A tensor's values, row after row.
pub(crate) fn values(tensor: &Tensor) -> Result<Vec<f32>> {
    let count = tensor.numel();
    let mut values = vec![0.0; count];
    tensor.f_detach()?.f_to_kind(Kind::Float)?.f_copy_data(&mut values, count)?;
    Ok(values)
}

/// The mean cross entropy of each row of `logits` against its target.
pub(crate) fn cross_entropy(
    logits: &Tensor,
    targets: impl IntoIterator<Item = usize>,
) -> Result<Tensor> {
    let targets = indices(targets, logits.device())?;
    Ok(logits.f_cross_entropy_loss::<Tensor>(&targets, None, tch::Reduction::Mean, -100, 0.0)?)
}
