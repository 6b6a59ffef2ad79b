//! Characters that may not appear at all.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::Scan;
use crate::chars::{
    after, before, continues_emoji, is_control, is_digit, is_half_width_katakana, is_letter,
    is_plain, run_end, starts_emoji,
};
use crate::{Field, Rule};

impl Scan<'_> {
    pub(super) fn characters(&mut self) {
        let mut at = 0;
        while let Some(c) = after(self.text, at) {
            at = self.character(c, at);
        }
    }

    /// Judges the character at `start`, with any that belong to it. Returns where they end.
    fn character(&mut self, c: char, start: usize) -> usize {
        let (text, settings) = (self.text, &self.rules.settings);
        let mut end = start + c.len_utf8();
        let next = after(text, end);
        if starts_emoji(c, next)
            && (!settings.symbols.contains(c) || next.is_some_and(continues_emoji))
        {
            end = run_end(text, end, |c| continues_emoji(c) || starts_emoji(c, None));
            let is_meaningful = text[start..end].contains(|c| settings.meaningful.contains(c));
            self.propose(Rule::Emoji, start..end, || match c {
                _ if c.is_ascii() || is_meaningful => None,
                _ if settings.symbols.contains(c) => Some(c.to_string()),
                _ => deletion(text, start..end),
            });
        } else if let Some(mark @ ('\u{3099}' | '\u{309a}')) = next.filter(|_| is_plain(c)) {
            end += mark.len_utf8();
            let composed = unicode_normalization::char::compose(c, mark);
            self.propose(Rule::Decomposed, start..end, || composed.map(String::from));
        } else if is_plain(c) || c == ' ' {
        } else if is_half_width_katakana(c) {
            end = run_end(text, end, is_half_width_katakana);
            let full_width = || Some(text[start..end].nfkc().collect());
            self.propose(Rule::HalfWidthKatakana, start..end, full_width);
        } else if self.field == Field::Path && matches!(c, '/' | '／') {
            self.report(Rule::PathSlash, start..end);
        } else if settings.symbols.contains(c) {
        } else if is_control(c) {
            end = run_end(text, end, is_control);
            let parts_words = text[start..end].contains(char::is_whitespace);
            let fix = || Some(if parts_words { " " } else { "" }.to_owned());
            self.propose(Rule::ControlCharacter, start..end, fix);
        } else if is_letter(c) {
            if !matches!(c, 'Α'..='ω' | 'Ё' | 'А'..='я' | 'ё') {
                self.report(Rule::Letter, start..end);
            }
        } else if settings.decorations.contains(c) {
            end = run_end(text, end, |c| settings.decorations.contains(c));
            self.propose(Rule::Symbol, start..end, || deletion(text, start..end));
        } else {
            let is_allowed = |c| is_plain(c) || c == ' ' || settings.symbols.contains(c);
            self.propose(Rule::Symbol, start..end, || {
                let fix =
                    settings.replace.get(&c).cloned().or_else(|| respelling(text, start..end));
                fix.filter(|fix| fix.chars().all(is_allowed))
            });
        }
        end
    }
}

/// What stands in for a deleted decoration: a space between two words, else nothing.
fn deletion(text: &str, span: Range<usize>) -> Option<String> {
    let (left, right) = (before(text, span.start), after(text, span.end));
    let found = &text[span];
    // ★4.5 and ★★★☆☆ are ratings.
    let stars = found.matches(['★', '☆', '⭐']).count();
    if stars >= 3 && left.is_some()
        || stars > 0 && [left, right].into_iter().flatten().any(is_digit)
    {
        return None;
    }
    let parts_words = left.is_some_and(is_letter) && right.is_some_and(is_letter);
    Some(if parts_words { " " } else { "" }.to_owned())
}

/// `Ⅲ` as `III` and `㈱` as `(株)`, unless digits would run together as in `①2名` or `10²`.
fn respelling(text: &str, span: Range<usize>) -> Option<String> {
    let plain: String = text[span.clone()].nfkc().collect();
    let joins = |a: Option<char>, b: Option<char>| {
        a.is_some_and(char::is_numeric) && b.is_some_and(char::is_numeric)
    };
    let runs_together = joins(before(text, span.start), after(&plain, 0))
        || joins(before(&plain, plain.len()), after(text, span.end));
    (!runs_together && !text[span].contains(['™', '℠'])).then_some(plain)
}
