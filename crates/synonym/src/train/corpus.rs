//! Text that is analysed once and kept on disk as word ids.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use hikifuda_io::TextReader;
use hikifuda_morph::{Analyzer, has_japanese};
use rayon::prelude::*;

use crate::Error;
use crate::vocabulary::Vocabulary;

/// Stands between two lines. No context reaches across it.
pub(super) const LINE_END: u32 = u32::MAX;
/// The text in one block, which is the unit of shuffling and of a thread's work.
const BLOCK_BYTES: usize = 32 << 10;
/// The blocks analysed at once, for each thread.
const BLOCKS_PER_THREAD: usize = 16;

/// Text to train on, of any length. Only its distinct words stay in memory.
#[derive(Debug)]
pub struct Corpus {
    pub(super) vocabulary: Vocabulary,
    pub(super) counts: Vec<u64>,
    folder: PathBuf,
    ids: Mutex<File>,
    /// Where each block starts in `ids`, in bytes, and then where the last one ends.
    starts: Vec<u64>,
}

impl Corpus {
    /// An empty corpus, which keeps four bytes a word in a nameless file in `folder`.
    ///
    /// # Errors
    /// If no file can be made there.
    pub fn new(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref().to_owned();
        let file = tempfile::tempfile_in(&folder)
            .map_err(|source| Error::Scratch { folder: folder.clone(), source })?;
        let (vocabulary, counts) = Default::default();
        Ok(Self { vocabulary, counts, folder, ids: Mutex::new(file), starts: vec![0] })
    }

    /// The number of words added.
    pub fn len(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Whether no word has been added.
    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    /// Adds raw Japanese text, with a sentence or a paragraph on each line. Words take their
    /// normal form, and punctuation is left out. `progress` is called after each stretch of text.
    ///
    /// # Errors
    /// If the text cannot be read or holds no Japanese, or the disk is full.
    pub fn add_text(
        &mut self,
        text: TextReader<'_>,
        analyzer: &Analyzer,
        progress: impl FnMut(),
    ) -> Result<(), Error> {
        let name = text.name().to_owned();
        let is_japanese = AtomicBool::new(false);
        self.add(text, progress, |block| {
            is_japanese.fetch_or(has_japanese(&block), Ordering::Relaxed);
            let mut spaced = String::with_capacity(block.len() * 3 / 2);
            for line in lines(&block) {
                for word in analyzer.analyze(line)?.iter().filter(|word| !word.pos.is_mark()) {
                    spaced.extend(
                        word.normal()
                            .chars()
                            .map(|c| if c.is_ascii_whitespace() { '_' } else { c }),
                    );
                    spaced.push(' ');
                }
                spaced.push('\n');
            }
            Ok(spaced)
        })?;
        if is_japanese.into_inner() {
            return Ok(());
        }
        let advice = "check that it is the right file, and its encoding";
        Err(Error::Unsupported { name, kind: "without Japanese text", advice })
    }

    /// Adds text whose words are already parted by spaces. They are taken as they stand.
    ///
    /// # Errors
    /// If the text cannot be read, or the disk is full.
    pub fn add_words(&mut self, text: TextReader<'_>, progress: impl FnMut()) -> Result<(), Error> {
        self.add(text, progress, Ok)
    }

    fn add(
        &mut self,
        mut text: TextReader<'_>,
        mut progress: impl FnMut(),
        space: impl Fn(String) -> Result<String, Error> + Sync + Send,
    ) -> Result<(), Error> {
        text.peek()?;
        let mut rest = Vec::new();
        loop {
            let blocks = std::iter::from_fn(|| next_block(&mut text, &mut rest).transpose())
                .take(BLOCKS_PER_THREAD * rayon::current_num_threads())
                .collect::<io::Result<Vec<_>>>()
                .map_err(|source| Error::Read { name: text.name().to_owned(), source })?;
            if blocks.is_empty() {
                return Ok(());
            }
            for block in blocks.into_par_iter().map(&space).collect::<Result<Vec<_>, _>>()? {
                self.push(&block).map_err(|source| self.scratch_failed(source))?;
            }
            progress();
        }
    }

    fn push(&mut self, spaced: &str) -> io::Result<()> {
        let mut ids = Vec::new();
        for line in lines(spaced) {
            for word in line.split_ascii_whitespace() {
                let id = self.vocabulary.intern(word);
                self.counts.resize(self.vocabulary.len(), 0);
                self.counts[id] += 1;
                ids.push(u32::try_from(id).map_err(io::Error::other)?);
            }
            ids.push(LINE_END);
        }
        let start = self.starts[self.blocks()];
        let file = self.ids.get_mut().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(start))?;
        file.write_all(bytemuck::cast_slice(&ids))?;
        self.starts.push(start + ids.len() as u64 * 4);
        Ok(())
    }

    pub(super) fn blocks(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn block(&self, index: usize) -> Result<Vec<u32>, Error> {
        let mut ids = vec![0; (self.starts[index + 1] - self.starts[index]) as usize / 4];
        let mut file = self.ids.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.starts[index]))
            .and_then(|_| file.read_exact(bytemuck::cast_slice_mut(&mut ids)))
            .map_err(|source| self.scratch_failed(source))?;
        Ok(ids)
    }

    fn scratch_failed(&self, source: io::Error) -> Error {
        Error::Scratch { folder: self.folder.clone(), source }
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.is_empty())
}

/// The next block, cut at the end of a line if it has one. `rest` carries what follows the cut.
fn next_block(text: &mut impl Read, rest: &mut Vec<u8>) -> io::Result<Option<String>> {
    let is_last = text.take(BLOCK_BYTES as u64).read_to_end(rest)? < BLOCK_BYTES;
    let Some(whole) = rest.utf8_chunks().next().map(|chunk| chunk.valid()) else { return Ok(None) };
    let after = |end: char| whole.rfind(end).map(|at| at + end.len_utf8());
    let cut = ['\n', '\r', '。', ' '].into_iter().filter(|_| !is_last).find_map(after);
    let block = whole[..cut.unwrap_or(whole.len())].to_owned();
    rest.drain(..block.len());
    Ok(Some(block))
}
