//! The search-ad paper's synonyms: a noun's nearest nouns, whatever they mean.

use std::sync::OnceLock;

use hikifuda_morph::{Analyzer, Morpheme, Pos};

use crate::{Error, Neighbour, Vectors};

/// Whether some words make one noun: 仲間, 利用/者. IPADIC, which the paper uses, counts 簡単 as one too.
fn is_noun(parts: &[Morpheme<'_>]) -> bool {
    let is_stem = |part: &Morpheme<'_>| part.pos.is_noun() || part.pos == Pos::NaAdjective;
    let is_affix =
        |part: &Morpheme<'_>| matches!(part.pos, Pos::Prefix | Pos::NounSuffix | Pos::VerbalSuffix);
    parts.iter().any(is_stem) && parts.iter().all(|part| is_stem(part) || is_affix(part))
}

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
        // Many queries pass the same words on their way to the nearest.
        let verdicts = vec![OnceLock::new(); self.vocabulary.len()];
        self.nearest_where(queries, count, |word| {
            let judge = || analyzer.analyze(word).is_ok_and(|parts| is_noun(&parts));
            self.vocabulary.id(word).is_some_and(|id| *verdicts[id].get_or_init(judge))
        })
    }
}
