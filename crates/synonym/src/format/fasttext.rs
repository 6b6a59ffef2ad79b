//! fastText's `.bin` models. A word's vector is the mean of its own row and its n-grams' rows.

use finalfusion::compat::fasttext::FastTextIndexer;
use finalfusion::subword::BucketIndexer;
use finalfusion::vocab::{FastTextSubwordVocab, SubwordIndices};

use super::cursor::{Cursor, floats};
use crate::vectors::Builder;
use crate::{Error, Place, Vectors};

pub(super) const MAGIC: [u8; 4] = 793_712_314_u32.to_le_bytes();
const VERSIONS: [usize; 2] = [11, 12];
/// Far above fastText's default of 6.
const MAX_NGRAM: usize = 64;
const USE_VEC: &str = "use its .vec file";

pub(super) fn read(mut file: Cursor<'_>) -> Result<Vectors, Error> {
    const HEADER: &str = "the header";
    let name = file.name;
    file.take(MAGIC.len(), HEADER)?;
    if !VERSIONS.contains(&file.number::<4>(HEADER)?) {
        return Err(file.unsupported("a fastText model of an unknown version", USE_VEC));
    }
    let mut table = Builder::new(file.number::<4>(HEADER)?).map_err(|why| file.damaged(why))?;
    file.take(28, HEADER)?;
    let buckets = file.number::<4>(HEADER)?;
    let (shortest, longest) = (file.number::<4>(HEADER)?, file.number::<4>(HEADER)?);
    if longest > MAX_NGRAM {
        return Err(file.damaged(format!("the n-grams are said to be {longest} characters long")));
    }
    file.take(12, HEADER)?;

    let (entries, word_count) = (file.number::<4>(HEADER)?, file.number::<4>(HEADER)?);
    file.take(12, HEADER)?;
    let is_pruned = file.take(8, HEADER)? != (-1_i64).to_le_bytes();
    let mut words = Vec::new();
    for _ in 0..entries {
        words.push(file.until(0, "the vocabulary")?);
        file.take(9, "the vocabulary")?;
    }
    // A classifier's labels follow its words.
    words.truncate(word_count);
    if is_pruned || file.number::<1>("the vocabulary")? != 0 {
        return Err(file.unsupported("a quantised fastText model", USE_VEC));
    }

    let shape = (file.number::<8>("the matrix")?, file.number::<8>("the matrix")?);
    if shape != (words.len() + buckets, table.dimensions) {
        return Err(file.damaged("the matrix is not of the size that the header gives"));
    }
    let matrix = file.matrix(shape.0, shape.1)?;
    let row = |id: usize| floats(&matrix[id * shape.1 * 4..][..shape.1 * 4]);
    let ngrams = (buckets > 0 && shortest.max(1) <= longest).then(|| {
        let indexer = FastTextIndexer::new(buckets);
        FastTextSubwordVocab::new(Vec::new(), shortest.max(1) as u32, longest as u32, indexer)
    });
    for (id, word) in words.iter().enumerate() {
        // Published models hold a few words that are not UTF-8. No text can hold them.
        let Ok(word) = str::from_utf8(word) else { continue };
        let parts = ngrams.as_ref().and_then(|all| all.subword_indices(word)).unwrap_or_default();
        let mut sum: Vec<_> = row(id).collect();
        for part in &parts {
            sum.iter_mut().zip(row(words.len() + part)).for_each(|(sum, value)| *sum += value);
        }
        let mean = sum.into_iter().map(|sum| sum / (parts.len() + 1) as f32);
        table.push(word, mean).map_err(|why| Place::Row(id + 1).damaged(name, why))?;
    }
    Ok(table.finish(name))
}
