//! Joins the lines of a sentence that was wrapped, by how one line ends and the next begins.

use crate::glyph::{Glyph, LINK, Text};
use crate::line::{Gap, Line, Shape, Style};
use crate::script::{is_full_stop, is_hiragana, is_japanese, is_trailing_kana, is_word};
use crate::{aside, bracket};

/// Endings that close a sentence without a full stop: `記録できます`.
const FINISHED: &[&str] = &[
    "ます",
    "です",
    "ません",
    "ました",
    "でした",
    "ください",
    "下さい",
    "ましょう",
    "でしょう",
    "ますか",
    "ですか",
    "ませんか",
];

/// Endings after which more must come: `毎日の`, `初回のみ`, `登録すると`.
const UNFINISHED: &[&str] = &[
    "、",
    ",",
    "・",
    "&",
    "の",
    "が",
    "や",
    "は",
    "のみ",
    "なら",
    "ならば",
    "れば",
    "えば",
    "けば",
    "せば",
    "たら",
    "ると",
    "ながら",
    "ので",
    "けど",
    "たり",
    "だり",
    "限り",
    "場合",
    "など",
    "および",
    "及び",
    "または",
    "という",
    "といった",
    "ような",
    "による",
    "における",
    "だから",
    "だけで",
    "ことで",
    "として",
    "そして",
];

/// Words that only look like those endings.
const LOOKALIKES: &[&str] =
    &["もの", "とは", "こんにちは", "には", "ぴったり", "ゆったり", "まったり"];

/// Endings that a sentence may go on from, but that also close a slogan: `毎日をもっと自由に`.
const OPEN: &[&str] = &[
    "を", "に", "で", "と", "へ", "も", "て", "し", "から", "まで", "より", "ず", "なく", "的",
    "な", "ため", "には", "られ", "され", "でき", "あり", "おり", "なり", "限定",
];

/// Nouns and adverbs that only look like those.
const CLOSED: &[&str] = &[
    "なし",
    "無し",
    "こと",
    "暮らし",
    "くらし",
    "探し",
    "について",
    "全て",
    "すべて",
    "子ども",
    "こども",
    "子育て",
    "目的",
    "おもてなし",
    "見直し",
    "癒し",
    "かな",
];

/// Beginnings that lean on the words before them.
const DEPENDENT: &[&str] = &[
    "を",
    "です",
    "でした",
    "ます",
    "ません",
    "ました",
    "できます",
    "できません",
    "します",
    "しました",
    "され",
    "ください",
    "という",
    "といった",
    "として",
    "などの",
    "などを",
    "など、",
    "における",
    "について",
];

/// Particles, which lean on the words before them unless more hiragana makes a word of them: `のんびり`, `はじめて`.
const PARTICLES: &[&str] = &[
    "には", "では", "とは", "での", "への", "との", "から", "まで", "なら", "が", "の", "は", "に",
    "で", "と", "も", "へ", "や",
];

/// Beginnings of a new sentence.
const OPENERS: &[&str] = &[
    "この",
    "これ",
    "本アプリ",
    "当社",
    "当店",
    "当院",
    "弊社",
    "私たち",
    "また、",
    "さらに、",
    "しかし",
    "そんな",
    "例えば",
    "たとえば",
    "ただし",
    "なお、",
];

/// The fewest characters in a line that was wrapped for its width alone.
const SHORTEST_FULL_LINE: usize = 14;
/// The most lines that are searched for the full stop of a wrapped sentence.
const LOOKAHEAD: usize = 6;

pub fn is_finished(text: &[Glyph]) -> bool {
    matches!(text.back(0), 'す' | 'ん' | 'た' | 'い' | 'う' | 'か') && text.closes_any(FINISHED)
}

pub fn is_unfinished(text: &[Glyph]) -> bool {
    text.closes_any(UNFINISHED) && !text.closes_any(LOOKALIKES) || bracket::is_opener(text.back(0))
}

pub fn is_dependent(text: &[Glyph]) -> bool {
    let first = text.at(0);
    if !is_hiragana(first) {
        return first == '、'
            || is_full_stop(first)
            || is_trailing_kana(first)
            || bracket::is_closer(first);
    }
    is_trailing_kana(first)
        || text.opens_any(DEPENDENT)
        || PARTICLES.iter().find(|particle| text.opens(particle)).is_some_and(|particle| {
            let next = text.at(particle.len() / 3);
            !is_hiragana(next) || matches!(next, 'お' | 'ご')
        })
}

/// Whether a line ends in a full stop, or in a bracket that closes on one.
pub fn is_stopped(line: &Line) -> bool {
    let text = &line.glyphs;
    let last = text.back(usize::from(bracket::is_closer(text.back(0))));
    is_full_stop(last) || last == '…' || line.decorated
}

pub fn join(lines: Vec<Line>) -> Vec<Line> {
    let joins: Vec<bool> = (0..lines.len())
        .map(|index| index > 0 && goes_on(&lines[index - 1], &lines[index..]))
        .collect();
    let mut joined: Vec<Line> = Vec::with_capacity(lines.len());
    let mut gap = Gap::Wrap;
    for (mut line, joins) in lines.into_iter().zip(joins) {
        match joined.last_mut() {
            // What was only a number or a mark leaves its gap to the next line.
            _ if !line.glyphs.has(|ch| is_word(ch) || ch == LINK) => gap = gap.max(line.gap),
            Some(last) if joins && last.glyphs.has(is_word) && gap == Gap::Wrap => {
                append(last, line)
            }
            _ => {
                line.gap = line.gap.max(std::mem::take(&mut gap));
                joined.push(line);
            }
        }
    }
    joined
}

fn append(line: &mut Line, next: Line) {
    if let (Some(&last), Some(first)) = (line.glyphs.last(), next.glyphs.first())
        && last.ch.is_ascii_graphic()
        && first.ch.is_ascii_alphanumeric()
    {
        line.glyphs.push(Glyph { ch: ' ', start: last.end, end: last.end + 1 });
    }
    line.glyphs.extend(next.glyphs);
    (line.leads, line.decorated) = (next.leads, next.decorated);
    line.bold &= next.bold;
    line.aside = line.aside.filter(|_| next.aside.is_some());
}

/// Whether the first of the following lines goes on with the sentence of `line`.
fn goes_on(line: &Line, following: &[Line]) -> bool {
    let next = &following[0];
    let (text, more) = (&line.glyphs[..], &next.glyphs[..]);
    let is_tagged = matches!(line.shape, Shape::Title | Shape::Summary | Shape::Heading(_));
    let same_element = next.continued && next.shape == line.shape;
    if !(same_element || next.shape == Shape::Plain && !is_tagged)
        || line.leads
        || text.is_empty()
        || more.is_empty()
    {
        return false;
    }
    if next.gap != Gap::Wrap {
        // Copy that is set a phrase to a paragraph.
        return next.gap != Gap::Rule && line.shape == next.shape && text.back(0) == '、';
    }
    if bracket_spans(text, more) {
        return true;
    }
    if is_stopped(line) && !is_unfinished(text) && !bracket::is_closer(text.back(0))
        || text.back(0) == LINK
    {
        return false;
    }
    if is_dependent(more) || is_unfinished(text) && !aside::is_label(text) {
        return true;
    }
    let is_heading = matches!(line.shape, Shape::Marked(_)) && next.indent <= line.indent
        || line.bold && !next.bold;
    if is_heading
        || is_stopped(line)
        || is_finished(text)
        || more.opens_any(OPENERS)
        || aside::is_label(text)
    {
        return false;
    }
    let stops = following
        .iter()
        .take(LOOKAHEAD)
        .enumerate()
        .take_while(|(index, later)| {
            *index == 0
                || later.gap == Gap::Wrap && (later.continued || later.shape == Shape::Plain)
        })
        .any(|(_, later)| is_stopped(later) || is_finished(&later.glyphs));
    let is_one_heading = same_element && matches!(line.shape, Shape::Heading(Style::Level(_)));
    if text.closes_any(OPEN) && !text.closes_any(CLOSED) {
        // Lines that end alike are a list: `もっと速く` / `もっと自由に` / `もっと手軽に`.
        return stops
            || is_one_heading
            || text.back(0) != more.back(0)
                && (following.get(1).is_none_or(|third| third.gap != Gap::Wrap)
                    || text.back(0) == 'を');
    }
    modifies(text, more, is_one_heading || is_stopped(next) || is_finished(more))
        || stops && fills_its_line(line, more)
}

/// Whether a bracket that one line leaves open is closed by the next.
fn bracket_spans(text: &[Glyph], more: &[Glyph]) -> bool {
    text.has(bracket::is_opener)
        && bracket::unmatched(text).last().is_some_and(|&open| {
            bracket::unmatched(more)
                .first()
                .is_some_and(|&close| bracket::pair(text[open].ch, more[close].ch))
        })
}

/// Whether a line ends in a verb or adjective and the next is the noun that it describes: `歩数を記録できる` /
/// `健康アプリです。`
fn modifies(text: &[Glyph], more: &[Glyph], is_last: bool) -> bool {
    let describes =
        matches!(text.back(0), 'る' | 'た' | 'い' | 'く' | 'す' | 'う' | 'む' | 'ぶ' | 'つ' | 'ぐ')
            && is_japanese(text.back(1));
    let first_clause = more.run(0, |ch| !is_full_stop(ch));
    // A verb that has its subject or object, in a short run of lines, is not a heading.
    let is_noun = !more[..first_clause].has(|ch| matches!(ch, 'は' | 'が' | 'を' | '、'));
    describes
        && is_last
        && (is_noun && !more[..first_clause].closes_any(&["ます", "ません", "る"])
            || text.has(|ch| ch == '、' || ch == '。') && text.back(0) != 'い')
}

/// Whether a line looks cut at a margin: it is long, holds part of a clause, and the next is no longer.
fn fills_its_line(line: &Line, more: &[Glyph]) -> bool {
    let text = &line.glyphs[..];
    let clause = text.iter().rev().take_while(|glyph| !is_full_stop(glyph.ch)).count();
    let has_clause = clause < text.len() && text.has(|ch| ch == '。')
        || text.has(|ch| matches!(ch, 'は' | 'を' | 'が' | '、'));
    let is_english = !text.has(is_japanese) && more.at(0).is_ascii_lowercase();
    let could_end = text.closes_any(&[
        "可能",
        "対応",
        "不要",
        "無料",
        "搭載",
        "できる",
        "OK",
        "だけ",
        "よう",
        ")",
        "）",
    ]);
    text.len() >= SHORTEST_FULL_LINE
        && more.len() <= text.len() + 3
        && (has_clause || is_english)
        && !could_end
        && !line.continued
        && !text.has(crate::script::is_colon)
}
