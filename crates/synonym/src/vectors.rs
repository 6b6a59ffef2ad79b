//! Words and their vectors.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use hikifuda_morph::Morpheme;
use memmap2::Mmap;

use crate::error::quoted;
use crate::vocabulary::Vocabulary;
use crate::{Error, Place};

/// The longest vector that is read or trained.
pub const MAX_DIMENSIONS: usize = 16_384;

/// A table of word vectors. Threads can share it.
#[derive(Clone)]
pub struct Vectors {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) dimensions: usize,
    pub(crate) matrix: Matrix,
}

/// One row a word, of any length.
#[derive(Clone)]
pub(crate) enum Matrix {
    Owned(Vec<f32>),
    /// Bytes of a file, aligned for `f32`. Their values are checked as they are used.
    Mapped(Arc<Mmap>, Range<usize>),
}

impl Vectors {
    /// Makes a table from words and vectors of one length.
    ///
    /// # Errors
    /// If a word repeats, or a vector has another length or a value that is not finite.
    pub fn from_rows<W: AsRef<str>, V: AsRef<[f32]>>(
        dimensions: usize,
        rows: impl IntoIterator<Item = (W, V)>,
    ) -> Result<Self, Error> {
        let name = "the vector table";
        let mut table =
            Builder::new(dimensions).map_err(|problem| Place::Row(1).damaged(name, problem))?;
        for (index, (word, vector)) in rows.into_iter().enumerate() {
            table
                .push(word.as_ref(), vector.as_ref().iter().copied())
                .map_err(|problem| Place::Row(index + 1).damaged(name, problem))?;
        }
        Ok(table.finish(name))
    }

    /// The length of each vector.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// The words, in the file's order. That is usually the commonest first.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.vocabulary.words()
    }

    /// The vector of a word, as it is stored.
    pub fn vector(&self, word: &str) -> Option<&[f32]> {
        self.vocabulary.id(word).map(|id| self.row(id))
    }

    /// The cosine of two words' vectors, if both have one.
    pub fn similarity(&self, a: &str, b: &str) -> Option<f32> {
        Some(cosine(self.vector(a)?, self.vector(b)?))
    }

    /// The spelling under which an analysed word is filed: its normal form, as in chiVe and in
    /// vectors trained here, or else the text's own.
    pub fn key<'w>(&self, word: &'w Morpheme<'_>) -> Option<&'w str> {
        [word.normal(), word.lemma(), word.surface]
            .into_iter()
            .find(|key| self.vocabulary.id(key).is_some())
    }

    pub(crate) fn values(&self) -> &[f32] {
        match &self.matrix {
            Matrix::Owned(values) => values,
            Matrix::Mapped(file, bytes) => bytemuck::cast_slice(&file[bytes.clone()]),
        }
    }

    pub(crate) fn row(&self, id: usize) -> &[f32] {
        &self.values()[id * self.dimensions..][..self.dimensions]
    }

    pub(crate) fn not_finite(&self, id: usize) -> Error {
        Place::Row(id + 1).damaged(&self.name, not_finite(self.vocabulary.word(id)))
    }
}

impl fmt::Debug for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Vectors({}, {} x {})", self.name, self.vocabulary.len(), self.dimensions)
    }
}

/// Sums in eight lanes, which the compiler keeps in vector registers.
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// What scales a vector of this squared length to length 1. The zero vector stays as it is.
pub(crate) fn unit_scale(squared_length: f32) -> f32 {
    if squared_length > 0.0 { squared_length.sqrt().recip() } else { 0.0 }
}

pub(crate) fn cosine(a: &[f32], b: &[f32]) -> f32 {
    dot(a, b) * unit_scale(dot(a, a)) * unit_scale(dot(b, b))
}

fn not_finite(word: &str) -> String {
    format!("the vector of {} holds NaN, an infinity or a huge number", quoted(word))
}

pub(crate) fn check_dimensions(dimensions: usize) -> Result<(), String> {
    if (1..=MAX_DIMENSIONS).contains(&dimensions) {
        Ok(())
    } else {
        Err(format!("the vectors have {dimensions} dimensions, not 1 to {MAX_DIMENSIONS}"))
    }
}

/// Checks rows one by one. It grows with them, and never by what a header promises.
pub(crate) struct Builder {
    vocabulary: Vocabulary,
    pub dimensions: usize,
    values: Vec<f32>,
}

impl Builder {
    pub fn new(dimensions: usize) -> Result<Self, String> {
        check_dimensions(dimensions)?;
        Ok(Self { vocabulary: Vocabulary::default(), dimensions, values: Vec::new() })
    }

    pub fn len(&self) -> usize {
        self.vocabulary.len()
    }

    pub fn push(&mut self, word: &str, vector: impl Iterator<Item = f32>) -> Result<(), String> {
        let start = self.values.len();
        self.values.extend(vector);
        let row = &self.values[start..];
        if row.len() != self.dimensions {
            return Err(format!(
                "{} has {} values, not {}",
                quoted(word),
                row.len(),
                self.dimensions
            ));
        }
        if !dot(row, row).is_finite() {
            return Err(not_finite(word));
        }
        self.vocabulary.add(word)
    }

    pub fn finish(self, name: &str) -> Vectors {
        let Self { vocabulary, dimensions, values } = self;
        Vectors { name: name.to_owned(), vocabulary, dimensions, matrix: Matrix::Owned(values) }
    }
}
