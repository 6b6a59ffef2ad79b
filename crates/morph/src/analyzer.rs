//! Opening the dictionary and cutting text into morphemes.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use sudachi::analysis::node::{LatticeNode, ResultNode};
use sudachi::analysis::stateful_tokenizer::StatefulTokenizer;
use sudachi::config::ConfigBuilder;
use sudachi::dic::dictionary::JapaneseDictionary;
use sudachi::dic::subset::InfoSubset;
use sudachi::input_text::InputBuffer;
use sudachi::prelude::{Mode, SudachiResult};

use crate::tag::Tag;
use crate::{Error, Morpheme, Pos};

/// The release of SudachiDict (core) that the project is tested with and fetches.
pub const DICTIONARY_VERSION: &str = "20261015";

/// Sudachi's usual settings, without the two plug-ins that delete text: readings in brackets and long vowel marks.
const SETTINGS: &str = r#"{
  "characterDefinitionFile": "char.def",
  "inputTextPlugin": [{"class": "com.worksap.nlp.sudachi.DefaultInputTextPlugin"}],
  "oovProviderPlugin": [
    {"class": "com.worksap.nlp.sudachi.MeCabOovPlugin", "charDef": "char.def", "unkDef": "unk.def"},
    {"class": "com.worksap.nlp.sudachi.SimpleOovPlugin", "oovPOS": ["補助記号", "一般", "*", "*", "*", "*"],
     "leftId": 5968, "rightId": 5968, "cost": 3857}],
  "pathRewritePlugin": [
    {"class": "com.worksap.nlp.sudachi.JoinNumericPlugin", "enableNormalize": true},
    {"class": "com.worksap.nlp.sudachi.JoinKatakanaOovPlugin", "oovPOS": ["名詞", "普通名詞", "一般", "*", "*", "*"],
     "minLength": 3}]
}"#;

/// The most bytes given to Sudachi at once. It refuses 49,150 after normalising, and one character can grow 11 times.
const CHUNK: usize = 4096;

/// Where the fetched dictionary is kept: under `hikifuda/` in the user's cache folder, if there is one.
pub fn cached_dictionary_path() -> Option<PathBuf> {
    Some(
        dirs::cache_dir()?
            .join("hikifuda")
            .join(format!("sudachidict-core-{DICTIONARY_VERSION}"))
            .join("system.dic"),
    )
}

/// How long the words are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Units {
    /// Sudachi's mode A: 選挙/管理/委員/会.
    Short,
    /// Mode B: 選挙/管理/委員会.
    Middle,
    /// Mode C: 選挙管理委員会.
    #[default]
    Long,
}

/// A morphological analyser over a mapped dictionary. Clones share it, and so can threads.
#[derive(Clone)]
pub struct Analyzer {
    pub(crate) shared: Arc<Shared>,
    units: Units,
}

pub(crate) struct Shared {
    pub dictionary: Arc<JapaneseDictionary>,
    pub tags: Vec<Tag>,
    path: PathBuf,
    /// Buffers that finished calls have left for the next ones.
    idle: Mutex<Vec<Scratch>>,
}

struct Scratch {
    tokenizer: StatefulTokenizer<Arc<JapaneseDictionary>>,
    input: InputBuffer,
    nodes: Vec<ResultNode>,
}

impl std::fmt::Debug for Analyzer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Analyzer")
            .field("path", &self.shared.path)
            .field("units", &self.units)
            .finish()
    }
}

impl Analyzer {
    /// Opens the dictionary that `HIKIFUDA_DICT` names, or else the one in the user's cache. It never downloads.
    ///
    /// # Errors
    /// If there is neither, or as [`Analyzer::open`].
    pub fn installed() -> Result<Self, Error> {
        let named =
            std::env::var_os("HIKIFUDA_DICT").filter(|path| !path.is_empty()).map(PathBuf::from);
        let path = named.or_else(|| cached_dictionary_path().filter(|path| path.exists()));
        Self::open(path.ok_or(Error::NotInstalled)?)
    }

    /// Maps a Sudachi `system.dic`.
    ///
    /// # Errors
    /// If the file cannot be read, or is not a whole system dictionary.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let unreadable = |source| Error::Unreadable { path: path.to_owned(), source };
        let full_path = std::fs::canonicalize(path).map_err(unreadable)?;
        let damaged = |source| Error::Damaged { path: path.to_owned(), source };
        let settings = ConfigBuilder::from_bytes(SETTINGS.as_bytes())
            .map_err(|error| damaged(error.into()))?;
        let dictionary =
            JapaneseDictionary::from_cfg(&settings.push_embedded().system_dict(full_path).build())
                .map_err(|error| damaged(error.into()))?;
        let tags =
            dictionary.grammar().pos_list.iter().map(|fields| Tag::from_unidic(fields)).collect();
        let shared = Shared {
            dictionary: Arc::new(dictionary),
            tags,
            path: path.to_owned(),
            idle: Mutex::default(),
        };
        let analyzer = Self { shared: Arc::new(shared), units: Units::default() };
        // A file of the right length whose index was never written opens, and then knows no word.
        if analyzer.analyze("本を")?.last().is_none_or(|word| word.pos != Pos::CaseParticle) {
            return Err(damaged("it does not know the particle を".into()));
        }
        Ok(analyzer)
    }

    /// The same dictionary, cutting into other units.
    #[must_use]
    pub fn with_units(&self, units: Units) -> Self {
        Self { shared: Arc::clone(&self.shared), units }
    }

    /// Cuts `text`, of any length, into morphemes.
    ///
    /// # Errors
    /// If the dictionary turns out to be damaged.
    pub fn analyze<'a>(&self, text: &'a str) -> Result<Vec<Morpheme<'a>>, Error> {
        let idle = || self.shared.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut scratch = idle().pop().unwrap_or_else(|| Scratch {
            tokenizer: StatefulTokenizer::new(Arc::clone(&self.shared.dictionary), Mode::C),
            input: InputBuffer::default(),
            nodes: Vec::new(),
        });
        scratch.tokenizer.set_mode(match self.units {
            Units::Short => Mode::A,
            Units::Middle => Mode::B,
            Units::Long => Mode::C,
        });
        scratch.tokenizer.set_subset(InfoSubset::all() - InfoSubset::SYNONYM_GROUP_IDS - UNUSED);
        let mut words = Vec::with_capacity(text.len() / 5 + 1);
        let mut start = 0;
        while start < text.len() {
            let end = text.floor_char_boundary(start + CHUNK);
            let before = words.len();
            self.analyze_chunk(&mut scratch, text, start..end, &mut words)
                .map_err(|error| self.damaged(error))?;
            if end < text.len() {
                // The cut may have split a word, so the last few are read again with what follows them.
                words.truncate(words.len().saturating_sub(4).max(before + 1));
            }
            start = words[before..].last().map_or(end, Morpheme::end);
        }
        idle().push(scratch);
        Ok(words)
    }

    fn analyze_chunk<'a>(
        &self,
        Scratch { tokenizer, input, nodes }: &mut Scratch,
        text: &'a str,
        chunk: std::ops::Range<usize>,
        words: &mut Vec<Morpheme<'a>>,
    ) -> SudachiResult<()> {
        tokenizer.reset().push_str(&text[chunk.clone()]);
        tokenizer.do_tokenize()?;
        tokenizer.swap_result(input, nodes, &mut InfoSubset::empty());
        let lexicon = self.shared.dictionary.lexicon();
        let mut start = chunk.start;
        for node in nodes.iter() {
            let end = chunk.start + input.to_orig_byte_idx(node.end());
            // One character that normalises to several words, such as ㍿, belongs to one of them alone.
            let Some(surface) = text.get(start..end).filter(|surface| !surface.is_empty()) else {
                continue;
            };
            let (id, info) = (node.word_id(), node.word_info());
            let Tag { pos, conjugation, form } = self.tag(info.pos_id());
            let listed = id.is_system();
            let lemma = if listed && info.borrow_data().dictionary_form_word_id() != id {
                Cow::Owned(info.dictionary_form(lexicon).to_owned())
            } else {
                Cow::Borrowed(surface)
            };
            let is_own_normal = listed
                && info.borrow_data().normalized_form_word_id() == id
                && surface.chars().all(|c| matches!(c, '、'..='ヿ' | '一'..='鿿'));
            let normal = if is_own_normal {
                Cow::Borrowed(surface)
            } else {
                Cow::Owned(info.normalized_form(lexicon).to_owned())
            };
            let id = listed.then(|| id.entry().as_raw());
            words.push(Morpheme { surface, start, pos, conjugation, form, lemma, normal, id });
            start = end;
        }
        Ok(())
    }

    pub(crate) fn tag(&self, pos_id: u16) -> Tag {
        self.shared.tags.get(usize::from(pos_id)).copied().unwrap_or_else(|| Tag::from_unidic(&[]))
    }

    pub(crate) fn damaged(&self, error: sudachi::error::SudachiError) -> Error {
        Error::Damaged { path: self.shared.path.clone(), source: error.into() }
    }
}

/// The fields of an entry that are not read. Setting a mode adds the splits that it needs.
pub(crate) const UNUSED: InfoSubset = InfoSubset::SPLIT_A
    .union(InfoSubset::SPLIT_B)
    .union(InfoSubset::SPLIT_C)
    .union(InfoSubset::WORD_STRUCTURE)
    .union(InfoSubset::USER_DATA);
