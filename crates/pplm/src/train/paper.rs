//! The paper's recipe: the masked-word head and the company classifier, on one encoder.

use std::collections::BTreeSet;

use hikifuda_morph::Analyzer;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use tch::Tensor;

use super::{Objective, Progress, Training, fit, stream};
use crate::batch::Batch;
use crate::encoder::Pass;
use crate::frame::Frame;
use crate::tensors::{cross_entropy, indices};
use crate::{Error, Mask, Method, Model, Result, Slogan, Steering};

struct Example {
    company: usize,
    whole: Vec<u32>,
    /// Each content word that is one piece, masked, with that piece.
    masks: Vec<(Frame, u32)>,
}

struct Recipe<'a> {
    examples: Vec<Example>,
    dev: &'a [Mask],
}

impl Model {
    /// Trains by the paper's recipe. Each epoch masks one random noun, verb or adjective of each
    /// slogan, and one pass serves both to recover it and to tell the company. `dev`, which may be
    /// empty, is only reported on.
    ///
    /// # Errors
    ///
    /// There are fewer than two companies, `dev` has one that `slogans` lack, a slogan is too
    /// long, a setting is out of range, the state file is unusable, or the loss diverges.
    pub fn train_paper(
        mut self,
        slogans: &[Slogan],
        dev: &[Mask],
        analyzer: &Analyzer,
        training: &Training,
        mut progress: impl FnMut(Progress),
    ) -> Result<Self> {
        training.check()?;
        self.start_afresh(slogans);
        if self.companies.len() < 2 {
            return Err(Error::TooLittle(
                "the classifier needs slogans of at least two companies; add another company's",
            ));
        }
        for mask in dev {
            self.company(&mask.company)?;
            self.frame(&mask.slot)?;
        }
        let examples = slogans.iter().map(|slogan| self.example(slogan, analyzer));
        let recipe = Recipe { examples: examples.collect::<Result<_>>()?, dev };
        // With the corpus's words, the default method works on this model too.
        self.attach(&self.read_corpus(slogans, analyzer)?);
        self.network.add_classifier(self.companies.len(), &mut stream(training.seed, 0, 0))?;
        fit(&mut self, &recipe, training, &mut progress)?;
        self.index_vocabulary(&mut progress)?;
        Ok(self)
    }

    /// Takes on the corpus's companies, and drops every part that was made for earlier ones.
    pub(crate) fn start_afresh(&mut self, slogans: &[Slogan]) {
        let companies: BTreeSet<_> = slogans.iter().map(|slogan| &slogan.company).collect();
        self.companies = companies.into_iter().cloned().collect();
        self.attachments.clear();
        let is_pretrained =
            |name: &str| ["embed.", "layer.", "word."].iter().any(|p| name.starts_with(p));
        self.network.tensors.retain(|name, _| is_pretrained(name));
    }

    fn example(&self, slogan: &Slogan, analyzer: &Analyzer) -> Result<Example> {
        let mut masks = Vec::new();
        for Mask { slot, .. } in slogan.masks(analyzer)? {
            if let Some(piece) = self.piece_for(slot.word()) {
                masks.push((self.frame(&slot)?, piece));
            }
        }
        let whole = self.tokenizer.encode(&slogan.text);
        self.network.check_length(whole.len())?;
        Ok(Example { company: self.company(&slogan.company)?, whole, masks })
    }
}

impl Objective for Recipe<'_> {
    fn lengths(&self) -> Vec<usize> {
        self.examples.iter().map(|example| example.whole.len()).collect()
    }

    fn checksum(&self) -> u32 {
        let mut sum = crc32fast::Hasher::new();
        for example in &self.examples {
            let counts = [example.company as u32, example.masks.len() as u32];
            example.whole.iter().chain(&counts).for_each(|n| sum.update(&n.to_le_bytes()));
        }
        sum.finalize()
    }

    fn loss(
        &self,
        model: &Model,
        examples: &[usize],
        pass: &mut dyn Pass,
        rng: &mut StdRng,
    ) -> Result<Tensor> {
        let mut batch = Batch::default();
        // Rows of the output, each with its target.
        let (mut companies, mut words) = (Vec::new(), Vec::new());
        for example in examples.iter().map(|&n| &self.examples[n]) {
            companies.push((batch.picks.len(), example.company));
            if let Some((frame, piece)) = example.masks.choose(rng) {
                words.push((batch.picks.len() + 1, *piece as usize));
                batch.push(&frame.ids, [0, frame.gap]);
            } else {
                batch.push(&example.whole, [0]);
            }
        }
        let network = &model.network;
        let states = network.forward(&batch, None, pass)?;
        let rows = |wanted: &[(usize, usize)]| -> Result<Tensor> {
            Ok(states.f_index_select(0, &indices(wanted.iter().map(|w| w.0), network.device)?)?)
        };
        let logits = network.company_logits(&rows(&companies)?)?;
        let loss = cross_entropy(&logits, companies.iter().map(|company| company.1))?;
        if words.is_empty() {
            return Ok(loss);
        }
        let logits = network.word_logits(&rows(&words)?)?;
        Ok(loss.f_add(&cross_entropy(&logits, words.iter().map(|word| word.1))?)?)
    }

    fn dev(&self, model: &Model) -> Result<Vec<(&'static str, f64)>> {
        if self.dev.is_empty() {
            return Ok(Vec::new());
        }
        let ranks = model.evaluate(self.dev, &Steering::new(Method::Mask), |_| ())?;
        let slogans: BTreeSet<_> = self.dev.iter().map(|m| (m.slot.text(), &m.company)).collect();
        let sequences: Vec<_> =
            slogans.iter().map(|(text, _)| model.tokenizer.encode(text)).collect();
        let mut right = 0;
        for ((_, company), probabilities) in slogans.iter().zip(model.classify(&sequences)?) {
            let own = probabilities[model.company(company)?];
            right += usize::from(probabilities.iter().all(|&other| other <= own));
        }
        Ok(vec![
            ("word Acc@1", ranks.accuracy(1)),
            ("word Acc@10", ranks.accuracy(10)),
            ("company Acc@1", 100.0 * right as f64 / slogans.len() as f64),
        ])
    }
}
