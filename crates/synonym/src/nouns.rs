//! The search-ad paper's synonyms: a noun's nearest nouns, whatever they mean.

use hikifuda_morph::{Analyzer, Morpheme, Pos};

use crate::{Error, Neighbour, Vectors};

impl Vectors {
    /// The `count` nouns nearest to each query, as in section 3.1.2 of Baba et al. (2015).
    ///
    /// They include opposites (有料 for 無料) and words that are only related.
    ///
    /// # Errors
    /// As [`Vectors::nearest`].
    pub fn nearest_nouns(
        &self,
        analyzer: &Analyzer,
        queries: &[impl AsRef<str>],
        count: usize,
    ) -> Result<Vec<Vec<Neighbour<'_>>>, Error> {
        // IPADIC, which the paper uses, counts the stem of 静かな as a noun.
        let is_noun = |word: &Morpheme<'_>| word.pos.is_noun() || word.pos == Pos::NaAdjective;
        let verdicts = std::sync::Mutex::new(rustc_hash::FxHashMap::default());
        let verdicts = || verdicts.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        self.nearest_where(queries, count, |word| {
            let id = self.vocabulary.id(word);
            let known = verdicts().get(&id).copied();
            known.unwrap_or_else(|| {
                let verdict = analyzer.analyze(word).is_ok_and(|parts| {
                    parts.last().is_some_and(|last| {
                        is_noun(last) || last.pos.is_suffix() && parts.len() > 1
                    }) && parts.iter().all(|part| {
                        is_noun(part) || matches!(part.pos, Pos::Prefix | Pos::NounSuffix)
                    })
                });
                verdicts().insert(id, verdict);
                verdict
            })
        })
    }
}
