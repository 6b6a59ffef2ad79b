//! The transformer encoder's forward pass, which BERT and XLM-RoBERTa share.

use tch::{Kind, Tensor};

use crate::batch::Batch;
use crate::network::Network;
use crate::tensors::indices;
use crate::{Error, Result};

/// Tokens in one pass of inference: enough to pay for reading the weights, few enough for the
/// states to stay in the processor's cache.
const TOKENS_PER_PASS: usize = 1536;

/// What training and tuning change in a pass.
pub(crate) trait Pass {
    /// Sees each of the encoder's linear parts in turn, and gives the output to go on with.
    fn linear(&mut self, _input: &Tensor, output: Tensor) -> Result<Tensor> {
        Ok(output)
    }

    /// Called wherever BERT drops out hidden states.
    fn dropout(&mut self, states: Tensor) -> Result<Tensor> {
        Ok(states)
    }
}

/// The pass that changes nothing.
struct Plain;

impl Pass for Plain {}

impl Network {
    /// The final states at the batch's picks, `[picks, hidden]` in f32, for a batch of any size.
    /// `added`, `[sequences, hidden]`, is added to every input vector of each sequence.
    pub fn hidden(&self, batch: &Batch, added: Option<&Tensor>) -> Result<Tensor> {
        let _guard = tch::no_grad_guard();
        let mut rows = vec![Tensor::f_empty([0, self.shape.hidden], (Kind::Float, self.device))?];
        for (range, part) in batch.split(TOKENS_PER_PASS) {
            let added = added.map(|all| all.f_narrow(0, range.start as i64, range.len() as i64));
            rows.push(self.forward(&part, added.transpose()?.as_ref(), &mut Plain)?);
        }
        Ok(Tensor::f_cat(&rows, 0)?)
    }

    /// [`hidden`](Self::hidden) in a single pass, which autograd can follow.
    pub fn forward(
        &self,
        batch: &Batch,
        added: Option<&Tensor>,
        pass: &mut dyn Pass,
    ) -> Result<Tensor> {
        let mut states = pass.dropout(self.embed(batch, added)?)?;
        let grid = Grid::new(&batch.lengths, self)?;
        for n in 0..self.shape.layers {
            let name = |part: &str| format!("layer.{n}.{part}");
            let linear = |part: &str, input: &Tensor, pass: &mut dyn Pass| {
                pass.linear(input, self.linear(&name(part), input)?)
            };
            let mut context = grid.attend(&linear("qkv", &states, pass)?, self.shape.heads)?;
            if n + 1 == self.shape.layers {
                // From here on rows do not meet, so only the wanted ones go on.
                let picks = indices(batch.picks.iter().copied(), self.device)?;
                context = context.f_index_select(0, &picks)?;
                states = states.f_index_select(0, &picks)?;
            }
            let mixed = linear("mix", &context, pass)?;
            states = self.norm(&name("mix_norm"), &add(pass.dropout(mixed)?, &states)?)?;
            let inner = gelu(linear("up", &states, pass)?)?;
            let output = linear("down", &inner, pass)?;
            states = self.norm(&name("down_norm"), &add(pass.dropout(output)?, &states)?)?;
        }
        Ok(states.f_to_kind(Kind::Float)?)
    }

    /// Fails if a sequence of this many pieces has no position vectors.
    pub fn check_length(&self, length: usize) -> Result<()> {
        let limit = self.get("embed.position")?.size()[0] as usize;
        if length > limit { Err(Error::TooLong { length, limit, unit: "pieces" }) } else { Ok(()) }
    }

    fn embed(&self, batch: &Batch, added: Option<&Tensor>) -> Result<Tensor> {
        self.check_length(batch.lengths.iter().copied().max().unwrap_or(0))?;
        let ids = indices(batch.ids.iter().map(|&id| id as usize), self.device)?;
        let positions = indices(batch.lengths.iter().flat_map(|&length| 0..length), self.device)?;
        let mut vectors = add(
            self.get("embed.word")?.f_index_select(0, &ids)?,
            &self.get("embed.position")?.f_index_select(0, &positions)?,
        )?;
        if let Some(added) = added {
            let owners = batch.lengths.iter().enumerate();
            let owners = owners.flat_map(|(n, &length)| std::iter::repeat_n(n, length));
            vectors = add(vectors, &added.f_index_select(0, &indices(owners, self.device)?)?)?;
        }
        Ok(self.norm("embed.norm", &vectors)?.f_to_kind(self.kind)?)
    }
}

/// A sum, made in the first term's memory unless autograd may need that.
fn add(mut own: Tensor, other: &Tensor) -> Result<Tensor> {
    Ok(if own.requires_grad() { own.f_add(other)? } else { own.f_add_(other)? })
}

fn gelu(mut own: Tensor) -> Result<Tensor> {
    Ok(if own.requires_grad() { own.f_gelu("none")? } else { own.f_gelu_("none")? })
}

/// Packed tokens seen as `[sequences, longest]`, which only attention needs.
struct Grid {
    sequences: i64,
    longest: i64,
    /// Absent when the sequences are equally long, and so are a grid already.
    padding: Option<Padding>,
}

struct Padding {
    /// For each cell, the token that fills it. A short row repeats its last.
    tokens: Tensor,
    /// For each token, its cell.
    cells: Tensor,
    /// Added to attention scores: minus infinity where the key is padding.
    mask: Tensor,
}

impl Grid {
    fn new(lengths: &[usize], network: &Network) -> Result<Self> {
        let longest = lengths.iter().copied().max().unwrap_or(0);
        let mut padding = None;
        if lengths.iter().any(|&length| length != longest) {
            let (mut tokens, mut cells, mut mask) = (Vec::new(), Vec::new(), Vec::new());
            for (row, &length) in lengths.iter().enumerate() {
                let start = cells.len();
                tokens.extend((0..longest).map(|at| start + at.min(length.saturating_sub(1))));
                mask.extend(
                    (0..longest).map(|at| if at < length { 0.0 } else { f32::NEG_INFINITY }),
                );
                cells.extend((0..length).map(|at| row * longest + at));
            }
            let mask = Tensor::f_from_slice(&mask)?.f_view([-1, 1, 1, longest as i64])?;
            padding = Some(Padding {
                tokens: indices(tokens, network.device)?,
                cells: indices(cells, network.device)?,
                mask: mask.f_to_kind(network.kind)?.f_to_device(network.device)?,
            });
        }
        Ok(Self { sequences: lengths.len() as i64, longest: longest as i64, padding })
    }

    /// Self-attention, from `[tokens, 3 * hidden]` to `[tokens, hidden]`. At a slogan's length,
    /// two batched products take half the time of libtorch's fused kernel.
    fn attend(&self, qkv: &Tensor, heads: i64) -> Result<Tensor> {
        let width = qkv.size()[1] / 3 / heads;
        let padded = match &self.padding {
            Some(padding) => qkv.f_index_select(0, &padding.tokens)?,
            None => qkv.shallow_clone(),
        };
        let parts = padded
            .f_view([self.sequences, self.longest, 3, heads, width])?
            .f_permute([2, 0, 3, 1, 4])?
            .f_contiguous()?
            .f_unbind(0)?;
        let mut scores = parts[0].f_matmul(&parts[1].f_transpose(2, 3)?)?;
        scores = scores.f_mul_scalar_((width as f64).sqrt().recip())?;
        if let Some(padding) = &self.padding {
            scores = scores.f_add_(&padding.mask)?;
        }
        let context = scores.f_softmax(-1, None)?.f_matmul(&parts[2])?;
        let context = context.f_transpose(1, 2)?.f_reshape([-1, heads * width])?;
        Ok(match &self.padding {
            Some(padding) => context.f_index_select(0, &padding.cells)?,
            None => context,
        })
    }
}
