//! Collecting, checking and ranking the swaps of one line.

use std::ops::Range;

use hikifuda_morph::{Conjugation, Morpheme, Pos};
use rustc_hash::FxHashSet;

use super::action::Shape;
use super::groups::Member;
use super::site::Site;
use super::vetted::{Class, Vetted, key};
use super::{Alternative, Context, Evidence};
use crate::Vectors;
use crate::vectors::{cosine, dot, unit_scale};

/// A word that is this much further from the rest of the line than the old one has another sense.
const OTHER_SENSE: f32 = 0.08;

/// The search for one line's swaps.
pub(super) struct Search<'a> {
    text: &'a str,
    words: &'a [Morpheme<'a>],
    context: &'a Context<'a>,
    found: Vec<Alternative>,
}

impl<'a> Search<'a> {
    pub fn new(text: &'a str, words: &'a [Morpheme<'a>], context: &'a Context<'a>) -> Self {
        Self { text, words, context, found: Vec::new() }
    }

    pub fn vetted(&mut self, table: &Vetted, site: &Site<'_>) {
        let (words, bytes) = (&self.words[site.words.clone()], site.bytes());
        let (before, after) = (&self.text[..bytes.start], &self.text[bytes.end..]);
        for is_action in [true, false] {
            let key = key(words, if is_action { Class::Action } else { Class::Noun });
            for rule in table.rules(&key).filter(|rule| (rule.class == Class::Action) == is_action)
            {
                if !site.stands_as(rule.class) || !rule.holds(self.text, before, after) {
                    continue;
                }
                let old = rule.from.iter().find(|word| word.key == key);
                let shape = old.filter(|_| is_action).map(|old| Shape::of(site, old));
                for (rank, new) in rule.to.iter().filter(|new| new.key != key).enumerate() {
                    let swap = match &shape {
                        None => Some((bytes.clone(), new.text.to_owned())),
                        Some(shape) => shape
                            .as_ref()
                            .and_then(|shape| Some((shape.bytes.clone(), shape.fill(new)?))),
                    };
                    // A verb's stem is its dictionary form without the last kana.
                    let is_verb = new.conjugation != Conjugation::None;
                    let stem = if is_verb {
                        &new.text[..new.text.len() - 'る'.len_utf8()]
                    } else {
                        new.text
                    };
                    if let Some((bytes, text)) =
                        swap.filter(|_| !before.contains(stem) && !after.contains(stem))
                    {
                        self.add(
                            site,
                            bytes,
                            text,
                            &new.key,
                            Evidence::Vetted,
                            1.0 - 0.1 * rank as f32,
                        );
                    }
                }
            }
        }
    }

    pub fn witnessed(&mut self, synonyms: &[(Member, Evidence)], site: &Site<'_>) {
        for (new, evidence) in synonyms {
            let is_new = !self.words.iter().any(|word| word.normal() == new.normal);
            if is_new && site.last().pos.is_common_noun() && site.stands_as(Class::Noun) {
                self.add(site, site.bytes(), new.text.clone(), &new.normal, *evidence, 0.7);
            }
        }
    }

    fn add(
        &mut self,
        site: &Site<'_>,
        bytes: Range<usize>,
        replacement: String,
        key: &str,
        evidence: Evidence,
        score: f32,
    ) {
        let Context { keywords, protected, .. } = self.context;
        let is_touched = |name: &&str| {
            self.text
                .match_indices(name)
                .any(|(at, _)| at < bytes.end && bytes.start < at + name.len())
        };
        let is_name = self.words[site.words.clone()].iter().any(|word| word.pos.is_name());
        let fit = self.fit(site, key);
        let has_other_sense =
            fit < -OTHER_SENSE && matches!(evidence, Evidence::Source | Evidence::Neighbour);
        if is_name
            || has_other_sense
            || site.is_quoted()
            || protected.iter().chain(*keywords).any(is_touched)
        {
            return;
        }
        let mut swap =
            Alternative { bytes, replacement, evidence, adds_keyword: false, score: score + fit };
        let reworded = swap.apply(self.text);
        swap.adds_keyword =
            keywords.iter().any(|word| reworded.contains(word) && !self.text.contains(word));
        self.found.push(swap);
    }

    /// How much nearer the new word is than the old to the line's other words. 0 without vectors.
    fn fit(&self, site: &Site<'_>, new: &str) -> f32 {
        let fit = |vectors: &Vectors| {
            let vector = |word| vectors.vector(vectors.key(word)?);
            let (old, new) = (vector(&self.words[site.words.start])?, vectors.vector(new)?);
            let mut around = vec![0.0; vectors.dimensions()];
            let others = self.words[..site.words.start].iter().chain(&self.words[site.words.end..]);
            for other in
                others.filter(|word| word.pos.is_noun() || word.pos == Pos::Verb).filter_map(vector)
            {
                let scale = unit_scale(dot(other, other));
                around.iter_mut().zip(other).for_each(|(sum, value)| *sum += value * scale);
            }
            Some(cosine(new, &around) - cosine(old, &around)).filter(|fit| fit.is_finite())
        };
        self.context.vectors.and_then(fit).unwrap_or(0.0)
    }

    pub fn finish(mut self) -> Vec<Alternative> {
        self.found
            .sort_by(|a, b| b.adds_keyword.cmp(&a.adds_keyword).then(b.score.total_cmp(&a.score)));
        let mut seen = FxHashSet::default();
        self.found.retain(|swap| seen.insert(swap.apply(self.text)));
        self.found
    }
}
