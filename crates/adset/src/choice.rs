//! Choosing one ad's lines: the best first, then whatever adds most to those already chosen.

use hikifuda_platform::Tally;

use crate::draft::is_piece;
use crate::pool::Entry;
use crate::{Draft, Line, Pool, Role};

/// Two lines of a role that overlap by more than this are rewordings of each other.
const REWORDING: f32 = 0.6;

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
            choice.take_best(|entry| {
                entry.draft.role == Role::Headline && entry.draft.line.width <= width
            });
        }
        choice.fill(Role::Headline, limits.max);
        choice.describe();
        choice
    }

    fn new(pool: &'a Pool<'a>) -> Self {
        let mut tally = Tally::new(&pool.brief.rules);
        pool.brief.pinned.iter().for_each(|(role, text)| tally.add(text, role.field()));
        let is_open = |Entry { draft, is_used, .. }: &Entry| {
            let repeats = |(role, text): &(Role, String)| {
                *role == draft.role && is_piece(text, &draft.line.text)
            };
            draft.fault.is_none() && !is_used && !pool.brief.pinned.iter().any(repeats)
        };
        let repetition = pool.entries.iter().map(|entry| is_open(entry).then_some(0.0)).collect();
        Self { pool, tally, chosen: Vec::new(), repetition }
    }

    fn fill(&mut self, role: Role, count: usize) {
        while self.count(role) < count && self.take_best(|entry| entry.draft.role == role) {}
    }

    /// Adds the best line that `fits` and that the platform allows beside the others, if there is one.
    fn take_best(&mut self, fits: impl Fn(&Entry) -> bool) -> bool {
        let Some(at) = self.best(fits, |_| 0.0) else { return false };
        self.chosen.push((self.pool.entries[at].draft.clone(), vec![at]));
        self.record(at);
        true
    }

    fn best(
        &mut self,
        fits: impl Fn(&Entry) -> bool,
        bonus: impl Fn(&Draft) -> f32,
    ) -> Option<usize> {
        let covered = self.keywords();
        let named = [Role::Headline, Role::Description]
            .map(|role| self.drafts(role).filter(|draft| draft.is_named).count());
        let mut conflicts = 0;
        loop {
            let value = |(at, entry): (usize, &Entry)| {
                let repetition = self.repetition[at].filter(|_| fits(entry))?;
                let keyword = if entry.keywords & !covered != 0 {
                    0.8
                } else if entry.keywords != 0 {
                    0.15
                } else {
                    0.0
                };
                // An ad names its product once or twice, not in every line.
                let name = if entry.draft.is_named {
                    [0.25, -0.02, -0.4][named[entry.draft.role as usize].min(2)]
                } else {
                    0.0
                };
                Some((
                    entry.draft.line.score + keyword + name + bonus(&entry.draft) - repetition,
                    at,
                ))
            };
            let values = self.pool.entries.iter().enumerate().filter_map(value);
            let (_, at) = values.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))?;
            let clashes = |Entry { draft, .. }: &Entry| {
                self.tally.conflict(&draft.line.text, draft.role.field()).is_some()
            };
            if !clashes(&self.pool.entries[at]) {
                return Some(at);
            }
            self.repetition[at] = None;
            conflicts += 1;
            // Each miss reads every candidate, and a full ad clashes with them all.
            if conflicts == 8 {
                for (entry, repetition) in self.pool.entries.iter().zip(&mut self.repetition) {
                    repetition.take_if(|_| clashes(entry));
                }
            }
        }
    }

    /// Counts the entry at `at` as part of the ad.
    fn record(&mut self, at: usize) {
        let draft = &self.pool.entries[at].draft;
        self.tally.add(&draft.line.text, draft.role.field());
        for (Entry { draft: other, .. }, repetition) in
            self.pool.entries.iter().zip(&mut self.repetition)
        {
            let Some(so_far) = *repetition else { continue };
            let overlap = draft.overlap(other);
            *repetition = (!repeats(draft, other, overlap)).then_some(
                so_far
                    + 0.3 * overlap * overlap
                    + if other.role != draft.role && only_restates(other, draft) {
                        0.3
                    } else {
                        0.0
                    },
            );
        }
    }

    /// Chooses the descriptions, and joins a second sentence to each short one.
    fn describe(&mut self) {
        let max = self.pool.brief.rules.limits(Role::Description.field()).max;
        let headlines: Vec<_> = self.drafts(Role::Headline).cloned().collect();
        let is_new =
            |draft: &Draft| !headlines.iter().any(|headline| only_restates(draft, headline));
        while self.count(Role::Description) < max
            && self.take_best(|entry| entry.draft.role == Role::Description && is_new(&entry.draft))
        {
        }
        // What is left only restates the headlines, and makes a description two at a time.
        for _ in 0..PAIRING_TRIES {
            if self.count(Role::Description) >= max
                || !self.take_best(|entry| entry.draft.role == Role::Description)
            {
                break;
            }
            if !self.lengthen(self.chosen.len() - 1, |_| true) {
                self.chosen.pop();
            }
        }
        for place in headlines.len()..self.chosen.len() {
            if self.chosen[place].0.line.width < SHORT_DESCRIPTION {
                self.lengthen(place, is_new);
            }
        }
    }

    /// Joins the best sentence that `suits`, near it in the source if it can, to the chosen description at `place`.
    fn lengthen(&mut self, place: usize, suits: impl Fn(&Draft) -> bool) -> bool {
        let (brief, first) = (self.pool.brief, self.chosen[place].0.clone());
        let room =
            brief.rules.limits(Role::Description.field()).width.saturating_sub(first.line.width);
        let fits = |Entry { draft, .. }: &Entry| {
            draft.role == Role::Description && draft.line.width <= room && suits(draft)
        };
        let start = |draft: &Draft| draft.line.source.first().map_or(0, |span| span[0]);
        let nearness =
            |draft: &Draft| 0.5 / (1.0 + start(draft).abs_diff(start(&first)) as f32 / 60.0);
        let Some(at) = self.best(fits, nearness) else { return false };
        let joined = first.joined(&self.pool.entries[at].draft);
        let is_allowed = brief
            .rules
            .objection(&joined.line.text, joined.role.field(), brief.allow_claims)
            .is_none();
        if is_allowed {
            self.chosen[place].0 = joined;
            self.chosen[place].1.push(at);
            self.record(at);
        }
        is_allowed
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
        (draft.fault.clone())
            .or_else(|| is_used.then(|| "an earlier set has it".to_owned()))
            .or_else(|| repeated().map(|(chosen, _)| format!("it repeats {}", chosen.line.text)))
            .or_else(|| {
                self.tally
                    .conflict(&draft.line.text, draft.role.field())
                    .map(|rule| format!("with the other lines it breaks the rule {}", rule.name()))
            })
            .or_else(|| {
                Some(
                    if self.repetition[at].is_some() {
                        "better lines filled the set"
                    } else {
                        "it repeats a pinned line"
                    }
                    .to_owned(),
                )
            })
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
