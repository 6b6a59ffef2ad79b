//! The model written plainly, one sequence at a time, to compare the fast paths with.

use std::collections::HashMap;
use std::path::Path;

use tch::Tensor;

pub struct Reference(pub HashMap<String, Tensor>);

impl Reference {
    pub fn read(path: &Path) -> Self {
        Self(Tensor::read_safetensors(path).unwrap().into_iter().collect())
    }

    /// A toy checkpoint's tensors, under the names of a saved model.
    pub fn of_toy(folder: &Path) -> Self {
        let theirs = Self::read(&folder.join("model.safetensors")).0;
        let table = |name| &theirs[&format!("roberta.embeddings.{name}_embeddings.weight")];
        let mut ours = HashMap::from([
            ("embed.word".to_owned(), table("word").copy()),
            (
                "embed.position".to_owned(),
                table("position").slice(0, 2, None, 1) + table("token_type"),
            ),
            ("word.bias".to_owned(), theirs["lm_head.bias"].copy()),
        ]);
        for end in ["weight", "bias"] {
            let mut join = |name: &str, parts: &[String]| {
                let parts: Vec<_> =
                    parts.iter().map(|part| &theirs[&format!("{part}.{end}")]).collect();
                ours.insert(format!("{name}.{end}"), Tensor::cat(&parts, 0));
            };
            join("embed.norm", &["roberta.embeddings.LayerNorm".into()]);
            join("word.dense", &["lm_head.dense".into()]);
            join("word.norm", &["lm_head.layer_norm".into()]);
            for n in 0..2 {
                for (name, parts) in [
                    ("qkv", "attention.self.query attention.self.key attention.self.value"),
                    ("mix", "attention.output.dense"),
                    ("mix_norm", "attention.output.LayerNorm"),
                    ("up", "intermediate.dense"),
                    ("down", "output.dense"),
                    ("down_norm", "output.LayerNorm"),
                ] {
                    let parts = parts.split(' ').map(|p| format!("roberta.encoder.layer.{n}.{p}"));
                    join(&format!("layer.{n}.{name}"), &parts.collect::<Vec<_>>());
                }
            }
        }
        Self(ours)
    }

    fn part(&self, name: &str) -> (&Tensor, &Tensor) {
        (&self.0[&format!("{name}.weight")], &self.0[&format!("{name}.bias")])
    }

    fn linear(&self, name: &str, rows: &Tensor) -> Tensor {
        let (weight, bias) = self.part(name);
        rows.linear(weight, Some(bias))
    }

    fn norm(&self, name: &str, rows: &Tensor) -> Tensor {
        let (weight, bias) = self.part(name);
        rows.layer_norm([32], Some(weight), Some(bias), 1e-5, false)
    }

    pub fn states(&self, ids: &[u32]) -> Tensor {
        let length = ids.len() as i64;
        let words = self.0["embed.word"].index_select(0, &tensor_of(ids));
        let mut states =
            self.norm("embed.norm", &(words + self.0["embed.position"].narrow(0, 0, length)));
        for n in 0..2 {
            let name = |part| format!("layer.{n}.{part}");
            let heads = self.linear(&name("qkv"), &states).split(8, 1);
            let attend = |h: usize| {
                (heads[h].mm(&heads[4 + h].tr()) / 8f64.sqrt()).softmax(1, None).mm(&heads[8 + h])
            };
            let context = Tensor::cat(&[0, 1, 2, 3].map(attend), 1);
            states = self.norm(&name("mix_norm"), &(self.linear(&name("mix"), &context) + states));
            let inner = self.linear(&name("up"), &states).gelu("none");
            states = self.norm(&name("down_norm"), &(self.linear(&name("down"), &inner) + states));
        }
        states
    }

    pub fn word_logits(&self, states: &Tensor) -> Tensor {
        let states = self.norm("word.norm", &self.linear("word.dense", states).gelu("none"));
        states.linear(&self.0["embed.word"], Some(&self.0["word.bias"]))
    }

    pub fn company_logits(&self, states: &Tensor) -> Tensor {
        self.linear("company.out", &self.linear("company.dense", &states.narrow(0, 0, 1)).tanh())
    }
}

pub fn tensor_of(ids: &[u32]) -> Tensor {
    Tensor::from_slice(&ids.iter().map(|&id| i64::from(id)).collect::<Vec<_>>())
}

/// The largest difference between two lists of the same length.
pub fn distance(ours: &[f32], theirs: &Tensor) -> f64 {
    (Tensor::from_slice(ours) - theirs.flatten(0, -1)).abs().max().double_value(&[])
}
