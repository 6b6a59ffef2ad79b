//! A tokenizer, a network and the companies that it knows.

use std::collections::BTreeMap;
use std::path::Path;

use hikifuda_pieces::{Pruned, Tokenizer};
use tch::Kind;
use unicode_normalization::UnicodeNormalization;

use crate::batch::Batch;
use crate::checkpoint::Checkpoint;
use crate::network::Network;
use crate::tensors::values;
use crate::{Error, Precision, Result, Runtime, folder};

/// How many names an unknown company's error suggests.
const SUGGESTIONS: usize = 3;

/// A masked language model, pretrained or trained on slogans. It can be shared across threads.
pub struct Model {
    pub(crate) tokenizer: Tokenizer,
    pub(crate) network: Network,
    /// In the order of the classifier's outputs.
    pub(crate) companies: Vec<String>,
    /// Further files of the saved folder, by name.
    pub(crate) attachments: BTreeMap<String, Vec<u8>>,
    /// The pieces that the paper's methods choose among.
    pub(crate) candidates: Vec<u32>,
}

impl Model {
    /// Opens a folder that [`save`](Self::save) wrote, or a transformers checkpoint of BERT or
    /// XLM-RoBERTa, of whose vocabulary it keeps what Japanese needs.
    ///
    /// # Errors
    ///
    /// The folder holds no model, a damaged one or one of another kind, or the device is absent.
    pub fn open(folder: impl AsRef<Path>, runtime: Runtime) -> Result<Self> {
        Self::open_for(folder, [], runtime)
    }

    /// As [`open`](Self::open), but a checkpoint also keeps every piece of `texts`, such as the
    /// corpus that it is about to be trained on.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn open_for<'a>(
        folder: impl AsRef<Path>,
        texts: impl IntoIterator<Item = &'a str>,
        runtime: Runtime,
    ) -> Result<Self> {
        let folder = folder.as_ref();
        runtime.resolve()?;
        if folder.join(folder::MANIFEST).exists() {
            return folder::open(folder, runtime);
        }
        let checkpoint = Checkpoint::open(folder)?;
        let Pruned { tokenizer, kept } = Tokenizer::open(folder)?.prune(texts);
        Ok(Self::new(tokenizer, checkpoint.network(&kept, runtime)?))
    }

    pub(crate) fn new(tokenizer: Tokenizer, network: Network) -> Self {
        let candidates = tokenizer.japanese_pieces();
        Self { tokenizer, network, companies: Vec::new(), attachments: BTreeMap::new(), candidates }
    }

    /// The model's tokenizer. Its ids are the model's, which need not be the checkpoint's.
    pub fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    /// The companies that the model was trained on. A pretrained checkpoint has none.
    pub fn companies(&self) -> &[String] {
        &self.companies
    }

    /// The precision in use: never [`Precision::Auto`].
    pub fn precision(&self) -> Precision {
        if self.network.kind == Kind::Float { Precision::F32 } else { Precision::Bf16 }
    }

    /// A company's place in [`companies`](Self::companies). Width, letter case and spaces are
    /// ignored unless they tell two companies apart.
    ///
    /// # Errors
    ///
    /// The model does not know the company. The error suggests the nearest names.
    pub fn company(&self, name: &str) -> Result<usize> {
        if self.companies.is_empty() {
            return Err(Error::Untrained);
        }
        if let Some(found) = self.companies.iter().position(|known| known == name) {
            return Ok(found);
        }
        let wanted = fold(name);
        let folded: Vec<_> = self.companies.iter().map(|known| fold(known)).collect();
        folded.iter().position(|known| *known == wanted).ok_or_else(|| {
            let likeness = |known: &str| {
                let nested = known.contains(&wanted) || wanted.contains(known);
                f64::from(u8::from(nested)) + strsim::jaro_winkler(known, &wanted)
            };
            let mut ranked: Vec<_> =
                folded.iter().map(|k| likeness(k)).zip(&self.companies).collect();
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            let nearest = ranked.iter().take(SUGGESTIONS).map(|(_, known)| (*known).clone());
            Error::UnknownCompany { name: name.to_owned(), nearest: nearest.collect() }
        })
    }

    /// The masked-word head's logits over the whole vocabulary, for each of a sequence's pieces.
    ///
    /// # Errors
    ///
    /// The sequence is too long, or an id is not the tokenizer's.
    pub fn piece_logits(&self, ids: &[u32]) -> Result<Vec<Vec<f32>>> {
        let mut batch = Batch::default();
        self.push_checked(&mut batch, ids, ids.len())?;
        let logits = values(&self.network.word_logits(&self.network.hidden(&batch, None)?)?)?;
        Ok(logits.chunks(self.tokenizer.size()).map(<[f32]>::to_vec).collect())
    }

    /// The classifier's probability of each of the [`companies`](Self::companies), for each
    /// sequence from [`Tokenizer::encode`].
    ///
    /// # Errors
    ///
    /// The model is untrained, a sequence is too long, or an id is not the tokenizer's.
    pub fn classify(&self, sequences: &[impl AsRef<[u32]>]) -> Result<Vec<Vec<f32>>> {
        let mut batch = Batch::default();
        for ids in sequences {
            self.push_checked(&mut batch, ids.as_ref(), 1)?;
        }
        let logits = self.network.company_logits(&self.network.hidden(&batch, None)?)?;
        let probabilities = values(&logits.f_softmax(-1, None)?)?;
        Ok(probabilities.chunks(self.companies.len()).map(<[f32]>::to_vec).collect())
    }

    /// Adds a caller's sequence to a batch, picking its first `picks` positions.
    fn push_checked(&self, batch: &mut Batch, ids: &[u32], picks: usize) -> Result<()> {
        let known = ids.iter().all(|&id| (id as usize) < self.tokenizer.size());
        Error::require(known && !ids.is_empty(), "a sequence", "one or more of the model's ids")?;
        batch.push(ids, 0..picks);
        Ok(())
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Model")
            .field("shape", &self.network.shape)
            .field("tokenizer", &self.tokenizer)
            .field("companies", &self.companies.len())
            .finish_non_exhaustive()
    }
}

fn fold(name: &str) -> String {
    name.nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}
