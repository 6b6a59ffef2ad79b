//! The network as the language model of a [`hikifuda_words::Rewriter`].

use hikifuda_words::{Error, Guess, Lexicon, PieceModel, Question, WordModel};

use super::head::Head;
use crate::batch::Batch;
use crate::tensors::values;
use crate::{Model, Result};

/// A model with a whole-word head.
pub(super) struct ByWords<'a>(pub &'a Model);

/// Any model, asked piece by piece.
pub(super) struct ByPieces<'a>(pub &'a Model);

fn failed(error: crate::Error) -> Error {
    Error::Model(Box::new(error))
}

fn log_probabilities(logits: &tch::Tensor) -> Result<Vec<Vec<f32>>> {
    let width = logits.size()[1] as usize;
    Ok(values(&logits.f_log_softmax(-1, None)?)?.chunks(width).map(<[f32]>::to_vec).collect())
}

impl ByWords<'_> {
    /// Each sentence goes through once with no company, and once more with it.
    fn run(
        &self,
        lexicon: &Lexicon,
        company: Option<usize>,
        questions: &[Question],
    ) -> Result<Vec<Guess>> {
        let Model { tokenizer, network, .. } = self.0;
        let _guard = tch::no_grad_guard();
        let mut batch = Batch::default();
        let mut companies = Vec::new();
        for question in questions {
            let (ids, gap) = question.blank.encode(tokenizer, &[tokenizer.specials().mask]);
            for given in [None].into_iter().chain(company.map(Some)) {
                batch.push(&ids, [gap]);
                companies.push(given);
            }
        }
        let hidden = network.hidden(&batch, Some(&network.company_inputs(&companies)?))?;
        let logits = Head::new(network, lexicon)?.logits(network, &hidden, &companies)?;
        let mut rows = log_probabilities(&logits)?.into_iter();
        let guess =
            || Some(Guess { plain: rows.next()?, conditioned: company.and_then(|_| rows.next()) });
        Ok(std::iter::from_fn(guess).collect())
    }
}

impl WordModel for ByWords<'_> {
    fn guess(
        &self,
        lexicon: &Lexicon,
        company: Option<usize>,
        questions: &[Question],
    ) -> Result<Vec<Guess>, Error> {
        self.run(lexicon, company, questions).map_err(failed)
    }

    fn is_trained(&self) -> bool {
        true
    }
}

impl PieceModel for ByPieces<'_> {
    fn predict(&self, sentences: &[(Vec<u32>, Vec<usize>)]) -> Result<Vec<Vec<f32>>, Error> {
        let network = &self.0.network;
        let mut batch = Batch::default();
        for (ids, positions) in sentences {
            batch.push(ids, positions.iter().copied());
        }
        let logits = network.hidden(&batch, None).and_then(|hidden| network.word_logits(&hidden));
        logits.and_then(|logits| log_probabilities(&logits)).map_err(failed)
    }
}
