//! The default method: whole words, from `hikifuda_words`, scored by this crate's network.

mod guess;
pub(crate) mod head;

use std::collections::BTreeMap;

use hikifuda_morph::Analyzer;
use hikifuda_words::{Blank, Corpus, Piecewise, Rewriter, Target};

use self::guess::{ByPieces, ByWords};
use crate::{DEEPEST_RANK, Mask, Model, Ranks, Result, Slogan};

/// The corpus's file in a model folder.
const CORPUS: &str = "words.json";

/// A model with its lexicon, ready to rewrite whole words. It can be shared across threads.
#[derive(Debug)]
pub struct WholeWords<'a> {
    model: &'a Model,
    analyzer: Analyzer,
    corpus: Corpus,
}

impl Model {
    /// Reads the lexicon that was saved with the model. A model with no whole-word head, such as a
    /// pretrained checkpoint, gets the dictionary's words now.
    ///
    /// # Errors
    ///
    /// The saved lexicon or the dictionary is damaged.
    pub fn whole_words(&self, analyzer: &Analyzer) -> Result<WholeWords<'_>> {
        let saved =
            self.attachments.get(CORPUS).map(|bytes| Corpus::from_bytes(bytes, &self.tokenizer));
        let mut corpus = saved.transpose()?.unwrap_or_default();
        if !self.network.has_whole_word_head() {
            corpus = corpus.with_dictionary(analyzer, &self.tokenizer)?;
        }
        Ok(WholeWords::new(self, analyzer, corpus))
    }

    /// Finds the words of the slogans that the model is about to be trained on.
    pub(crate) fn read_corpus(&self, slogans: &[Slogan], analyzer: &Analyzer) -> Result<Corpus> {
        let numbered =
            slogans.iter().map(|slogan| Ok((self.company(&slogan.company)?, slogan.text.as_str())));
        Ok(Corpus::new(
            analyzer,
            &self.tokenizer,
            &self.companies,
            &numbered.collect::<Result<Vec<_>>>()?,
        )?)
    }

    /// Has the corpus saved with the model.
    pub(crate) fn attach(&mut self, corpus: &Corpus) {
        self.attachments.insert(CORPUS.to_owned(), corpus.to_bytes());
    }
}

impl<'a> WholeWords<'a> {
    pub(crate) fn new(model: &'a Model, analyzer: &Analyzer, corpus: Corpus) -> Self {
        Self { model, analyzer: analyzer.clone(), corpus }
    }

    /// A rewriter for a company that the model was trained on.
    ///
    /// # Errors
    ///
    /// The model does not know the company. The error suggests the nearest names.
    pub fn for_company(&self, name: &str) -> Result<Rewriter<'_>> {
        self.rewriter(Target::Company(self.model.company(name)?))
    }

    /// A rewriter for any company, steered by plain text about it: a listing, a page's text or a
    /// list of words. It needs no training.
    ///
    /// # Errors
    ///
    /// The text has no Japanese word.
    pub fn about(&self, text: &str) -> Result<Rewriter<'_>> {
        self.rewriter(Target::About(text))
    }

    /// A rewriter that no company steers.
    ///
    /// # Errors
    ///
    /// Never, but it can be passed to [`evaluate`](Self::evaluate) as the others can.
    pub fn unsteered(&self) -> Result<Rewriter<'_>> {
        self.rewriter(Target::Nobody)
    }

    /// The rank that the default method gives each mask's own word, among nouns, verbs and
    /// adjectives of every form and length. Only the text around a mask is looked at.
    ///
    /// `rewriter` gives the rewriter for a company's name, such as [`for_company`](Self::for_company).
    /// A `strength` of 1 ranks words by likelihood. `progress` hears how many masks are done.
    ///
    /// # Errors
    ///
    /// `rewriter` fails, or a slogan has more pieces than the model has positions.
    pub fn evaluate<'s>(
        &'s self,
        masks: &[Mask],
        rewriter: impl Fn(&'s Self, &str) -> Result<Rewriter<'s>>,
        strength: f32,
        mut progress: impl FnMut(usize),
    ) -> Result<Ranks> {
        let mut companies = BTreeMap::<&str, Vec<usize>>::new();
        for (at, mask) in masks.iter().enumerate() {
            companies.entry(&mask.company).or_default().push(at);
        }
        let mut ranks = vec![None; masks.len()];
        let mut done = 0;
        for (company, places) in companies {
            let blank = |&at: &usize| Blank::new(masks[at].slot.before(), masks[at].slot.after());
            let blanks: Vec<_> = places.iter().map(blank).collect();
            let rewriter = rewriter(self, company)?;
            for (&at, words) in
                places.iter().zip(rewriter.guess(&blanks, strength, DEEPEST_RANK)?)
            {
                ranks[at] = words
                    .iter()
                    .position(|&word| word == masks[at].slot.word())
                    .map(|rank| rank + 1);
            }
            done += places.len();
            progress(done);
        }
        Ok(Ranks(ranks))
    }

    fn rewriter(&self, target: Target) -> Result<Rewriter<'_>> {
        let Self { model, analyzer, corpus } = self;
        let tokenizer = &model.tokenizer;
        Ok(if model.network.has_whole_word_head() {
            Rewriter::new(analyzer, tokenizer, corpus, ByWords(model), target)?
        } else {
            Rewriter::new(
                analyzer,
                tokenizer,
                corpus,
                Piecewise::new(tokenizer, ByPieces(model)),
                target,
            )?
        })
    }
}
