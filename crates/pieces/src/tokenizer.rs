use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::mecab::{self, Mecab};
use crate::script::{is_japanese_letter, is_japanese_sign};
use crate::unigram::MARKER;
use crate::vocabulary::{self, Scheme, Vocabulary};
use crate::wordpiece::CONTINUATION;
use crate::{Error, Specials, checkpoint, unigram, wordpiece};

/// How many pieces with Latin letters survive pruning. Vocabularies list common pieces first.
const LATIN_PIECES: usize = 3000;

/// A checkpoint's tokenizer. It can be shared across threads.
#[derive(Clone)]
pub struct Tokenizer {
    vocabulary: Vocabulary,
    /// Present when the scheme needs it.
    mecab: Option<Arc<Mecab>>,
    /// Built on first use, so that opening a large vocabulary only to prune it stays quick.
    ids: OnceLock<FxHashMap<Box<str>, u32>>,
}

/// A tokenizer cut down by [`Tokenizer::prune`].
#[derive(Debug, Clone)]
pub struct Pruned {
    /// The smaller tokenizer, whose ids count from zero without gaps.
    pub tokenizer: Tokenizer,
    /// For each new id, the old one: the rows of the embedding table to keep.
    pub kept: Vec<u32>,
}

impl std::fmt::Debug for Tokenizer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Vocabulary { scheme, pieces, .. } = &self.vocabulary;
        f.debug_struct("Tokenizer").field("scheme", scheme).field("pieces", &pieces.len()).finish()
    }
}

impl Tokenizer {
    /// Opens the tokenizer that [`save`](Self::save) left in a folder, or else that of the
    /// transformers checkpoint there, set up as its configuration asks.
    ///
    /// # Errors
    ///
    /// A file is missing or damaged, or the checkpoint is neither BERT nor XLM-RoBERTa.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with_mecab(folder, mecab::default_source())
    }

    /// As [`open`](Self::open), with IPADIC's source folder for a checkpoint that splits words
    /// with MeCab. `open` takes it from `HIKIFUDA_MECAB_DICT`, or where Debian installs it.
    /// A saved tokenizer has its own copy.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open), or the checkpoint needs the dictionary and it is not there.
    pub fn open_with_mecab(
        folder: impl AsRef<Path>,
        source: impl AsRef<Path>,
    ) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let saved = folder.join(vocabulary::FILE);
        let is_saved = saved.is_file();
        let vocabulary =
            if is_saved { Vocabulary::load(&saved)? } else { checkpoint::read(folder)? };
        let mecab = match vocabulary.scheme {
            Scheme::Mecab { .. } if is_saved => Some(Mecab::load(&folder.join(mecab::FILE))?),
            Scheme::Mecab { .. } => Some(Mecab::compile(source.as_ref())?),
            _ => None,
        };
        Ok(Self { vocabulary, mecab: mecab.map(Arc::new), ids: OnceLock::new() })
    }

    /// Writes the tokenizer into an existing folder.
    ///
    /// # Errors
    ///
    /// The folder cannot be written.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        if let Some(mecab) = &self.mecab {
            mecab.save(&folder.as_ref().join(mecab::FILE))?;
        }
        self.vocabulary.save(&folder.as_ref().join(vocabulary::FILE))
    }

    /// The number of pieces, special ones included. Every id is below it.
    pub fn size(&self) -> usize {
        self.vocabulary.pieces.len()
    }

    /// The ids of the pieces that stand for no text. After pruning they may differ from the
    /// checkpoint's.
    pub fn specials(&self) -> Specials {
        self.vocabulary.specials
    }

    /// A piece as the vocabulary spells it, with any `▁` or `##`. Empty for an id out of range.
    pub fn piece(&self, id: u32) -> &str {
        self.vocabulary.pieces.get(id as usize).map_or("", String::as_str)
    }

    /// The text that a piece stands for, without `▁` or `##`.
    pub fn text(&self, id: u32) -> &str {
        let piece = self.piece(id);
        piece.strip_prefix(MARKER).or(piece.strip_prefix(CONTINUATION)).unwrap_or(piece)
    }

    /// The id of a piece spelled as in the vocabulary.
    pub fn id(&self, piece: &str) -> Option<u32> {
        self.ids().get(piece).copied()
    }

    /// The piece's log probability in the text that the vocabulary was made from, where the
    /// vocabulary records it (sentencepiece does, WordPiece does not).
    pub fn log_probability(&self, id: u32) -> Option<f32> {
        self.vocabulary.scores.get(id as usize).copied()
    }

    /// A whole sentence, between its opening and closing special pieces.
    pub fn encode(&self, text: &str) -> Vec<u32> {
        let mut ids = self.encode_opening(text);
        if self.piece(ids[ids.len() - 1]).strip_prefix(MARKER) == Some("") {
            ids.pop();
        }
        ids.push(self.specials().sep);
        ids
    }

    /// Text cut from the middle of a sentence: no special pieces, and no `▁` in front.
    pub fn encode_fragment(&self, text: &str) -> Vec<u32> {
        match self.vocabulary.scheme {
            Scheme::Unigram => {
                unigram::segment(&unigram::normalise(text), &self.vocabulary, self.ids())
            }
            Scheme::Bert { lower_case, strip_accents } => {
                self.encode_words(&wordpiece::bert_words(text, lower_case, strip_accents))
            }
            Scheme::Mecab { lower_case } => {
                let words = self.mecab.as_ref().map(|mecab| mecab.words(text, lower_case));
                self.encode_words(&words.unwrap_or_default())
            }
        }
    }

    /// The two sides of a gap in a sentence, special pieces included. A mask, or a word from
    /// [`encode_fragment`](Self::encode_fragment), goes between them.
    pub fn encode_around(&self, before: &str, after: &str) -> (Vec<u32>, Vec<u32>) {
        let mut closing = self.encode_fragment(after.trim_end());
        closing.push(self.specials().sep);
        (self.encode_opening(before), closing)
    }

    /// A sentence with one mask between each two of `parts`, and the masks' positions.
    pub fn encode_gaps(&self, parts: &[impl AsRef<str>]) -> (Vec<u32>, Vec<usize>) {
        let mut ids = self.encode_opening(parts.first().map_or("", AsRef::as_ref));
        let mut masks = Vec::new();
        for (at, part) in parts.iter().map(AsRef::as_ref).enumerate().skip(1) {
            masks.push(ids.len());
            ids.push(self.specials().mask);
            ids.extend(self.encode_fragment(if at + 1 == parts.len() {
                part.trim_end()
            } else {
                part
            }));
        }
        ids.push(self.specials().sep);
        (ids, masks)
    }

    /// The pieces that can stand for a Japanese word in mid-sentence, in rising order: kana and
    /// the kanji of JIS X 0208 only, with no `▁` or `##`.
    pub fn japanese_pieces(&self) -> Vec<u32> {
        let is_japanese = |piece: &str| !piece.is_empty() && piece.chars().all(is_japanese_letter);
        self.vocabulary
            .ordinary()
            .filter(|(_, piece)| is_japanese(piece))
            .map(|(id, _)| id)
            .collect()
    }

    /// Keeps what Japanese text needs: Japanese pieces, digits, punctuation, the commonest Latin
    /// pieces, and every piece of `texts`, which therefore split exactly as before.
    pub fn prune<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Pruned {
        let mut kept = self.specials().all().to_vec();
        let mut latin = 0;
        for (id, _) in self.vocabulary.ordinary() {
            let text = self.text(id);
            if text.chars().all(|c| is_japanese_letter(c) || is_japanese_sign(c)) {
                kept.push(id);
            } else if text.bytes().all(|b| b.is_ascii_alphabetic()) {
                latin += 1;
                if latin <= LATIN_PIECES || text.len() == 1 {
                    kept.push(id);
                }
            }
        }
        for text in texts {
            kept.extend(self.encode(text));
        }
        kept.sort_unstable();
        kept.dedup();
        let tokenizer = Self {
            vocabulary: self.vocabulary.select(&kept),
            mecab: self.mecab.clone(),
            ids: OnceLock::new(),
        };
        Pruned { tokenizer, kept }
    }

    fn ids(&self) -> &FxHashMap<Box<str>, u32> {
        self.ids.get_or_init(|| {
            self.vocabulary.ordinary().map(|(id, piece)| (piece.into(), id)).collect()
        })
    }

    /// The start of a sentence. The leading space is sentencepiece's marker; WordPiece ignores it.
    fn encode_opening(&self, text: &str) -> Vec<u32> {
        let mut ids = vec![self.specials().cls];
        ids.extend(self.encode_fragment(&format!(" {text}")));
        ids
    }

    fn encode_words(&self, words: &[String]) -> Vec<u32> {
        let segment = |word| {
            wordpiece::segment(word, self.ids()).unwrap_or_else(|| vec![self.specials().unknown])
        };
        words.iter().map(String::as_str).flat_map(segment).collect()
    }
}
