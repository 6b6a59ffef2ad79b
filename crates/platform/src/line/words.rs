//! Phone numbers, repetition and capitals.

use std::ops::Range;

use super::Scan;
use crate::Rule;
use crate::chars::{before, is_digit, is_hiragana, is_kanji, is_plain, match_at, narrow, run_end};

/// The longest word, in characters, that is looked for three times running.
const LONGEST_UNIT: usize = 6;

/// The spans of the longest runs of characters that pass `test`.
fn runs(text: &str, test: impl Fn(char) -> bool + Copy) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(test)?;
        end = run_end(text, start, test);
        Some(start..end)
    })
}

impl Scan<'_> {
    pub(super) fn words(&mut self) {
        self.phone_numbers();
        if let Some(span) = repetition(self.text) {
            self.report(Rule::RepeatedWord, span);
        }
        if self.rules.level(Rule::Capitals).is_some() {
            self.capitals();
        }
    }

    /// `03-1234-5678`, `03(1234)5678`, `0120123456`, `+81 3 1234 5678`
    fn phone_numbers(&mut self) {
        let text = self.text;
        let is_joint =
            |c| matches!(narrow(c), '-' | '(' | ')' | ' ' | '.' | '−' | '‐' | '–' | 'ー');
        let mut end = 0;
        for Range { start, .. } in runs(text, is_digit) {
            let left = before(text, start).map(narrow);
            let wanted = match text[start..].chars().next().map(narrow) {
                _ if start < end || matches!(left, Some(':' | '.' | ',')) => continue,
                _ if left == Some('+') => 11..=13,
                Some('0') => 10..=11,
                _ => continue,
            };
            let stretch = text[start..].char_indices().take(20);
            let stretch = stretch.take_while(|&(_, c)| is_digit(c) || is_joint(c));
            let digits =
                stretch.filter(|&(_, c)| is_digit(c)).map(|(at, c)| start + at + c.len_utf8());
            let ends_number = |&(count, at): &(usize, usize)| {
                wanted.contains(&count) && !text[at..].starts_with(is_digit)
            };
            if let Some((_, at)) = (1..).zip(digits).find(ends_number)
                && runs(&text[start..at], is_digit).count() <= 3 + usize::from(left == Some('+'))
                && !text[start..at].chars().take(2).any(is_joint)
            {
                end = at;
                self.report(Rule::PhoneNumber, start..end);
            }
        }
    }

    /// `CHEAP` or `BUY NOW`. One short word, such as `NISA`, is taken for an abbreviation.
    fn capitals(&mut self) {
        let text = self.text;
        let is_capital = |c| narrow(c).is_ascii_uppercase();
        let words = runs(text, |c| narrow(c).is_ascii_alphabetic());
        let mut words = words
            .filter(|word| text[word.clone()].chars().all(is_capital))
            .filter(|word| text[word.clone()].chars().count() >= 3)
            .peekable();
        while let Some(mut span) = words.next() {
            while let Some(next) = words.next_if(|next| &text[span.end..next.start] == " ") {
                span.end = next.end;
            }
            if text[span.clone()].chars().count() >= 5 {
                self.report(Rule::Capitals, span);
            }
        }
    }
}

/// The first needless repetition. Japanese doubles many words by nature (`ピカピカ`, `一人一人`,
/// `もっと、もっと`), and those pass.
fn repetition(text: &str) -> Option<Range<usize>> {
    let is_word = |word: &str| {
        let mut chars = word.chars();
        let first = chars.next();
        first != Some('一')
            && chars.any(|c| Some(c) != first || is_kanji(c))
            && !word.chars().all(is_hiragana)
            && !word.starts_with(is_digit)
    };
    // 激安！激安！ and 激安 激安の
    let mut last: Range<usize> = 0..0;
    for word in runs(text, is_plain) {
        if let Some(again) = match_at(text, word.start, &text[last.clone()])
            && (again.end == word.end || text[again.end..].starts_with(is_hiragana))
            && is_word(&text[last.clone()])
            // A label may name what follows: 【土地】土地の査定
            && !text[last.end..].starts_with(['】', '》', '≫', '］', ']', '＞', '：', ':'])
        {
            return Some(last.start..again.end);
        }
        last = word;
    }
    // 激安激安
    let is_doubled = |run: &Range<usize>| {
        let halves = text[run.clone()].split_at_checked(run.len() / 2);
        halves.is_some_and(|(first, second)| first == second && is_word(first))
    };
    if let Some(run) = runs(text, is_kanji).find(is_doubled) {
        return Some(run);
    }
    // セールセールセール
    let bytes = text.as_bytes();
    text.char_indices().find_map(|(start, first)| {
        let probe = first.len_utf8() - 1;
        let lengths = (2..=LONGEST_UNIT).map(|count| count * first.len_utf8());
        let mut lengths = lengths.take_while(|length| start + 3 * length <= bytes.len());
        let length = lengths.find(|&length| {
            bytes[start + probe] == bytes[start + length + probe]
                && bytes[start..start + 2 * length] == bytes[start + length..start + 3 * length]
                && text
                    .get(start..start + length)
                    .is_some_and(|w| w.chars().all(is_plain) && is_word(w))
        })?;
        Some(start..start + 3 * length)
    })
}
