//! A model's tensors, and the two heads on top of its encoder.
//!
//! | Names | What | In training |
//! |---|---|---|
//! | `embed.*` | word and position tables, and their norm | frozen |
//! | `layer.N.*` | the encoder: `qkv`, `mix`, `mix_norm`, `up`, `down`, `down_norm` | trained |
//! | `word.*` | the masked-word head, whose last matrix is the word table | trained |
//! | `table.*` | figures worked out after training | frozen |
//! | any other | new parts, such as the classifier `company.*` | trained at the new parts' rate |

use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};
use tch::{Kind, Tensor};

use crate::tensors::{Tensors, random};
use crate::{Error, Result, Runtime};

/// The sizes of an encoder that its tensors do not state.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Shape {
    pub layers: usize,
    pub heads: i64,
    pub hidden: i64,
    pub epsilon: f64,
}

pub(crate) struct Network {
    pub shape: Shape,
    pub device: tch::Device,
    /// The number format of the encoder's matrices and states.
    pub kind: Kind,
    pub tensors: Tensors,
}

// SAFETY: libtorch lets any number of threads read a tensor, and counts references atomically.
// The tensors are written, or take part in autograd, only in training, which holds `&mut`.
#[allow(unsafe_code)]
unsafe impl Sync for Network {}

impl Network {
    pub fn empty(shape: Shape, runtime: Runtime) -> Result<Self> {
        let (device, kind) = runtime.resolve()?;
        Ok(Self { shape, device, kind, tensors: Tensors::new() })
    }

    /// Stores a copy of `tensor`, on the network's device and in the format that its name needs.
    pub fn set(&mut self, name: &str, tensor: &Tensor) -> Result<()> {
        // Only the CPU can normalise bf16 states with f32 weights.
        let exact_norm = name.contains("norm") && self.device == tch::Device::Cpu;
        let kind = if name.starts_with("layer.") && !exact_norm { self.kind } else { Kind::Float };
        let mut copy = Tensor::f_empty(tensor.size(), (kind, self.device))?;
        copy.f_copy_(&tensor.f_detach()?)?;
        self.tensors.insert(name.to_owned(), copy);
        Ok(())
    }

    /// Adds a tensor of random values with the given standard deviation.
    pub fn set_random(
        &mut self,
        name: &str,
        size: &[i64],
        deviation: f32,
        rng: &mut StdRng,
    ) -> Result<()> {
        self.set(name, &random(size, deviation, rng)?)
    }

    pub fn get(&self, name: &str) -> Result<&Tensor> {
        self.tensors.get(name).ok_or_else(|| Error::Torch(format!("the model lacks {name}")))
    }

    /// Checks that every tensor of the encoder and the word head is there, in a size that fits.
    pub fn check(&self, pieces: usize) -> Result<(), String> {
        let Shape { layers, heads, hidden, epsilon } = self.shape;
        if layers == 0 || heads < 1 || hidden < 1 || hidden % heads != 0 || epsilon < 0.0 {
            return Err("its configuration describes no encoder".into());
        }
        let rows = |name: &str| self.tensors.get(name).and_then(|t| t.size().first().copied());
        self.check_size("embed.word", &[pieces as i64, hidden])?;
        self.check_size("word.bias", &[pieces as i64])?;
        self.check_size("embed.position", &[rows("embed.position").unwrap_or(0), hidden])?;
        self.check_part("embed.norm", &[hidden])?;
        self.check_part("word.dense", &[hidden, hidden])?;
        self.check_part("word.norm", &[hidden])?;
        let inner = rows("layer.0.up.weight").unwrap_or(0);
        for n in 0..layers {
            let part =
                |name: &str, size: &[i64]| self.check_part(&format!("layer.{n}.{name}"), size);
            part("qkv", &[3 * hidden, hidden])?;
            part("mix", &[hidden, hidden])?;
            part("mix_norm", &[hidden])?;
            part("up", &[inner, hidden])?;
            part("down", &[hidden, inner])?;
            part("down_norm", &[hidden])?;
        }
        Ok(())
    }

    /// Checks the size of a part's weight, and that its bias matches.
    pub fn check_part(&self, part: &str, size: &[i64]) -> Result<(), String> {
        self.check_size(&format!("{part}.weight"), size)?;
        self.check_size(&format!("{part}.bias"), &size[..1])
    }

    pub fn check_size(&self, name: &str, expected: &[i64]) -> Result<(), String> {
        match self.tensors.get(name).map(Tensor::size) {
            Some(size) if size == expected => Ok(()),
            Some(size) => Err(format!("{name} has the size {size:?}, not {expected:?}")),
            None => Err(format!("it lacks {name}")),
        }
    }

    /// A part's weight and bias.
    pub fn part(&self, part: &str) -> Result<(&Tensor, &Tensor)> {
        Ok((self.get(&format!("{part}.weight"))?, self.get(&format!("{part}.bias"))?))
    }

    /// Applies the linear part of that name to each row.
    pub fn linear(&self, part: &str, rows: &Tensor) -> Result<Tensor> {
        let (weight, bias) = self.part(part)?;
        product(rows, weight, bias)
    }

    /// Applies the layer norm of that name to each row.
    pub fn norm(&self, part: &str, rows: &Tensor) -> Result<Tensor> {
        let (weight, bias) = self.part(part)?;
        let Shape { hidden, epsilon, .. } = self.shape;
        Ok(rows.f_layer_norm([hidden], Some(weight), Some(bias), epsilon, false)?)
    }

    /// The masked-word head up to its last matrix: vectors to compare with the word table's.
    pub fn word_states(&self, hidden: &Tensor) -> Result<Tensor> {
        self.norm("word.norm", &self.linear("word.dense", hidden)?.f_gelu("none")?)
    }

    /// The masked-word head's last matrix, `[pieces, hidden]`. Its bias is `word.bias`.
    pub fn word_table(&self) -> Result<&Tensor> {
        self.tensors.get("embed.output").map_or_else(|| self.get("embed.word"), Ok)
    }

    /// The paper's equation 1 before the softmax: `[rows, pieces]`.
    pub fn word_logits(&self, hidden: &Tensor) -> Result<Tensor> {
        product(&self.word_states(hidden)?, self.word_table()?, self.get("word.bias")?)
    }

    /// Adds an untrained company classifier, in place of any other.
    pub fn add_classifier(&mut self, companies: usize, rng: &mut StdRng) -> Result<()> {
        let hidden = self.shape.hidden;
        for (part, rows) in [("dense", hidden), ("out", companies as i64)] {
            self.set_random(&format!("company.{part}.weight"), &[rows, hidden], 0.02, rng)?;
            self.set_random(&format!("company.{part}.bias"), &[rows], 0.0, rng)?;
        }
        Ok(())
    }

    pub fn has_classifier(&self) -> bool {
        self.tensors.contains_key("company.out.weight")
    }

    /// The paper's equation 3 before the softmax, from `[CLS]` states: `[rows, companies]`.
    pub fn company_logits(&self, hidden: &Tensor) -> Result<Tensor> {
        if !self.has_classifier() {
            return Err(Error::Untrained);
        }
        self.linear("company.out", &self.linear("company.dense", hidden)?.f_tanh()?)
    }
}

/// `rows` times the transpose of `weight`, plus `bias`, by the fastest kernel for their format.
pub(crate) fn product(rows: &Tensor, weight: &Tensor, bias: &Tensor) -> Result<Tensor> {
    // In f32 libtorch's default is MKL, which runs at half of oneDNN's speed on AMD processors.
    let by_onednn = rows.f_kind()? == Kind::Float
        && rows.device() == tch::Device::Cpu
        && rows.numel() > 0
        && !(weight.requires_grad() || bias.requires_grad())
        && tch::utils::has_mkldnn();
    Ok(if by_onednn {
        rows.f_to_mkldnn(None)?.f_mkldnn_linear(weight, Some(bias))?.f_to_dense(None, false)?
    } else {
        rows.f_mm(&weight.f_tr()?)?.f_add_(bias)?
    })
}
