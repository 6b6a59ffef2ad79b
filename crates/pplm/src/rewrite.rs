//! The paper's four ways of choosing a new word.

use std::fmt;
use std::str::FromStr;

use crate::frame::Frame;
use crate::search::{Scored, best_products, keep_best};
use crate::{Error, Model, Result, Slot};

/// A row of the paper's table 3. Each replaces the word with one piece of the vocabulary.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// The masked language model alone, which ignores the company.
    Mask,
    /// 全探索: the classifier alone, which ignores fluency.
    Exhaustive,
    /// 追加学習: the masked language model, after gradient steps toward the company.
    Tuned,
    /// 組み合わせ, equation 4: the product of `Exhaustive`'s score and `Tuned`'s.
    Combined,
}

impl Method {
    /// All four, in the paper's order.
    pub const ALL: [Self; 4] = [Self::Mask, Self::Exhaustive, Self::Tuned, Self::Combined];
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mask => "mask",
            Self::Exhaustive => "exhaustive",
            Self::Tuned => "tuned",
            Self::Combined => "combined",
        })
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|m| m.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::UnknownName {
            what: "method",
            given: name.to_owned(),
            choices: "mask, exhaustive, tuned or combined",
        })
    }
}

/// One of the paper's methods, and its settings.
#[derive(Debug, Clone, PartialEq)]
pub struct Steering {
    /// How to score words.
    pub method: Method,
    /// How many candidates to return.
    pub top: usize,
    /// Steps of inference-time tuning, for `Tuned` and `Combined`. Zero skips it.
    pub steps: usize,
    /// How far each step moves the encoder's weights, as a Euclidean distance.
    pub step_size: f64,
    /// The weight, in tuning, of still predicting the unmasked words.
    pub memory: f64,
    /// Score every piece. `Exhaustive` is otherwise approximate; `Combined` is exact either way.
    pub full_scan: bool,
}

impl Steering {
    /// A method with its default settings.
    pub fn new(method: Method) -> Self {
        Self { method, top: 10, steps: 3, step_size: 0.02, memory: 1.0, full_scan: false }
    }

    /// Checks that every setting is in range.
    ///
    /// # Errors
    ///
    /// One is not.
    pub fn check(&self) -> Result<()> {
        Error::require(self.top > 0, "the number of candidates", "at least 1")?;
        Error::require(self.steps <= 100, "the tuning steps", "at most 100")?;
        Error::require((0.0..=10.0).contains(&self.step_size), "the step size", "from 0 to 10")?;
        Error::require((0.0..=1e3).contains(&self.memory), "the memory weight", "from 0 to 1,000")
    }

    pub(crate) fn tunes(&self) -> bool {
        self.steps > 0 && matches!(self.method, Method::Tuned | Method::Combined)
    }
}

/// A new word for a slot.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Candidate {
    /// The word.
    pub word: String,
    /// The slogan with that word.
    pub text: String,
    /// The product of those of the two probabilities that the method uses.
    pub score: f64,
    /// p(word | masked slogan).
    pub word_probability: Option<f64>,
    /// p(company | new slogan).
    pub company_probability: Option<f64>,
}

/// What one of the paper's methods proposes for a slot.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Rewrite {
    /// Best first.
    pub candidates: Vec<Candidate>,
    /// How many candidates went through the classifier.
    pub scored: usize,
}

impl Model {
    /// Proposes words for the slot by one of the paper's methods. As in the paper, the original
    /// word may be among them.
    ///
    /// # Errors
    ///
    /// The model does not know the company (a pretrained one can still run [`Method::Mask`]), a
    /// setting is out of range, or the slogan has more pieces than the model has positions.
    pub fn rewrite(&self, slot: &Slot, company: &str, steering: &Steering) -> Result<Rewrite> {
        steering.check()?;
        let company = self.target(company, steering.method)?;
        let frame = self.frame(slot)?;
        let (mut best, scored) = match steering.method {
            Method::Exhaustive => self.scan(&frame, company, steering)?,
            Method::Mask | Method::Tuned => (self.fluent(&frame, company, steering)?, 0),
            Method::Combined => {
                let words = self.fluent(&frame, company, steering)?;
                let top = if steering.full_scan { words.len().max(1) } else { steering.top };
                let classify = |pieces: &[u32]| self.company_scores(&frame, pieces, company);
                best_products(words, top, classify)?
            }
        };
        keep_best(&mut best, steering.top);
        let probability = |log: f32| f64::from(log).exp();
        let candidates = best.iter().map(|scored| {
            let word = self.tokenizer.text(scored.piece);
            Candidate {
                word: word.to_owned(),
                text: slot.fill(word),
                score: probability(scored.total()),
                word_probability: scored.word.map(probability),
                company_probability: scored.company.map(probability),
            }
        });
        Ok(Rewrite { candidates: candidates.collect(), scored })
    }

    /// The company's index. Only `Mask` on a pretrained model does without one.
    pub(crate) fn target(&self, company: &str, method: Method) -> Result<usize> {
        if method == Method::Mask && self.companies.is_empty() {
            Ok(0)
        } else {
            self.company(company)
        }
    }

    /// Every candidate with its probability in the gap, after any tuning.
    pub(crate) fn fluent(
        &self,
        frame: &Frame,
        company: usize,
        steering: &Steering,
    ) -> Result<Vec<Scored>> {
        let scores = if steering.tunes() {
            self.tuned_scores(frame, company, steering)?
        } else {
            self.gap_scores(std::slice::from_ref(frame))?.concat()
        };
        Ok(self.candidates_by(&scores))
    }

    /// The candidates, each with its entry of `scores`, which covers the whole vocabulary.
    pub(crate) fn candidates_by(&self, scores: &[f32]) -> Vec<Scored> {
        let scored =
            |&piece: &u32| Scored { piece, word: Some(scores[piece as usize]), company: None };
        self.candidates.iter().map(scored).collect()
    }
}
