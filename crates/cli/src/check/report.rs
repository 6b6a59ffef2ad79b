//! Findings as a table or as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use hikifuda_export::{CopyLine, Entry};
use hikifuda_platform::{Field, Finding, Language, Level, Rules};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::grid::printable;
use crate::output::Format;

/// The cells before a line's text in the table.
const MARGIN: usize = 30;

pub struct Report<'a> {
    rules: &'a Rules,
    language: Language,
    format: Format,
    pub lines: usize,
    pub errors: usize,
    warnings: usize,
    fixed: usize,
}

#[derive(Serialize)]
struct LineJson<'a> {
    text: &'a str,
    width: usize,
    findings: Vec<FindingJson<'a>>,
    row: u64,
    /// `ad` for the findings of a whole ad.
    field: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    ad: &'a str,
    /// What `--fix` would make of the line.
    #[serde(skip_serializing_if = "Option::is_none")]
    fixed: Option<Cow<'a, str>>,
    /// What the line was before `--fix`.
    #[serde(skip_serializing_if = "Option::is_none")]
    original: Option<&'a str>,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    rule: &'a str,
    level: &'a str,
    span: [usize; 2],
    message: String,
    fix: Option<&'a str>,
}

impl<'a> Report<'a> {
    pub fn new(rules: &'a Rules, language: Language, format: Format) -> Self {
        Self { rules, language, format, lines: 0, errors: 0, warnings: 0, fixed: 0 }
    }

    /// Checks an entry and prints it. With `quiet`, lines that pass are left out.
    pub fn add(&mut self, entry: &Entry, quiet: bool, out: &mut impl Write) -> io::Result<()> {
        let found = entry.check(self.rules);
        let all = || found.lines.iter().flatten().chain(&found.whole);
        let errors = found.errors().count();
        self.errors += errors;
        self.warnings += all().count() - errors;
        self.lines += entry.lines.iter().filter(|line| is_text(line)).count();
        self.fixed += entry.lines.iter().filter(|line| line.original.is_some()).count();
        if quiet && all().next().is_none() {
            return Ok(());
        }
        let lines = entry.lines.iter().zip(&found.lines);
        let mut lines = lines.filter(|(line, found)| !found.is_empty() || !quiet && is_text(line));
        if self.format == Format::Json {
            lines.try_for_each(|(line, findings)| self.json(entry, Some(line), findings, out))?;
            if !found.whole.is_empty() {
                self.json(entry, None, &found.whole, out)?;
            }
            return Ok(());
        }
        if entry.is_ad {
            let names = [&*entry.campaign, &entry.name].into_iter().filter(|name| !name.is_empty());
            let name = names.collect::<Vec<_>>().join(" / ");
            writeln!(out, "{:>6}  {}", entry.row, format!("== {}", printable(&name)).trim_end())?;
        }
        lines.try_for_each(|(line, findings)| self.table_line(line, findings, out))?;
        found.whole.iter().try_for_each(|finding| self.explain(finding, out))
    }

    pub fn summary(&self) -> String {
        let Self { lines, errors, warnings, fixed, .. } = self;
        let platform = self.rules.platform();
        let counts = match self.language {
            Language::English => format!("lines {lines}, errors {errors}, warnings {warnings}"),
            Language::Japanese => format!("{lines}行、エラー{errors}件、警告{warnings}件"),
        };
        match (fixed, self.language) {
            (0, _) => format!("{platform}: {counts}"),
            (_, Language::English) => format!("{platform}: {counts}, lines fixed {fixed}"),
            (_, Language::Japanese) => format!("{platform}: {counts}、修正{fixed}行"),
        }
    }

    fn json(
        &self,
        entry: &Entry,
        line: Option<&CopyLine>,
        findings: &[Finding],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let text = line.map_or("", |line| &line.asset.text);
        let has_fix = findings.iter().any(|finding| finding.fix.is_some());
        let findings = findings.iter().map(|finding| FindingJson {
            rule: finding.rule.name(),
            level: finding.level.name(),
            span: finding.span,
            message: finding.message(self.language),
            fix: finding.fix.as_deref(),
        });
        let json = LineJson {
            text,
            width: self.rules.width(text),
            findings: findings.collect(),
            row: line.map_or(entry.row, |line| line.row),
            field: line.map_or("ad", |line| line.asset.field.name()),
            ad: &entry.name,
            fixed: line.filter(|_| has_fix).map(|line| self.rules.fix(text, line.asset.field)),
            original: line.and_then(|line| line.original.as_deref()),
        };
        serde_json::to_writer(&mut *out, &json)?;
        out.write_all(b"\n")
    }

    fn table_line(
        &self,
        line: &CopyLine,
        findings: &[Finding],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (field, text) = (line.asset.field, printable(&line.asset.text));
        let (width, limit) = (self.rules.width(&line.asset.text), self.rules.limits(field).width);
        writeln!(out, "{:>6}  {field:<13} {width:>3}/{limit:<3} {text}", line.row)?;
        for finding in findings {
            let cells = |count: usize| text.chars().take(count).collect::<String>().width();
            let [start, end] = finding.span.map(cells);
            // Past a terminal's width the line has wrapped, and marks would point at nothing.
            if start < end && start < 100 {
                writeln!(out, "{:1$}{2}", "", MARGIN + start, "^".repeat((end - start).min(100)))?;
            }
            self.explain(finding, out)?;
        }
        Ok(())
    }

    fn explain(&self, finding: &Finding, out: &mut impl Write) -> io::Result<()> {
        let level = match (self.language, finding.level) {
            (Language::Japanese, Level::Error) => "エラー",
            (Language::Japanese, Level::Warning) => "警告",
            (Language::English, level) => level.name(),
        };
        let fix =
            finding.fix.as_ref().map(|fix| format!(" [--fix: \"{fix}\"]")).unwrap_or_default();
        let message = printable(&finding.message(self.language));
        writeln!(out, "          {level}[{}]: {message}{fix}", finding.rule)
    }
}

/// Whether it is something that readers of the ad see.
fn is_text(line: &CopyLine) -> bool {
    line.asset.field != Field::FinalUrl && !line.asset.text.is_empty()
}
