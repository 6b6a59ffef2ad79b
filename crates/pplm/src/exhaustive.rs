//! The paper's full scan (全探索): the pieces that the classifier likes best in the gap.

use crate::frame::Frame;
use crate::search::{Scored, keep_best};
use crate::{Model, Result, Steering};

impl Model {
    /// The best pieces for the company, and the classifier passes spent.
    pub(crate) fn scan(
        &self,
        frame: &Frame,
        company: usize,
        steering: &Steering,
    ) -> Result<(Vec<Scored>, usize)> {
        let scores = self.company_scores(frame, &self.candidates, company)?;
        let scored = self.candidates.iter().zip(scores);
        let mut best: Vec<_> =
            scored.map(|(&piece, s)| Scored { piece, word: None, company: Some(s) }).collect();
        keep_best(&mut best, steering.top);
        Ok((best, self.candidates.len()))
    }
}
