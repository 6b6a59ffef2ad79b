//! All the candidates of one source, from which ads are drawn.

use std::borrow::Cow;

use hikifuda_platform::{Field, Language};

use crate::choice::Choice;
use crate::draft::folded;
use crate::{Ad, Brief, Candidate, Draft, Line, Role};

/// How many runners-up of each role an ad carries when its work is shown.
const SPARES: usize = 15;

/// The candidate lines of one source.
#[derive(Clone, Debug)]
pub struct Pool<'a> {
    pub(crate) brief: &'a Brief,
    pub(crate) entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub draft: Draft,
    /// Bit `i` is set if it holds the brief's keyword `i`.
    pub keywords: u64,
    /// An earlier ad took it.
    pub is_used: bool,
}

impl<'a> Pool<'a> {
    /// Respells each draft for the platform, and sets aside those that break its rules or hold a banned word.
    pub fn new(drafts: impl IntoIterator<Item = Draft>, brief: &'a Brief) -> Self {
        let fold_all = |words: &[String]| words.iter().map(|word| folded(word)).collect::<Vec<_>>();
        let (keywords, banned) = (fold_all(&brief.keywords), fold_all(&brief.banned));
        let admit = |mut draft: Draft| {
            let field = draft.role.field();
            let objection = |text: &str| brief.rules.objection(text, field, brief.allow_claims);
            if draft.fault.is_none() && objection(&draft.line.text).is_some() {
                if let Cow::Owned(text) = brief.rules.fix(&draft.line.text, field) {
                    draft.line.text = text;
                }
                draft.fault =
                    objection(&draft.line.text).map(|finding| finding.message(Language::English));
            }
            draft.line.width = hikifuda_platform::width(&draft.line.text);
            let text = if keywords.is_empty() && banned.is_empty() {
                String::new()
            } else {
                folded(&draft.line.text)
            };
            let holds = |word: &String| !word.is_empty() && text.contains(word);
            if let Some(at) = banned.iter().position(holds) {
                draft.fault.get_or_insert_with(|| {
                    format!("it holds the banned word {}", brief.banned[at])
                });
            }
            let keywords = keywords
                .iter()
                .take(64)
                .enumerate()
                .map(|(at, word)| u64::from(holds(word)) << at)
                .sum();
            Entry { draft, keywords, is_used: false }
        };
        Self { brief, entries: drafts.into_iter().map(admit).collect() }
    }

    /// The drafts that may be used, chosen or not.
    pub fn usable(&self) -> impl Iterator<Item = &Draft> {
        self.entries.iter().map(|entry| &entry.draft).filter(|draft| draft.fault.is_none())
    }

    /// Chooses a varied set of lines. Each call draws on the lines that earlier calls left.
    pub fn next_ad(&mut self) -> Ad {
        let choice = Choice::make(self);
        let mut ad = Ad {
            headlines: choice.lines(Role::Headline),
            descriptions: choice.lines(Role::Description),
            long_headlines: self.long_headlines(&choice),
            notes: self.notes(&choice),
            ..Ad::default()
        };
        if self.brief.show_work {
            ad.spare_headlines = self.spares(&choice, Role::Headline);
            ad.spare_descriptions = self.spares(&choice, Role::Description);
            ad.candidates = (self.entries.iter().enumerate())
                .map(|(at, Entry { draft, .. })| Candidate {
                    role: draft.role,
                    line: draft.line.clone(),
                    dropped: choice.reason(at),
                })
                .collect();
            ad.candidates.sort_by(|a, b| b.line.score.total_cmp(&a.line.score));
        }
        let taken = choice.taken().collect::<Vec<_>>();
        for at in taken {
            let text = self.entries[at].draft.line.text.clone();
            self.entries
                .iter_mut()
                .for_each(|entry| entry.is_used |= entry.draft.line.text == text);
        }
        ad
    }

    /// The sentences of the descriptions, each without its full stop.
    fn long_headlines(&self, choice: &Choice<'_>) -> Vec<Line> {
        let (rules, field) = (&self.brief.rules, Field::LongHeadline);
        let sentences = choice
            .taken()
            .map(|at| &self.entries[at].draft)
            .filter(|draft| draft.role == Role::Description);
        let lines = sentences.map(|Draft { line, .. }| {
            let text = line.text.trim_end_matches('。').to_owned();
            Line { width: hikifuda_platform::width(&text), text, ..line.clone() }
        });
        lines
            .filter(|line| rules.objection(&line.text, field, self.brief.allow_claims).is_none())
            .take(rules.limits(field).max)
            .collect()
    }

    fn spares(&self, choice: &Choice<'_>, role: Role) -> Vec<Line> {
        let chosen = choice.lines(role);
        let mut left: Vec<_> =
            self.usable().filter(|draft| draft.role == role).map(|draft| &draft.line).collect();
        left.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut spares: Vec<Line> = Vec::new();
        for line in left {
            if spares.len() < SPARES
                && !chosen.iter().chain(&spares).any(|other| other.text == line.text)
            {
                spares.push(line.clone());
            }
        }
        spares
    }

    fn notes(&self, choice: &Choice<'_>) -> Vec<String> {
        let mut notes = Vec::new();
        for (role, noun) in [(Role::Headline, "headlines"), (Role::Description, "descriptions")] {
            let (limits, count) = (self.brief.rules.limits(role.field()), choice.count(role));
            if count < limits.min {
                notes.push(format!(
                    "the source gave too few good {noun} for an ad: {count}, where {} are needed",
                    limits.min
                ));
            } else if count < limits.max {
                notes.push(format!(
                    "the source gave only {count} good {noun}, of the {} allowed",
                    limits.max
                ));
            }
        }
        if let Some(width) = choice.lacks_short_headline() {
            notes.push(format!("the source gave no good headline of width {width} or less, and the platform needs one"));
        }
        let missing = self
            .brief
            .keywords
            .iter()
            .take(64)
            .enumerate()
            .filter(|(at, _)| choice.keywords() >> at & 1 == 0);
        notes.extend(missing.map(|(_, keyword)| {
            format!("no good line from the source holds the keyword {keyword}")
        }));
        notes
    }
}
