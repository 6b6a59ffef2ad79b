//! Reads a vocabulary and its settings from a transformers checkpoint.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use rust_tokenizers::vocab::SentencePieceModel;
use serde::Deserialize;

use crate::vocabulary::{Scheme, Vocabulary, read_json};
use crate::{Error, Specials};

/// In the order of [`Specials::all`].
const BERT_SPECIALS: [&str; 5] = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"];
const XLMR_SPECIALS: [&str; 5] = ["<pad>", "<unk>", "<s>", "</s>", "<mask>"];

#[derive(Deserialize)]
struct Config {
    model_type: Option<String>,
    tokenizer_class: Option<String>,
}

#[derive(Default, Deserialize)]
struct TokenizerConfig {
    tokenizer_class: Option<String>,
    do_lower_case: Option<bool>,
    strip_accents: Option<bool>,
    tokenize_chinese_chars: Option<bool>,
    word_tokenizer_type: Option<String>,
    subword_tokenizer_type: Option<String>,
    mecab_kwargs: Option<MecabSettings>,
}

#[derive(Deserialize)]
struct MecabSettings {
    mecab_dic: Option<String>,
}

/// The part of tokenizer.json that holds the pieces.
#[derive(Deserialize)]
struct TokenizerFile<V> {
    model: TokenizerModel<V>,
}

#[derive(Deserialize)]
struct TokenizerModel<V> {
    vocab: V,
}

pub(crate) fn read(folder: &Path) -> Result<Vocabulary, Error> {
    match scheme(folder)? {
        Scheme::Unigram => unigram(folder),
        other => wordpiece(folder, other),
    }
}

/// How the checkpoint splits text. Only its two configuration files are read.
pub(crate) fn scheme(folder: &Path) -> Result<Scheme, Error> {
    let config: Config = read_json(&existing(folder, "config.json")?)?;
    let settings = match existing(folder, "tokenizer_config.json") {
        Ok(path) => read_json(&path)?,
        Err(_) => TokenizerConfig::default(),
    };
    let architecture = config.model_type.unwrap_or_else(|| "bert".to_owned());
    let usual = match architecture.as_str() {
        "bert" => "BertTokenizer",
        "xlm-roberta" => "XLMRobertaTokenizer",
        _ => return Err(Error::Architecture(architecture)),
    };
    let class = settings.tokenizer_class.as_deref().or(config.tokenizer_class.as_deref());
    let usual =
        if settings.word_tokenizer_type.is_some() { "BertJapaneseTokenizer" } else { usual };
    match class.unwrap_or(usual).trim_end_matches("Fast") {
        "XLMRobertaTokenizer" => Ok(Scheme::Unigram),
        "BertTokenizer" => bert_scheme(&settings),
        "BertJapaneseTokenizer" => japanese_scheme(&settings),
        other => Err(Error::Unsupported(other.to_owned())),
    }
}

fn existing(folder: &Path, file: &'static str) -> Result<std::path::PathBuf, Error> {
    let path = folder.join(file);
    if path.is_file() { Ok(path) } else { Err(Error::Missing { folder: folder.to_owned(), file }) }
}

fn bert_scheme(settings: &TokenizerConfig) -> Result<Scheme, Error> {
    if settings.tokenize_chinese_chars == Some(false) {
        return Err(Error::Unsupported("tokenize_chinese_chars = false".to_owned()));
    }
    let lower_case = settings.do_lower_case.unwrap_or(true);
    Ok(Scheme::Bert { lower_case, strip_accents: settings.strip_accents.unwrap_or(lower_case) })
}

fn japanese_scheme(settings: &TokenizerConfig) -> Result<Scheme, Error> {
    let dictionary = settings.mecab_kwargs.as_ref().and_then(|mecab| mecab.mecab_dic.as_deref());
    for (key, asked, supported) in [
        (
            "word_tokenizer_type",
            settings.word_tokenizer_type.as_deref().unwrap_or("basic"),
            "mecab",
        ),
        (
            "subword_tokenizer_type",
            settings.subword_tokenizer_type.as_deref().unwrap_or("wordpiece"),
            "wordpiece",
        ),
        ("mecab_dic", dictionary.unwrap_or("ipadic"), "ipadic"),
    ] {
        if asked != supported {
            return Err(Error::Unsupported(format!("{key} = {asked}")));
        }
    }
    Ok(Scheme::Mecab { lower_case: settings.do_lower_case.unwrap_or(false) })
}

/// Recent versions of transformers save tokenizer.json and no vocab.txt.
fn wordpiece(folder: &Path, scheme: Scheme) -> Result<Vocabulary, Error> {
    let (pieces, path): (Vec<String>, _) =
        match (existing(folder, "vocab.txt"), existing(folder, "tokenizer.json")) {
            (Err(_), Ok(path)) => {
                let ids = read_json::<TokenizerFile<HashMap<String, u32>>>(&path)?.model.vocab;
                let by_id: BTreeMap<_, _> =
                    ids.into_iter().map(|(piece, id)| (id, piece)).collect();
                if !by_id.keys().copied().eq(0..by_id.len() as u32) {
                    return Err(Error::damaged(&path, "its ids have gaps"));
                }
                (by_id.into_values().collect(), path)
            }
            (path, _) => {
                let path = path?;
                let text = std::fs::read_to_string(&path).map_err(Error::io(&path))?;
                (text.lines().map(str::to_owned).collect(), path)
            }
        };
    let specials = find_specials(&path, &pieces, BERT_SPECIALS)?;
    Ok(Vocabulary { scheme, specials, pieces, scores: Vec::new() })
}

/// tokenizer.json is preferred because it needs no trie to be built.
fn unigram(folder: &Path) -> Result<Vocabulary, Error> {
    let (scored, path) = match existing(folder, "tokenizer.json") {
        Ok(path) => (read_json::<TokenizerFile<Vec<(String, f32)>>>(&path)?.model.vocab, path),
        Err(_) => {
            let path = existing(folder, "sentencepiece.bpe.model")?;
            (sentencepiece(&path)?, path)
        }
    };
    let (pieces, scores): (Vec<_>, _) = scored.into_iter().unzip();
    let specials = find_specials(&path, &pieces, XLMR_SPECIALS)?;
    Ok(Vocabulary { scheme: Scheme::Unigram, specials, pieces, scores })
}

/// XLM-R numbers its pieces as fairseq did: four special ones replace sentencepiece's three,
/// and the mask comes last.
fn sentencepiece(path: &Path) -> Result<Vec<(String, f32)>, Error> {
    let model = SentencePieceModel::from_file(path).map_err(|error| Error::damaged(path, error))?;
    let mut found = Vec::new();
    let mut nodes = vec![model.root];
    while let Some(node) = nodes.pop() {
        nodes.extend(node.children.into_values());
        if node.end && node.index >= 3 {
            found.push((node.index, node.text, node.score));
        }
    }
    found.sort_unstable_by_key(|&(index, ..)| index);
    let special = |piece: &str| (piece.to_owned(), 0.0);
    Ok(["<s>", "<pad>", "</s>", "<unk>"]
        .map(special)
        .into_iter()
        .chain(found.into_iter().map(|(_, piece, score)| (piece, score)))
        .chain([special("<mask>")])
        .collect())
}

fn find_specials(path: &Path, pieces: &[String], names: [&str; 5]) -> Result<Specials, Error> {
    let mut ids = [0; 5];
    for (id, name) in ids.iter_mut().zip(names) {
        let position = pieces.iter().position(|piece| piece == name);
        *id = position.ok_or_else(|| Error::damaged(path, format!("it has no {name}")))? as u32;
    }
    Ok(Specials::from_all(ids))
}
