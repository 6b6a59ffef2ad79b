//! Reads a transformers checkpoint of BERT or XLM-RoBERTa into this crate's tensor names.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use tch::{Kind, Tensor};

use crate::network::{Network, Shape};
use crate::tensors::{TensorFile, Tensors, indices};
use crate::{Error, Result, Runtime};

pub(crate) const CONFIG: &str = "config.json";
pub(crate) const WEIGHTS: &str = "model.safetensors";

/// Our name for each part of a layer, and the checkpoint's.
pub(crate) const LAYER_PARTS: [(&str, &str); 5] = [
    ("mix", "attention.output.dense"),
    ("mix_norm", "attention.output.LayerNorm"),
    ("up", "intermediate.dense"),
    ("down", "output.dense"),
    ("down_norm", "output.LayerNorm"),
];

/// What differs between the two architectures.
struct Family {
    encoder: &'static str,
    head: &'static str,
    head_dense: &'static str,
    head_norm: &'static str,
    /// RoBERTa counts positions from just after the padding id.
    first_position: i64,
}

#[derive(Deserialize)]
#[serde(default)]
struct Config {
    model_type: String,
    hidden_act: String,
    position_embedding_type: String,
    is_decoder: bool,
    tie_word_embeddings: bool,
    num_hidden_layers: usize,
    num_attention_heads: i64,
    hidden_size: i64,
    layer_norm_eps: f64,
    pad_token_id: Option<u16>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            model_type: "bert".into(),
            hidden_act: "gelu".into(),
            position_embedding_type: "absolute".into(),
            is_decoder: false,
            tie_word_embeddings: true,
            num_hidden_layers: 12,
            num_attention_heads: 12,
            hidden_size: 768,
            layer_norm_eps: 1e-12,
            pad_token_id: None,
        }
    }
}

impl Config {
    fn family(&self) -> Result<Family> {
        let unsupported = |what: &str, value: &str| Error::Unsupported(format!("{what} `{value}`"));
        let family = match self.model_type.as_str() {
            "bert" => Family {
                encoder: "bert",
                head: "cls.predictions",
                head_dense: "transform.dense",
                head_norm: "transform.LayerNorm",
                first_position: 0,
            },
            "xlm-roberta" => Family {
                encoder: "roberta",
                head: "lm_head",
                head_dense: "dense",
                head_norm: "layer_norm",
                first_position: i64::from(self.pad_token_id.unwrap_or(1)) + 1,
            },
            other => return Err(unsupported("the architecture", other)),
        };
        if self.hidden_act != "gelu" {
            Err(unsupported("the activation", &self.hidden_act))
        } else if self.position_embedding_type != "absolute" {
            Err(unsupported("positions of the kind", &self.position_embedding_type))
        } else if self.is_decoder {
            Err(unsupported("the setting", "is_decoder"))
        } else {
            Ok(family)
        }
    }
}

/// A checkpoint whose configuration has been read and accepted.
pub(crate) struct Checkpoint<'a> {
    folder: &'a Path,
    config: Config,
    family: Family,
}

impl<'a> Checkpoint<'a> {
    pub fn open(folder: &'a Path) -> Result<Self> {
        let path = folder.join(CONFIG);
        if !path.is_file() {
            return Err(Error::NoModel(folder.to_owned()));
        }
        let bytes = fs::read(&path).map_err(Error::io(&path))?;
        let config: Config =
            serde_json::from_slice(&bytes).map_err(|error| Error::damaged(&path, error))?;
        let family = config.family()?;
        if folder.join(WEIGHTS).is_file() {
            Ok(Self { folder, config, family })
        } else if folder.join("pytorch_model.bin").is_file() {
            Err(Error::Pickled(folder.to_owned()))
        } else {
            Err(Error::NoModel(folder.to_owned()))
        }
    }

    /// The network, with only the vocabulary rows `kept`.
    pub fn network(&self, kept: &[u32], runtime: Runtime) -> Result<Network> {
        let shape = Shape {
            layers: self.config.num_hidden_layers,
            heads: self.config.num_attention_heads,
            hidden: self.config.hidden_size,
            epsilon: self.config.layer_norm_eps,
        };
        let path = self.folder.join(WEIGHTS);
        let mut network = Network::empty(shape, runtime)?;
        TensorFile::open(&path)?
            .lend(|file| self.convert(&Source { file, path: &path }, kept, &mut network))
            .map_err(|error| match error {
                Error::Torch(reason) => Error::damaged(&path, reason),
                other => other,
            })?;
        network.check(kept.len()).map_err(|reason| Error::damaged(&path, reason))?;
        Ok(network)
    }

    fn convert(&self, source: &Source, kept: &[u32], network: &mut Network) -> Result<()> {
        let Family { encoder, head, head_dense, head_norm, first_position } = self.family;
        if !source.file.keys().any(|name| name.starts_with(head)) {
            return Err(Error::Unsupported("no masked-word head".into()));
        }
        let table = |name: &str| source.get(&format!("{encoder}.embeddings.{name}"), "weight");
        let kept = indices(kept.iter().map(|&id| id as usize), tch::Device::Cpu)?;
        network.set("embed.word", &table("word_embeddings")?.f_index_select(0, &kept)?)?;
        if !self.config.tie_word_embeddings {
            let decoder = source.get(&format!("{head}.decoder"), "weight")?;
            network.set("embed.output", &decoder.f_index_select(0, &kept)?)?;
        }
        network.set("word.bias", &source.get(head, "bias")?.f_index_select(0, &kept)?)?;
        // A slogan is all of segment 0, so that segment's vector joins each position's.
        let segment = table("token_type_embeddings")?.f_get(0)?.f_to_kind(Kind::Float)?;
        let positions = table("position_embeddings")?.f_slice(0, first_position, None, 1)?;
        network.set("embed.position", &positions.f_add(&segment)?)?;

        for end in ["weight", "bias"] {
            let mut copy = |ours: &str, theirs: String| {
                network.set(&format!("{ours}.{end}"), source.get(&theirs, end)?)
            };
            copy("embed.norm", format!("{encoder}.embeddings.LayerNorm"))?;
            copy("word.dense", format!("{head}.{head_dense}"))?;
            copy("word.norm", format!("{head}.{head_norm}"))?;
            for n in 0..self.config.num_hidden_layers {
                let part =
                    |name: &str| source.get(&format!("{encoder}.encoder.layer.{n}.{name}"), end);
                for (ours, theirs) in LAYER_PARTS {
                    network.set(&format!("layer.{n}.{ours}.{end}"), part(theirs)?)?;
                }
                let [query, key, value] =
                    ["query", "key", "value"].map(|name| part(&format!("attention.self.{name}")));
                let fused = Tensor::f_cat(&[query?, key?, value?], 0)?;
                network.set(&format!("layer.{n}.qkv.{end}"), &fused)?;
            }
        }
        Ok(())
    }
}

struct Source<'a> {
    file: &'a Tensors,
    path: &'a Path,
}

impl Source<'_> {
    /// A module's `weight` or `bias`, which older checkpoints call `gamma` and `beta` in a norm.
    fn get(&self, module: &str, end: &str) -> Result<&Tensor> {
        let old = if end == "weight" { "gamma" } else { "beta" };
        [end, old]
            .iter()
            .find_map(|end| self.file.get(&format!("{module}.{end}")))
            .ok_or_else(|| Error::damaged(self.path, format!("it lacks {module}.{end}")))
    }
}
