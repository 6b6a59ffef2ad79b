//! Pairs of brackets.

use crate::glyph::Glyph;

/// The bracket that closes an opening one. Round brackets of either width close each other.
pub fn closer(open: char) -> Option<char> {
    Some(match open {
        '(' | '（' => ')',
        '「' => '」',
        '『' => '』',
        '【' => '】',
        '[' => ']',
        '{' => '}',
        '〈' => '〉',
        '《' => '》',
        '〔' => '〕',
        '〖' => '〗',
        '“' => '”',
        '〝' => '〟',
        '≪' => '≫',
        '«' => '»',
        _ => return None,
    })
}

pub fn is_opener(ch: char) -> bool {
    closer(ch).is_some()
}

pub fn is_closer(ch: char) -> bool {
    matches!(
        ch,
        ')' | '）'
            | '」'
            | '』'
            | '】'
            | ']'
            | '}'
            | '〉'
            | '》'
            | '〕'
            | '〗'
            | '”'
            | '〟'
            | '≫'
            | '»'
    )
}

pub fn is_round(ch: char) -> bool {
    matches!(ch, '(' | '（')
}

pub fn is_quote(ch: char) -> bool {
    matches!(ch, '「' | '『' | '“' | '〝')
}

pub fn pair(open: char, close: char) -> bool {
    closer(open) == Some(if close == '）' { ')' } else { close })
}

/// How far below the innermost open bracket a closing one looks for its partner.
const REACH: usize = 8;

/// The indices of the brackets that have no partner, in order.
pub fn unmatched(glyphs: &[Glyph]) -> Vec<usize> {
    let (mut open, mut lone) = (Vec::<usize>::new(), Vec::new());
    for (index, glyph) in glyphs.iter().enumerate() {
        if is_opener(glyph.ch) {
            open.push(index);
        } else if is_closer(glyph.ch) {
            match open.iter().rev().take(REACH).position(|&at| pair(glyphs[at].ch, glyph.ch)) {
                Some(depth) => lone.extend(open.drain(open.len() - depth - 1..).skip(1)),
                None => lone.push(index),
            }
        }
    }
    lone.append(&mut open);
    lone.sort_unstable();
    lone
}

/// The index of the bracket that closes the one at the start.
pub fn end_of_first(glyphs: &[Glyph]) -> Option<usize> {
    let open = glyphs.first()?.ch;
    let close = closer(open)?;
    let mut depth = 0;
    glyphs.iter().position(|glyph| {
        depth += i32::from(closer(glyph.ch) == Some(close)) - i32::from(pair(open, glyph.ch));
        depth == 0
    })
}

/// Whether one pair of brackets holds the whole text.
pub fn encloses(glyphs: &[Glyph]) -> bool {
    end_of_first(glyphs).is_some_and(|end| end + 1 == glyphs.len())
}
