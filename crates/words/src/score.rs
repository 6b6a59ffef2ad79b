//! Scores every word of the lexicon in a blank: how well it fits, and how much it is the company's.

use hikifuda_morph::{Analyzer, Conjugation};

use crate::profile::Profile;
use crate::rank::best;
use crate::role::Roles;
use crate::term::Term;
use crate::usage::{Signs, read_terms, recall};
use crate::{Blank, Corpus, Error, Guess, Question, WordModel};

/// The weights of a log-linear model of the masked word, fitted by maximum likelihood on held-out
/// slogans. See docs/slogans.md.
struct Weights {
    // Fluency.
    /// The model's log probability, without the company.
    model: f32,
    /// The word stands elsewhere in the sentence.
    repeated: f32,
    compound: f32,
    /// The log of one plus its count in the corpus.
    count: f32,
    /// Its estimated log probability in ordinary text.
    background: f32,
    corpus: Signs,
    /// The analyser, given the filled sentence, finds just this word there.
    reads_as_word: f32,
    // Flavour.
    /// How much knowing the company raises the model's log probability.
    conditioned: f32,
    lift: f32,
    signature: f32,
    own: Signs,
}

const TRAINED: Weights = Weights {
    model: 0.67,
    repeated: 0.15,
    compound: -1.3,
    count: -0.28,
    background: 0.02,
    corpus: [0.25, 0.12, 0.28, 0.2, -0.08, -0.19, 0.48],
    reads_as_word: 2.0,
    conditioned: 0.3,
    lift: 0.5,
    signature: 0.5,
    own: [-0.05, 0.25, 0.05, 0.1, 0.2, 0.15, -0.3],
};

const UNTRAINED: Weights = Weights {
    model: 0.6,
    repeated: 0.5,
    compound: -0.55,
    count: 0.0,
    background: 0.15,
    // These were not fitted: they apply only to a model trained by the paper's recipe.
    corpus: TRAINED.corpus,
    reads_as_word: 0.0,
    conditioned: 0.0,
    lift: 0.5,
    signature: 0.0,
    own: [0.8, 0.7, 0.2, 1.0, 0.35, 0.4, 0.2],
};

/// Blanks go to the model this many at a time, which bounds memory.
const BATCH: usize = 32;

/// How many of the best words are put into the sentence and analysed.
const REREAD: usize = 100;

/// Each word's two scores in one blank.
pub(crate) struct Scores {
    /// Its log probability among the words that fit, whoever the slogan is for. Minus infinity if
    /// it does not fit.
    pub fluency: Vec<f32>,
    /// How much it is the company's, as a log ratio.
    pub flavour: Vec<f32>,
}

impl Scores {
    pub fn totals(&self, strength: f32) -> Vec<f32> {
        self.fluency
            .iter()
            .zip(&self.flavour)
            .map(|(fluency, flavour)| fluency + strength * flavour)
            .collect()
    }
}

pub(crate) struct Scorer<'a> {
    pub analyzer: Analyzer,
    pub corpus: &'a Corpus,
    pub profile: Profile<'a>,
    pub model: Box<dyn WordModel + Send + Sync + 'a>,
}

impl Scorer<'_> {
    /// Scores the words that have one of its roles in each blank, and hands `each` the results in order.
    pub fn score(
        &self,
        blanks: &[(Blank, Roles)],
        strength: f32,
        mut each: impl FnMut(usize, Scores),
    ) -> Result<(), Error> {
        let weights = if self.model.is_trained() { &TRAINED } else { &UNTRAINED };
        // Up to a strength of 1, flavour is all that makes a word likelier for the company. That
        // favours its everyday words too, so further strength goes to its signature words alone.
        let likelihood = strength.max(1.0).recip();
        for (chunk, blanks) in blanks.chunks(BATCH).enumerate() {
            let counted: Vec<Scores> = blanks
                .iter()
                .map(|(blank, roles)| self.by_counts(blank, *roles, weights, likelihood))
                .collect::<Result<_, _>>()?;
            let in_model_units = |scores: &Scores| {
                scores.totals(strength).iter().map(|total| total / weights.model).collect()
            };
            let bonuses: Vec<Vec<f32>> = counted.iter().map(in_model_units).collect();
            let questions: Vec<_> = blanks
                .iter()
                .zip(&bonuses)
                .map(|((blank, _), bonus)| Question { blank, bonus })
                .collect();
            let guesses =
                self.model.guess(&self.profile.lexicon, self.profile.company, &questions)?;
            for (at, (mut scores, guess)) in counted.into_iter().zip(guesses).enumerate() {
                add_guess(&mut scores, &guess, weights, likelihood);
                self.reread(&blanks[at], &mut scores, strength, weights.reads_as_word)?;
                normalise(&mut scores.fluency);
                each(chunk * BATCH + at, scores);
            }
        }
        Ok(())
    }

    /// All of the score but the language model's part.
    fn by_counts(
        &self,
        blank: &Blank,
        roles: Roles,
        weights: &Weights,
        likelihood: f32,
    ) -> Result<Scores, Error> {
        let Profile { lexicon, lift, .. } = &self.profile;
        let words = lexicon.words();
        let mut fluency = vec![f32::NEG_INFINITY; words.len()];
        let mut flavour = vec![0.0; words.len()];
        for (place, word) in words.iter().enumerate().filter(|(_, word)| word.roles.meets(roles)) {
            fluency[place] = weights.compound * f32::from(u8::from(word.compound))
                + weights.count * (word.count as f32).ln_1p()
                + weights.background * (word.background + 10.0);
            flavour[place] =
                weights.lift * lift[place] + weights.signature * self.profile.signature(place);
        }
        let context = self.context(blank)?;
        for &place in &context {
            fluency[place] += weights.repeated;
        }
        let topic = self.topic(&context);
        for (lines, weights, scores) in [
            (self.corpus.lines(), &weights.corpus, &mut fluency),
            (&self.profile.lines, &weights.own, &mut flavour),
        ] {
            for (place, signs) in recall(lines, lexicon, blank.sides(), &topic) {
                scores[place as usize] +=
                    signs.iter().zip(weights).map(|(sign, weight)| sign * weight).sum::<f32>();
            }
        }
        for (place, flavour) in flavour.iter_mut().enumerate() {
            *flavour = likelihood * *flavour + (1.0 - likelihood) * self.profile.signature(place);
        }
        Ok(Scores { fluency, flavour })
    }

    /// Rewards those of the best words that stay themselves in the sentence, rather than fusing
    /// with a neighbour or turning into another part of speech.
    fn reread(
        &self,
        (blank, roles): &(Blank, Roles),
        scores: &mut Scores,
        strength: f32,
        reward: f32,
    ) -> Result<(), Error> {
        if reward == 0.0 {
            return Ok(());
        }
        let (before, after) = blank.sides();
        for place in best(&scores.totals(strength), REREAD) {
            let word = &self.profile.lexicon.words()[place].text;
            let sentence = [before, word, after].concat();
            let is_the_word = |term: &Term| {
                term.bytes == (before.len()..before.len() + word.len())
                    && (term.conjugation != Conjugation::None || Roles::of(term.pos).meets(*roles))
            };
            if read_terms(&self.analyzer, &sentence)?.iter().any(is_the_word) {
                scores.fluency[place] += reward;
            }
        }
        Ok(())
    }

    /// The words around the gaps. Each part is analysed alone, so nothing of a masked word shows.
    fn context(&self, blank: &Blank) -> Result<Vec<usize>, Error> {
        let mut places = Vec::new();
        for part in blank.parts() {
            places.extend(
                read_terms(&self.analyzer, part)?
                    .iter()
                    .filter_map(|term| self.profile.lexicon.find(term.text)),
            );
        }
        places.sort_unstable();
        places.dedup();
        Ok(places)
    }

    /// The context's word families, the rarer the weightier.
    fn topic(&self, context: &[usize]) -> Vec<(u32, f32)> {
        let words = context.iter().map(|&place| &self.profile.lexicon.words()[place]);
        words
            .map(|word| {
                (word.family, (-self.profile.probability(word).ln() - 3.0).clamp(0.0, 7.0) / 5.0)
            })
            .collect()
    }
}

fn add_guess(scores: &mut Scores, guess: &Guess, weights: &Weights, likelihood: f32) {
    for (fluency, plain) in scores.fluency.iter_mut().zip(&guess.plain) {
        *fluency += weights.model * plain;
    }
    if let Some(conditioned) = &guess.conditioned {
        for ((flavour, conditioned), plain) in
            scores.flavour.iter_mut().zip(conditioned).zip(&guess.plain)
        {
            *flavour += likelihood * weights.conditioned * (conditioned - plain);
        }
    }
}

/// Turns scores into log probabilities.
fn normalise(scores: &mut [f32]) {
    let peak = scores.iter().copied().fold(f32::MIN, f32::max);
    let total = peak + scores.iter().map(|score| (score - peak).exp()).sum::<f32>().max(1.0).ln();
    scores.iter_mut().for_each(|score| *score -= total);
}
