//! What stands at the edges of a line: indentation, bullets, numbering, note marks and frames.

use crate::glyph::{Glyph, Text};
use crate::line::{Line, Shape, Style};
use crate::script::{is_decoration, is_japanese, is_rule, is_word};
use crate::{Aside, bracket};

/// The bullet of every numbered item.
pub const NUMBER: char = '1';
/// The mark of every line that an emoji leads, as each line has its own.
pub const EMOJI: char = '🔹';

/// The most marks that are taken off the start of one line.
const MOST_MARKS: usize = 32;

pub fn strip_all(lines: &mut [Line]) {
    // Once `無料*` has been seen, a line that starts with `*` is its note and not an item.
    let mut starred = false;
    let stars: Vec<bool> = lines
        .iter()
        .map(|line| line.glyphs.at(line.glyphs.run(0, char::is_whitespace)) == '*')
        .collect();
    for (index, line) in lines.iter_mut().enumerate() {
        // So is a line whose star touches its words and has no like beside it.
        let has_like = |index: usize| stars.get(index) == Some(&true);
        let is_lone = !has_like(index.wrapping_sub(1))
            && !has_like(index + 1)
            && is_japanese(line.glyphs.at(1));
        strip(line, starred || is_lone);
        let glyphs = &line.glyphs[..];
        let mut stars = (0..glyphs.len()).filter(|&index| glyphs[index].ch == '*');
        starred |= matches!((stars.next(), stars.next()), (Some(index), None) if index > 0);
    }
}

fn strip(line: &mut Line, starred: bool) {
    let spaces = line.glyphs.run(0, char::is_whitespace);
    line.indent += line.glyphs[..spaces]
        .iter()
        .map(|glyph| if glyph.ch == ' ' { 1 } else { 2 })
        .sum::<usize>();
    let trailing =
        line.glyphs[spaces..].iter().rev().take_while(|glyph| glyph.ch.is_whitespace()).count();
    line.glyphs.truncate(line.glyphs.len() - trailing);
    let mut from = spaces;
    let mut found = None;
    // Marks come in layers: `- ✅ 1. 同期`. The outermost says what the line is, unless a note mark is among them.
    for _ in 0..MOST_MARKS {
        let Some((shape, length)) = mark(&line.glyphs[from..], starred && found.is_none()) else {
            break;
        };
        line.bold |=
            line.glyphs[from..].opens("**") && line.glyphs.closes_any(&["**", "**:", "**："]);
        if line.glyphs[from..].opens("> ") {
            line.aside = line.aside.or(Some(Aside::Testimonial));
        }
        found = if shape == Shape::Note {
            Some(shape)
        } else {
            found.filter(|&outer| outer != Shape::Plain).or(Some(shape))
        };
        from += length + line.glyphs.run(from + length, char::is_whitespace);
    }
    let lead = line.glyphs.at(spaces);
    line.glyphs.drain(..from);
    if let Some(frame) = strip_frame(&mut line.glyphs, (from > spaces).then_some(lead))
        && !matches!(found, Some(Shape::Note | Shape::Item(_) | Shape::Heading(_)))
    {
        found = Some(Shape::Heading(Style::Framed(frame)));
    }
    match (line.shape, found) {
        (Shape::Title | Shape::Summary, _) | (_, None | Some(Shape::Plain)) => {}
        (Shape::Plain, Some(shape)) | (_, Some(shape @ Shape::Note)) => {
            (line.shape, line.continued) = (shape, false)
        }
        _ => line.continued = false,
    }
}

/// The mark at the start of a line and its length.
fn mark(text: &[Glyph], starred: bool) -> Option<(Shape, usize)> {
    let (first, second) = (text.at(0), text.at(1));
    let repeats = text.run(0, |ch| ch == first);
    let digits = text.run(repeats, |ch| ch.is_ascii_digit());
    // In `※1日1回まで` the digit is a word; in `※1 税込` it numbers the note.
    let numbered =
        digits > 0 && matches!(text.at(repeats + digits), ' ' | '　' | ':' | '：' | ')' | '）');
    Some(match first {
        '\0' => return None,
        '※' | '†' => (Shape::Note, repeats + if numbered { digits + 1 } else { 0 }),
        '*' if repeats == 1 && numbered => (Shape::Note, digits + 2),
        '*' if repeats == 1 && second != ' ' && text[1..].has(|ch| ch == '*') => return None,
        '*' if repeats == 1 && starred => (Shape::Note, 1),
        '*' | '_' if repeats == 2 && text.at(2) != ' ' => (Shape::Plain, 2),
        '注' | '(' | '（' if let Some(length) = note_label(text) => (Shape::Note, length),
        '#' if repeats <= 6 && (repeats > 1 || second == ' ') => {
            (Shape::Heading(Style::Level(repeats as u8)), repeats)
        }
        // `-5℃`, `+1` and `〜500円` are numbers.
        '-' | '+' | '−' | '~' | '〜' | '～' if digits > 0 && repeats == 1 => return None,
        '★' | '☆' if digits > 0 && repeats == 1 && !is_counter(text.at(1 + digits)) => {
            return None;
        }
        '○' | '◯' if repeats == 2 => return None,
        'A' if matches!(second, '.' | '．' | ':' | '：') && !text.at(2).is_ascii_alphanumeric() => {
            (Shape::Plain, 2)
        }
        '·' | '・' if repeats > 1 => (Shape::Item(first), repeats),
        '-' | '*' | '+' | '‐' | '–' | '−' | '・' | '·' | '•' | '‣' | '⁃' | '∙' | '◦' | '▪'
        | '▫' | '✓' | '✔' | '☑' | '✅' | '→' | '⇒'
            if repeats == 1 =>
        {
            (Shape::Item(first), 1)
        }
        '>' | '＞' | '»' | '≫' => (Shape::Plain, repeats),
        'ー' => (Shape::Item(first), repeats),
        _ if is_rule(first) && first != '#' => (Shape::Plain, repeats),
        _ if is_decoration(first) => (
            Shape::Marked(if first >= '\u{2600}' && !"★☆".contains(first) {
                EMOJI
            } else {
                first
            }),
            repeats,
        ),
        '〇' if repeats == 1 => (Shape::Marked(first), 1),
        '[' if text.opens_any(&["[x] ", "[ ] "]) => (Shape::Item('✓'), 3),
        _ => (Shape::Item(NUMBER), numbering(text)?),
    })
}

/// In `★100種類のテーマ` the star is a bullet; in `★5キャラ` and `★4.8` it is a rating.
fn is_counter(ch: char) -> bool {
    is_japanese(ch) && !matches!(ch, 'キ' | 'の' | '以' | '確' | '評' | 'を' | 'が')
}

/// The length of `注:`, `注1)` or `(注)`.
fn note_label(text: &[Glyph]) -> Option<usize> {
    let at = usize::from(bracket::is_round(text.at(0)));
    let end = at + 1 + text.run(at + 1, |ch| ch.is_ascii_digit());
    (matches!(text.at(at), '注' | '※') && matches!(text.at(end), ':' | '：' | ')' | '）'))
        .then_some(end + 1)
}

/// The length of `1.`, `2）`, `(3)`, `④` or `STEP 5`.
fn numbering(text: &[Glyph]) -> Option<usize> {
    if matches!(text.at(0), '①'..='⒛' | '❶'..='➓') {
        return Some(1 + usize::from(matches!(text.at(1), '.' | '．')));
    }
    let word = [
        "STEP",
        "Step",
        "step",
        "POINT",
        "Point",
        "ステップ",
        "ポイント",
        "その",
        "特徴",
        "特長",
        "理由",
    ]
    .into_iter()
    .find(|word| text.opens(word))
    .map(|word| word.chars().count());
    let bracketed = matches!(text.at(0), '(' | '（' | '[' | '【');
    let from = word.map_or(usize::from(bracketed), |length| {
        length + text.run(length, |ch| matches!(ch, ' ' | '.'))
    });
    let digits = text.run(from, |ch| ch.is_ascii_digit() || matches!(ch, '①'..='⑳'));
    let (end, after) = (from + digits, text.at(from + digits + 1));
    let closed = match text.at(end) {
        ')' | '）' | ']' | '】' => true,
        _ if bracketed => false,
        '/' => after == ' ',
        '.' | '．' | ':' | '：' => !after.is_ascii_digit(),
        '、' => is_japanese(after),
        ' ' | '　' | '\0' => word.is_some() || (digits == 2 && text.at(0) == '0'),
        _ => false,
    };
    ((1..=2).contains(&digits) && closed).then_some((end + 1).min(text.len()))
}

/// Takes off what frames a heading: `【価格】+++`, `＜機能＞`, or a closing copy of the mark that led the line.
fn strip_frame(glyphs: &mut Vec<Glyph>, lead: Option<char>) -> Option<char> {
    let ornament = glyphs
        .iter()
        .rev()
        .take_while(|glyph| {
            is_decoration(glyph.ch) || is_rule(glyph.ch) || glyph.ch.is_whitespace()
        })
        .count();
    let inner = &glyphs[..glyphs.len() - ornament];
    let angles = inner.run(0, |ch| matches!(ch, '<' | '＜'));
    let angled = angles > 0
        && inner.iter().rev().take_while(|glyph| matches!(glyph.ch, '>' | '＞')).count() == angles;
    let bracketed = bracket::encloses(inner)
        && !bracket::is_round(inner.at(0))
        && !bracket::is_quote(inner.at(0));
    if (angled || bracketed) && inner.has(is_word) {
        let (frame, width) = (inner.at(0), angles.max(1));
        glyphs.truncate(inner.len() - width);
        glyphs.drain(..width);
        return Some(frame);
    }
    let lead = lead
        .filter(|&lead| glyphs[inner.len()..].has(|ch| ch == lead || (lead, ch) == ('\\', '/')))?;
    glyphs.truncate(inner.len());
    (lead < '\u{2600}' && !matches!(lead, '*' | '_' | '\\' | '〜' | '～' | '~')
        || matches!(lead, '★' | '☆'))
    .then_some(lead)
}
