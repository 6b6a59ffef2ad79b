//! Choosing one ad's lines: the best first, then whatever adds most to those already chosen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hikifuda_platform::Tally;

use crate::draft::{folded, is_piece};
use crate::pool::Entry;
use crate::{Draft, Line, Pool, Role};

/// Two lines of a role that overlap by more than this are rewordings of each other.
const REWORDING: f32 = 0.55;

/// A sentence narrower than this is no description alone.
const SCRAP: usize = 26;

/// Two sentences further apart than this, in characters, are not about the same thing.
const NEAR: usize = 160;

/// A description narrower than this takes a second sentence, if one is left.
const SHORT_DESCRIPTION: usize = 46;

/// Each try reads every candidate, so a long source whose sentences never pair must not get one each.
const PAIRING_TRIES: usize = 32;

pub(crate) struct Choice<'a> {
    pool: &'a Pool<'a>,
    tally: Tally<'a>,
    /// Each chosen line, and the entries that it was made of.
    chosen: Vec<(Draft, Vec<usize>)>,
    /// For each entry, how much it repeats the chosen lines. `None` once it cannot be chosen.
    repetition: Vec<Option<f32>>,
}

impl<'a> Choice<'a> {
    pub fn make(pool: &'a Pool<'a>) -> Self {
        let limits = pool.brief.rules.limits(Role::Headline.field());
        let mut choice = Self::new(pool);
        choice.fill(Role::Headline, limits.max.min(1));
        if let Some(width) = choice.lacks_short_headline() {
            choice.take_best(|draft| draft.role == Role::Headline && draft.line.width <= width);
        }
        choice.fill(Role::Headline, limits.max);
        choice.describe();
        choice
    }

    fn new(pool: &'a Pool<'a>) -> Self {
        let letters = |text: &str| folded(text).replace(|c: char| !c.is_alphanumeric(), "");
        let is_open = |Entry { draft, is_used, .. }: &Entry| {
            let repeats = |(role, text): &(Role, String)| {
                *role == draft.role && is_piece(&letters(text), &letters(&draft.line.text))
            };
            draft.fault.is_none() && !is_used && !pool.brief.pinned.iter().any(repeats)
        };
        let repetition = pool.entries.iter().map(|entry| is_open(entry).then_some(0.0)).collect();
        let choice =
            Self { pool, tally: Tally::new(&pool.brief.rules), chosen: Vec::new(), repetition };
        Self { tally: choice.tally_without(None), ..choice }
    }

    fn fill(&mut self, role: Role, count: usize) {
        while self.count(role) < count && self.take_best(|draft| draft.role == role) {}
    }

    /// Adds the best line that `fits` and that the platform allows beside the others, if there is one.
    fn take_best(&mut self, fits: impl Fn(&Draft) -> bool) -> bool {
        let allowed = |at: &usize| {
            let draft = &self.pool.entries[*at].draft;
            self.tally.conflict(&draft.line.text, draft.role.field()).is_none()
        };
        let Some(at) = self.ranked(fits, |_| 0.0).find(allowed) else { return false };
        let draft = &self.pool.entries[at].draft;
        self.tally.add(&draft.line.text, draft.role.field());
        self.chosen.push((draft.clone(), vec![at]));
        self.note_repetition(at);
        true
    }

    /// The open entries that `fit`, from the one that would add most to the ad.
    fn ranked(
        &self,
        fits: impl Fn(&Draft) -> bool,
        bonus: impl Fn(&Draft) -> f32,
    ) -> impl Iterator<Item = usize> {
        let covered = self.keywords();
        let named = [Role::Headline, Role::Description]
            .map(|role| self.drafts(role).filter(|draft| draft.is_named).count());
        let value = |(at, Entry { draft, keywords, .. }): (usize, &Entry)| {
            let repetition = self.repetition[at].filter(|_| fits(draft))?;
            let keyword =
                if keywords & !covered != 0 { 0.8 } else { 0.15 * f32::from(*keywords != 0) };
            // An ad names its product once or twice, not in every line.
            let name =
                f32::from(draft.is_named) * [0.15, -0.02, -0.4][named[draft.role as usize].min(2)];
            let value = draft.line.score + keyword + name + bonus(draft) - repetition;
            Some(((value * 1e4) as i64, Reverse(at)))
        };
        let mut heap: BinaryHeap<_> =
            self.pool.entries.iter().enumerate().filter_map(value).collect();
        std::iter::from_fn(move || heap.pop().map(|(_, Reverse(at))| at))
    }

    /// Closes or marks down the entries that say again what the one at `at` says.
    fn note_repetition(&mut self, at: usize) {
        let draft = &self.pool.entries[at].draft;
        for (Entry { draft: other, .. }, repetition) in
            self.pool.entries.iter().zip(&mut self.repetition)
        {
            let Some(so_far) = *repetition else { continue };
            let overlap = draft.overlap(other);
            *repetition = (!repeats(draft, other, overlap)).then_some(
                so_far + 0.25 * overlap * overlap + 0.15 * f32::from(draft.ends_like(other)),
            );
        }
        self.repetition[at] = None;
    }

    /// Chooses the descriptions, and joins a second sentence to each short one.
    fn describe(&mut self) {
        let max = self.pool.brief.rules.limits(Role::Description.field()).max;
        let headlines: Vec<_> = self.drafts(Role::Headline).cloned().collect();
        let is_new =
            |draft: &Draft| !headlines.iter().any(|headline| only_restates(draft, headline));
        let stands = |draft: &Draft| {
            draft.role == Role::Description && draft.line.width >= SCRAP && is_new(draft)
        };
        while self.count(Role::Description) < max && self.take_best(stands) {}
        // What is left is too slight alone, or only restates a headline, and makes a description two at a time.
        for _ in 0..PAIRING_TRIES {
            if self.count(Role::Description) >= max
                || !self.take_best(|draft| draft.role == Role::Description)
            {
                break;
            }
            if !self.lengthen(self.chosen.len() - 1, |_| true) {
                self.chosen.pop();
                self.tally = self.tally_without(None);
            }
        }
        for place in headlines.len()..self.chosen.len() {
            if self.chosen[place].0.line.width < SHORT_DESCRIPTION
                && self.chosen[place].1.len() == 1
            {
                self.lengthen(place, is_new);
            }
        }
    }

    /// Joins the best sentence that `suits`, near it in the source, to the chosen description at `place`.
    fn lengthen(&mut self, place: usize, suits: impl Fn(&Draft) -> bool) -> bool {
        let (brief, first, field) =
            (self.pool.brief, &self.chosen[place].0, Role::Description.field());
        let room = brief.rules.limits(field).width.saturating_sub(first.line.width);
        let start = |draft: &Draft| draft.line.source.first().map_or(0, |span| span[0]);
        let distance = |draft: &Draft| start(draft).abs_diff(start(first));
        let fits = |draft: &Draft| {
            draft.role == Role::Description
                && draft.line.width <= room
                && distance(draft) <= NEAR
                && suits(draft)
        };
        let mut others = self.tally_without(Some(place));
        let found = self
            .ranked(fits, |draft| -0.3 * distance(draft) as f32 / NEAR as f32)
            .map(|at| (at, first.joined(&self.pool.entries[at].draft)))
            .find(|(_, Draft { line, .. })| {
                brief.rules.objection(&line.text, field, brief.allow_claims).is_none()
                    && others.conflict(&line.text, field).is_none()
            });
        let Some((at, joined)) = found else { return false };
        others.add(&joined.line.text, field);
        self.tally = others;
        self.chosen[place].0 = joined;
        self.chosen[place].1.push(at);
        self.note_repetition(at);
        true
    }

    /// The platform's count of the ad so far, less the chosen line at `left_out`.
    fn tally_without(&self, left_out: Option<usize>) -> Tally<'a> {
        let mut tally = Tally::new(&self.pool.brief.rules);
        let chosen = self
            .chosen
            .iter()
            .enumerate()
            .filter(|(place, _)| Some(*place) != left_out)
            .map(|(_, (draft, _))| (&draft.role, &draft.line.text));
        self.pool
            .brief
            .pinned
            .iter()
            .map(|(role, text)| (role, text))
            .chain(chosen)
            .for_each(|(role, text)| tally.add(text, role.field()));
        tally
    }

    fn drafts(&self, role: Role) -> impl Iterator<Item = &Draft> {
        self.chosen.iter().map(|(draft, _)| draft).filter(move |draft| draft.role == role)
    }

    fn pinned(&self, role: Role) -> impl Iterator<Item = &str> {
        self.pool
            .brief
            .pinned
            .iter()
            .filter(move |(own, _)| *own == role)
            .map(|(_, text)| text.as_str())
    }

    /// The entries that the chosen lines were made of.
    pub fn taken(&self) -> impl Iterator<Item = usize> {
        self.chosen.iter().flat_map(|(_, entries)| entries).copied()
    }

    pub fn lines(&self, role: Role) -> Vec<Line> {
        self.drafts(role).map(|draft| draft.line.clone()).collect()
    }

    /// How many lines of `role` the ad has, the operator's own included.
    pub fn count(&self, role: Role) -> usize {
        self.drafts(role).count() + self.pinned(role).count()
    }

    /// The keywords that the chosen lines hold, as bits.
    pub fn keywords(&self) -> u64 {
        self.taken().fold(0, |bits, at| bits | self.pool.entries[at].keywords)
    }

    /// The width that one headline must keep to, if the platform has one and none does.
    pub fn lacks_short_headline(&self) -> Option<usize> {
        let widths = || {
            self.drafts(Role::Headline)
                .map(|draft| draft.line.width)
                .chain(self.pinned(Role::Headline).map(hikifuda_platform::width))
        };
        self.pool.brief.rules.short_headline().filter(|&limit| widths().all(|width| width > limit))
    }

    /// Why the entry at `at` is not in the ad.
    pub fn reason(&self, at: usize) -> Option<String> {
        let Entry { draft, is_used, .. } = &self.pool.entries[at];
        if self.taken().any(|taken| taken == at) {
            return None;
        }
        let repeated =
            || self.chosen.iter().find(|(chosen, _)| repeats(chosen, draft, chosen.overlap(draft)));
        let is_full =
            self.count(draft.role) >= self.pool.brief.rules.limits(draft.role.field()).max;
        (draft.fault.clone())
            .or_else(|| is_used.then(|| "an earlier set has it".to_owned()))
            .or_else(|| repeated().map(|(chosen, _)| format!("it repeats {}", chosen.line.text)))
            .or_else(|| is_full.then(|| "better lines filled the set".to_owned()))
            .or_else(|| {
                let rule = self.tally.conflict(&draft.line.text, draft.role.field())?;
                Some(format!("with the other lines it breaks the rule {}", rule.name()))
            })
            .or_else(|| Some("it repeats another line, or is too slight alone".to_owned()))
    }
}

/// Whether `other` adds nothing to an ad that has `chosen`.
fn repeats(chosen: &Draft, other: &Draft, overlap: f32) -> bool {
    match (chosen.role, other.role) {
        (Role::Headline, Role::Description) | (Role::Description, Role::Headline) => false,
        _ => {
            overlap > REWORDING
                || chosen.shared_source(other) > 0.35
                || (overlap > 0.0 || other.terms.is_empty())
                    && is_piece(&chosen.line.text, &other.line.text)
        }
    }
}

/// Whether a description says no more than a headline does.
fn only_restates(description: &Draft, headline: &Draft) -> bool {
    description.line.width < headline.line.width + 9 && description.overlap(headline) > REWORDING
}
