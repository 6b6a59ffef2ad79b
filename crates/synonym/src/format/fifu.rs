//! finalfusion's format: a header, optional metadata, a vocabulary, an aligned matrix, and norms.

use std::io::{Seek, Write};
use std::sync::Arc;

use finalfusion::embeddings::Embeddings;
use finalfusion::io::WriteEmbeddings;
use finalfusion::norms::NdNorms;
use finalfusion::storage::NdArray;
use finalfusion::vocab::SimpleVocab;
use memmap2::Mmap;
use ndarray::Array2;

use super::cursor::{Cursor, floats};
use crate::vectors::{Matrix, check_dimensions, dot, unit_scale};
use crate::vocabulary::Vocabulary;
use crate::{Error, Place, Vectors};

pub(super) const MAGIC: &[u8] = b"FiFu";

const SIMPLE_VOCABULARY: usize = 1;
const MATRIX: usize = 2;
const BUCKET_VOCABULARY: usize = 3;
const QUANTISED_MATRIX: usize = 4;
const METADATA: usize = 5;
const NORMS: usize = 6;
const FASTTEXT_VOCABULARY: usize = 7;
const EXPLICIT_VOCABULARY: usize = 8;
const FLORET_VOCABULARY: usize = 9;
const F32: usize = 10;

pub(super) fn read(map: Mmap, name: &str) -> Result<Vectors, Error> {
    const HEADER: &str = "the header";
    let mut file = Cursor::new(&map, name);
    file.take(MAGIC.len(), HEADER)?;
    if file.number::<4>(HEADER)? != 0 {
        return Err(file.unsupported("of an unknown finalfusion version", "export it as word2vec"));
    }
    let chunks = file.number::<4>(HEADER)?;
    let kinds = file.take(chunks.saturating_mul(4), HEADER)?;
    let vocabulary = vocabulary(&mut file)?;

    const WHAT: &str = "the matrix";
    match chunk(&mut file, WHAT)?.0 {
        MATRIX => {}
        QUANTISED_MATRIX => {
            return Err(file.unsupported("quantised", "expand it with `finalfusion reconstruct`"));
        }
        _ => return Err(file.damaged("no matrix follows the vocabulary")),
    }
    let (rows, dimensions) = (file.number::<8>(WHAT)?, file.number::<4>(WHAT)?);
    check_dimensions(dimensions).map_err(|why| file.damaged(why))?;
    if rows < vocabulary.len() {
        return Err(file.damaged(format!("{} words have {rows} vectors", vocabulary.len())));
    }
    align(&mut file, WHAT)?;
    let start = file.offset;
    file.matrix(rows, dimensions)?;
    if kinds.ends_with(&(NORMS as u32).to_le_bytes()) {
        if chunk(&mut file, "the norms")?.0 != NORMS {
            return Err(file.damaged("the matrix does not end where its header says"));
        }
        let norms = file.number::<8>("the norms")?;
        align(&mut file, "the norms")?;
        file.take(norms.saturating_mul(4), "the norms")?;
    }

    // Rows past the words' own belong to n-grams, and are already added into those.
    let bytes = start..start + vocabulary.len() * dimensions * 4;
    let matrix = if cfg!(target_endian = "little") {
        Matrix::Mapped(Arc::new(map), bytes)
    } else {
        Matrix::Owned(floats(&map[bytes]).collect())
    };
    Ok(Vectors { name: name.to_owned(), vocabulary, dimensions, matrix })
}

/// A chunk's kind and length.
fn chunk(file: &mut Cursor<'_>, what: &str) -> Result<(usize, usize), Error> {
    Ok((file.number::<4>(what)?, file.number::<8>(what)?))
}

/// Passes an array's type and its one to four bytes of padding.
fn align(file: &mut Cursor<'_>, what: &str) -> Result<(), Error> {
    if file.number::<4>(what)? != F32 {
        return Err(file.damaged("the values are not 32-bit floats"));
    }
    file.take(4 - file.offset % 4, what).map(drop)
}

fn vocabulary(file: &mut Cursor<'_>) -> Result<Vocabulary, Error> {
    const WHAT: &str = "the vocabulary";
    let (mut kind, length) = chunk(file, WHAT)?;
    if kind == METADATA {
        file.take(length, "the metadata")?;
        kind = chunk(file, WHAT)?.0;
    }
    let words = file.number::<8>(WHAT)?;
    let (ngrams, settings) = match kind {
        SIMPLE_VOCABULARY => (0, 0),
        BUCKET_VOCABULARY | FASTTEXT_VOCABULARY => (0, 12),
        EXPLICIT_VOCABULARY => (file.number::<8>(WHAT)?, 8),
        FLORET_VOCABULARY => {
            return Err(
                file.unsupported("a floret model, which lists no words", "use its .vec file")
            );
        }
        _ => return Err(file.damaged("no vocabulary follows the header")),
    };
    file.take(settings, WHAT)?;
    let mut vocabulary = Vocabulary::with_capacity(words.min(file.rest().len() / 256));
    for row in 1..=words {
        let length = file.number::<4>(WHAT)?;
        let word = str::from_utf8(file.take(length, WHAT)?);
        word.map_err(|_| "the word is not UTF-8".to_owned())
            .and_then(|word| vocabulary.add(word))
            .map_err(|why| Place::Row(row).damaged(file.name, why))?;
    }
    for _ in 0..ngrams {
        let length = file.number::<4>(WHAT)?;
        file.take(length.saturating_add(8), WHAT)?;
    }
    Ok(vocabulary)
}

pub(super) fn write(
    vectors: Vectors,
    writer: &mut (impl Write + Seek),
) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let words: Vec<_> = vectors.words().map(str::to_owned).collect();
    let shape = (words.len(), vectors.dimensions);
    let mut values = match vectors.matrix {
        Matrix::Owned(values) => values,
        Matrix::Mapped(..) => vectors.values().to_vec(),
    };
    let normalise = |row: &mut [f32]| {
        let squared = dot(row, row);
        let scale = unit_scale(squared);
        row.iter_mut().for_each(|value| *value *= scale);
        squared.sqrt()
    };
    let norms: Vec<_> = values.chunks_exact_mut(shape.1).map(normalise).collect();
    let matrix = NdArray::new(Array2::from_shape_vec(shape, values)?);
    let table = Embeddings::new(None, SimpleVocab::new(words), matrix, NdNorms::new(norms));
    Ok(table.write_embeddings(writer)?)
}
