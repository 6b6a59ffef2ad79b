//! The search for the best ways to shorten a tree of phrases to a width.

use hikifuda_platform::width;

use super::cut::Fault;
use super::list::earlier_items;
use super::omission::{drop_cost, gain, keep_cost};
use super::reading::Reading;
use super::seam::is_spliced;
use crate::grammar::{Link, Tree, needs_argument};

/// A line whose cuts cost this much is not worth scoring.
const MOST_COST: f32 = 0.95;

/// What a line is cut for. A headline may be terse; a description must read as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Headline,
    Description,
}

/// One way to keep some of the phrases under a head.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trim {
    /// Bit `i` is set if phrase `i` is kept.
    pub kept: u64,
    pub width: usize,
    /// What the cuts, and the awkward phrases that were kept, take from the line's quality.
    pub cost: f32,
    /// How much the kept phrases say.
    pub gain: f32,
}

impl Trim {
    pub fn keeps(&self, at: usize) -> bool {
        self.kept >> at & 1 == 1
    }

    /// Whether it keeps anything of the phrase at `at` or under it.
    pub fn holds(&self, tree: &Tree<'_>, at: usize) -> bool {
        self.kept & tree.span(at) != 0
    }

    /// The phrase whose particle the kept phrase at `at` takes: 写真 takes the を of 写真や動画を if 動画 goes.
    pub fn particle_of(&self, tree: &Tree<'_>, at: usize) -> usize {
        if tree.phrases[at].link == Link::List && !self.keeps(tree.heads[at]) {
            tree.list_end(at)
        } else {
            at
        }
    }

    pub fn phrases(&self) -> impl Iterator<Item = usize> {
        let rest =
            std::iter::successors(Some(self.kept), |&bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
    }

    /// What it says, less what its cuts cost. Of two equals, the longer is better.
    fn value(&self) -> f32 {
        self.gain * 0.5 - self.cost + self.width as f32 * 1e-4
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            kept: self.kept | other.kept,
            width: self.width + other.width,
            cost: self.cost + other.cost,
            gain: self.gain + other.gain,
        }
    }
}

/// For each phrase, the best ways to keep its dependents within `budget`: one for each width that pays.
///
/// `tail` gives the function words with which a phrase will be written.
pub fn trims<'a>(
    reading: &Reading<'a>,
    budget: usize,
    length: Length,
    tail: impl Fn(usize) -> &'a str,
) -> Vec<Vec<Trim>> {
    let tree = &reading.tree;
    let mut all: Vec<Vec<Trim>> = Vec::with_capacity(tree.phrases.len());
    let mut next = Vec::new();
    for head in 0..tree.phrases.len() {
        let mut ways = vec![Trim::default()];
        for child in tree.children(head) {
            if let Some(cost) = drop_cost(reading, child, length) {
                next.extend(ways.iter().map(|way| Trim { cost: way.cost + cost, ..*way }));
            }
            let stand_ins = (length == Length::Headline)
                .then(|| earlier_items(tree, child))
                .into_iter()
                .flatten();
            for item in std::iter::once(child).chain(stand_ins) {
                let Some(cost) = keep_cost(reading, item, length) else { continue };
                let phrase = &tree.phrases[item];
                let own = Trim {
                    kept: 1 << item,
                    width: width(&tree.text[phrase.content_range()]) + width(tail(child)),
                    cost: cost + if item == child { 0.0 } else { 0.05 },
                    gain: gain(phrase),
                };
                // 誰でも遊べるゲーム is not 遊べるゲーム.
                let is_argument =
                    |under: usize| phrase.is_verbal() || tree.phrases[under].link != Link::Manner;
                let is_clause = needs_argument(phrase)
                    || phrase.is_predicate()
                        && phrase.link.is_adnominal()
                        && tree.children(item).any(is_argument);
                let unders = || all[item].iter().filter(|under| !is_clause || under.kept != 0);
                let joined =
                    ways.iter().flat_map(|way| unders().map(move |under| way.and(own).and(*under)));
                next.extend(joined.filter(|way| way.width <= budget));
            }
            keep_front(&mut next, &mut ways);
        }
        all.push(ways);
    }
    all
}

/// Moves to `front` the best of `ways` at each width, unless a narrower one is clearly better.
fn keep_front(ways: &mut Vec<Trim>, front: &mut Vec<Trim>) {
    ways.sort_by(|a, b| a.width.cmp(&b.width).then(b.value().total_cmp(&a.value())));
    front.clear();
    let mut best = f32::MIN;
    for way in ways.drain(..) {
        if way.value() > best - 0.1 && front.last().is_none_or(|last| last.width < way.width) {
            best = best.max(way.value());
            front.push(way);
        }
    }
}

/// The `count` best of `ways` to keep what is under `root`, among those that `fitting` finds an ending for.
///
/// If all of them change a fact, it gives the best one, with that fault.
pub fn best_trims<E>(
    reading: &Reading<'_>,
    root: usize,
    length: Length,
    ways: &[Trim],
    count: usize,
    fitting: impl Fn(&Trim) -> Option<E>,
) -> Vec<(Trim, E, Option<Fault>)> {
    let Some(cost) = keep_cost(reading, root, length) else { return Vec::new() };
    let own = Trim { kept: 1 << root, width: 0, cost, gain: gain(&reading.tree.phrases[root]) };
    let mut ways: Vec<_> = ways
        .iter()
        .map(|way| way.and(own))
        .filter(|way| way.cost < MOST_COST && !is_spliced(reading, root, way, length))
        .collect();
    ways.sort_by(|a, b| b.value().total_cmp(&a.value()));
    let judged = ways
        .into_iter()
        .filter_map(|way| Some((way, fitting(&way)?, reading.changes_fact(root, &way))));
    let mut first_faulty = None;
    let sound = judged.filter_map(|way| {
        if way.2.is_none() {
            Some(way)
        } else {
            first_faulty.get_or_insert(way);
            None
        }
    });
    let mut best: Vec<_> = sound.take(count).collect();
    let floor = best.first().map_or(0.0, |(way, ..)| way.value() - 0.35);
    best.retain(|(way, ..)| way.value() >= floor);
    if best.is_empty() { first_faulty.into_iter().collect() } else { best }
}
