//! Walks the lines, and gives each sentence its block, its heading and its verdict.

use crate::glyph::{Glyph, HOLE, LINK, MARK, NOTE, Text};
use crate::line::{Gap, Line, Shape, Style};
use crate::scope::{Governor, Scopes};
use crate::script::{is_full_stop, is_word};
use crate::{Aside, Kind, Sentence, aside, bracket, split};

/// Words by which a sentence announces a list: `以下はできません`.
const ANNOUNCING: &[&str] = &["以下", "下記", "次の", "こんな", "このような"];

/// Beginnings of a sentence that takes back part of the one before.
const LIMITING: &[&str] = &["ただし", "但し", "ただ、", "一部", "別途"];

/// The most sentences of one line that a note reaches back over.
const NOTE_REACH: usize = 8;

#[derive(Default)]
struct Outline {
    sentences: Vec<Sentence>,
    scopes: Scopes,
    block: usize,
    /// Where the sentences of the last line that was not a note begin.
    last_line: usize,
}

/// What the sentences of a line, or of a part of it, have in common.
#[derive(Clone, Copy)]
struct Place {
    kind: Kind,
    heading: Option<usize>,
    section: Option<Aside>,
}

pub fn sentences(mut lines: Vec<Line>) -> Vec<Sentence> {
    lines.iter_mut().for_each(|line| split::balance(&mut line.glyphs));
    let mut outline =
        Outline { sentences: Vec::with_capacity(2 * lines.len()), ..Outline::default() };
    let mut above = Shape::Title;
    for (index, line) in lines.iter().enumerate() {
        let in_paragraph = line.shape == Shape::Plain && above == Shape::Plain;
        if line.gap > Gap::Wrap || !(in_paragraph || line.continued) {
            outline.block = outline.sentences.last().map_or(0, |last| last.block + 1);
        }
        outline.scopes.advance(line);
        let first = outline.sentences.len();
        let section = outline.read(line);
        outline.govern(line, lines.get(index + 1), first, section);
        above = line.shape;
    }
    outline.sentences
}

impl Outline {
    /// Adds the sentences of a line. Returns what its heading or label makes of the section.
    fn read(&mut self, line: &Line) -> Option<Aside> {
        let first = self.sentences.len();
        let mut place = Place {
            kind: line.shape.kind(),
            heading: self.scopes.heading(),
            section: self.scopes.aside(),
        };
        let mut body = &line.glyphs[..];
        if line.shape == Shape::Note {
            if line.gap <= Gap::Block {
                self.footnote(self.last_line);
            }
            self.push_all(
                body,
                line,
                Place { section: place.section.or(Some(Aside::Caution)), ..place },
            );
            return line.leads.then_some(Aside::Caution);
        }
        if let Some((label, rest)) = split::label(body) {
            let points_away = (rest.len() == 1 && rest.at(0) == LINK).then_some(Aside::Link);
            place.section = place.section.or(aside::of_heading(label)).or(points_away);
            if place.kind == Kind::Title {
                self.push_all(label, line, place);
            } else {
                self.push_all(label, line, Place { kind: Kind::Heading, ..place });
                place.heading = (self.sentences.len() > first).then_some(first).or(place.heading);
            }
            body = rest;
        } else if place.kind == Kind::Heading || line.leads {
            place.section = place.section.or(aside::of_heading(body));
        }
        self.push_all(body, line, place);
        self.last_line = first;
        place.section
    }

    /// Opens the scope of a line that governs those after it. Its sentences begin at `first`.
    fn govern(&mut self, line: &Line, next: Option<&Line>, first: usize, section: Option<Aside>) {
        let last = self.sentences[first..].last();
        let announces =
            || last.is_some_and(|last| ANNOUNCING.iter().any(|word| last.text.contains(word)));
        let over_list = next.filter(|next| next.shape.is_item());
        let (governor, sentence, passes_on) = match line.shape {
            _ if line.continued && line.shape != Shape::Plain => return,
            Shape::Heading(style) => (Governor::Heading(style), first, false),
            Shape::Item(bullet) => (Governor::Item { bullet, indent: line.indent }, first, true),
            // Prose that leads into a list, unless it is itself the body of an item of that list.
            Shape::Plain | Shape::Note
                if line.leads
                    || over_list
                        .is_some_and(|next| announces() || self.scopes.is_new_list(next)) =>
            {
                (
                    Governor::Heading(Style::Label),
                    self.sentences.len().max(first + 1) - 1,
                    line.leads || announces(),
                )
            }
            _ => return,
        };
        // `以下の権限を使用します` passes its verdict on to its list, and so does an item to those under it.
        let own =
            self.sentences.get(sentence).filter(|_| passes_on).and_then(|sentence| sentence.aside);
        self.scopes.enter(
            governor,
            line,
            (sentence < self.sentences.len()).then_some(sentence),
            section.or(own),
        );
    }

    fn push_all(&mut self, text: &[Glyph], line: &Line, place: Place) {
        let first = self.sentences.len();
        let mut in_note = false;
        for glyphs in split::sentences(text, place.kind == Kind::Title) {
            let stop = usize::from(glyphs.back(0) == '。');
            let is_remark = bracket::is_round(glyphs.at(0))
                && bracket::encloses(&glyphs[..glyphs.len() - stop]);
            let opens_note = glyphs.at(0) == NOTE;
            in_note |= opens_note;
            if opens_note || is_remark || glyphs.opens_any(LIMITING) {
                if self.sentences.len() > first {
                    self.footnote(self.sentences.len() - 1);
                } else if line.gap <= Gap::Block && place.kind != Kind::Heading {
                    self.footnote(self.last_line);
                }
            }
            if !glyphs.has(is_word) {
                self.point_away(line);
                continue;
            }
            let mut sentence = Sentence::new(&glyphs, place.kind, self.block);
            let asks = matches!(glyphs.back(0), '？' | '?')
                || glyphs.closes_any(&["ますか。", "ですか。"]);
            sentence.heading = place.heading;
            sentence.footnoted = glyphs.has(|ch| ch == MARK);
            sentence.aside = place
                .section
                .or((asks && self.scopes.in_faq() || aside::is_question(&line.glyphs))
                    .then_some(Aside::Question))
                // A card that is one link holds prose, and a button does not.
                .or(line
                    .aside
                    .filter(|&aside| aside != Aside::Button || !line.glyphs.has(|ch| ch == '。')))
                .or(glyphs.has(|ch| ch == LINK).then_some(Aside::Link))
                .or(glyphs.has(|ch| ch == HOLE).then_some(Aside::Incomplete))
                .or_else(|| aside::of_sentence(&sentence.text))
                .or((in_note || is_remark).then_some(Aside::Caution));
            self.sentences.push(sentence);
        }
    }

    /// An address that stands alone makes a pointer of the words just above it, unless they are a whole sentence.
    fn point_away(&mut self, line: &Line) {
        if let Some(last) = self.sentences.last_mut()
            && line.gap == Gap::Wrap
            && !last.text.ends_with(is_full_stop)
        {
            last.aside = last.aside.or(Some(Aside::Link));
        }
    }

    /// A note limits the sentence before it, and those of the same line that state a price or a number.
    fn footnote(&mut self, from: usize) {
        if let Some((last, others)) = self.sentences[from..].split_last_mut() {
            last.footnoted = true;
            for other in others.iter_mut().rev().take(NOTE_REACH) {
                other.footnoted |= other.text.contains("無料")
                    || other.text.contains(|ch: char| ch.is_ascii_digit());
            }
        }
    }
}
