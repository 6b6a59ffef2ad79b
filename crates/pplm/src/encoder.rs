//! The transformer encoder's forward pass, which BERT and XLM-RoBERTa share.

use tch::{Kind, Tensor};

use crate::attention::Grid;
use crate::batch::Batch;
use crate::network::{Network, Shape};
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
            rows.push(match added.transpose()? {
                None if part.picks_one_each() => self.infer(&part)?,
                added => self.forward(&part, added.as_ref(), &mut Plain)?,
            });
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
        let mut states = pass.dropout(self.embed(batch, batch.places(), added)?)?;
        let grid = Grid::new(&batch.lengths, self)?;
        for n in 0..self.shape.layers {
            let qkv = pass.linear(&states, self.linear(&format!("layer.{n}.qkv"), &states)?)?;
            let context = grid.attend(&qkv, self.shape.heads)?;
            states = self.finish_layer(n, batch, context, states, pass)?;
        }
        Ok(states.f_to_kind(Kind::Float)?)
    }

    /// [`forward`](Self::forward) for a batch with one pick in each sequence, with two savings
    /// that hold when no pass changes anything.
    fn infer(&self, batch: &Batch) -> Result<Tensor> {
        let Shape { layers, heads, .. } = self.shape;
        let grid = Grid::new(&batch.lengths, self)?;
        // Before the first attention a token depends only on its piece and position, and the
        // candidates for one slogan share all but one of those.
        let (distinct, rows) = batch.distinct_places();
        let rows = indices(rows, self.device)?;
        let inputs = self.embed(batch, distinct.into_iter(), None)?;
        let mut states = inputs.f_index_select(0, &rows)?;
        for n in 0..layers - 1 {
            let qkv = match n {
                0 => self.linear("layer.0.qkv", &inputs)?.f_index_select(0, &rows)?,
                _ => self.linear(&format!("layer.{n}.qkv"), &states)?,
            };
            states = self.finish_layer(n, batch, grid.attend(&qkv, heads)?, states, &mut Plain)?;
        }
        // In the last layer only the picked tokens attend.
        let picked = self.pick(batch, &states)?;
        let qkv = self.part(&format!("layer.{}.qkv", layers - 1))?;
        let context = grid.attend_one(&picked, &states, qkv, heads)?;
        Ok(self
            .after_attention(layers - 1, &context, &picked, &mut Plain)?
            .f_to_kind(Kind::Float)?)
    }

    /// After the last attention rows never meet, so only the wanted ones go on.
    fn finish_layer(
        &self,
        n: usize,
        batch: &Batch,
        mut context: Tensor,
        mut states: Tensor,
        pass: &mut dyn Pass,
    ) -> Result<Tensor> {
        if n + 1 == self.shape.layers {
            (context, states) = (self.pick(batch, &context)?, self.pick(batch, &states)?);
        }
        self.after_attention(n, &context, &states, pass)
    }

    /// The rest of layer `n`, from its attention's output and its own input.
    fn after_attention(
        &self,
        n: usize,
        context: &Tensor,
        states: &Tensor,
        pass: &mut dyn Pass,
    ) -> Result<Tensor> {
        let name = |part: &str| format!("layer.{n}.{part}");
        let linear = |part: &str, input: &Tensor, pass: &mut dyn Pass| {
            pass.linear(input, self.linear(&name(part), input)?)
        };
        let mixed = linear("mix", context, pass)?;
        let states = self.norm(&name("mix_norm"), &add(pass.dropout(mixed)?, states)?)?;
        let inner = gelu(linear("up", &states, pass)?)?;
        let output = linear("down", &inner, pass)?;
        self.norm(&name("down_norm"), &add(pass.dropout(output)?, &states)?)
    }

    fn pick(&self, batch: &Batch, rows: &Tensor) -> Result<Tensor> {
        Ok(rows.f_index_select(0, &indices(batch.picks.iter().copied(), self.device)?)?)
    }

    /// Fails if a sequence of this many pieces has no position vectors.
    pub fn check_length(&self, length: usize) -> Result<()> {
        let limit = self.get("embed.position")?.size()[0] as usize;
        if length > limit { Err(Error::TooLong { length, limit, unit: "pieces" }) } else { Ok(()) }
    }

    /// The input vectors of `places`, each a piece and its position.
    fn embed(
        &self,
        batch: &Batch,
        places: impl Iterator<Item = (usize, usize)>,
        added: Option<&Tensor>,
    ) -> Result<Tensor> {
        self.check_length(batch.lengths.iter().copied().max().unwrap_or(0))?;
        let (ids, positions): (Vec<_>, Vec<_>) = places.unzip();
        let (ids, positions) = (indices(ids, self.device)?, indices(positions, self.device)?);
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
