//! Decides which lines are headings and which are items, where no markup says so.

use crate::glyph::{LINK, Text};
use crate::line::{Gap, Line, Shape, Style};
use crate::wrap::{is_finished, is_stopped};
use crate::{aside, script};

/// The most characters in a heading that has a mark, and in one that has none.
const LONGEST_MARKED: usize = 48;
const LONGEST_BARE: usize = 24;

/// The bullet of the items of a list that has none.
pub const NO_BULLET: char = ' ';

pub fn settle(lines: &mut [Line]) {
    for index in 0..lines.len() {
        let previous = index.checked_sub(1).map(|index| &lines[index]);
        lines[index].shape = shape(previous, &lines[index], lines.get(index + 1));
    }
}

fn shape(previous: Option<&Line>, line: &Line, next: Option<&Line>) -> Shape {
    let text = &line.glyphs[..];
    let is_sentence = text.has(|ch| ch == '。' || ch == LINK);
    let could_head = !is_sentence && text.len() <= LONGEST_MARKED;
    let above = previous.filter(|_| line.gap <= Gap::Block).map(|previous| previous.shape);
    match line.shape {
        Shape::Marked(mark) => {
            let in_list =
                above == Some(Shape::Item(mark)) && next.is_none_or(|next| next.gap > Gap::Block);
            let has_body =
                next.is_some_and(|next| next.shape != line.shape && next.shape != Shape::Note);
            if could_head && (has_body && !in_list || aside::is_label(text)) {
                Shape::Heading(Style::Marked(mark))
            } else {
                Shape::Item(mark)
            }
        }
        Shape::Heading(Style::Framed(_)) if text.len() > LONGEST_MARKED => Shape::Plain,
        Shape::Plain if could_head && line.leads && !is_finished(text) => {
            Shape::Heading(Style::Label)
        }
        Shape::Plain if could_head && line.bold => Shape::Heading(Style::Bold),
        Shape::Plain if could_head && line.aside.is_none() && aside::is_label(text) => {
            Shape::Heading(Style::Bare)
        }
        Shape::Plain if !is_sentence && !is_stopped(line) && !line.leads => {
            unmarked(above, line, next)
        }
        shape => shape,
    }
}

/// A line without mark or full stop heads what is unlike it, and is an item among its like.
fn unmarked(above: Option<Shape>, line: &Line, next: Option<&Line>) -> Shape {
    let is_like =
        |other: &Line| other.shape == Shape::Plain && other.gap == Gap::Wrap && !is_stopped(other);
    let is_short = line.glyphs.len() <= LONGEST_BARE
        && !is_finished(&line.glyphs)
        && !line.glyphs.has(script::is_colon);
    let starts = above.is_none() || line.gap == Gap::Block;
    let heads = next.is_some_and(|next| match next.shape {
        Shape::Item(_) | Shape::Marked(_) => starts || above == Some(Shape::Plain),
        Shape::Plain => {
            starts
                && next.gap != Gap::Rule
                && (is_stopped(next) || next.glyphs.len() > LONGEST_BARE.max(2 * line.glyphs.len()))
        }
        _ => false,
    });
    if is_short && heads && line.aside.is_none() {
        Shape::Heading(Style::Bare)
    } else if above == Some(Shape::Item(NO_BULLET)) && line.gap == Gap::Wrap
        || next.is_some_and(is_like) && !matches!(above, Some(Shape::Item(_)))
    {
        Shape::Item(NO_BULLET)
    } else {
        Shape::Plain
    }
}
