//! Characters that remember where they came from, and the folding of their widths.

use html5gum::{Token, Tokenizer};
use unicode_normalization::char::{compose, decompose_compatible};

use crate::script;

// Signals stand among the characters between stages. They are control characters, which input never brings in.
/// A sentence ends here: decoration stood between two phrases.
pub const BREAK: char = '\u{1}';
/// A web or mail address stood here.
pub const LINK: char = '\u{2}';
/// A footnote mark stood here.
pub const MARK: char = '\u{3}';
/// The rest of the line is a note.
pub const NOTE: char = '\u{4}';

/// A picture stood here for a word: `ゴールの⭐を目指す`.
pub const HOLE: char = '\u{5}';

pub fn is_signal(ch: char) -> bool {
    ch <= HOLE
}

/// A character and its span in the original, in Unicode scalar values.
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub ch: char,
    pub start: u32,
    pub end: u32,
}

impl Glyph {
    pub fn with(self, ch: char) -> Self {
        Self { ch, ..self }
    }
}

/// Reading a run of glyphs as text.
pub trait Text {
    /// The character at an index, or NUL outside the run.
    fn at(&self, index: usize) -> char;
    /// The character that stands `back` places before the last, or NUL.
    fn back(&self, back: usize) -> char;
    fn opens(&self, prefix: &str) -> bool;
    fn closes(&self, suffix: &str) -> bool;
    fn has(&self, test: impl Fn(char) -> bool) -> bool;
    /// How many characters from an index on pass a test.
    fn run(&self, from: usize, test: impl Fn(char) -> bool) -> usize;
    fn string(&self) -> String;

    fn opens_any(&self, prefixes: &[&str]) -> bool {
        prefixes.iter().any(|prefix| self.opens(prefix))
    }

    fn closes_any(&self, suffixes: &[&str]) -> bool {
        suffixes.iter().any(|suffix| self.closes(suffix))
    }
}

impl Text for [Glyph] {
    fn at(&self, index: usize) -> char {
        self.get(index).map_or('\0', |glyph| glyph.ch)
    }

    fn back(&self, back: usize) -> char {
        self.at(self.len().wrapping_sub(back + 1))
    }

    fn opens(&self, prefix: &str) -> bool {
        prefix.chars().enumerate().all(|(index, ch)| self.at(index) == ch)
    }

    fn closes(&self, suffix: &str) -> bool {
        suffix.chars().rev().enumerate().all(|(back, ch)| self.back(back) == ch)
    }

    fn has(&self, test: impl Fn(char) -> bool) -> bool {
        self.iter().any(|glyph| test(glyph.ch))
    }

    fn run(&self, from: usize, test: impl Fn(char) -> bool) -> usize {
        self.iter().skip(from).take_while(|glyph| test(glyph.ch)).count()
    }

    fn string(&self) -> String {
        let mut text = String::with_capacity(self.len() * 3);
        text.extend(self.iter().map(|glyph| glyph.ch).filter(|&ch| !is_signal(ch)));
        text
    }
}

/// Appends text that starts at scalar `at` of the original, decoding character references. Returns where it ends.
pub fn push_text(glyphs: &mut Vec<Glyph>, text: &str, mut at: u32) -> u32 {
    glyphs.reserve(text.len() / 3);
    let mut chars = text.chars();
    while let Some(ch) = chars.next() {
        if ch == '&'
            && let Some((decoded, length)) =
                reference(&text[text.len() - chars.as_str().len() - 1..])
        {
            let end = at + length as u32;
            decoded.chars().for_each(|ch| push(glyphs, Glyph { ch, start: at, end }));
            chars = chars.as_str()[length - 1..].chars();
            at = end;
        } else {
            push(glyphs, Glyph { ch, start: at, end: at + 1 });
            at += 1;
        }
    }
    at
}

/// What the character reference at the start of a text stands for, and its length.
fn reference(text: &str) -> Option<(String, usize)> {
    // Text that was escaped twice is read as its writer meant it.
    if let Some(rest) = text.strip_prefix("&amp;")
        && let Some((name, ch)) = [
            ("amp;", "&"),
            ("quot;", "\""),
            ("nbsp;", " "),
            ("lt;", "<"),
            ("gt;", ">"),
            ("#39;", "'"),
        ]
        .into_iter()
        .find(|(name, _)| rest.starts_with(name))
    {
        return Some((ch.to_owned(), "&amp;".len() + name.len()));
    }
    let name = text
        .bytes()
        .skip(1)
        .take(32)
        .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#')
        .count();
    let length = 1 + name + usize::from(text.as_bytes().get(1 + name) == Some(&b';'));
    let decoded = Tokenizer::new(&text[..length]).flatten().find_map(|token| match token {
        Token::String(decoded) => String::from_utf8(decoded.value.0).ok(),
        _ => None,
    })?;
    // `&copy=1` in an address would decode in part.
    (decoded != text[..length] && decoded.chars().count() <= 2).then_some((decoded, length))
}

/// Appends one character, folded.
fn push(glyphs: &mut Vec<Glyph>, glyph: Glyph) {
    match glyph.ch {
        'ぁ'..='ゖ' | 'ァ'..='ー' | '\u{4E00}'..='\u{9FFF}' | ' '..='~' | '\t' | '　' => {
            glyphs.push(glyph)
        }
        // Japanese text keeps these at full width.
        '！' | '？' | '（' | '）' | '：' | '～' | '，' | '．' | '＜' | '＞' => {
            glyphs.push(glyph)
        }
        '‼' => glyphs.push(glyph.with('！')),
        '⁉' => glyphs.extend([glyph.with('！'), glyph.with('？')]),
        '❗' | '❕' if script::is_japanese(glyphs.back(0)) => glyphs.push(glyph.with('！')),
        '❓' | '❔' if script::is_japanese(glyphs.back(0)) => glyphs.push(glyph.with('？')),
        '\u{3099}' | 'ﾞ' | '゛' => voice(glyphs, glyph, '\u{3099}'),
        '\u{309A}' | 'ﾟ' => voice(glyphs, glyph, '\u{309A}'),
        // A keycap turns the digit before it into an emoji.
        '\u{20E3}' => {
            if let Some(last) = glyphs.last_mut() {
                last.ch = '🔢';
            }
        }
        // Full-width ASCII, half-width katakana, and the radicals and styled letters that pasted text brings.
        '\u{FF01}'..='\u{FF9D}' | '\u{2F00}'..='\u{2FD5}' | '\u{1D400}'..='\u{1D7FF}' => {
            decompose_compatible(glyph.ch, |ch| glyphs.push(glyph.with(ch)));
        }
        ch if ch.is_whitespace() => glyphs.push(glyph.with(' ')),
        ch if script::is_invisible(ch) => {}
        _ => glyphs.push(glyph),
    }
}

/// Puts a voicing mark on the kana before it. A mark that fits nothing is dropped.
fn voice(glyphs: &mut [Glyph], mark: Glyph, combining: char) {
    if let Some(last) = glyphs.last_mut()
        && let Some(voiced) = compose(last.ch, combining)
    {
        (last.ch, last.end) = (voiced, mark.end);
    }
}
