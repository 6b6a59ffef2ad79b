//! Cuts a line into sentences.

use crate::glyph::{BREAK, Glyph, LINK, MARK, NOTE, Text, is_signal};
use crate::script::{is_colon, is_dash, is_full_stop, is_japanese, is_katakana, is_word};
use crate::{bracket, edge};

/// The most characters in the label of `label: text`, and the fewest in a text that stands without its label.
const LONGEST_LABEL: usize = 28;
const SHORTEST_BODY: usize = 7;
/// The most characters in a label that only decoration parts from its text.
const LONGEST_DECORATED_LABEL: usize = 12;

/// Removes the brackets that have no partner. Such a bracket parts the words beside it, as decoration does.
pub fn balance(line: &mut Vec<Glyph>) {
    let lone = bracket::unmatched(line);
    for &index in &lone {
        let leans = edge::is_dependent(&line[index + 1..])
            || edge::is_unfinished(&line[..index])
            || edge::ends_in_particle(&line[..index]);
        line[index].ch = if leans { '\0' } else { BREAK };
    }
    if !lone.is_empty() {
        line.retain(|glyph| glyph.ch != '\0');
    }
}

/// The label and the text of `同期: どの端末でも`, `同期 - どの端末でも` or `【同期】どの端末でも`.
pub fn label(line: &[Glyph]) -> Option<(&[Glyph], &[Glyph])> {
    if matches!(line.at(0), '【' | '[' | '《' | '〈' | '≪' | '〔') {
        let end = bracket::end_of_first(line)?;
        let body = &line[end + 1..];
        return (body.has(is_word) && !edge::is_dependent(body)).then(|| (&line[1..end], body));
    }
    let mut depth = 0;
    for (index, glyph) in line.iter().enumerate().take(LONGEST_LABEL + 1) {
        depth += i32::from(bracket::is_opener(glyph.ch)) - i32::from(bracket::is_closer(glyph.ch));
        let in_number =
            line.at(index.wrapping_sub(1)).is_ascii_digit() && line.at(index + 1).is_ascii_digit();
        let width = match glyph.ch {
            _ if depth > 0 => continue,
            ch if is_full_stop(ch) || ch == NOTE => return None,
            // `Pro版▶広告なし` must not lose its condition.
            BREAK if index <= LONGEST_DECORATED_LABEL && !edge::is_finished(&line[..index]) => 1,
            BREAK => return None,
            // `Re:ゼロ` is a name.
            ch if is_colon(ch) && !in_number && !line[..index].closes("Re") => 1,
            ' ' if is_spaced_dash(&line[index..]) => 3,
            _ => continue,
        };
        let (label, body) = (&line[..index], &line[index + width..]);
        let stands = !is_colon(glyph.ch)
            || body.len() >= SHORTEST_BODY
            || body.has(|ch| ch == LINK)
            || crate::aside::is_label(label);
        return (label.has(is_word) && stands && !crate::aside::is_question(line))
            .then_some((label, body));
    }
    None
}

/// A dash between spaces that is not a range of numbers.
fn is_spaced_dash(text: &[Glyph]) -> bool {
    text.at(0) == ' ' && is_dash(text.at(1)) && text.at(2) == ' ' && !text.at(3).is_ascii_digit()
}

/// The sentences of a balanced line, in order. None is without a word or an address.
pub fn sentences(line: &[Glyph], is_title: bool) -> Vec<Vec<Glyph>> {
    let mut sentences = Vec::new();
    let (mut from, mut depth) = (0, 0);
    for index in 0..line.len() {
        let ch = line[index].ch;
        if is_japanese(ch) && index + 1 < line.len() && is_japanese(line[index + 1].ch) {
            continue;
        }
        depth += i32::from(bracket::is_opener(ch)) - i32::from(bracket::is_closer(ch));
        let (before, after) = line.split_at(index + 1);
        if after.is_empty()
            || depth == 0
                && !is_quoted(line, index)
                && (ends(&before[from..], after)
                    || is_spaced_dash(after) && is_title
                    || parts_at_dash(&before[from..], after))
        {
            sentences.extend(tidy(&before[from..]));
            from = index + 1;
        }
    }
    sentences
}

/// Whether a dash parts two sentences. A pair of dashes holds an insertion: `撮るだけ — 入力は不要 — で完成`.
fn parts_at_dash(before: &[Glyph], after: &[Glyph]) -> bool {
    let is_long = |glyph: &Glyph| matches!(glyph.ch, '–' | '—' | '―');
    let width = if is_spaced_dash(after) {
        3
    } else if after.at(0) == '―' && before.back(0) != ' ' {
        1
    } else {
        return false;
    };
    let rest = &after[width..];
    let is_paired = before.iter().rev().take(60).any(is_long)
        || rest.iter().take(60).take_while(|glyph| glyph.ch != '。').any(is_long);
    !is_paired && !edge::is_unfinished(before) && !edge::is_dependent(rest)
}

/// Whether an index lies between straight quotation marks a few words apart: `"あいてる?"ボタン`.
fn is_quoted(line: &[Glyph], index: usize) -> bool {
    line.at(index + 1) == '"'
        && line[..index].iter().rev().take(40).filter(|glyph| glyph.ch == '"').count() % 2 == 1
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
        // `無料！と評判` goes on.
        _ if is_full_stop(last) => {
            !edge::is_dependent(after) && !is_in_name(before, after) && next != '…'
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
            let is_remark = bracket::is_round(before.at(0))
                && before.len() < 200
                && bracket::encloses(before)
                && before.has(is_japanese);
            (before.back(1) == '。' && matches!(last, ')' | '）') || is_remark)
                && !edge::is_dependent(after)
        }
        _ => false,
    }
}

/// Whether an exclamation mark stands inside a name: `Yahoo!ニュース`, `人気のゴー！ゴー！列車`.
fn is_in_name(before: &[Glyph], after: &[Glyph]) -> bool {
    let word = (1..=16).take_while(|&back| is_katakana(before.back(back))).count();
    let is_bare_word = word > 0 && "、のは".contains(before.back(word + 1));
    before.closes("Yahoo!") || is_bare_word && is_katakana(after.at(0))
}

/// A sentence without stray punctuation at its edges. A break inside brackets becomes a space.
fn tidy(text: &[Glyph]) -> Option<Vec<Glyph>> {
    let is_loose = |ch: char| {
        is_signal(ch) || is_dash(ch) || matches!(ch, ' ' | '、' | '・' | ':' | '：' | ',' | '/')
    };
    let mut from = text.run(0, |ch| is_loose(ch) || is_full_stop(ch) || ch == '…');
    // A minus sign stays with its number.
    from -= usize::from(text.at(from.wrapping_sub(1)) == '-' && text.at(from).is_ascii_digit());
    let end = text.len() - text[from..].iter().rev().take_while(|glyph| is_loose(glyph.ch)).count();
    let mut tidy = Vec::with_capacity(text.len());
    for (index, &glyph) in text.iter().enumerate() {
        let is_inside = (from..end).contains(&index);
        match glyph.ch {
            BREAK if is_inside && !is_full_stop(tidy.back(0)) => tidy.push(glyph.with(' ')),
            BREAK => {}
            NOTE if is_inside => tidy.extend([glyph.with(MARK), glyph.with(' ')]),
            ch if is_inside || is_signal(ch) => tidy.push(glyph),
            _ => {}
        }
    }
    tidy.has(|ch| is_word(ch) || ch == LINK).then_some(tidy)
}
