//! A checkpoint small enough for tests and examples.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use hikifuda_morph::{is_kanji, is_katakana};
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use crate::checkpoint::{CONFIG, LAYER_PARTS, WEIGHTS};
use crate::tensors::{self, Tensors, random};
use crate::train::stream;
use crate::{Error, MAX_SLOGAN_CHARS, Result};

const LAYERS: usize = 2;
const HIDDEN: i64 = 32;
const INNER: i64 = 48;

/// Writes an XLM-RoBERTa checkpoint with two small layers of random weights, so that a program
/// can be tested with no download. It knows no Japanese until it is trained, which takes a second.
///
/// Its vocabulary is every character of `texts`, and every run of kanji or of katakana in them.
///
/// # Errors
///
/// The folder cannot be written.
pub fn write_toy_checkpoint<'a>(
    folder: impl AsRef<Path>,
    texts: impl IntoIterator<Item = &'a str>,
) -> Result<()> {
    let folder = folder.as_ref();
    fs::create_dir_all(folder).map_err(Error::io(folder))?;
    let specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "▁"].map(String::from);
    let vocabulary: Vec<_> = specials.into_iter().chain(pieces(texts)).map(|p| (p, -1.0)).collect();
    let config = json!({
        "model_type": "xlm-roberta",
        "num_hidden_layers": LAYERS,
        "num_attention_heads": 4,
        "hidden_size": HIDDEN,
        "layer_norm_eps": 1e-5,
    });
    for (name, json) in
        [(CONFIG, config), ("tokenizer.json", json!({"model": {"vocab": vocabulary}}))]
    {
        let path = folder.join(name);
        fs::write(&path, json.to_string()).map_err(Error::io(&path))?;
    }
    tensors::write(&weights(vocabulary.len() as i64)?, &folder.join(WEIGHTS))
}

fn pieces<'a>(texts: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
    let mut pieces = BTreeSet::new();
    for text in texts {
        let text: String = text.nfkc().filter(|c| !c.is_whitespace()).collect();
        pieces.extend(text.chars().map(String::from));
        for script in [is_kanji, is_katakana] {
            pieces
                .extend(text.split(|c| !script(c)).filter(|run| !run.is_empty()).map(String::from));
        }
    }
    pieces
}

fn weights(pieces: i64) -> Result<Tensors> {
    let tables = [("word", pieces), ("position", MAX_SLOGAN_CHARS as i64 + 8), ("token_type", 1)];
    let mut modules = vec![
        ("roberta.embeddings.LayerNorm".to_owned(), vec![HIDDEN]),
        ("lm_head.dense".to_owned(), vec![HIDDEN, HIDDEN]),
        ("lm_head.layer_norm".to_owned(), vec![HIDDEN]),
    ];
    let attention = ["attention.self.query", "attention.self.key", "attention.self.value"];
    let others = LAYER_PARTS.map(|(_, theirs)| theirs);
    for n in 0..LAYERS {
        for &part in attention.iter().chain(&others) {
            let size = match part {
                "intermediate.dense" => vec![INNER, HIDDEN],
                "output.dense" => vec![HIDDEN, INNER],
                norm if norm.ends_with("Norm") => vec![HIDDEN],
                _ => vec![HIDDEN, HIDDEN],
            };
            modules.push((format!("roberta.encoder.layer.{n}.{part}"), size));
        }
    }

    let mut rng = stream(0, 0, 0);
    let mut draw = |size: &[i64]| random(size, 0.1, &mut rng);
    let mut weights = Tensors::from([("lm_head.bias".to_owned(), draw(&[pieces])?)]);
    for (name, rows) in tables {
        let name = format!("roberta.embeddings.{name}_embeddings.weight");
        weights.insert(name, draw(&[rows, HIDDEN])?);
    }
    for (name, size) in modules {
        // A norm's weights lie around one.
        let centre = if size.len() == 1 { 1.0 } else { 0.0 };
        weights.insert(format!("{name}.weight"), draw(&size)?.f_add_scalar(centre)?);
        weights.insert(format!("{name}.bias"), draw(&size[..1])?);
    }
    Ok(weights)
}
