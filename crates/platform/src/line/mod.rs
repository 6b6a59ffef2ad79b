//! Checking one line.

mod characters;
mod punctuation;
mod words;

use std::ops::Range;

use crate::ad::Symbols;
use crate::insertion::Shown;
use crate::{Field, Finding, Level, Rule, Rules, width};

/// Findings of one rule reported for one line. More would only bury the rest.
const MOST_OF_A_RULE: u8 = 50;

/// A line under examination, and what has been found in it.
pub(crate) struct Scan<'a> {
    pub rules: &'a Rules,
    pub text: &'a str,
    pub field: Field,
    findings: Vec<Finding>,
    counts: [u8; Rule::ALL.len()],
}

impl Scan<'_> {
    /// Runs `examine` on the line as it is shown, and returns its findings in reading order.
    pub fn run(
        rules: &Rules,
        line: &str,
        field: Field,
        examine: impl FnOnce(&mut Scan),
    ) -> Vec<Finding> {
        let shown = Shown::of(line).filter(|_| field != Field::FinalUrl);
        let text = shown.as_ref().map_or(line, |shown| &shown.text);
        let mut scan = Scan { rules, text, field, findings: Vec::new(), counts: [0; _] };
        examine(&mut scan);
        let mut findings = scan.findings;
        if let Some(shown) = &shown {
            // An insertion with no default leaves a gap that is not there when the ad runs.
            findings.retain(|f| !matches!(f.rule, Rule::Empty | Rule::Space | Rule::CutOff));
            for finding in &mut findings {
                finding.span = shown.original(finding.span);
                let is_whole = finding.span[1] - finding.span[0] == finding.found.chars().count();
                finding.fix.take_if(|_| !is_whole);
            }
        }
        findings.sort_by_key(|finding| finding.span[0]);
        findings
    }

    /// Reports the bytes `span`, unless the platform has no such rule.
    pub fn report(&mut self, rule: Rule, span: Range<usize>) -> Option<&mut Finding> {
        let count = &mut self.counts[rule as usize];
        let level = self.rules.level(rule).filter(|_| *count < MOST_OF_A_RULE)?;
        *count += 1;
        let found = self.text[span.clone()].to_owned();
        let start = self.text[..span.start].chars().count();
        let span = [start, start + found.chars().count()];
        let field = self.field;
        self.findings.push(Finding { rule, level, field, span, found, excess: None, fix: None });
        self.findings.last_mut()
    }

    /// Reports `span` with what `fix` proposes for it.
    pub fn propose(
        &mut self,
        rule: Rule,
        span: Range<usize>,
        fix: impl FnOnce() -> Option<String>,
    ) {
        if let Some(finding) = self.report(rule, span) {
            finding.fix = fix();
        }
    }

    /// Reports `span` as taking `count` past `limit`.
    pub fn exceed(&mut self, rule: Rule, span: Range<usize>, count: usize, limit: usize) {
        if let Some(finding) = self.report(rule, span) {
            finding.excess = Some([count, limit]);
        }
    }

    /// The rules that need nothing but the line.
    pub fn line_rules(&mut self) {
        let (rules, text) = (self.rules, self.text);
        if self.field == Field::FinalUrl {
            if !is_web_address(text) {
                self.report(Rule::FinalUrl, 0..text.len());
            }
            return;
        }
        if text.trim().is_empty() {
            self.report(Rule::Empty, 0..text.len());
            return;
        }
        self.length();
        // Most lines are letters alone, and skip the rules about symbols.
        if !text.chars().all(crate::chars::is_plain) {
            self.characters();
            self.punctuation();
        }
        self.words();
        rules.claims.find(text, |rule, span| _ = self.report(rule, span));
    }

    /// The span is the part that does not fit.
    fn length(&mut self) {
        let (text, limit) = (self.text, self.rules.limits(self.field).width);
        if width(text) <= limit {
            return;
        }
        let katakana = self.rules.settings.half_width_katakana_width.into();
        let overflow = |count: fn(char, usize) -> usize| {
            let mut total = 0;
            text.find(|c| {
                total += count(c, katakana);
                total > limit
            })
        };
        if let Some(start) = overflow(width::larger) {
            let is_sure = overflow(width::smaller).is_some();
            let rule = if is_sure { Rule::TooLong } else { Rule::MaybeTooLong };
            self.exceed(rule, start..text.len(), self.rules.width(text), limit);
        }
    }
}

fn is_web_address(text: &str) -> bool {
    let Some((scheme, rest)) = text.split_once("://") else { return false };
    let host = rest.split(['/', '?', '#']).next().unwrap_or_default();
    (scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https"))
        && host.trim_matches('.').contains('.')
        && text.len() <= 2048
        && !text.contains(|c: char| c.is_whitespace() || c.is_control())
}

impl Rules {
    /// Everything wrong with one line, in reading order. That includes an ad's limits on
    /// symbols, where this line alone is past them. A clean line costs no allocation.
    pub fn check_line(&self, text: &str, field: Field) -> Vec<Finding> {
        Scan::run(self, text, field, |scan| {
            scan.line_rules();
            Symbols::default().count(scan);
        })
    }

    /// The first reason not to put a generated line in an ad: any finding, except warnings about
    /// how a name is spelled and, with `allow_claims`, claims that need evidence.
    pub fn objection(&self, text: &str, field: Field, allow_claims: bool) -> Option<Finding> {
        let is_tolerated = |rule: Rule| {
            matches!(rule, Rule::Capitals | Rule::Letter) || allow_claims && rule.is_claim()
        };
        let mut findings = self.check_line(text, field).into_iter();
        findings.find(|finding| finding.level == Level::Error || !is_tolerated(finding.rule))
    }
}
