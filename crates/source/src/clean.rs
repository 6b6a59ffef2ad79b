//! Takes the ornament out of the inside of a line, and leaves signals where it meant something.

use crate::glyph::{BREAK, Glyph, HOLE, LINK, MARK, NOTE, Text, is_signal};
use crate::line::{Line, Shape};
use crate::script::{
    is_colon, is_dash, is_decoration, is_full_stop, is_hiragana, is_japanese, is_kanji, is_rule,
    is_word,
};
use crate::{bracket, edge, link};

pub fn clean(line: &mut Line) {
    strip_markdown(&mut line.glyphs);
    let text = &line.glyphs[..];
    let mut out: Vec<Glyph> = Vec::with_capacity(text.len());
    let mut index = 0;
    while let Some(&glyph) = text.get(index) {
        let (signal, length) = if is_japanese(glyph.ch) && !text[index..].opens("ーーー") {
            (glyph.ch, 1)
        } else {
            read(&out, &text[index..])
        };
        if signal != '\0' {
            out.push(Glyph { ch: signal, start: glyph.start, end: text[index + length - 1].end });
        }
        index += length;
    }
    line.glyphs = settle_gaps(&out, line.shape == Shape::Title);
    line.decorated = out.back(0) == BREAK;
    line.leads = is_colon(line.glyphs.back(0));
    if line.leads {
        line.glyphs.pop();
    }
}

/// What the start of `rest` becomes, or NUL for nothing, and how many glyphs that takes.
fn read(before: &[Glyph], rest: &[Glyph]) -> (char, usize) {
    let (previous, ch, next) = (before.back(0), rest.at(0), rest.at(1));
    let in_number = previous.is_ascii_digit() && next.is_ascii_digit();
    match ch {
        _ if ch.is_ascii_alphanumeric() && previous.is_ascii_alphanumeric() => (ch, 1),
        _ if ch.is_ascii_alphanumeric() => {
            link::length(rest).map_or((ch, 1), |length| (LINK, length))
        }
        '．' if previous.is_ascii_alphanumeric() && next.is_ascii_alphanumeric() => ('.', 1),
        '．' => ('。', 1),
        '，' => (if in_number { ',' } else { '、' }, 1),
        '：' if in_number => (':', 1),
        ',' if is_japanese(previous) => ('、', 1),
        '.' | '・' | '。' | '、' if next == ch && (rest.at(2) == ch || ch == '・') => {
            ('…', rest.run(0, |other| other == ch))
        }
        '.' if is_hiragana(previous) && !next.is_ascii_alphanumeric() => ('。', 1),
        '(' | '（' if let Some(found) = in_round_brackets(rest) => found,
        // `3*4` is a product, and `C++`, `A/B` and `10〜20` are words.
        '*' if in_number => (ch, 1),
        '+' if previous == 'C' || previous == '+' => (ch, 1),
        '※' | '*' | '†' if ch != next || ch == '※' => note_mark(before, rest),
        // `500円→300円` and `★4.8` state facts.
        '→' | '⇒' if is_step(before, &rest[1..]) => ('→', 1),
        '★' | '☆'
            if next.is_ascii_digit()
                && (previous == '\0' || is_hiragana(previous) && !edge::is_finished(before)) =>
        {
            (ch, 1)
        }
        '○' | '◯' if next == ch || previous == ch || is_kanji(previous) && is_kanji(next) => {
            (ch, 1)
        }
        '✕' | '✖' if is_word(previous) && is_word(next) => ('×', 1),
        // A doubled dash is punctuation.
        '―' | '—'
            if next == ch
                && rest.at(2) != ch
                && previous != ch
                && is_word(rest.at(2))
                && !before.is_empty() =>
        {
            ('―', 2)
        }
        _ if is_decoration(ch) => (BREAK, 1),
        _ if (is_rule(ch) || matches!(ch, '>' | '＞' | '<' | '＜' | 'ー')) && next == ch => {
            (BREAK, rest.run(0, |other| other == ch))
        }
        '/' | '\\' if is_full_stop(previous) || ch == '\\' && !next.is_ascii_digit() => (BREAK, 1),
        '>' | '＞' | '›' if next == '\0' && previous == ' ' => (BREAK, 1),
        '`' => ('\0', 1),
        _ => (ch, 1),
    }
}

/// Whether an arrow leads from one word to another, and not to an address.
fn is_step(before: &[Glyph], after: &[Glyph]) -> bool {
    let left = before.back(usize::from(before.back(0) == ' '));
    let after = &after[usize::from(after.at(0) == ' ')..];
    (is_word(left) || bracket::is_closer(left))
        && (is_word(after.at(0)) || bracket::is_opener(after.at(0)) || after.at(0) == '¥')
        && link::length(after).is_none()
}

/// `(※1)` is a footnote mark, `(https://…)` an address given in passing and `(^_^)` a face.
fn in_round_brackets(text: &[Glyph]) -> Option<(char, usize)> {
    let end = 1 + text
        .iter()
        .skip(1)
        .take(200)
        .position(|glyph| matches!(glyph.ch, '(' | '（' | ')' | '）'))?;
    let inner = &text[1..end];
    let signal = if !bracket::is_closer(text.at(end)) {
        return None;
    } else if matches!(inner.at(0), '※' | '*' | '注') && !inner[1..].has(|ch| !ch.is_ascii_digit())
    {
        MARK
    } else if link::length(inner) == Some(inner.len()) {
        '\0'
    } else if inner.len() != 1
        && !inner.has(|ch| is_japanese(ch) && ch != 'ー' || ch.is_ascii_alphanumeric() && ch != 'o')
    {
        BREAK
    } else {
        return None;
    };
    Some((signal, end + 1))
}

/// In `無料※1で` and `No.1※` the mark points to a note; in `無料 ※一部有料` the note follows it.
fn note_mark(before: &[Glyph], rest: &[Glyph]) -> (char, usize) {
    let digits = rest.run(1, |ch| ch.is_ascii_digit());
    let after = &rest[1 + digits..];
    let points = !is_word(after.at(0)) && after.at(0) != ' '
        || edge::is_dependent(after)
        || before.back(0) == '\0';
    let apart = before.back(0).is_whitespace() || is_full_stop(before.back(0));
    if bracket::is_opener(before.back(0)) {
        (MARK, 1)
    } else if points || !apart && (digits > 0 && after.at(0) == ' ' || rest.at(0) != '※') {
        (MARK, 1 + digits)
    } else {
        (NOTE, 1)
    }
}

/// Removes the marks of emphasis and links, and the whole of images and struck-out text.
fn strip_markdown(glyphs: &mut Vec<Glyph>) {
    if !glyphs.has(|ch| matches!(ch, '*' | '_' | '[' | '~')) {
        return;
    }
    let mut index = 0;
    while index < glyphs.len() {
        let (previous, rest) = (glyphs.at(index.wrapping_sub(1)), &mut glyphs[index..]);
        let ch = rest.at(0);
        let repeats = if ch == '[' { 1 } else { rest.run(0, |other| other == ch) };
        let partner = |rest: &[Glyph]| {
            Some(repeats + rest[repeats..].iter().take(200).position(|glyph| glyph.ch == ch)?)
        };
        let mut erase = |range: std::ops::Range<usize>| {
            rest[range].iter_mut().for_each(|glyph| glyph.ch = '\0')
        };
        match ch {
            '*' | '_' if repeats == 2 => erase(0..2),
            '[' => {
                if let Some((close, end)) = link::markdown(&glyphs[index..]) {
                    let from = if previous == '!' { index - 1 } else { index + close };
                    glyphs[index].ch = '\0';
                    glyphs[from..index + end].iter_mut().for_each(|glyph| glyph.ch = '\0');
                }
                index += 1;
                continue;
            }
            '~' if repeats == 2 => {
                if let Some(end) = partner(rest).filter(|&end| rest.at(end + 1) == '~') {
                    rest[..end + 2].iter_mut().for_each(|glyph| glyph.ch = '\0');
                }
            }
            // Emphasis opens before a word; a footnote's star stands before a particle, a digit or punctuation.
            '*' | '_'
                if repeats == 1 && !previous.is_ascii_alphanumeric() && is_word(rest.at(1)) =>
            {
                let is_mark = rest.at(1).is_ascii_digit() || edge::is_dependent(&rest[1..]);
                if let Some(end) =
                    partner(rest).filter(|&end| !is_mark && !rest.at(end - 1).is_whitespace())
                {
                    (rest[0].ch, rest[end].ch) = ('\0', '\0');
                }
            }
            _ => {}
        }
        index += repeats;
    }
    glyphs.retain(|glyph| glyph.ch != '\0');
}

/// Turns each run of spaces and removed decoration into a break, one space or nothing.
fn settle_gaps(text: &[Glyph], is_title: bool) -> Vec<Glyph> {
    let mut out: Vec<Glyph> = Vec::with_capacity(text.len());
    let mut index = 0;
    while index < text.len() {
        let length = text.run(index, |ch| ch == BREAK || matches!(ch, ' ' | '\t' | '　'));
        if length == 0 {
            out.push(text[index]);
            index += 1;
            continue;
        }
        let (gap, after) = text[index..].split_at(length);
        if let Some(ch) = settle_gap(&out, gap, after, is_title) {
            out.push(gap[0].with(ch));
        }
        index += length;
    }
    out
}

fn settle_gap(before: &[Glyph], gap: &[Glyph], after: &[Glyph], is_title: bool) -> Option<char> {
    let (left, right) = (before.back(0), after.at(0));
    if is_signal(left) && left != MARK || is_signal(right) || is_colon(left) || is_colon(right) {
        return None;
    }
    let decorated = gap.has(|ch| ch == BREAK);
    if !decorated && (is_dash(left) || is_dash(right)) {
        return Some(' ');
    }
    if is_full_stop(left) && (left == '。' && is_word(right) || !edge::is_dependent(after)) {
        return Some(BREAK);
    }
    if decorated
        && edge::ends_in_particle(before)
        && is_hiragana(right)
        && edge::is_dependent(after)
    {
        return Some(HOLE);
    }
    if left == '→'
        || right == '→'
        || edge::is_dependent(after)
        || left == '、'
        || bracket::is_opener(left)
    {
        return None;
    }
    if decorated || gap.len() > 2 || gap.at(0) == '\t' {
        // `初回のみ★送料無料` must not lose its condition.
        return Some(if edge::is_unfinished(before) && !is_title { ' ' } else { BREAK });
    }
    if edge::is_finished(before) && !bracket::is_round(right) {
        return Some(BREAK);
    }
    (!is_needless(before, gap, after, is_title)).then_some(' ')
}

/// Japanese needs no space after a particle, nor beside a bracket, a Latin word or a number.
fn is_needless(before: &[Glyph], gap: &[Glyph], after: &[Glyph], is_title: bool) -> bool {
    let (left, right) = (before.back(0), after.at(0));
    let is_narrow = gap.at(0) == ' ';
    let follows_particle = is_japanese(left) && edge::is_unfinished(before)
        || is_narrow && edge::ends_in_particle(before);
    let is_english = left.is_ascii() && right.is_ascii() && !is_japanese(after.at(1));
    let at_bracket = (bracket::is_closer(left) || bracket::is_opener(right)) && !is_english;
    let at_latin = is_japanese(left) && right.is_ascii_alphanumeric() && !edge::is_closing(before)
        || (left.is_ascii_alphanumeric() || left == '%') && is_japanese(right);
    follows_particle || at_bracket || at_latin && is_narrow && gap.len() == 1 && !is_title
}
