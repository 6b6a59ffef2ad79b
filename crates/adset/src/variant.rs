//! Further ads for one product, from the lines that its earlier ads left.

use crate::choice::Choice;
use crate::{Ad, Draft, Pool, Role, Swap};

/// What a description loses in score each time that it is offered again.
const REUSE: f32 = 1.0;

impl Draft {
    /// This draft with some bytes of its text replaced, and the swap marked. It keeps its terms,
    /// so no ad holds both.
    ///
    /// # Panics
    /// If `bytes` is not a range of the text.
    #[must_use]
    pub fn swapped(&self, bytes: std::ops::Range<usize>, to: &str) -> Self {
        let mut draft = self.clone();
        let start = self.line.text[..bytes.start].chars().count();
        let from = self.line.text[bytes.clone()].to_owned();
        draft.line.swaps =
            vec![Swap { from, to: to.to_owned(), span: [start, start + to.chars().count()] }];
        draft.line.text.replace_range(bytes, to);
        draft
    }
}

impl Pool<'_> {
    /// Adds drafts for the ads still to be chosen, checked as in [`Pool::new`]. One whose text the
    /// pool already has is left out.
    pub fn add(&mut self, drafts: impl IntoIterator<Item = Draft>) {
        let mut added = Pool::new(drafts, self.brief).entries;
        let mut texts: std::collections::HashSet<_> =
            self.entries.iter().map(|entry| entry.draft.line.text.clone()).collect();
        added.retain(|entry| texts.insert(entry.draft.line.text.clone()));
        self.entries.append(&mut added);
    }

    /// Chooses an ad whose headlines no earlier ad has, if enough are left for the platform.
    ///
    /// Its descriptions are new too, unless too few are left. Then earlier ones fill it, and a note says so.
    pub fn next_variant(&mut self) -> Option<Ad> {
        let trial = Choice::make(self);
        let is_short = |role: Role| trial.count(role) < self.brief.rules.limits(role.field()).min;
        if is_short(Role::Headline) || trial.lines(Role::Headline).is_empty() {
            return None;
        }
        let reuses = is_short(Role::Description);
        for entry in self.entries.iter_mut().filter(|entry| reuses && entry.is_used) {
            if entry.draft.role == Role::Description {
                entry.is_used = false;
                entry.draft.line.score -= REUSE;
            }
        }
        let mut ad = self.next_ad();
        if reuses && !ad.descriptions.is_empty() {
            ad.notes.push(
                "too few new descriptions were left, so an earlier set's may return".to_owned(),
            );
        }
        Some(ad)
    }
}
