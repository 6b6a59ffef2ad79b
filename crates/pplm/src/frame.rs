//! A slogan as pieces, with one mask where its word was.

use crate::batch::Batch;
use crate::tensors::values;
use crate::{Model, Result, Slot};

#[derive(Debug, Clone)]
pub(crate) struct Frame {
    pub ids: Vec<u32>,
    /// The position of the mask.
    pub gap: usize,
}

impl Model {
    pub(crate) fn frame(&self, slot: &Slot) -> Result<Frame> {
        self.frame_between(slot.before(), slot.after())
    }

    pub(crate) fn frame_between(&self, before: &str, after: &str) -> Result<Frame> {
        let (mut ids, closing) = self.tokenizer.encode_around(before, after);
        let gap = ids.len();
        ids.push(self.tokenizer.specials().mask);
        ids.extend(closing);
        self.network.check_length(ids.len())?;
        Ok(Frame { ids, gap })
    }

    /// The candidate piece that is this whole word, if there is one.
    pub(crate) fn piece_for(&self, word: &str) -> Option<u32> {
        self.tokenizer.id(word).filter(|id| self.candidates.binary_search(id).is_ok())
    }

    /// Equation 1: for each frame, the log probability of every piece in its gap.
    pub(crate) fn gap_scores(&self, frames: &[Frame]) -> Result<Vec<Vec<f32>>> {
        let mut batch = Batch::default();
        frames.iter().for_each(|frame| batch.push(&frame.ids, [frame.gap]));
        let logits = self.network.word_logits(&self.network.hidden(&batch, None)?)?;
        let scores = values(&logits.f_log_softmax(-1, None)?)?;
        Ok(scores.chunks(self.tokenizer.size()).map(<[f32]>::to_vec).collect())
    }

    /// Equation 3 with each piece in the gap: log probabilities, `[pieces, companies]`.
    pub(crate) fn company_table(&self, frame: &Frame, pieces: &[u32]) -> Result<tch::Tensor> {
        let (mut batch, mut ids) = (Batch::default(), frame.ids.clone());
        for &piece in pieces {
            ids[frame.gap] = piece;
            batch.push(&ids, [0]);
        }
        let logits = self.network.company_logits(&self.network.hidden(&batch, None)?)?;
        Ok(logits.f_log_softmax(-1, None)?)
    }

    /// One company's column of [`company_table`](Self::company_table).
    pub(crate) fn company_scores(
        &self,
        frame: &Frame,
        pieces: &[u32],
        company: usize,
    ) -> Result<Vec<f32>> {
        values(&self.company_table(frame, pieces)?.f_select(1, company as i64)?)
    }
}
