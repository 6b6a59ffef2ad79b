//! The paper's full scan (全探索): the pieces that the classifier likes best in the gap.
//!
//! What the classifier makes of a word depends mostly on the word, and only a little on the
//! slogan. So training ends by classifying every piece alone, and a search begins with that table's
//! best. It then learns how this slogan shifts the scores, by a regression on the words' vectors,
//! and tries the words that the regression favours. Every score returned is a true pass's.

use tch::{Kind, Tensor};

use crate::frame::Frame;
use crate::search::{Scored, keep_best};
use crate::tensors::{indices, values};
use crate::{Model, Progress, Result, Steering};

/// Each candidate's log probability of each company, as a slogan of one word.
pub(crate) const ALONE: &str = "table.alone";
/// Classifier passes in each round of a search for the top ten.
const ROUNDS: [usize; 3] = [384, 192, 192];
/// The regression's penalty on its weights.
const RIDGE: f64 = 1.5;

impl Model {
    /// Makes the table that a quick scan starts from. It is the last step of training.
    pub(crate) fn index_vocabulary(&mut self, progress: &mut dyn FnMut(Progress)) -> Result<()> {
        progress(Progress::Indexing);
        let table = self.company_table(&self.frame_between("", "")?, &self.candidates)?;
        self.network.set(ALONE, &table)
    }

    /// The best pieces for the company, and the classifier passes spent.
    pub(crate) fn scan(
        &self,
        frame: &Frame,
        company: usize,
        steering: &Steering,
    ) -> Result<(Vec<Scored>, usize)> {
        // The top 40 gets twice the passes of the top ten, and so on.
        let scale = (steering.top as f64 / 10.0).sqrt().max(1.0);
        let rounds = ROUNDS.map(|passes| (passes as f64 * scale).min(1e9) as usize);
        let saves_work = 2 * rounds.iter().sum::<usize>().max(steering.top) < self.candidates.len();
        let classify = |places: &[usize]| {
            let pieces: Vec<_> = places.iter().map(|&place| self.candidates[place]).collect();
            self.company_scores(frame, &pieces, company)
        };
        let (places, scores) = match self.network.tensors.get(ALONE) {
            Some(alone) if saves_work && !steering.full_scan => {
                let alone = values(&alone.f_select(1, company as i64)?)?;
                explore(&self.candidate_vectors()?, &alone, &rounds, classify)?
            }
            _ => {
                let all: Vec<_> = (0..self.candidates.len()).collect();
                let scores = classify(&all)?;
                (all, scores)
            }
        };
        let scored = |(&place, score)| Scored {
            piece: self.candidates[place],
            word: None,
            company: Some(score),
        };
        let mut best: Vec<_> = places.iter().zip(scores).map(scored).collect();
        keep_best(&mut best, steering.top);
        Ok((best, places.len()))
    }

    /// The candidates' input vectors, centred, and of about unit length.
    fn candidate_vectors(&self) -> Result<Tensor> {
        let ids = indices(self.candidates.iter().map(|&id| id as usize), self.network.device)?;
        let mut vectors = self.network.get("embed.word")?.f_index_select(0, &ids)?;
        let _ = vectors.f_sub_(&vectors.f_mean_dim(0, true, None)?)?;
        let lengths = vectors.f_norm_scalaropt_dim(2, [1], true)?.f_clamp_min(1e-12)?;
        Ok(vectors.f_div_(&lengths)?.f_to_device(tch::Device::Cpu)?)
    }
}

/// Scores words round by round, each time those expected to be best of the rest. Returns the
/// places of the words that were scored, and their scores.
fn explore(
    vectors: &Tensor,
    alone: &[f32],
    rounds: &[usize],
    mut classify: impl FnMut(&[usize]) -> Result<Vec<f32>>,
) -> Result<(Vec<usize>, Vec<f32>)> {
    let prior = log_odds(alone)?;
    let prior = prior.f_sub(&prior.f_mean(None)?)?.f_div(&prior.f_std(true)?.f_clamp_min(1e-6)?)?;
    // A bend in the prior, as a slogan shifts telling words and dull ones unalike, and a constant.
    let bend = prior.f_sub_scalar(1.0)?.f_relu()?;
    let trend = Tensor::f_stack(&[&prior, &bend, &prior.f_full_like(3.0)?], 1)?;
    let (mut places, mut scores) = (Vec::new(), Vec::new());
    for &size in rounds {
        let seen = indices(places.iter().copied(), tch::Device::Cpu)?;
        let expected = if places.is_empty() {
            prior.shallow_clone()
        } else {
            regress([vectors, &trend], &seen, &log_odds(&scores)?)?
        };
        let unseen = expected.f_index_fill(0, &seen, f64::NEG_INFINITY)?;
        let next = Vec::<i64>::try_from(unseen.f_topk(size as i64, 0, true, true)?.1)?;
        let next: Vec<_> = next.into_iter().map(|place| place as usize).collect();
        scores.extend(classify(&next)?);
        places.extend(next);
    }
    Ok((places, scores))
}

/// Every word's expected target, up to a constant, by a ridge regression fitted on those `seen`.
/// The features come in blocks, so that the large one is never copied.
fn regress(features: [&Tensor; 2], seen: &Tensor, targets: &Tensor) -> Result<Tensor> {
    let [first, second] = features.map(|block| block.f_index_select(0, seen));
    let rows = Tensor::f_cat(&[first?, second?], 1)?;
    let penalty = Tensor::f_eye(seen.numel() as i64, (Kind::Float, tch::Device::Cpu))?;
    let kernel = rows.f_mm(&rows.f_tr()?)?.f_add(&penalty.f_mul_scalar(RIDGE)?)?;
    let duals = Tensor::f_linalg_solve(&kernel, &targets.f_sub(&targets.f_mean(None)?)?, true)?;
    let widths = features.map(|block| block.size()[1]);
    let weights = rows.f_tr()?.f_mv(&duals)?.f_split_with_sizes(widths, 0)?;
    Ok(features[0].f_mv(&weights[0])?.f_add(&features[1].f_mv(&weights[1])?)?)
}

/// Log probabilities crowd together near zero, where their log odds do not.
fn log_odds(log_probabilities: &[f32]) -> Result<Tensor> {
    let odds = |&log: &f32| log.max(-50.0) - (-log.min(-1e-6).exp_m1()).ln();
    Ok(Tensor::f_from_slice(&log_probabilities.iter().map(odds).collect::<Vec<_>>())?)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::tensors::random;
    use crate::train::stream;

    #[test]
    fn later_rounds_find_the_words_that_the_table_misses() {
        let mut rng = stream(1, 0, 0);
        let vectors = random(&[10_000, 16], 0.25, &mut rng).unwrap();
        let [usual, shift] =
            [1.0, 2.0].map(|size| vectors.mv(&random(&[16], size, &mut rng).unwrap()));
        let alone = values(&usual.log_sigmoid()).unwrap();
        let truth = (usual + shift).log_sigmoid();
        let best = Vec::<i64>::try_from(truth.topk(10, 0, true, true).1).unwrap();
        let truth = values(&truth).unwrap();
        let found = |rounds: &[usize]| {
            let classify = |places: &[usize]| Ok(places.iter().map(|&n| truth[n]).collect());
            let places =
                BTreeSet::from_iter(explore(&vectors, &alone, rounds, classify).unwrap().0);
            assert_eq!(places.len(), 200);
            best.iter().filter(|&&place| places.contains(&(place as usize))).count()
        };
        assert_eq!(found(&[100, 50, 50]), 10);
        assert!(found(&[200]) < 7);
    }
}
