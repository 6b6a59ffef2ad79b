use hikifuda_morph::{Analyzer, Units};
use hikifuda_pieces::Tokenizer;

use crate::profile::Profile;
use crate::rank::{best, varied};
use crate::role::Roles;
use crate::score::Scorer;
use crate::search::Search;
use crate::{Blank, Corpus, Error, Options, Slogan, Suggestion, Target, WordModel};

/// Rewrites slogans for one company. It can be shared across threads.
pub struct Rewriter<'a> {
    scorer: Scorer<'a>,
}

impl std::fmt::Debug for Rewriter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rewriter")
            .field("company", &self.scorer.profile.company)
            .finish_non_exhaustive()
    }
}

impl<'a> Rewriter<'a> {
    /// Prepares to steer `model`, whose tokenizer made `corpus`, toward `target`.
    ///
    /// # Errors
    ///
    /// The company is not in the corpus, or the text about it has no Japanese word.
    pub fn new(
        analyzer: &Analyzer,
        tokenizer: &Tokenizer,
        corpus: &'a Corpus,
        model: impl WordModel + Send + Sync + 'a,
        target: Target,
    ) -> Result<Self, Error> {
        let analyzer = analyzer.with_units(Units::Short);
        let profile = Profile::new(target, corpus, &analyzer, tokenizer)?;
        Ok(Self { scorer: Scorer { analyzer, corpus, profile, model: Box::new(model) } })
    }

    /// The words that steer the most, strongest first.
    pub fn characteristic_words(&self, top: usize) -> Vec<&str> {
        let profile = &self.scorer.profile;
        let words = profile.lexicon.words();
        let weight = |place: usize| match profile.uses(&words[place]) * profile.signature(place) {
            weight if weight > 0.0 && profile.is_headword(place) => weight,
            _ => f32::NEG_INFINITY,
        };
        let weights: Vec<f32> = (0..words.len()).map(weight).collect();
        best(&weights, top).into_iter().map(|place| words[place].text.as_str()).collect()
    }

    /// The best rewrites of a slogan, best first. Its marked words are replaced together; if it
    /// has none, the words are chosen.
    ///
    /// # Errors
    ///
    /// It has no word to replace, the strength is out of range, or the model fails.
    pub fn rewrite(&self, slogan: &Slogan, options: &Options) -> Result<Vec<Suggestion>, Error> {
        Search::new(&self.scorer, options)?.run(slogan)
    }

    /// The best rewrites across several slogans, best first. A slogan with no word to replace is
    /// passed over. `progress` is called after each slogan.
    ///
    /// # Errors
    ///
    /// The strength is out of range, or the model fails.
    pub fn rewrite_all(
        &self,
        slogans: &[Slogan],
        options: &Options,
        mut progress: impl FnMut(),
    ) -> Result<Vec<Suggestion>, Error> {
        let search = Search::new(&self.scorer, options)?;
        let mut all = Vec::new();
        for (number, slogan) in slogans.iter().enumerate() {
            match search.run(slogan) {
                Ok(found) => {
                    all.extend(found.into_iter().map(|one| Suggestion { slogan: number, ..one }))
                }
                Err(Error::NothingToReplace(_)) => {}
                Err(error) => return Err(error),
            }
            progress();
        }
        all.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut seen: rustc_hash::FxHashSet<String> =
            slogans.iter().map(|slogan| slogan.text().to_owned()).collect();
        all.retain(|one| seen.insert(one.text.clone()));
        Ok(varied(all, options.top))
    }

    /// For each blank, the `top` likeliest nouns, verbs and adjectives, in any form. This measures
    /// how well a masked word is recovered, and is given nothing of that word.
    ///
    /// # Errors
    ///
    /// The strength is out of range, or the model fails.
    pub fn guess(
        &self,
        blanks: &[Blank],
        strength: f32,
        top: usize,
    ) -> Result<Vec<Vec<&str>>, Error> {
        Options { strength, ..Options::default() }.check()?;
        let words = self.scorer.profile.lexicon.words();
        let blanks: Vec<_> = blanks.iter().map(|blank| (blank.clone(), Roles::MASKABLE)).collect();
        let mut guesses = Vec::with_capacity(blanks.len());
        self.scorer.score(&blanks, strength, |_, scores| {
            guesses.push(
                best(&scores.totals(strength), top)
                    .into_iter()
                    .map(|at| words[at].text.as_str())
                    .collect(),
            );
        })?;
        Ok(guesses)
    }
}
