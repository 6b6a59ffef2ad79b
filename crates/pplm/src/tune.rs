//! The paper's inference-time tuning (追加学習): gradient steps on the encoder, for one slogan.
//!
//! A linear part's gradient is `deltasᵀ · inputs`, whose rank is at most the slogan's length. So
//! each step is kept as those two thin factors and applied to the part's output. That equals
//! changing the weights, but copies none, and the shared model is never written.

use tch::{Kind, Tensor};

use crate::batch::Batch;
use crate::encoder::Pass;
use crate::frame::Frame;
use crate::tensors::{cross_entropy, indices, values};
use crate::{Error, Model, Result, Steering};

/// The steps taken on one linear part. Its weight has gained `deltasᵀ · inputs`, and its bias the
/// sum of the rows of `deltas`.
struct Update {
    inputs: Tensor,
    deltas: Tensor,
}

#[derive(Default)]
struct Tuned {
    /// One for each linear part, in the order of a pass. Empty before the first step.
    updates: Vec<Update>,
    /// The current pass's inputs and outputs, part by part.
    inputs: Vec<Tensor>,
    outputs: Vec<Tensor>,
    learning: bool,
}

impl Pass for Tuned {
    fn linear(&mut self, input: &Tensor, mut output: Tensor) -> Result<Tensor> {
        if let Some(Update { inputs, deltas }) = self.updates.get(self.inputs.len()) {
            let overlap = input.f_mm(&inputs.f_tr()?)?.f_add_scalar_(1.0)?;
            output = output.f_addmm_(&overlap, deltas)?;
        }
        if self.learning && !output.requires_grad() {
            output = output.f_set_requires_grad(true)?;
        }
        self.inputs.push(input.f_detach()?);
        self.outputs.push(output.shallow_clone());
        Ok(output)
    }
}

impl Tuned {
    /// Moves the weights a distance of `size` down the gradient of the last pass's `loss`.
    fn step(&mut self, loss: Tensor, size: f64) -> Result<()> {
        let inputs = std::mem::take(&mut self.inputs);
        let deltas =
            Tensor::f_run_backward(&[loss], &std::mem::take(&mut self.outputs), false, false)?;
        let gram = |rows: &Tensor| {
            let rows = rows.f_to_kind(Kind::Float)?;
            rows.f_mm(&rows.f_tr()?)
        };
        let mut squares = Vec::new();
        for (input, delta) in inputs.iter().zip(&deltas) {
            squares.push(gram(input)?.f_add_scalar_(1.0)?.f_mul_(&gram(delta)?)?.f_sum(None)?);
        }
        let norm = Tensor::f_stack(&squares, 0)?.f_sum(None)?.f_double_value(&[])?.abs().sqrt();
        if !norm.is_finite() {
            return Err(Error::Diverged);
        }
        let scale = if norm > 0.0 { -size / norm } else { 0.0 };
        for (n, (inputs, delta)) in inputs.into_iter().zip(deltas).enumerate() {
            let deltas = delta.f_mul_scalar(scale)?;
            match self.updates.get_mut(n) {
                None => self.updates.push(Update { inputs, deltas }),
                Some(update) => {
                    update.inputs = Tensor::f_cat(&[&update.inputs, &inputs], 0)?;
                    update.deltas = Tensor::f_cat(&[&update.deltas, &deltas], 0)?;
                }
            }
        }
        Ok(())
    }
}

impl Model {
    /// The log probability of every piece in the gap, by an encoder tuned toward the company.
    pub(crate) fn tuned_scores(
        &self,
        frame: &Frame,
        company: usize,
        steering: &Steering,
    ) -> Result<Vec<f32>> {
        let mut batch = Batch::default();
        batch.push(&frame.ids, 0..frame.ids.len());
        let mut tuned = Tuned { learning: true, ..Tuned::default() };
        for _ in 0..steering.steps {
            let loss = tch::with_grad(|| {
                let states = self.network.forward(&batch, None, &mut tuned)?;
                self.tuning_loss(&states, frame, company, steering.memory)
            });
            tuned.step(loss?, steering.step_size)?;
        }
        tuned.learning = false;
        let states = self.network.forward(&batch, None, &mut tuned)?;
        let logits = self.network.word_logits(&states.f_narrow(0, frame.gap as i64, 1)?)?;
        values(&logits.f_log_softmax(-1, None)?)
    }

    /// The classifier's loss, plus `memory` times that of predicting each unmasked piece.
    fn tuning_loss(
        &self,
        states: &Tensor,
        frame: &Frame,
        company: usize,
        memory: f64,
    ) -> Result<Tensor> {
        let logits = self.network.company_logits(&states.f_narrow(0, 0, 1)?)?;
        let loss = cross_entropy(&logits, [company])?;
        let unmasked = (1..frame.ids.len() - 1).filter(|&at| at != frame.gap);
        if memory == 0.0 || unmasked.clone().next().is_none() {
            return Ok(loss);
        }
        let states = states.f_index_select(0, &indices(unmasked.clone(), states.device())?)?;
        let targets = unmasked.map(|at| frame.ids[at] as usize);
        let forgetting = cross_entropy(&self.network.word_logits(&states)?, targets)?;
        Ok(loss.f_add(&forgetting.f_mul_scalar(memory)?)?)
    }
}
