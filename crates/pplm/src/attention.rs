//! Self-attention over packed sequences.

use tch::Tensor;

use crate::Result;
use crate::network::{Network, product};
use crate::tensors::indices;

/// Packed tokens seen as `[sequences, longest]`, which only attention needs.
pub(crate) struct Grid {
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
    pub fn new(lengths: &[usize], network: &Network) -> Result<Self> {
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
    pub fn attend(&self, qkv: &Tensor, heads: i64) -> Result<Tensor> {
        let width = qkv.size()[1] / 3 / heads;
        let parts = self
            .pad(qkv)?
            .f_view([self.sequences, self.longest, 3, heads, width])?
            .f_permute([2, 0, 3, 1, 4])?
            .f_contiguous()?
            .f_unbind(0)?;
        let scores = parts[0].f_matmul(&parts[1].f_transpose(2, 3)?)?;
        let context = self.weigh(scores, width)?.f_matmul(&parts[2])?;
        let context = context.f_transpose(1, 2)?.f_reshape([-1, heads * width])?;
        Ok(match &self.padding {
            Some(padding) => context.f_index_select(0, &padding.cells)?,
            None => context,
        })
    }

    /// Attention for one token of each sequence, `[sequences, hidden]`, from every token's
    /// `states` and the weight and bias that give queries, keys and values.
    ///
    /// It makes no keys or values. Each head's query is carried back through the key matrix to
    /// meet the states themselves, and only their weighted sum goes through the value matrix. The
    /// key's bias adds the same to every score, and so nothing.
    pub fn attend_one(
        &self,
        picked: &Tensor,
        states: &Tensor,
        (weight, bias): (&Tensor, &Tensor),
        heads: i64,
    ) -> Result<Tensor> {
        let hidden = states.size()[1];
        let width = hidden / heads;
        let (weights, biases) = (weight.f_chunk(3, 0)?, bias.f_chunk(3, 0)?);
        let by_head = |matrix: &Tensor| matrix.f_view([heads, width, hidden]);
        let states = self.pad(states)?.f_view([self.sequences, self.longest, hidden])?;
        let queries = product(picked, &weights[0], &biases[0])?.f_view([-1, heads, width])?;
        let probes = queries.f_transpose(0, 1)?.f_bmm(&by_head(&weights[1])?)?.f_transpose(0, 1)?;
        let scores = probes.f_bmm(&states.f_transpose(1, 2)?)?.f_unsqueeze(2)?;
        let sums = self.weigh(scores, width)?.f_squeeze_dim(2)?.f_bmm(&states)?;
        let context = sums.f_transpose(0, 1)?.f_bmm(&by_head(&weights[2])?.f_transpose(1, 2)?)?;
        Ok(context.f_transpose(0, 1)?.f_reshape([-1, hidden])?.f_add_(&biases[2])?)
    }

    fn pad(&self, rows: &Tensor) -> Result<Tensor> {
        Ok(match &self.padding {
            Some(padding) => rows.f_index_select(0, &padding.tokens)?,
            None => rows.shallow_clone(),
        })
    }

    /// Turns raw scores, `[sequences, heads, queries, keys]`, into attention weights.
    fn weigh(&self, mut scores: Tensor, width: i64) -> Result<Tensor> {
        scores = scores.f_mul_scalar_((width as f64).sqrt().recip())?;
        if let Some(padding) = &self.padding {
            scores = scores.f_add_(&padding.mask)?;
        }
        // With the keys first the softmax vectorises, and is four times as fast as along short rows.
        let keys_first = scores.f_permute([3, 0, 1, 2])?.f_contiguous()?;
        Ok(keys_first.f_softmax(0, None)?.f_permute([1, 2, 3, 0])?.f_contiguous()?)
    }
}
