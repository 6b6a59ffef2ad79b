//! Kinds of character.

use std::ops::Range;

use unicode_properties::{GeneralCategory, UnicodeEmoji, UnicodeGeneralCategory};

/// Makes the character before it an emoji, as in `㊗️`.
pub const EMOJI_SELECTOR: char = '\u{fe0f}';

pub fn is_kanji(c: char) -> bool {
    matches!(c, '一'..='\u{9fff}' | '々' | '〆' | '〇' | '\u{3400}'..='\u{4dbf}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

pub fn is_hiragana(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ' | 'ゝ' | 'ゞ')
}

pub fn is_katakana(c: char) -> bool {
    matches!(c, 'ァ'..='ヺ' | 'ー'..='ヾ')
}

pub fn is_half_width_katakana(c: char) -> bool {
    matches!(c, '｡'..='ﾟ')
}

pub fn is_digit(c: char) -> bool {
    narrow(c).is_ascii_digit()
}

/// Kana, kanji, Latin letters and digits: what every platform takes.
#[inline]
pub fn is_plain(c: char) -> bool {
    is_hiragana(c) || is_katakana(c) || is_kanji(c) || narrow(c).is_ascii_alphanumeric()
}

/// A letter of any script, or a mark on one. `①` and `Ⅲ` are symbols.
pub fn is_letter(c: char) -> bool {
    use GeneralCategory::*;
    is_plain(c)
        || !c.is_ascii()
            && !matches!(c, '\u{1d400}'..='\u{1d7ff}' | '\u{2100}'..='\u{214f}')
            && matches!(
                c.general_category(),
                UppercaseLetter | LowercaseLetter | OtherLetter | NonspacingMark | SpacingMark
            )
}

/// A line break, a tab or a character with no shape, such as a direction mark.
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fe00}'..='\u{fe0f}')
        || !c.is_ascii() && c.general_category() == GeneralCategory::Format
}

/// Whether an emoji starts at `c`. Digits, `®` and the like are emoji only when marked as such.
pub fn starts_emoji(c: char, next: Option<char>) -> bool {
    matches!(next, Some(EMOJI_SELECTOR | '\u{20e3}')) && c.is_emoji_char()
        || c > '™' && !is_plain(c) && c.is_emoji_char()
}

/// What joins or modifies an emoji without being one.
pub fn continues_emoji(c: char) -> bool {
    matches!(c, '\u{fe0e}' | EMOJI_SELECTOR | '\u{200d}' | '\u{20e3}' | '\u{e0020}'..='\u{e007f}')
}

/// Full-width ASCII as ASCII.
#[inline]
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '　' => ' ',
        _ => c,
    }
}

/// A character without its width or letter case.
#[inline]
pub fn fold(c: char) -> char {
    narrow(c).to_ascii_lowercase()
}

/// One character for all the symbols that count as the same: `！` and `?`, `〜` and `～`.
pub fn kind(symbol: char) -> char {
    match narrow(symbol) {
        '?' => '!',
        '〜' => '~',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        other => other,
    }
}

pub fn before(text: &str, at: usize) -> Option<char> {
    text[..at].chars().next_back()
}

pub fn after(text: &str, at: usize) -> Option<char> {
    text[at..].chars().next()
}

/// Where the run of characters that pass `test`, starting at `at`, ends.
pub fn run_end(text: &str, at: usize, test: impl Fn(char) -> bool) -> usize {
    text[at..].find(|c| !test(c)).map_or(text.len(), |length| at + length)
}

/// The span of `word` at `start`, in any letter case and width.
pub fn match_at(text: &str, start: usize, word: &str) -> Option<Range<usize>> {
    let mut rest = text[start..].chars();
    let is_there = word.chars().all(|c| rest.next().map(fold) == Some(fold(c)));
    is_there.then(|| start..text.len() - rest.as_str().len())
}
