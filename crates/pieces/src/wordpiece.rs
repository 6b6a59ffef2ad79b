//! BERT's split into words, and WordPiece within each.

use rust_tokenizers::tokenizer::{BaseTokenizer, Tokenizer};
use rust_tokenizers::vocab::BaseVocab;
use rustc_hash::FxHashMap;

/// Opens a piece that continues a word.
pub(crate) const CONTINUATION: &str = "##";
/// A longer word is unknown, as in transformers.
const LONGEST_WORD: usize = 100;

/// Splits at spaces, around punctuation and around each kanji.
pub(crate) fn bert_words(text: &str, lower_case: bool, strip_accents: bool) -> Vec<String> {
    // With no special tokens to look for, a user's "[MASK]" stays ordinary text.
    let nothing_special = BaseVocab {
        values: Default::default(),
        indices: Default::default(),
        special_token_map: Default::default(),
        special_values: Default::default(),
        special_indices: Default::default(),
    };
    BaseTokenizer::from_existing_vocab(nothing_special, lower_case, strip_accents).tokenize(text)
}

/// The longest piece at each point, or nothing if some part of the word has no piece.
pub(crate) fn segment(word: &str, ids: &FxHashMap<Box<str>, u32>) -> Option<Vec<u32>> {
    if word.chars().count() > LONGEST_WORD {
        return None;
    }
    let mut pieces = Vec::new();
    let mut rest = word;
    while !rest.is_empty() {
        let prefix = if pieces.is_empty() { "" } else { CONTINUATION };
        let mut piece = format!("{prefix}{rest}");
        let id = loop {
            if piece.len() == prefix.len() {
                return None;
            }
            match ids.get(piece.as_str()) {
                Some(&id) => break id,
                None => piece.pop(),
            };
        };
        pieces.push(id);
        rest = &rest[piece.len() - prefix.len()..];
    }
    Some(pieces)
}
