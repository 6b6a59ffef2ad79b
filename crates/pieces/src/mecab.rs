//! MeCab's split into words, by vibrato, from IPADIC's source files.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{EUC_JP, Encoding};
use unicode_normalization::UnicodeNormalization;
use vibrato::{Dictionary, SystemDictionaryBuilder};

use crate::Error;

/// The name of the compiled dictionary in a model folder.
pub(crate) const FILE: &str = "mecab.dic";
/// The longest run of unknown characters that MeCab makes one word.
const LONGEST_GROUP: usize = 24;
/// EUC-JP characters that browsers, and so encoding_rs, read otherwise than MeCab's iconv does.
const AS_ICONV_READS: [(char, char); 6] =
    [('～', '〜'), ('∥', '‖'), ('－', '−'), ('￠', '¢'), ('￡', '£'), ('￢', '¬')];

pub(crate) fn default_source() -> PathBuf {
    let named = std::env::var_os("HIKIFUDA_MECAB_DICT").filter(|path| !path.is_empty());
    named.map_or_else(|| "/usr/share/mecab/dic/ipadic".into(), PathBuf::from)
}

pub(crate) struct Mecab(vibrato::Tokenizer);

impl Mecab {
    pub fn compile(source: &Path) -> Result<Self, Error> {
        if !source.join("matrix.def").is_file() {
            return Err(Error::NoMecabDictionary(source.to_owned()));
        }
        let encoding = declared_encoding(source);
        let read = |path: &Path| -> Result<String, Error> {
            let bytes = std::fs::read(path).map_err(Error::io(path))?;
            let as_iconv =
                |c| AS_ICONV_READS.iter().find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
            let text = encoding.decode(&bytes).0;
            Ok(if encoding == EUC_JP && !text.is_ascii() {
                text.chars().map(as_iconv).collect()
            } else {
                text.into_owned()
            })
        };
        let entries = std::fs::read_dir(source).map_err(Error::io(source))?;
        let mut lists: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        lists.retain(|path| path.extension().is_some_and(|extension| extension == "csv"));
        lists.sort();
        let mut words = String::new();
        for list in lists {
            read(&list)?.lines().for_each(|row| words.extend([without_features(row), "\n"]));
        }
        let [matrix, characters, unknown] =
            ["matrix.def", "char.def", "unk.def"].map(|name| read(&source.join(name)));
        SystemDictionaryBuilder::from_readers(
            words.as_bytes(),
            matrix?.as_bytes(),
            characters?.as_bytes(),
            unknown?.as_bytes(),
        )
        .and_then(Self::new)
        .map_err(|_| Error::NoMecabDictionary(source.to_owned()))
    }

    pub fn load(path: &Path) -> Result<Self, Error> {
        let file = BufReader::new(File::open(path).map_err(Error::io(path))?);
        Dictionary::read(file).and_then(Self::new).map_err(|error| Error::damaged(path, error))
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let write = || {
            let mut file = BufWriter::new(File::create(path)?);
            self.0.dictionary().write(&mut file).map_err(std::io::Error::other)?;
            file.flush()
        };
        write().map_err(Error::io(path))
    }

    pub fn words(&self, text: &str, lower_case: bool) -> Vec<String> {
        let mut worker = self.0.new_worker();
        worker.reset_sentence(text.nfkc().collect::<String>());
        worker.tokenize();
        let cased = |word: &str| if lower_case { word.to_lowercase() } else { word.to_owned() };
        worker
            .token_iter()
            .flat_map(|token| token.surface().split_whitespace().map(cased).collect::<Vec<_>>())
            .collect()
    }

    fn new(dictionary: Dictionary) -> vibrato::errors::Result<Self> {
        Ok(Self(
            vibrato::Tokenizer::new(dictionary).ignore_space(true)?.max_grouping_len(LONGEST_GROUP),
        ))
    }
}

/// The `config-charset` of the folder's dicrc. IPADIC is published in EUC-JP.
fn declared_encoding(source: &Path) -> &'static Encoding {
    let settings = std::fs::read(source.join("dicrc")).unwrap_or_default();
    let settings = String::from_utf8_lossy(&settings);
    let label =
        settings.lines().find_map(|line| line.strip_prefix("config-charset")?.split('=').nth(1));
    label.and_then(|label| Encoding::for_label(label.as_bytes())).unwrap_or(EUC_JP)
}

/// A word's row up to its first feature. Only the split is wanted, and the rest is most of the size.
fn without_features(row: &str) -> &str {
    let end = row.match_indices(',').nth(4).filter(|_| !row.starts_with('"'));
    end.map_or(row, |(end, _)| &row[..end])
}
