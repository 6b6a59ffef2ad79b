//! Several ads for one product: other cuts of its source, and safe swaps.

use std::sync::{Arc, OnceLock};

use hikifuda_adset::{Ad, Brief, Draft, Pool};
use hikifuda_morph::Analyzer;
use hikifuda_source::Document;
use hikifuda_synonym::{Context, Thesaurus, Vectors};

use crate::ads::Drafts;
use crate::{AdWriter, Error};

/// How many of the best lines are searched for swaps, for each ad asked for.
const LINES_PER_AD: usize = 150;
/// What a swap costs in score, so that of two equal lines the source's own is taken.
const SWAP_COST: f32 = 0.02;

/// Writes several distinct ads for one product. It can be shared between threads.
///
/// ```
/// use hikifuda::{Analyzer, Brief, Document, VariantWriter};
///
/// let listing = Document::from_listing(
///     "家計簿を簡単に作成できます。\n支出をグラフで確認できます。\nレシートを家族と共有できます。",
/// )?;
/// let writer = VariantWriter::new(Analyzer::installed()?, None);
/// let ads = writer.write(&listing, &Brief::default(), 2)?;
/// assert!(ads[1].headlines.iter().any(|line| !line.swaps.is_empty()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct VariantWriter {
    analyzer: Analyzer,
    vectors: Option<Arc<Vectors>>,
    thesaurus: Arc<OnceLock<Thesaurus>>,
}

impl VariantWriter {
    /// A writer that reads with `analyzer`. With `vectors`, it finds more swaps and ranks them by the line.
    pub fn new(analyzer: Analyzer, vectors: Option<Arc<Vectors>>) -> Self {
        Self { analyzer, vectors, thesaurus: Arc::default() }
    }

    /// The same writer with other vectors. The two share their thesaurus.
    pub(crate) fn with_vectors(&self, vectors: Option<Arc<Vectors>>) -> Self {
        Self { vectors, ..self.clone() }
    }

    /// Writes at least one ad and at most `count`. Each has at least three lines of its own.
    ///
    /// The first is [`AdWriter`]'s, but for swaps that bring in a keyword. Each swap is marked in
    /// [`Line::swaps`](crate::Line::swaps).
    ///
    /// # Errors
    /// If the document holds no Japanese, or the dictionary or the vectors are damaged.
    pub fn write(
        &self,
        document: &Document,
        brief: &Brief,
        count: usize,
    ) -> Result<Vec<Ad>, Error> {
        let Drafts { drafts, name, network } =
            AdWriter::new(self.analyzer.clone()).draft(document, brief)?;
        let mut pool = Pool::new(drafts, brief);
        let mut best: Vec<_> = pool.usable().collect();
        best.sort_by(|a, b| b.line.score.total_cmp(&a.line.score));
        best.truncate(LINES_PER_AD.saturating_mul(count.max(1)));
        let [with_keyword, others] = self.swapped(&best, document, brief, name.as_deref())?;

        pool.add(with_keyword);
        let mut ads = vec![Ad { network, ..pool.next_ad() }];
        pool.add(others);
        ads.extend(std::iter::from_fn(|| pool.next_variant()).take(count.saturating_sub(1)));
        if let (written, Some(last)) = (ads.len(), ads.last_mut())
            && written < count
        {
            last.notes
                .push(format!("the source gave only {written} of the {count} sets asked for"));
        }
        Ok(ads.into_iter().map(|ad| Ad { name: name.clone(), ..ad }).collect())
    }

    /// The swapped drafts that bring in a keyword, and the others.
    fn swapped(
        &self,
        drafts: &[&Draft],
        document: &Document,
        brief: &Brief,
        name: Option<&str>,
    ) -> Result<[Vec<Draft>; 2], Error> {
        let thesaurus = match self.thesaurus.get() {
            Some(thesaurus) => thesaurus,
            None => Thesaurus::new(&self.analyzer).map(|new| self.thesaurus.get_or_init(|| new))?,
        };
        let lines: Vec<_> = drafts.iter().map(|draft| draft.line.text.as_str()).collect();
        let context = Context {
            sentences: &document
                .selling()
                .map(|sentence| sentence.text.as_str())
                .collect::<Vec<_>>(),
            keywords: &brief.keywords.iter().map(String::as_str).collect::<Vec<_>>(),
            protected: &brief.protected.iter().map(String::as_str).chain(name).collect::<Vec<_>>(),
            vectors: self.vectors.as_deref(),
        };
        let mut swapped = [Vec::new(), Vec::new()];
        for (draft, swaps) in drafts.iter().zip(thesaurus.swaps(&lines, &context)?) {
            for swap in swaps {
                let mut draft = draft.swapped(swap.bytes, &swap.replacement);
                draft.line.score -= SWAP_COST + (1.0 - swap.score).max(0.0) / 4.0;
                swapped[usize::from(!swap.adds_keyword)].push(draft);
            }
        }
        Ok(swapped)
    }
}
