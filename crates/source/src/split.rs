//! Cuts a line into sentences.

use crate::glyph::{BREAK, Glyph, LINK, MARK, NOTE, Text, is_signal};
use crate::script::{is_colon, is_full_stop, is_japanese, is_word};
use crate::{bracket, wrap};

/// The most characters in the label of `label: text`, and the fewest in a text that stands without its label.
const LONGEST_LABEL: usize = 28;
const SHORTEST_BODY: usize = 7;

/// A line whose brackets all have partners. A lone bracket parts the words beside it, as decoration does.
pub fn balance(line: &[Glyph]) -> Vec<Glyph> {
    let mut line = line.to_vec();
    for index in bracket::unmatched(&line) {
        let leans = wrap::is_dependent(&line[index + 1..])
            || wrap::is_unfinished(&line[..index])
            || line[..index].closes_any(&["を", "に", "で", "と"]);
        line[index].ch = if leans { '\0' } else { BREAK };
    }
    line.retain(|glyph| glyph.ch != '\0');
    line
}

/// The label and the text of `同期: どの端末でも`, `同期 - どの端末でも` or `【同期】どの端末でも`.
pub fn label(line: &[Glyph]) -> Option<(&[Glyph], &[Glyph])> {
    if matches!(line.at(0), '【' | '[' | '《' | '〈' | '≪' | '〔') {
        let end = bracket::end_of_first(line)?;
        let body = &line[end + 1..];
        return (body.has(is_word) && !wrap::is_dependent(body)).then(|| (&line[1..end], body));
    }
    let mut depth = 0;
    for (index, glyph) in line.iter().enumerate().take(LONGEST_LABEL + 1) {
        depth += i32::from(bracket::is_opener(glyph.ch)) - i32::from(bracket::is_closer(glyph.ch));
        let in_number =
            line.at(index.wrapping_sub(1)).is_ascii_digit() && line.at(index + 1).is_ascii_digit();
        let width = match glyph.ch {
            _ if depth > 0 => continue,
            ch if is_full_stop(ch) || ch == BREAK || ch == NOTE => return None,
            // `Re:ゼロ` is a name.
            ch if is_colon(ch) && !in_number && !line[..index].closes("Re") => 1,
            ' ' if is_dash(&line[index..]) => 3,
            _ => continue,
        };
        let (label, body) = (&line[..index], &line[index + width..]);
        let stands = body.len() >= SHORTEST_BODY
            || body.has(|ch| ch == LINK)
            || crate::aside::is_label(label);
        return (label.has(is_word) && stands).then_some((label, body));
    }
    None
}

/// A dash between spaces that is not a range of numbers.
fn is_dash(text: &[Glyph]) -> bool {
    text.at(0) == ' '
        && matches!(text.at(1), '-' | '–' | '—' | '―')
        && text.at(2) == ' '
        && !text.at(3).is_ascii_digit()
}

/// The sentences of a balanced line, in order. None is without a word or an address.
pub fn sentences(line: &[Glyph], is_title: bool) -> Vec<Vec<Glyph>> {
    let mut sentences = Vec::new();
    let (mut from, mut depth) = (0, 0);
    for index in 0..line.len() {
        let ch = line[index].ch;
        if is_japanese(ch) && index + 1 < line.len() && line[index + 1].ch != NOTE {
            continue;
        }
        depth += i32::from(bracket::is_opener(ch)) - i32::from(bracket::is_closer(ch));
        let (before, after) = line.split_at(index + 1);
        if after.is_empty()
            || depth == 0 && (ends(&before[from..], after) || is_title && is_dash(after))
        {
            sentences.extend(tidy(&before[from..]));
            from = index + 1;
        }
    }
    sentences
}

/// Whether a sentence ends between two texts, outside any bracket.
fn ends(before: &[Glyph], after: &[Glyph]) -> bool {
    let (last, next) = (before.back(0), after.at(0));
    if last == BREAK || next == NOTE {
        return true;
    }
    if is_full_stop(next) || next == MARK {
        return false;
    }
    match last {
        '。' => true,
        // `無料！と評判` goes on, and so does `Yahoo!ニュース`.
        _ if is_full_stop(last) => {
            !wrap::is_dependent(after) && !before.closes("Yahoo!") && next != '…'
        }
        MARK => is_full_stop(before.back(1)),
        '.' => {
            next == ' '
                && before.back(1).is_ascii_lowercase()
                && before.back(3).is_ascii_lowercase()
                && after.at(1).is_ascii_uppercase()
        }
        // `（税込です。）次の文` and `「速い！」「軽い！」`.
        _ if bracket::is_closer(last) => {
            let is_remark =
                bracket::is_round(before.at(0)) && before.len() < 200 && bracket::encloses(before);
            (before.back(1) == '。' && matches!(last, ')' | '）') || is_remark)
                && !wrap::is_dependent(after)
        }
        _ => false,
    }
}

/// A sentence without stray punctuation at its edges. A break inside brackets becomes a space.
fn tidy(text: &[Glyph]) -> Option<Vec<Glyph>> {
    let is_loose = |ch: char| {
        matches!(ch, ' ' | BREAK | '、' | '・' | ':' | '：' | ',' | '/' | '–' | '—' | '―')
    };
    let mut from = text.run(0, |ch| is_loose(ch) || is_full_stop(ch) || ch == '…');
    from += if text[from..].opens("- ") { 2 } else { 0 };
    let trailing =
        text[from..].iter().rev().take_while(|glyph| is_loose(glyph.ch) || glyph.ch == '-').count();
    let text = &text[from..text.len() - trailing];
    let spaced = |(index, glyph): (usize, &Glyph)| {
        let parts = glyph.ch == BREAK
            && !is_full_stop(text.at(index.wrapping_sub(1)))
            && !is_signal(text.at(index + 1));
        if parts { glyph.with(' ') } else { *glyph }
    };
    text.has(|ch| is_word(ch) || ch == LINK).then(|| text.iter().enumerate().map(spaced).collect())
}
