//! Further ads for one product, from the lines that its earlier ads left.

use crate::choice::Choice;
use crate::{Ad, Draft, Pool, Role, Swap};

/// The fewest new lines that make a further ad.
const FEWEST_NEW: usize = 3;
/// What a line loses in score each time that it is offered again.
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

    /// Chooses a further ad from the lines that no earlier ad has, if at least three of them go together.
    ///
    /// Where they fall short of the platform's minimum, earlier lines make up the number, and a note says so.
    pub fn next_variant(&mut self) -> Option<Ad> {
        const ROLES: [Role; 2] = [Role::Headline, Role::Description];
        let trial = Choice::make(self);
        if ROLES.iter().map(|&role| trial.lines(role).len()).sum::<usize>() < FEWEST_NEW {
            return None;
        }
        let mut used: Vec<_> =
            (0..self.entries.len()).filter(|&at| self.entries[at].is_used).collect();
        let score = |at: usize| self.entries[at].draft.line.score;
        used.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
        let is_short = |pool: &Self, role: Role| {
            Choice::make(pool).count(role) < pool.brief.rules.limits(role.field()).min
        };
        let mut reopened = Vec::new();
        for role in ROLES {
            let earlier: Vec<_> =
                used.iter().filter(|&&at| self.entries[at].draft.role == role).collect();
            for &at in earlier {
                if !is_short(self, role) {
                    break;
                }
                self.entries[at].is_used = false;
                self.entries[at].draft.line.score -= REUSE;
                reopened.push(at);
            }
        }
        let mut ad = self.next_ad();
        if reopened.iter().any(|&at| self.entries[at].is_used) {
            ad.notes
                .push("too few new lines were left, so some of an earlier set's return".to_owned());
        }
        reopened.into_iter().for_each(|at| self.entries[at].is_used = true);
        Some(ad)
    }
}
