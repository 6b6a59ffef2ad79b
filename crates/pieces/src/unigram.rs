//! Sentencepiece's unigram segmentation.
//!
//! rust_tokenizers' own can only be built from a whole model file and always marks the start of
//! the text, so it serves neither a pruned vocabulary nor a fragment.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::vocabulary::Vocabulary;

/// Stands for a space, and for the start of the text.
pub(crate) const MARKER: char = '▁';
/// Sentencepiece's limit on the characters of one piece.
const LONGEST_PIECE: usize = 16;
/// Below any real piece, so that a character is unknown only when nothing spells it.
const UNKNOWN_SCORE: f64 = -30.0;

/// Sentencepiece's `nmt_nfkc`: NFKC that spares the full-width tilde, drops control characters,
/// and turns each run of spaces into one marker.
pub(crate) fn normalise(text: &str) -> String {
    let is_space = |c: char| {
        c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{FEFF}' | '\u{FFFD}' | MARKER)
    };
    let mut normal = String::with_capacity(text.len());
    for (index, part) in text.split('～').enumerate() {
        if index > 0 {
            normal.push('～');
        }
        for c in part.nfkc() {
            if is_space(c) {
                if !normal.ends_with(MARKER) {
                    normal.push(MARKER);
                }
            } else if !c.is_control() {
                normal.push(c);
            }
        }
    }
    normal
}

/// The likeliest pieces of normalised text. A run of unknown characters is one piece.
pub(crate) fn segment(
    text: &str,
    vocabulary: &Vocabulary,
    ids: &FxHashMap<Box<str>, u32>,
) -> Vec<u32> {
    let unknown = vocabulary.specials.unknown;
    let bounds: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    // For each bound: the best score up to it, where its last piece starts, and that piece.
    let mut best = vec![(f64::NEG_INFINITY, 0, unknown); bounds.len()];
    best[0].0 = 0.0;
    for start in 0..bounds.len() - 1 {
        if text[bounds[start]..].starts_with(MARKER) {
            // No piece crosses a space. Starting afresh rounds ties as transformers does.
            best[start].0 = 0.0;
        }
        for end in start + 1..bounds.len().min(start + LONGEST_PIECE + 1) {
            let (id, score) = match ids.get(&text[bounds[start]..bounds[end]]) {
                Some(&id) => (id, f64::from(vocabulary.scores[id as usize])),
                None if end == start + 1 => (unknown, UNKNOWN_SCORE),
                None => continue,
            };
            let total = best[start].0 + score;
            if total > best[end].0 {
                best[end] = (total, start, id);
            }
        }
    }
    let mut pieces = Vec::new();
    let mut at = bounds.len() - 1;
    while at > 0 {
        pieces.push(best[at].2);
        at = best[at].1;
    }
    pieces.reverse();
    pieces.dedup_by(|a, b| *a == unknown && *b == unknown);
    pieces
}
