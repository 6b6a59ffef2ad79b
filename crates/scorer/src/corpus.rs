//! The texts, the lines that the grammar cuts from them, and their labels.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};
use hikifuda::title::Fault;
use hikifuda::{AdWriter, Analyzer, Brief, Document};

#[derive(serde::Deserialize)]
struct Text {
    id: String,
    name: Option<String>,
    text: String,
}

/// One candidate line.
pub struct Sample {
    pub id: String,
    /// The number of its text.
    pub document: usize,
    pub text: String,
    pub is_description: bool,
    pub features: Vec<(String, f32)>,
    /// What the built-in weights make of it.
    pub probability: f32,
    /// Its label, if it has one.
    pub usable: Option<bool>,
}

/// Every line of `texts.jsonl` that no rule forbids, with its label from `labels.tsv`.
pub fn samples(folder: &Path) -> Result<Vec<Sample>> {
    let read = |name| {
        std::fs::read_to_string(folder.join(name))
            .with_context(|| format!("cannot read {name} in {}", folder.display()))
    };
    let (texts, labels) = (read("texts.jsonl")?, read("labels.tsv")?);
    let label = |row| {
        let (id, rest) = str::split_once(row, '\t')?;
        rest.rsplit_once('\t').map(|(line, label)| ((id, line), label == "ok"))
    };
    let labels: HashMap<_, _> = labels
        .lines()
        .map(|row| label(row).with_context(|| format!("not three columns: {row}")))
        .collect::<Result<_>>()?;
    let writer = AdWriter::new(Analyzer::installed()?);
    let mut samples = Vec::new();
    for (document, row) in texts.lines().enumerate() {
        let Text { id, name, text } =
            serde_json::from_str(row).with_context(|| format!("text {}", document + 1))?;
        let mut seen = HashSet::new();
        for cuts in
            writer.cuts(&Document::from_listing(&text)?, &Brief { name, ..Brief::default() })?
        {
            for (is_description, cuts) in [(false, cuts.headlines), (true, cuts.descriptions)] {
                let open = cuts.into_iter().filter(|cut| {
                    matches!(cut.fault, None | Some(Fault::Weak)) && seen.insert(cut.text.clone())
                });
                samples.extend(open.map(|cut| Sample {
                    id: id.clone(),
                    document,
                    is_description,
                    features: cut.features().to_vec(),
                    probability: cut.probability(),
                    usable: labels.get(&(id.as_str(), cut.text.as_str())).copied(),
                    text: cut.text,
                }));
            }
        }
    }
    Ok(samples)
}
