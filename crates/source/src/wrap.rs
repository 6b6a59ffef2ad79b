//! Joins the lines of a sentence that was wrapped, by how one line ends and the next begins.

use crate::glyph::{Glyph, LINK, Text};
use crate::layout::LONGEST_BARE;
use crate::line::{Gap, Line, Shape, Style};
use crate::script::{is_colon, is_full_stop, is_hiragana, is_japanese, is_word};
use crate::{aside, bracket, edge};

/// The fewest characters in a line that was wrapped for its width alone.
const SHORTEST_FULL_LINE: usize = 14;
/// The most lines that are searched for the full stop of a wrapped sentence.
const LOOKAHEAD: usize = 6;

pub fn join(lines: Vec<Line>) -> Vec<Line> {
    // A writer who heads two paragraphs with a bare noun heads the others too.
    let is_noun_heading =
        |pair: &&[Line]| may_head(&pair[0], &pair[1]) && !is_hiragana(pair[0].glyphs.back(0));
    let headed = lines.windows(2).filter(is_noun_heading).count() >= 2;
    let joins: Vec<bool> = (0..lines.len())
        .map(|index| index > 0 && goes_on(&lines[index - 1], &lines[index..], headed))
        .collect();

    let mut joined: Vec<Line> = Vec::with_capacity(lines.len());
    let mut dropped: Option<Line> = None;
    for (mut line, joins) in lines.into_iter().zip(joins) {
        let follows_words = dropped.is_none();
        if let Some(dropped) = dropped.take() {
            line.gap = line.gap.max(dropped.gap);
            line.closes = line.closes.into_iter().chain(dropped.closes).min();
        }
        match joined.last_mut() {
            Some(last) if joins && follows_words => append(last, line),
            _ if is_ornament(&line.glyphs) => dropped = Some(line),
            _ => joined.push(line),
        }
    }
    joined
}

/// Whether a line holds no word, or only the number of a step.
fn is_ornament(text: &[Glyph]) -> bool {
    !text.has(|ch| is_word(ch) || ch == LINK)
        || text.len() <= 2 && !text.has(|ch| !ch.is_ascii_digit())
}

fn append(line: &mut Line, next: Line) {
    if let Some(&last) = line.glyphs.last()
        && last.ch.is_ascii_graphic()
        && next.glyphs.at(0).is_ascii_alphanumeric()
    {
        line.glyphs.push(Glyph { ch: ' ', start: last.end, end: last.end + 1 });
    }
    line.glyphs.extend(next.glyphs);
    (line.leads, line.decorated) = (next.leads, next.decorated);
    line.bold &= next.bold;
    line.aside = line.aside.filter(|_| next.aside.is_some());
}

/// Whether a line is short, opens its paragraph, and stands over a list or a whole sentence.
fn may_head(line: &Line, next: &Line) -> bool {
    let opens = line.gap >= Gap::Blank && line.shape == Shape::Plain || line.shape.is_item();
    let has_body = next.shape == Shape::Plain && next.is_stopped()
        || next.shape.is_item() && !line.shape.is_item();
    opens
        && has_body
        && next.gap == Gap::Wrap
        && line.glyphs.len() <= LONGEST_BARE
        && !line.is_stopped()
}

/// Whether the first of the following lines goes on with the sentence of `line`.
fn goes_on(line: &Line, following: &[Line], headed: bool) -> bool {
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
        return next.gap != Gap::Rule
            && next.closes.is_none()
            && line.shape == next.shape
            && text.back(0) == '、';
    }
    if bracket_spans(text, more) {
        return true;
    }
    if is_full_stop(text.back(0)) || text.back(0) == LINK {
        return false;
    }
    if edge::is_dependent(more) || matches!(text.back(0), '・' | '&' | '/') {
        return true;
    }
    if edge::is_unfinished(text) {
        return !aside::is_label(text);
    }
    let is_heading = matches!(line.shape, Shape::Marked(_)) && next.indent <= line.indent
        || line.bold && !next.bold
        || may_head(line, next) && (headed || more.len() > LONGEST_BARE.max(2 * text.len()));
    if is_heading
        || line.is_stopped()
        || edge::is_finished(text)
        || edge::is_opener(more)
        || aside::is_label(text)
    {
        return false;
    }
    let is_one_heading = same_element && matches!(line.shape, Shape::Heading(Style::Level(_)));
    let ends = |line: &Line| line.is_stopped() || edge::is_finished(&line.glyphs);
    let in_paragraph =
        |line: &&Line| line.gap == Gap::Wrap && (line.continued || line.shape == Shape::Plain);
    let stops = following.iter().take(LOOKAHEAD).take_while(in_paragraph).any(ends);
    if edge::is_open(text) {
        // Lines that end alike are a list, and so are three or more that never reach a full stop.
        let is_pair = following.get(1).is_none_or(|third| !in_paragraph(&third));
        return stops
            || text.back(0) != more.back(0) && (is_pair || is_one_heading || text.back(0) == 'を');
    }
    (is_one_heading || ends(next)) && describes(text, more)
        || stops && !line.continued && fills_its_line(text, more)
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

/// Whether a line describes the noun that the next begins with: `歩数を記録できる` / `健康アプリです。`
fn describes(text: &[Glyph], more: &[Glyph]) -> bool {
    let clause = &more[..more.run(0, |ch| !is_full_stop(ch))];
    let is_noun = !clause.has(|ch| matches!(ch, 'は' | 'が' | 'を' | '、'))
        && !clause.closes_any(&["ます", "ません", "る"]);
    // A line that has punctuation of its own and no full stop at its end is prose, not a heading.
    let is_prose = text.has(|ch| ch == '、' || ch == '。') && text.back(0) != 'い';
    match text.back(0) {
        '」' => is_noun && is_prose && text.at(0) != '「',
        _ => edge::is_attributive(text) && (is_noun || is_prose),
    }
}

/// Whether a line looks cut at a margin: it is long, holds part of a clause, and the next is no longer.
fn fills_its_line(text: &[Glyph], more: &[Glyph]) -> bool {
    let has_clause = text.has(|ch| matches!(ch, 'は' | 'を' | 'が' | '、' | '。'));
    let is_english = !text.has(is_japanese) && more.at(0).is_ascii_lowercase();
    text.len() >= SHORTEST_FULL_LINE
        && more.len() <= text.len() + 3
        && (has_clause || is_english)
        && !edge::is_closing(text)
        && !text.has(is_colon)
}
