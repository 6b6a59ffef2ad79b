//! Checking the lines of an ad together.

use std::collections::HashSet;

use crate::chars::{fold, is_plain, kind, narrow};
use crate::line::Scan;
use crate::{Field, Finding, Level, Rule, Rules};

/// What [`Rules::check_ad`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct AdFindings {
    /// The findings of each line, in the order given.
    pub lines: Vec<Vec<Finding>>,
    /// The findings that belong to no one line, such as too few headlines.
    pub whole: Vec<Finding>,
}

impl AdFindings {
    /// Every finding at [`Level::Error`].
    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.lines.iter().flatten().chain(&self.whole).filter(|f| f.level == Level::Error)
    }
}

/// What one line uses of something that an ad has only so much of.
///
/// An ad keeps to its rules while the `used` of each `key` adds up to no more than `limit`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Share {
    /// The rule that sets the limit.
    pub rule: Rule,
    /// What is limited under that rule: a kind of symbol, or the line itself.
    pub key: String,
    /// How much the line uses.
    pub used: usize,
    /// How much the ad has.
    pub limit: usize,
}

/// How often each limited symbol has been used.
#[derive(Clone, Debug, Default)]
pub(crate) struct Symbols {
    exclamations: usize,
    brackets: usize,
    /// The first kinds met. An array, so that a clean line is checked without allocating.
    kinds: [(char, u16); 32],
}

impl Symbols {
    pub fn count(&mut self, scan: &mut Scan) {
        let (rules, text) = (scan.rules, scan.text);
        let per_ad = &rules.settings.per_ad;
        if !scan.field.is_copy() {
            return;
        }
        for (at, c) in text.char_indices().filter(|&(_, c)| !is_plain(c) && !c.is_whitespace()) {
            let mut check = |rule, count: usize, limit: Option<usize>| {
                if let Some(limit) = limit.filter(|&limit| count > limit) {
                    scan.exceed(rule, at..at + c.len_utf8(), count, limit);
                }
            };
            if narrow(c) == '!' {
                self.exclamations += 1;
                check(Rule::ExclamationCount, self.exclamations, per_ad.exclamations);
            }
            if let Some(pair) = rules.brackets.iter().find(|pair| pair.contains(&c)) {
                if c == pair[0] {
                    self.brackets += 1;
                    check(Rule::BracketCount, self.brackets, per_ad.bracket_pairs);
                }
            } else if per_ad.symbols_of_a_kind.is_some()
                && !per_ad.uncounted.contains(c)
                && rules.settings.symbols.contains(c)
                && let Some(slot) = self.kinds.iter_mut().find(|s| s.0 == kind(c) || s.1 == 0)
            {
                *slot = (kind(c), slot.1.saturating_add(1));
                check(Rule::SymbolCount, slot.1.into(), per_ad.symbols_of_a_kind);
            }
        }
    }
}

/// An ad being put together, which says whether one more line may join it.
///
/// It covers only what lines break together: counts, duplicates and symbols per ad.
///
/// ```
/// # use hikifuda_platform::{Field, Platform, Rule, Rules, Tally};
/// let mut ad = Tally::new(Rules::builtin(Platform::Google));
/// ad.add("撮るだけで家計簿が完成！", Field::Description);
/// assert_eq!(ad.conflict("今すぐ始めよう！", Field::Description), Some(Rule::ExclamationCount));
/// assert_eq!(ad.conflict("今すぐ始めよう。", Field::Description), None);
/// ```
#[derive(Clone, Debug)]
pub struct Tally<'a> {
    rules: &'a Rules,
    symbols: Symbols,
    counts: [usize; Field::ALL.len()],
    seen: HashSet<(Field, String)>,
}

impl<'a> Tally<'a> {
    /// An ad with no lines.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, symbols: Symbols::default(), counts: [0; _], seen: HashSet::new() }
    }

    /// The rule that adding this line would break.
    pub fn conflict(&self, text: &str, field: Field) -> Option<Rule> {
        let applies = |rule: &Rule| self.rules.level(*rule).is_some();
        let is_full = self.count(field) >= self.rules.limits(field).max;
        let symbols =
            || Scan::run(self.rules, text, field, |scan| self.symbols.clone().count(scan));
        (is_full.then_some(Rule::TooMany).filter(applies))
            .or_else(|| symbols().first().map(|finding| finding.rule))
            .or_else(|| {
                self.seen.contains(&key(text, field)).then_some(Rule::Duplicate).filter(applies)
            })
    }

    /// Adds a line, whether or not it conflicts.
    pub fn add(&mut self, text: &str, field: Field) {
        Scan::run(self.rules, text, field, |scan| self.record(text, scan));
    }

    /// How many lines of `field` have been added.
    pub fn count(&self, field: Field) -> usize {
        self.counts[field as usize]
    }

    fn record(&mut self, line: &str, scan: &mut Scan) {
        self.counts[scan.field as usize] += 1;
        self.symbols.count(scan);
        if scan.field.is_copy() && !self.seen.insert(key(line, scan.field)) {
            scan.report(Rule::Duplicate, 0..scan.text.len());
        }
    }
}

/// Lines that differ only in width, letter case or surrounding space are the same line.
fn key(text: &str, field: Field) -> (Field, String) {
    (field, text.trim().chars().map(fold).collect())
}

impl Rules {
    /// What a line uses of the ad's limits on duplicates and symbols. With these, code that cannot
    /// call the checker, such as a web page, can still tell which lines go together.
    pub fn shares(&self, text: &str, field: Field) -> Vec<Share> {
        let (mut symbols, per_ad) = (Symbols::default(), &self.settings.per_ad);
        Scan::run(self, text, field, |scan| symbols.count(scan));
        let fixed = [
            (Rule::Duplicate, format!("{field} {}", key(text, field).1), 1, Some(1)),
            (Rule::ExclamationCount, String::new(), symbols.exclamations, per_ad.exclamations),
            (Rule::BracketCount, String::new(), symbols.brackets, per_ad.bracket_pairs),
        ];
        let kinds = symbols.kinds.iter().take_while(|slot| slot.1 > 0).map(|&(kind, used)| {
            (Rule::SymbolCount, kind.to_string(), used.into(), per_ad.symbols_of_a_kind)
        });
        (fixed.into_iter().chain(kinds))
            .filter(|&(rule, _, used, _)| used > 0 && self.level(rule) == Some(Level::Error))
            .filter_map(|(rule, key, used, limit)| Some(Share { rule, key, used, limit: limit? }))
            .collect()
    }

    /// Everything wrong with an ad: each line's own findings, then counts, duplicates and symbols
    /// per ad. An empty [`Field::Path`] is an unused slot. A URL is checked only if one is given.
    pub fn check_ad<'t>(&self, lines: impl IntoIterator<Item = (Field, &'t str)>) -> AdFindings {
        let (mut tally, mut found) = (Tally::new(self), AdFindings::default());
        let (mut has_unused_path, mut shortest) = (false, None::<usize>);
        for (field, text) in lines {
            if field == Field::Headline && self.short_headline().is_some() {
                shortest = shortest.into_iter().chain([self.width(text)]).min();
            }
            found.lines.push(Scan::run(self, text, field, |scan| {
                if field == Field::Path && text.is_empty() {
                    has_unused_path = true;
                    return;
                }
                if field == Field::Path && has_unused_path {
                    scan.report(Rule::PathOrder, 0..scan.text.len());
                }
                scan.line_rules();
                tally.record(text, scan);
            }));
        }
        for field in Field::ALL {
            let (count, limits) = (tally.count(field), self.limits(field));
            found.whole.extend(Scan::run(self, "", field, |scan| {
                if count < limits.min {
                    scan.exceed(Rule::TooFew, 0..0, count, limits.min);
                } else if count > limits.max {
                    scan.exceed(Rule::TooMany, 0..0, count, limits.max);
                }
                if let (Field::Headline, Some(width), Some(limit)) =
                    (field, shortest, self.short_headline())
                    && width > limit
                {
                    scan.exceed(Rule::ShortHeadline, 0..0, width, limit);
                }
            }));
        }
        found
    }
}
