//! The state that lets a killed training run go on.

use std::fs::{self, File};
use std::path::PathBuf;

use tch::Tensor;

use super::Training;
use super::adam::Adam;
use crate::tensors::{self, TensorFile, Tensors, values};
use crate::{Error, Model, Result};

const FORMAT: i64 = 1;
/// The tensor `[format, run, steps taken]`. Every other one is a parameter's state.
const HEADER: &str = "run";

pub(super) struct StateFile {
    path: PathBuf,
    /// A checksum of the examples, the settings and the starting weights.
    run: i64,
}

impl StateFile {
    pub fn new(training: &Training, examples: u32, model: &Model) -> Result<Option<Self>> {
        let Some(path) = training.state.clone() else { return Ok(None) };
        let Training { epochs, batch, rate, new_rate, warm_up, dropout, seed, .. } = training;
        let mut run = crc32fast::Hasher::new_with_initial(examples);
        let settings = (epochs, batch, rate, new_rate, warm_up, dropout, seed, &model.companies);
        run.update(format!("{settings:?}").as_bytes());
        for (name, tensor) in &model.network.tensors {
            let first = values(&tensor.f_view([-1])?.f_slice(0, 0, 4, 1)?)?;
            run.update(format!("{name}{:?}{first:?}", tensor.size()).as_bytes());
        }
        Ok(Some(Self { path, run: run.finalize().into() }))
    }

    pub fn save(&self, adam: &Adam) -> Result<()> {
        let mut state: Tensors =
            adam.parameters.iter().map(|p| (p.name.clone(), p.state.shallow_clone())).collect();
        state.insert(HEADER.into(), Tensor::f_from_slice(&[FORMAT, self.run, adam.steps as i64])?);
        // A fixed name, so that the next run reuses the gigabyte that a kill leaves behind.
        let part = self.path.with_added_extension("part");
        let written = tensors::write(&state, &part).and_then(|()| {
            let file = File::options().write(true).open(&part);
            file.and_then(|file| file.sync_all())
                .and_then(|()| fs::rename(&part, &self.path))
                .map_err(Error::io(&self.path))
        });
        if written.is_err() {
            let _ = fs::remove_file(&part);
        }
        written
    }

    /// Puts the optimiser and the weights where the earlier run left them, if there was one.
    pub fn restore(&self, adam: &mut Adam) -> Result<bool> {
        let _ = fs::remove_file(self.path.with_added_extension("part"));
        if !self.path.exists() {
            return Ok(false);
        }
        let refuse = |reason| Error::Resume { path: self.path.clone(), reason };
        let damaged = || refuse("it is damaged");
        let restored = TensorFile::open(&self.path)?.lend(|state| {
            let header = Vec::<i64>::try_from(state.get(HEADER).ok_or_else(damaged)?)?;
            let &[FORMAT, run, steps @ (0..)] = header.as_slice() else {
                return Err(refuse("another version wrote it"));
            };
            if run != self.run {
                return Err(refuse("its run had another corpus, base model or settings"));
            }
            for parameter in &mut adam.parameters {
                parameter.state.f_copy_(state.get(&parameter.name).ok_or_else(damaged)?)?;
                parameter.publish()?;
            }
            adam.steps = steps as usize;
            Ok(true)
        });
        restored.map_err(|error| if let Error::Resume { .. } = error { error } else { damaged() })
    }
}
