//! Exact nearest neighbours, for many queries in one pass over the table.
//!
//! A matrix product screens the rows, in bfloat16 where the processor has it. A row that comes
//! within the screen's worst error of a query's best so far is scored again in `f32`. So the
//! result does not depend on the instruction set or on the number of threads.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::ops::Range;

use rayon::prelude::*;

use crate::simd::{Aligned, Isa, Kernel, Lanes};
use crate::vectors::{cosine, dot, unit_scale};
use crate::{Error, Vectors};

/// Rounding both factors to bfloat16 moves a cosine by 2⁻⁷ at most. The rest is for the sums.
const MARGIN: f32 = 0.01;
/// The rows screened together: enough independent sums to fill the multipliers.
const ROWS: usize = 12;
/// The queries screened in one pass, so that they stay in the second-level cache.
const BATCH: usize = 512;
/// The most queries that are screened one by one.
const FEW: usize = 3;
/// The fewest rows that are worth a thread.
const ROWS_PER_THREAD: usize = 4096;

/// A word near a query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour<'a> {
    /// The word, as the vector file spells it.
    pub word: &'a str,
    /// The cosine of its vector and the query's.
    pub similarity: f32,
}

impl Vectors {
    /// The `count` words nearest to each query, nearest first. A query is not its own neighbour.
    ///
    /// Give all the queries at once: they share one pass over the table. The search runs
    /// on the caller's rayon pool.
    ///
    /// # Errors
    /// If a query has no vector, or a mapped file turns out to be damaged.
    pub fn nearest(
        &self,
        queries: &[impl AsRef<str>],
        count: usize,
    ) -> Result<Vec<Vec<Neighbour<'_>>>, Error> {
        self.nearest_where(queries, count, |_| true)
    }

    /// As [`Vectors::nearest`], among the words that `keep` accepts. It is asked only about words
    /// that are near enough to matter, so it may be slow.
    ///
    /// # Errors
    /// As [`Vectors::nearest`].
    pub fn nearest_where(
        &self,
        queries: &[impl AsRef<str>],
        count: usize,
        keep: impl Fn(&str) -> bool + Sync,
    ) -> Result<Vec<Vec<Neighbour<'_>>>, Error> {
        let id = |word: &str| {
            let unknown = || Error::UnknownWord { name: self.name.clone(), word: word.to_owned() };
            self.vocabulary.id(word).ok_or_else(unknown)
        };
        let ids = queries.iter().map(|word| id(word.as_ref())).collect::<Result<Vec<_>, _>>()?;
        let mut found = Vec::new();
        for batch in ids.chunks(BATCH) {
            found.extend(self.search(Isa::best(), batch, count, &keep)?);
        }
        Ok(found)
    }

    fn search(
        &self,
        isa: Isa,
        queries: &[usize],
        count: usize,
        keep: &(dyn Fn(&str) -> bool + Sync),
    ) -> Result<Vec<Vec<Neighbour<'_>>>, Error> {
        let words = self.vocabulary.len();
        let share = words.div_ceil(rayon::current_num_threads()).max(ROWS_PER_THREAD);
        let scan = |part: usize| {
            let rows = part * share..words.min((part + 1) * share);
            isa.run(Scan { vectors: self, values: self.values(), queries, count, keep, rows })
        };
        let parts: Vec<_> = (0..words.div_ceil(share)).into_par_iter().map(scan).collect();
        let mut hits = vec![Vec::new(); queries.len()];
        for part in parts {
            let part = part.map_err(|row| self.not_finite(row))?;
            hits.iter_mut().zip(part).for_each(|(all, best)| all.extend(best));
        }
        let ranked = |mut hits: Vec<Hit>| {
            hits.sort_unstable();
            let named = |hit: &Hit| Neighbour {
                word: self.vocabulary.word(hit.row),
                similarity: hit.score,
            };
            hits.iter().take(count).map(named).collect()
        };
        Ok(hits.into_iter().map(ranked).collect())
    }
}

/// Ordered best first, with ties going to the earlier row. A heap of them has the worst on top.
#[derive(Clone, Copy, PartialEq)]
struct Hit {
    score: f32,
    row: usize,
}

impl Eq for Hit {}

impl Ord for Hit {
    fn cmp(&self, other: &Self) -> Ordering {
        other.score.total_cmp(&self.score).then(self.row.cmp(&other.row))
    }
}

impl PartialOrd for Hit {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// One thread's share of a search.
struct Scan<'a> {
    vectors: &'a Vectors,
    values: &'a [f32],
    queries: &'a [usize],
    count: usize,
    keep: &'a (dyn Fn(&str) -> bool + Sync),
    rows: Range<usize>,
}

impl Scan<'_> {
    /// A row and what scales it to length 1, or its index if it is not finite.
    #[inline(always)]
    fn read(&self, lanes: impl Lanes, row: usize) -> Result<(&[f32], f32), usize> {
        let vector = &self.values[row * self.vectors.dimensions..][..self.vectors.dimensions];
        let squared = lanes.dot(vector, vector);
        if squared.is_finite() { Ok((vector, unit_scale(squared))) } else { Err(row) }
    }

    /// The screen for a few queries, which would leave most lanes of the matrix product empty.
    #[inline(always)]
    fn one_by_one(&self, lanes: impl Lanes) -> Result<Vec<BinaryHeap<Hit>>, usize> {
        let mut states = Vec::new();
        for &query in self.queries {
            states.push((query, self.read(lanes, query)?, f32::NEG_INFINITY, BinaryHeap::new()));
        }
        for row in self.rows.clone() {
            let (vector, scale) = self.read(lanes, row)?;
            for (query, (target, target_scale), floor, best) in &mut states {
                if lanes.dot(vector, target) * scale * *target_scale >= *floor {
                    *floor = self.consider(*query, row, best);
                }
            }
        }
        Ok(states.into_iter().map(|(.., best)| best).collect())
    }

    /// Scores a row exactly, and gives the screen's new floor for the query.
    #[inline(never)]
    fn consider(&self, query: usize, row: usize, best: &mut BinaryHeap<Hit>) -> f32 {
        let vectors = self.vectors;
        let hit = Hit { score: cosine(vectors.row(query), vectors.row(row)), row };
        let is_better = best.len() < self.count || best.peek().is_some_and(|worst| hit < *worst);
        if is_better && row != query && (self.keep)(vectors.vocabulary.word(row)) {
            if best.len() == self.count {
                best.pop();
            }
            best.push(hit);
        }
        if best.len() < self.count {
            return f32::NEG_INFINITY;
        }
        best.peek().map_or(f32::INFINITY, |worst| worst.score - MARGIN)
    }
}

impl Kernel for Scan<'_> {
    /// Each query's best rows, or the first row that is not finite.
    type Output = Result<Vec<BinaryHeap<Hit>>, usize>;

    #[inline(always)]
    #[allow(unsafe_code)]
    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        if self.queries.len() <= FEW {
            return self.one_by_one(lanes);
        }
        let cells = self.vectors.dimensions.div_ceil(L::PACKED);
        let lanes_in_all = self.queries.len().next_multiple_of(L::WIDTH);
        // A panel holds `WIDTH` queries, one to a lane: their first cells, their second, and so on.
        let mut panels = Aligned::zeros(lanes_in_all * cells);
        let mut block = Aligned::zeros(ROWS * cells);
        for (index, &query) in self.queries.iter().enumerate() {
            let vector = self.vectors.row(query);
            lanes.pack(vector, unit_scale(dot(vector, vector)), &mut block[..cells]);
            let lane = &mut panels[index / L::WIDTH * L::WIDTH * cells + index % L::WIDTH..];
            lane.iter_mut()
                .step_by(L::WIDTH)
                .zip(&block[..cells])
                .for_each(|(to, from)| *to = *from);
        }
        let mut floors = vec![f32::NEG_INFINITY; self.queries.len()];
        floors.resize(lanes_in_all, f32::INFINITY);
        let mut best = vec![BinaryHeap::new(); self.queries.len()];

        for first in self.rows.clone().step_by(ROWS) {
            let rows = first..self.rows.end.min(first + ROWS);
            for (row, packed) in rows.clone().zip(block.chunks_exact_mut(cells)) {
                let (vector, scale) = self.read(lanes, row)?;
                lanes.pack(vector, scale, packed);
            }
            for (index, panel) in panels.chunks_exact(cells * L::WIDTH).enumerate() {
                let mut sums = [lanes.splat(0.0); ROWS];
                // SAFETY: a panel holds `cells` registers, the block `ROWS * cells` floats, and
                // `floors` a register for each panel.
                let floor = unsafe {
                    for cell in 0..cells {
                        let queries = lanes.load(panel.as_ptr().add(cell * L::WIDTH));
                        for (row, sum) in sums.iter_mut().enumerate() {
                            let value = lanes.splat(*block.get_unchecked(row * cells + cell));
                            *sum = lanes.mul_add_packed(queries, value, *sum);
                        }
                    }
                    lanes.load(floors.as_ptr().add(index * L::WIDTH))
                };
                let mut passed = [0; ROWS];
                for (passed, sum) in passed.iter_mut().zip(sums) {
                    *passed = lanes.at_least(sum, floor);
                }
                for (row, mut passed) in rows.clone().zip(passed) {
                    while passed != 0 {
                        let query = index * L::WIDTH + passed.trailing_zeros() as usize;
                        floors[query] = self.consider(self.queries[query], row, &mut best[query]);
                        passed &= passed - 1;
                    }
                }
            }
        }
        Ok(best)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Rows that differ by less than the screen can see, among others that differ a lot.
    fn rows() -> impl Strategy<Value = Vec<Vec<f32>>> {
        let row = |length| {
            prop_oneof![
                vec(-1.0_f32..1.0, length),
                vec(0.99_f32..1.0, length),
                vec(Just(0.0), length)
            ]
        };
        (1_usize..70).prop_flat_map(move |length| vec(row(length), 1..60))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 40,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_instruction_set_equals_a_plain_sort(rows in rows(), count in 0_usize..8) {
            let words: Vec<_> = (0..rows.len()).map(|id| id.to_string()).collect();
            let vectors = Vectors::from_rows(rows[0].len(), words.iter().zip(&rows)).unwrap();
            let keep = |word: &str| !word.ends_with('7');
            let queries: Vec<_> = (0..rows.len()).collect();
            let plain = |&query: &usize| {
                let mut all: Vec<_> = (0..rows.len())
                    .filter(|&row| row != query && keep(&words[row]))
                    .map(|row| Neighbour { word: &words[row], similarity: cosine(&rows[query], &rows[row]) })
                    .collect();
                all.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
                all.truncate(count);
                all
            };
            let expected: Vec<_> = queries.iter().map(plain).collect();
            for isa in Isa::available() {
                prop_assert_eq!(&vectors.search(isa, &queries, count, &keep).unwrap(), &expected);
                prop_assert_eq!(vectors.search(isa, &[0], count, &keep).unwrap(), &expected[..1]);
            }
        }
    }
}
