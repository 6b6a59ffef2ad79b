//! What the rewriter asks of a language model.

use hikifuda_pieces::Tokenizer;

use crate::{Error, Lexicon};

/// A sentence with gaps, one of which is being asked about.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Blank {
    /// The text before, between and after the gaps: one more than there are gaps.
    parts: Vec<String>,
    asked: usize,
}

impl Blank {
    /// A sentence with one gap.
    pub fn new(before: &str, after: &str) -> Self {
        Self { parts: vec![before.to_owned(), after.to_owned()], asked: 0 }
    }

    pub(crate) fn among(parts: Vec<String>, asked: usize) -> Self {
        Self { parts, asked }
    }

    /// The sentence's pieces with `filling` in the gap asked about and one mask in each
    /// other, and the position where `filling` starts.
    pub fn encode(&self, tokenizer: &Tokenizer, filling: &[u32]) -> (Vec<u32>, usize) {
        let (mut ids, masks) = tokenizer.encode_gaps(&self.parts);
        let at = masks[self.asked];
        ids.splice(at..=at, filling.iter().copied());
        (ids, at)
    }

    pub(crate) fn parts(&self) -> &[String] {
        &self.parts
    }

    /// The text that touches the gap on each side.
    pub(crate) fn sides(&self) -> (&str, &str) {
        (&self.parts[self.asked], &self.parts[self.asked + 1])
    }
}

/// A blank, and what else counts for each word of the lexicon.
#[derive(Debug, Clone, Copy)]
pub struct Question<'a> {
    /// The sentence.
    pub blank: &'a Blank,
    /// What will be added to each word's log probability; minus infinity if the word cannot be
    /// used. A model that cannot afford to score every word well spends its effort by this.
    pub bonus: &'a [f32],
}

/// The log probability of each word of the lexicon in a blank.
#[derive(Debug, Clone)]
pub struct Guess {
    /// Given the sentence alone.
    pub plain: Vec<f32>,
    /// Given the company too, if the model was trained on it.
    pub conditioned: Option<Vec<f32>>,
}

/// A masked language model over whole words.
pub trait WordModel {
    /// One guess for each question, in order. `company` is a number in the training corpus.
    ///
    /// # Errors
    ///
    /// [`Error::Model`], when the model cannot run.
    fn guess(
        &self,
        lexicon: &Lexicon,
        company: Option<usize>,
        questions: &[Question],
    ) -> Result<Vec<Guess>, Error>;

    /// Whether the model was trained on the whole words of the corpus. One that was not is trusted
    /// less beside the corpus's counts.
    fn is_trained(&self) -> bool;
}

/// A masked language model over pieces, as a pretrained checkpoint is.
pub trait PieceModel {
    /// Takes sentences, each with some of its positions. Returns, for each of those positions in
    /// order, the log probability of every piece.
    ///
    /// # Errors
    ///
    /// [`Error::Model`], when the model cannot run.
    fn predict(&self, sentences: &[(Vec<u32>, Vec<usize>)]) -> Result<Vec<Vec<f32>>, Error>;
}
