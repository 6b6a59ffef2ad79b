//! Runs and times the slogan library for the peer scripts, which alternate with it.
//!
//! Each line of standard input is a JSON [`Request`], and gets one line of JSON in reply.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use hikifuda::Analyzer;
use hikifuda::pplm::{self, Mask, Model, Progress, Runtime, Slogan, Slot, Steering, Training};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Request {
    /// Opens the model that later requests use, and describes it.
    Open {
        folder: PathBuf,
        precision: String,
    },
    /// Draws the masks that `Rewrite` counts in, and gives them as pieces.
    Masks {
        path: PathBuf,
        limit: usize,
    },
    Logits {
        text: String,
    },
    Classify {
        sequences: Vec<Vec<u32>>,
    },
    Rewrite {
        mask: usize,
        company: Option<usize>,
        method: String,
        steps: usize,
        top: usize,
        full_scan: bool,
    },
    /// Gives the first slogans of a corpus as pieces.
    Corpus {
        path: PathBuf,
        limit: usize,
    },
    /// Trains the open model on those, for one epoch, and gives the time at which each step ended.
    Train,
}

#[derive(Default)]
struct Worker {
    model: Option<Model>,
    masks: Vec<Mask>,
    slogans: Vec<Slogan>,
}

impl Worker {
    fn model(&self) -> anyhow::Result<&Model> {
        self.model.as_ref().context("no model is open")
    }

    fn frame(&self, slot: &Slot) -> anyhow::Result<Value> {
        let tokenizer = self.model()?.tokenizer();
        let (before, after) = tokenizer.encode_around(slot.before(), slot.after());
        let gap = before.len();
        let ids = [before, vec![tokenizer.specials().mask], after].concat();
        Ok(json!({"ids": ids, "gap": gap, "piece": tokenizer.id(slot.word())}))
    }

    fn answer(&mut self, request: Request) -> anyhow::Result<Value> {
        Ok(match request {
            Request::Open { folder, precision } => {
                let runtime = Runtime { precision: precision.parse()?, ..Runtime::default() };
                let model = self.model.insert(Model::open(folder, runtime)?);
                let tokenizer = model.tokenizer();
                let pieces = (0..tokenizer.size() as u32).map(|id| tokenizer.piece(id));
                let Steering { step_size, memory, .. } = Steering::new(pplm::Method::Tuned);
                json!({
                    "pieces": pieces.collect::<Vec<_>>(),
                    "candidates": tokenizer.japanese_pieces(),
                    "precision": format!("{:?}", model.precision()).to_lowercase(),
                    "step_size": step_size,
                    "memory": memory,
                })
            }
            Request::Masks { path, limit } => {
                self.masks = Mask::sample(Mask::read(path, None)?, limit, 0);
                let mut frames = Vec::new();
                for Mask { company, slot } in &self.masks {
                    let mut frame = self.frame(slot)?;
                    frame["company"] = self.model()?.company(company)?.into();
                    frames.push(frame);
                }
                frames.into()
            }
            Request::Logits { text } => {
                let model = self.model()?;
                let frame = self.frame(&Slot::parse(&text)?)?;
                let ids = Vec::<u32>::deserialize(&frame["ids"])?;
                json!({"logits": model.piece_logits(&ids)?, "ids": ids})
            }
            Request::Classify { sequences } => self.model()?.classify(&sequences)?.into(),
            Request::Rewrite { mask, company, method, steps, top, full_scan } => {
                let (model, mask) = (self.model()?, &self.masks[mask]);
                let company = company.map_or(&mask.company, |n| &model.companies()[n]);
                let steering = Steering { steps, top, full_scan, ..Steering::new(method.parse()?) };
                let rewrite = model.rewrite(&mask.slot, company, &steering)?;
                let pieces = rewrite.candidates.iter().map(|c| model.tokenizer().id(&c.word));
                json!({"pieces": pieces.collect::<Vec<_>>(), "scored": rewrite.scored})
            }
            Request::Corpus { path, limit } => {
                self.slogans = Slogan::read(path)?;
                self.slogans.truncate(limit);
                let (analyzer, mut examples) = (Analyzer::installed()?, Vec::new());
                for slogan in &self.slogans {
                    let masks = slogan.masks(&analyzer)?;
                    let masks = masks.iter().map(|mask| self.frame(&mask.slot));
                    examples.push(json!({
                        "company": slogan.company,
                        "ids": self.model()?.tokenizer().encode(&slogan.text),
                        "masks": masks.collect::<anyhow::Result<Vec<_>>>()?,
                    }));
                }
                examples.into()
            }
            Request::Train => {
                let model = self.model.take().context("no model is open")?;
                let training = Training { epochs: 1, ..Training::default() };
                let (started, mut ends) = (Instant::now(), Vec::new());
                model.train_paper(
                    &self.slogans,
                    &[],
                    &Analyzer::installed()?,
                    &training,
                    |step| {
                        if let Progress::Step { .. } = step {
                            ends.push(started.elapsed().as_secs_f64());
                        }
                    },
                )?;
                json!({"ends": ends, "batch": training.batch, "rate": training.rate})
            }
        })
    }
}

fn main() -> anyhow::Result<()> {
    pplm::keep_freed_memory();
    let mut worker = Worker::default();
    for line in io::stdin().lines() {
        let request = serde_json::from_str(&line?)?;
        let started = Instant::now();
        let reply = worker.answer(request)?;
        println!("{}", json!({"seconds": started.elapsed().as_secs_f64(), "reply": reply}));
    }
    Ok(())
}
