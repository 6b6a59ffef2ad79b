//! The default recipe: whole words behind single masks, conditioned on the company.

use std::ops::Range;

use hikifuda_morph::Analyzer;
use hikifuda_words::{Corpus, Sample};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use tch::Tensor;

use super::{Objective, Progress, Training, fit, stream};
use crate::batch::Batch;
use crate::encoder::Pass;
use crate::tensors::{cross_entropy, indices};
use crate::whole::head::{Head, leave_one_out};
use crate::{Error, Mask, Model, Result, Slogan, WholeWords};

/// The share of a slogan's words that are masked at once.
const MASKED: f32 = 0.36;
/// How often a compound is one word rather than its parts.
const AS_COMPOUND: f64 = 0.35;
/// How often the company is withheld. Those passes teach plain fluency, and the classifier.
const WITHOUT_COMPANY: f64 = 0.3;
/// The classifier's share of the loss. It serves only the paper's methods.
const CLASSIFIER: f64 = 0.15;

struct Recipe<'a> {
    corpus: &'a Corpus,
    samples: Vec<Sample<'a>>,
    lengths: Vec<usize>,
    head: Head,
    analyzer: &'a Analyzer,
    dev: &'a [Mask],
}

impl Training {
    /// The settings of the default recipe, for a corpus of this many slogans. A small one gets
    /// smaller batches, so that it still takes enough steps.
    pub fn whole_words(slogans: usize) -> Self {
        Self {
            epochs: 6,
            batch: (slogans / 24).clamp(8, 64),
            rate: 1e-4,
            new_rate: 1e-3,
            ..Self::default()
        }
    }
}

impl Model {
    /// Trains by the default recipe, for which [`Training::whole_words`] has the settings. Each
    /// epoch masks about a third of each slogan's words, whole, and usually tells the model the
    /// company. The paper's methods work on the result too. `dev`, which may be empty, is only
    /// reported on.
    ///
    /// # Errors
    ///
    /// No slogan has a Japanese word, `dev` has a company that `slogans` lack, a slogan is too
    /// long, a setting is out of range, the state file is unusable, or the loss diverges.
    pub fn train(
        mut self,
        slogans: &[Slogan],
        dev: &[Mask],
        analyzer: &Analyzer,
        training: &Training,
        mut progress: impl FnMut(Progress),
    ) -> Result<Self> {
        training.check()?;
        self.start_afresh(slogans);
        for mask in dev {
            self.company(&mask.company)?;
        }
        let corpus =
            self.read_corpus(slogans, analyzer)?.with_dictionary(analyzer, &self.tokenizer)?;
        self.attach(&corpus);
        let samples: Vec<_> = corpus.samples().filter(|sample| !sample.words.is_empty()).collect();
        if samples.is_empty() {
            return Err(Error::TooLittle(
                "no slogan has a Japanese noun, verb or adjective; give Japanese slogans",
            ));
        }
        let lengths: Vec<_> =
            samples.iter().map(|sample| self.tokenizer.encode(sample.text).len()).collect();
        self.network.check_length(lengths.iter().copied().max().unwrap_or(0))?;
        self.network.add_classifier(self.companies.len(), &mut stream(training.seed, 0, 0))?;
        self.network.add_whole_word_head(corpus.lexicon(), self.companies.len())?;
        let head = Head::new(&self.network, corpus.lexicon())?;
        let recipe = Recipe { corpus: &corpus, samples, lengths, head, analyzer, dev };
        fit(&mut self, &recipe, training, &mut progress)?;
        self.index_vocabulary(&mut progress)?;
        Ok(self)
    }
}

/// Some of a slogan's words, at least one, in order and not overlapping.
fn choose_masks(sample: &Sample, rng: &mut StdRng) -> Vec<(Range<usize>, usize)> {
    let mut words = Vec::new();
    let mut taken = 0;
    for (at, (bytes, word)) in sample.words.iter().enumerate() {
        let has_parts = sample.words.get(at + 1).is_some_and(|(next, _)| next.start < bytes.end);
        if bytes.start >= taken && (!has_parts || rng.random_bool(AS_COMPOUND)) {
            taken = bytes.end;
            words.push((bytes.clone(), *word));
        }
    }
    let count = (MASKED * words.len() as f32 + rng.random::<f32>()) as usize;
    words.shuffle(rng);
    words.truncate(count.max(1));
    words.sort_by_key(|(bytes, _)| bytes.start);
    words
}

impl Objective for Recipe<'_> {
    fn lengths(&self) -> Vec<usize> {
        self.lengths.clone()
    }

    fn checksum(&self) -> u32 {
        crc32fast::hash(&self.corpus.to_bytes())
    }

    fn loss(
        &self,
        model: &Model,
        examples: &[usize],
        pass: &mut dyn Pass,
        rng: &mut StdRng,
    ) -> Result<Tensor> {
        let mut batch = Batch::default();
        let mut given = Vec::new();
        // For each mask and each sentence to classify: its row of the output, and its answer.
        let (mut words, mut companies) = (Vec::new(), Vec::new());
        let mut given_at_masks = Vec::new();
        for sample in examples.iter().map(|&n| &self.samples[n]) {
            let masks = choose_masks(sample, rng);
            let starts = [0].into_iter().chain(masks.iter().map(|(bytes, _)| bytes.end));
            let ends = masks.iter().map(|(bytes, _)| bytes.start).chain([sample.text.len()]);
            let parts: Vec<_> =
                starts.zip(ends).map(|(start, end)| &sample.text[start..end]).collect();
            let (ids, gaps) = model.tokenizer.encode_gaps(&parts);
            let company = (!rng.random_bool(WITHOUT_COMPANY)).then_some(sample.company);
            if company.is_none() {
                companies.push((batch.picks.len(), sample.company));
            }
            words.extend((batch.picks.len() + 1..).zip(masks.iter().map(|&(_, word)| word)));
            given_at_masks.resize(words.len(), company);
            given.push(company);
            batch.push(&ids, [0].into_iter().chain(gaps));
        }
        let network = &model.network;
        let states = network.forward(&batch, Some(&network.company_inputs(&given)?), pass)?;
        let rows = |wanted: &[(usize, usize)]| -> Result<Tensor> {
            Ok(states
                .f_index_select(0, &indices(wanted.iter().map(|&(row, _)| row), network.device)?)?)
        };
        let answers = || words.iter().map(|&(_, word)| word);
        let changes =
            leave_one_out(network, answers().map(|word| &self.corpus.lexicon().words()[word]))?;
        let logits = self.head.logits(network, &rows(&words)?, &given_at_masks)?.f_scatter_add(
            1,
            &indices(answers(), network.device)?.f_unsqueeze(1)?,
            &changes.f_unsqueeze(1)?,
        )?;
        let loss = cross_entropy(&logits, answers())?;
        if companies.is_empty() {
            return Ok(loss);
        }
        let logits = network.company_logits(&rows(&companies)?)?;
        let classifier = cross_entropy(&logits, companies.iter().map(|&(_, company)| company))?;
        Ok(loss.f_add(&classifier.f_mul_scalar(CLASSIFIER)?)?)
    }

    fn dev(&self, model: &Model) -> Result<Vec<(&'static str, f64)>> {
        if self.dev.is_empty() {
            return Ok(Vec::new());
        }
        let words = WholeWords::new(model, self.analyzer, self.corpus.clone());
        let ranks = words.evaluate(self.dev, WholeWords::for_company, 1.0, |_| ())?;
        Ok(vec![("word Acc@1", ranks.accuracy(1)), ("word Acc@10", ranks.accuracy(10))])
    }
}
