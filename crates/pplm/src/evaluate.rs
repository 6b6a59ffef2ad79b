//! The paper's experiment: how well a method recovers masked words.

use crate::frame::Frame;
use crate::search::{Scored, count_better};
use crate::{DEEPEST_RANK, Mask, Method, Model, Ranks, Result, Steering};

/// Masks whose untuned word probabilities come from one pass.
const MASKS_PER_PASS: usize = 64;

/// A mask whose word is one of the candidate pieces.
struct Question {
    /// Its place among the masks.
    index: usize,
    company: usize,
    answer: u32,
}

impl Model {
    /// The rank that [`rewrite`](Self::rewrite) gives each mask's own word. `progress` hears how
    /// many masks are done.
    ///
    /// Work that cannot change a rank is skipped: a word that is not one piece is a miss at once,
    /// and `Combined` scores only the words that could still beat the right one.
    ///
    /// # Errors
    ///
    /// As for [`rewrite`](Self::rewrite). Every company is checked before any work.
    pub fn evaluate(
        &self,
        masks: &[Mask],
        steering: &Steering,
        mut progress: impl FnMut(usize),
    ) -> Result<Ranks> {
        let steering = &Steering { top: DEEPEST_RANK, ..steering.clone() };
        steering.check()?;
        let mut questions = Vec::new();
        for (index, mask) in masks.iter().enumerate() {
            let company = self.target(&mask.company, steering.method)?;
            let answer = self.piece_for(mask.slot.word());
            questions.extend(answer.map(|answer| Question { index, company, answer }));
        }
        let mut ranks = vec![None; masks.len()];
        for questions in questions.chunks(MASKS_PER_PASS) {
            let frames = questions.iter().map(|question| self.frame(&masks[question.index].slot));
            let frames = frames.collect::<Result<Vec<_>>>()?;
            let shares_a_pass = !steering.tunes() && steering.method != Method::Exhaustive;
            let untuned = if shares_a_pass { self.gap_scores(&frames)? } else { Vec::new() };
            for (n, (question, frame)) in questions.iter().zip(&frames).enumerate() {
                let words = match untuned.get(n) {
                    Some(scores) => self.candidates_by(scores),
                    None if steering.tunes() => self.fluent(frame, question.company, steering)?,
                    None => self.scan(frame, question.company, steering)?.0,
                };
                ranks[question.index] = self.rank(question, frame, words, steering.method)?;
                progress(question.index + 1);
            }
        }
        progress(masks.len());
        Ok(Ranks(ranks))
    }

    fn rank(
        &self,
        question: &Question,
        frame: &Frame,
        mut words: Vec<Scored>,
        method: Method,
    ) -> Result<Option<usize>> {
        let Some(at) = words.iter().position(|word| word.piece == question.answer) else {
            return Ok(None);
        };
        let mut answer = words.swap_remove(at);
        let better = if method == Method::Combined {
            let classify = |pieces: &[u32]| self.company_scores(frame, pieces, question.company);
            answer.company = classify(&[answer.piece])?.pop();
            count_better(words, &answer, DEEPEST_RANK, classify)?
        } else {
            words.iter().filter(|word| word.order(&answer).is_lt()).count()
        };
        Ok((better < DEEPEST_RANK).then_some(better + 1))
    }
}
