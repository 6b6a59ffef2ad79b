//! Allowed symbols in places where they may not stand.

use super::Scan;
use crate::chars::{after, before, is_digit, is_letter, is_plain, kind, narrow, run_end};
use crate::{Field, Rule};

/// Brackets open at once. Deeper ones are reported.
const DEPTH: usize = 16;

impl Scan<'_> {
    pub(super) fn punctuation(&mut self) {
        self.edges();
        self.spaces();
        self.runs();
        self.brackets();
        if matches!(self.field, Field::Headline | Field::LongHeadline) {
            self.exclamations();
        }
    }

    fn edges(&mut self) {
        let text = self.text;
        // -5℃ and ・・・ start no list.
        let bullet = ["・", "･", "- ", "* ", "+ ", "－ "].into_iter().find(|b| text.starts_with(b));
        if let Some(bullet) = bullet.filter(|bullet| !text[bullet.len()..].starts_with(bullet)) {
            let is_sign = bullet.contains(' ') && text[bullet.len()..].starts_with(is_digit);
            self.propose(Rule::Bullet, 0..bullet.len(), || (!is_sign).then(String::new));
        } else if text.starts_with(['=', '+', '-', '@']) {
            self.report(Rule::Formula, 0..1);
        }
        if let Some(head) = text.trim_end().strip_suffix(['、', '，', ',']) {
            self.report(Rule::CutOff, head.len()..text.trim_end().len());
        }
    }

    fn spaces(&mut self) {
        let (text, is_space) = (self.text, |c| matches!(c, ' ' | '　'));
        let mut end = 0;
        while let Some(start) = text[end..].find(is_space).map(|offset| end + offset) {
            end = run_end(text, start, is_space);
            if start == 0 || end == text.len() {
                self.propose(Rule::Space, start..end, || Some(String::new()));
            } else if text[start..end].chars().count() > 1 {
                self.propose(Rule::Space, start..end, || Some(" ".to_owned()));
            }
        }
    }

    /// Symbols of one kind in a row, even across a space.
    fn runs(&mut self) {
        let (text, settings) = (self.text, &self.rules.settings);
        let mut end = 0;
        while let Some(start) = text[end..].find(|c| !is_plain(c)).map(|offset| end + offset) {
            let c = after(text, start).unwrap_or_default();
            end = start + c.len_utf8();
            if c.is_whitespace() || !settings.symbols.contains(c) {
                continue;
            }
            if let Some(&[open, close]) = self.rules.brackets.iter().find(|pair| pair.contains(&c))
            {
                let next = text[end..].trim_start_matches(' ');
                if settings.strict_symbols
                    && (next.starts_with(c) || c == close && next.starts_with(open))
                {
                    let next_end = text.ceil_char_boundary(text.len() - next.len() + 1);
                    self.report(Rule::RepeatedPunctuation, start..next_end);
                }
                continue;
            }
            let alike = run_end(text, end, |other| kind(other) == kind(c) || narrow(other) == ' ');
            let run = text[start..alike].trim_end();
            end = start + run.len();
            // C++, PA+++, https:// and "one" "two"
            let is_spelling = match (before(text, start), kind(c)) {
                (Some(left), '+') => narrow(left).is_ascii_alphabetic(),
                (left, '/') => left == Some(':'),
                (_, kind) => matches!(kind, '"' | '\'') && run.contains(' '),
            };
            if run.len() > c.len_utf8() && (settings.strict_symbols || !is_spelling) {
                let is_numeric = after(text, end).is_some_and(is_digit) && kind(c) != '!';
                let fix = || single(run, c).filter(|_| !is_numeric).map(String::from);
                self.propose(Rule::RepeatedPunctuation, start..end, fix);
            }
        }
    }

    fn brackets(&mut self) {
        let (text, rules) = (self.text, self.rules);
        let (mut open, mut depth) = ([(0, ['('; 2]); DEPTH], 0);
        for (at, c) in text.char_indices().filter(|&(_, c)| !is_plain(c)) {
            let Some(&pair) = rules.brackets.iter().find(|pair| pair.contains(&c)) else {
                continue;
            };
            let span = at..at + c.len_utf8();
            let closes = |&(_, pair): &(usize, [char; 2])| narrow(pair[1]) == narrow(c);
            if let Some(partner) = open[..depth].iter().rposition(closes) {
                self.unclosed(&open[partner + 1..depth]);
                depth = partner;
                let wanted = open[partner].1[1];
                if wanted != c && rules.settings.strict_symbols {
                    self.propose(Rule::Brackets, span, || Some(wanted.to_string()));
                }
            } else if c == pair[0] && depth < DEPTH {
                open[depth] = (at, pair);
                depth += 1;
            } else {
                self.report(Rule::Brackets, span);
            }
        }
        self.unclosed(&open[..depth]);
    }

    fn unclosed(&mut self, open: &[(usize, [char; 2])]) {
        for &(at, [c, _]) in open {
            self.report(Rule::Brackets, at..at + c.len_utf8());
        }
    }

    fn exclamations(&mut self) {
        let (text, is_mark) = (self.text, |c| narrow(c) == '!');
        let mut end = 0;
        while let Some(start) = text[end..].find(is_mark).map(|offset| end + offset) {
            end = run_end(text, start, is_mark);
            self.propose(Rule::HeadlineExclamation, start..end, || {
                let (left, right) = (before(text, start), after(text, end));
                // Yahoo!ニュース is a name.
                let in_name =
                    left.is_some_and(|c| c.is_ascii_alphabetic()) && right.is_some_and(is_letter);
                let parts_words = left.is_some() && right.is_some_and(is_letter);
                (!in_name).then(|| if parts_words { " " } else { "" }.to_owned())
            });
        }
    }
}

/// The one symbol that says what `run`, which starts with `first`, says.
fn single(run: &str, first: char) -> Option<char> {
    match kind(first) {
        '!' => run.chars().find(|&c| narrow(c) == '?').or(Some(first)),
        '.' | '・' if run.chars().count() >= 3 => Some('…'),
        '。' | '、' | ',' | '.' | '・' | '…' | '~' | '♪' | '―' | '—' => Some(first),
        _ => None,
    }
}
