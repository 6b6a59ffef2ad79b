//! Decides which lines are headings and which are items, where no markup says so.

use crate::glyph::{LINK, Text};
use crate::line::{Gap, Line, Shape, Style};
use crate::{Aside, aside, edge, script};

/// The most characters in a heading that has a mark.
const LONGEST_MARKED: usize = 48;
/// The most characters in a heading that has none.
pub const LONGEST_BARE: usize = 24;

/// Endings of a line that names the list under it.
const LIST_NAMES: &[&str] =
    &["主な機能", "の機能", "ム機能", "定機能", "特徴", "特長", "特典", "版", "プラン", "おすすめ"];

/// The bullet of the items of a list that has none.
pub const NO_BULLET: char = ' ';

pub fn settle(lines: &mut [Line]) {
    for index in 0..lines.len() {
        let above = index
            .checked_sub(1)
            .filter(|_| lines[index].gap <= Gap::Block)
            .map(|index| lines[index].shape);
        lines[index].shape = shape(above, &lines[index], lines.get(index + 1));
    }
}

/// `above` is the shape of the line before, unless an empty line lies between.
fn shape(above: Option<Shape>, line: &Line, next: Option<&Line>) -> Shape {
    let text = &line.glyphs[..];
    let is_sentence = text.has(|ch| ch == '。' || ch == LINK);
    let could_head = !is_sentence && text.len() <= LONGEST_MARKED;
    match line.shape {
        Shape::Marked(mark) => {
            let has_body =
                next.is_some_and(|next| next.shape != line.shape && next.shape != Shape::Note);
            // Over items that are marked as it is, only its words make it a heading.
            let names_list =
                above.is_none() && next.is_some() && (line.leads || text.closes_any(LIST_NAMES));
            let heads =
                has_body && above != Some(Shape::Item(mark)) || aside::is_label(text) || names_list;
            if could_head && heads {
                Shape::Heading(Style::Marked(mark))
            } else {
                Shape::Item(mark)
            }
        }
        Shape::Heading(Style::Framed(_)) if text.len() > LONGEST_MARKED => Shape::Plain,
        Shape::Plain if aside::is_question(text) => Shape::Heading(Style::Label),
        Shape::Plain if !could_head && (is_sentence || line.leads) => Shape::Plain,
        Shape::Plain if line.leads && !edge::is_finished(text) => Shape::Heading(Style::Label),
        // The question of an FAQ that unfolds when pressed.
        Shape::Plain if line.aside == Some(Aside::Button) && matches!(text.back(0), '？' | '?') => {
            Shape::Heading(Style::Label)
        }
        Shape::Plain if could_head && line.bold && !is_stress(above, line, next) => {
            Shape::Heading(Style::Bold)
        }
        Shape::Plain if (line.aside.is_none() || aside::is_date(text)) && aside::is_label(text) => {
            Shape::Heading(Style::Bare)
        }
        Shape::Plain if !line.is_stopped() && !line.leads => unmarked(above, line, next),
        shape => shape,
    }
}

/// Whether a bold line stands in the middle of a paragraph, where it is stress or the label of an item.
fn is_stress(above: Option<Shape>, line: &Line, next: Option<&Line>) -> bool {
    let ends_paragraph = next.is_none_or(|next| next.gap >= Gap::Blank);
    line.gap == Gap::Wrap
        && above == Some(Shape::Plain)
        && (ends_paragraph || next.is_some_and(|next| next.glyphs.has(script::is_colon)))
}

/// A line without mark or full stop heads what is unlike it, and is an item among its like.
fn unmarked(above: Option<Shape>, line: &Line, next: Option<&Line>) -> Shape {
    let text = &line.glyphs[..];
    let is_short =
        text.len() <= LONGEST_BARE && !edge::is_finished(text) && !text.has(script::is_colon);
    let starts = above.is_none() || line.gap == Gap::Block;
    let heads = next.is_some_and(|next| match next.shape {
        _ if next.gap == Gap::Rule || next.closes.is_some() => false,
        Shape::Item(_) | Shape::Marked(_) => starts || above == Some(Shape::Plain),
        Shape::Plain => {
            starts
                && (next.is_stopped()
                    || next.leads
                    || next.glyphs.len() > LONGEST_BARE.max(2 * text.len()))
        }
        _ => false,
    });
    let is_like =
        |other: &Line| other.shape == Shape::Plain && other.gap == Gap::Wrap && !other.is_stopped();
    let goes_on_list = above == Some(Shape::Item(NO_BULLET)) && line.gap == Gap::Wrap;
    if is_short && heads && line.aside.is_none() {
        Shape::Heading(Style::Bare)
    } else if goes_on_list || next.is_some_and(is_like) && !above.is_some_and(Shape::is_item) {
        Shape::Item(NO_BULLET)
    } else {
        Shape::Plain
    }
}
