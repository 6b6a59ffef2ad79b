//! Whole-word probabilities from a model that only knows pieces.

use hikifuda_pieces::Tokenizer;

use crate::rank::best;
use crate::{Error, Guess, Lexicon, PieceModel, Question, Word, WordModel};

/// The share of words that have one piece, two, and so on. Longer words are not proposed.
const LENGTH_SHARES: [f32; 6] = [0.60, 0.28, 0.08, 0.03, 0.007, 0.003];
/// Words of up to this many pieces are always tried; longer ones only if steering favours one.
const USUAL_LENGTH: usize = 3;
/// How many words of several pieces are scored again, piece by piece.
const SHORTLIST: usize = 16;
/// Guessed all at once, a word's later pieces look far less likely than they are once the first
/// is known, so they count for only this much in choosing the shortlist.
const LATER_PIECES: f32 = 0.45;

/// Scores words of any length with a [`PieceModel`].
///
/// One pass for each length, with that many masks, ranks all the words roughly. The best are then
/// scored left to right with their later pieces masked, which makes lengths comparable.
#[derive(Debug, Clone, Copy)]
pub struct Piecewise<'a, M> {
    tokenizer: &'a Tokenizer,
    model: M,
}

impl<'a, M: PieceModel> Piecewise<'a, M> {
    /// Wraps a model and its tokenizer.
    pub fn new(tokenizer: &'a Tokenizer, model: M) -> Self {
        Self { tokenizer, model }
    }

    fn answer(&self, words: &[Word], question: &Question) -> Result<Vec<f32>, Error> {
        let usable = |place: usize| {
            let pieces = &words[place].pieces;
            question.bonus[place].is_finite()
                && pieces.len() <= LENGTH_SHARES.len()
                && !pieces.contains(&self.tokenizer.specials().unknown)
        };
        let mut tried = [false; LENGTH_SHARES.len()];
        for place in (0..words.len()).filter(|&place| usable(place)) {
            let length = words[place].pieces.len();
            tried[length - 1] |= length <= USUAL_LENGTH || question.bonus[place] > 1.0;
        }
        let lengths = (1..=tried.len()).filter(|length| tried[length - 1]);
        let sentences: Vec<_> =
            lengths.map(|length| self.sentence(question, &[], length, length)).collect();
        let mut rows = self.model.predict(&sentences)?.into_iter();
        let by_length: Vec<Vec<Vec<f32>>> = (1..)
            .zip(tried)
            .map(|(length, tried)| rows.by_ref().take(if tried { length } else { 0 }).collect())
            .collect();

        let mut scores = vec![f32::NEG_INFINITY; words.len()];
        let mut promise = scores.clone();
        let opening = |pieces: &[u32]| {
            LENGTH_SHARES[pieces.len() - 1].ln()
                + by_length[pieces.len() - 1][0][pieces[0] as usize]
        };
        for place in
            (0..words.len()).filter(|&place| usable(place) && tried[words[place].pieces.len() - 1])
        {
            let pieces = &words[place].pieces;
            let rows = by_length[pieces.len() - 1].iter().zip(pieces);
            let later: f32 = rows.skip(1).map(|(row, &piece)| row[piece as usize]).sum();
            scores[place] = opening(pieces) + later;
            if pieces.len() > 1 {
                promise[place] = opening(pieces) + LATER_PIECES * later + question.bonus[place];
            }
        }

        // Words of one length that start alike share their passes.
        let shortlist = best(&promise, SHORTLIST);
        let steps = |place: usize| {
            let pieces = &words[place].pieces;
            (1..pieces.len()).map(move |known| (&pieces[..known], pieces.len()))
        };
        let mut passes: Vec<_> = shortlist.iter().flat_map(|&place| steps(place)).collect();
        passes.sort_unstable();
        passes.dedup();
        let sentences: Vec<_> = passes
            .iter()
            .map(|&(known, length)| self.sentence(question, known, length, 1))
            .collect();
        let rows =
            if sentences.is_empty() { Vec::new() } else { self.model.predict(&sentences)? };
        for place in shortlist {
            let pieces = &words[place].pieces;
            let next = |step: (&[u32], usize)| {
                rows[passes.partition_point(|pass| *pass < step)][pieces[step.0.len()] as usize]
            };
            scores[place] = opening(pieces) + steps(place).map(next).sum::<f32>();
        }
        Ok(scores)
    }

    /// The blank filled with `known` and then masks up to `length`, asking about `asked` masks.
    fn sentence(
        &self,
        question: &Question,
        known: &[u32],
        length: usize,
        asked: usize,
    ) -> (Vec<u32>, Vec<usize>) {
        let mut filling = known.to_vec();
        filling.resize(length, self.tokenizer.specials().mask);
        let (ids, start) = question.blank.encode(self.tokenizer, &filling);
        (ids, (start + known.len()..).take(asked).collect())
    }
}

impl<M: PieceModel> WordModel for Piecewise<'_, M> {
    fn guess(
        &self,
        lexicon: &Lexicon,
        _: Option<usize>,
        questions: &[Question],
    ) -> Result<Vec<Guess>, Error> {
        let guess = |question| {
            Ok(Guess { plain: self.answer(lexicon.words(), question)?, conditioned: None })
        };
        questions.iter().map(guess).collect()
    }

    fn is_trained(&self) -> bool {
        false
    }
}
