//! Walks the lines, keeping track of the headings and items that govern each sentence.

use crate::glyph::{Glyph, LINK, MARK, NOTE, Text};
use crate::layout::NO_BULLET;
use crate::line::{Gap, Line, Shape, Style};
use crate::{Aside, Kind, Sentence, aside, bracket, split};

/// The deepest outline that is kept. Deeper headings and items become peers.
const DEEPEST: usize = 16;

/// Words by which a sentence announces a list: `以下はできません`.
const ANNOUNCING: &[&str] = &["以下", "下記", "次の", "こんな", "このような"];

/// Beginnings of a sentence that takes back part of the one before.
const LIMITING: &[&str] = &["ただし", "但し", "ただ、", "一部", "別途"];

#[derive(Clone, Copy, PartialEq)]
enum Governor {
    Heading(Style),
    Item { bullet: char, indent: usize },
}

/// A heading or item whose reach has not ended.
struct Scope {
    governor: Governor,
    sentence: Option<usize>,
    start: u32,
    /// What it makes of everything under it.
    aside: Option<Aside>,
    /// The gap above the first line under it, and whether that was an item.
    body: Option<(Gap, bool)>,
}

#[derive(Default)]
struct Outline {
    sentences: Vec<Sentence>,
    scopes: Vec<Scope>,
    block: usize,
    /// Where the sentences of the last line that was not a note begin.
    last_line: usize,
}

pub fn sentences(lines: &[Line]) -> Vec<Sentence> {
    let mut outline = Outline::default();
    for (index, line) in lines.iter().enumerate() {
        let same_paragraph = line.gap == Gap::Wrap
            && line.shape == Shape::Plain
            && index > 0
            && lines[index - 1].shape == Shape::Plain;
        if !outline.sentences.is_empty()
            && !same_paragraph
            && !(line.continued && line.gap == Gap::Wrap)
        {
            outline.block = outline.sentences[outline.sentences.len() - 1].block + 1;
        }
        outline.leave_scopes(line);
        outline.read(line, lines.get(index + 1));
    }
    outline.sentences
}

impl Outline {
    fn leave_while(&mut self, ended: impl Fn(&Scope) -> bool) {
        while self.scopes.pop_if(|scope| ended(scope)).is_some() {}
    }

    /// Leaves the scope of a peer, and those inside it.
    fn leave_peer(&mut self, governor: Governor) -> bool {
        let peer = self.scopes.iter().rposition(|scope| scope.governor == governor);
        peer.inspect(|&index| self.scopes.truncate(index)).is_some()
    }

    fn leave_scopes(&mut self, line: &Line) {
        let is_item = |scope: &Scope| matches!(scope.governor, Governor::Item { .. });
        if let Some(start) = line.closes {
            self.leave_while(|scope| scope.start >= start);
        }
        if line.gap == Gap::Rule {
            self.leave_while(|scope| scope.body.is_some() || is_item(scope));
        }
        match line.shape {
            _ if line.continued && line.shape != Shape::Plain => {}
            Shape::Heading(style) => {
                self.leave_while(is_item);
                let is_first_child = self
                    .scopes
                    .last()
                    .is_some_and(|scope| scope.body.is_none() && scope.aside.is_none());
                if !self.leave_peer(Governor::Heading(style))
                    && (!is_first_child || matches!(style, Style::Level(_)))
                {
                    self.leave_while(|scope| matches!(scope.governor, Governor::Heading(other) if !outranks(other, style)));
                }
            }
            Shape::Item(bullet) => {
                if !self.leave_peer(Governor::Item { bullet, indent: line.indent }) {
                    self.leave_while(|scope| {
                        matches!(scope.governor, Governor::Item { indent, bullet }
                            if indent > line.indent || indent == line.indent && (line.gap > Gap::Wrap || bullet == NO_BULLET))
                    });
                }
            }
            Shape::Plain if line.gap > Gap::Wrap => {
                self.leave_while(|scope| match (scope.governor, scope.body) {
                    (Governor::Item { indent, .. }, _) => indent >= line.indent,
                    (_, None) => false,
                    // A list is over when prose resumes, and a label's paragraph at the next empty line.
                    (Governor::Heading(Style::Label | Style::Bare), Some((gap, list))) => {
                        list || line.gap > gap
                    }
                    (Governor::Heading(style), Some((_, list))) => {
                        list && scope.aside.is_none() && !matches!(style, Style::Level(_))
                    }
                })
            }
            Shape::Title | Shape::Summary => self.scopes.clear(),
            _ => {}
        }
        if let Some(scope) = self.scopes.last_mut() {
            scope.body.get_or_insert((line.gap, matches!(line.shape, Shape::Item(_))));
        }
    }

    fn read(&mut self, line: &Line, next: Option<&Line>) {
        let kind = match line.shape {
            Shape::Title => Kind::Title,
            Shape::Summary => Kind::Summary,
            Shape::Heading(_) => Kind::Heading,
            Shape::Item(_) | Shape::Marked(_) => Kind::Item,
            Shape::Plain | Shape::Note => Kind::Prose,
        };
        let glyphs = split::balance(&line.glyphs);
        let first = self.sentences.len();
        let mut heading = self.scopes.iter().rev().find_map(|scope| scope.sentence);
        let mut section = self.scopes.last().and_then(|scope| scope.aside);
        let mut body = &glyphs[..];
        if line.shape == Shape::Note {
            if line.gap <= Gap::Block {
                self.footnote(self.last_line);
            }
            section = section.or(Some(Aside::Caution));
        } else if let Some((label, rest)) = split::label(body) {
            let own =
                aside::of_heading(label).or(rest.closes_any(&["\u{2}"]).then_some(Aside::Link));
            section = section.or(own);
            self.push_all(
                label,
                if kind == Kind::Title { kind } else { Kind::Heading },
                line,
                heading,
                section,
            );
            heading = (self.sentences.len() > first).then_some(first).or(heading);
            body = rest;
        } else if kind == Kind::Heading || line.leads {
            section = section.or(aside::of_heading(body));
        }
        self.push_all(body, kind, line, heading, section);
        if line.shape != Shape::Note {
            self.last_line = first;
        }

        let last = self.sentences[first..].last();
        let announces = next.is_some_and(|next| matches!(next.shape, Shape::Item(_)))
            && last.is_some_and(|last| ANNOUNCING.iter().any(|word| last.text.contains(word)));
        let (governor, sentence) = match line.shape {
            _ if line.continued && line.shape != Shape::Plain => return,
            Shape::Heading(style) => (Governor::Heading(style), first),
            Shape::Item(bullet) => (Governor::Item { bullet, indent: line.indent }, first),
            Shape::Plain | Shape::Note if line.leads || announces => {
                (Governor::Heading(Style::Label), self.sentences.len().max(first + 1) - 1)
            }
            _ => return,
        };
        // `以下の権限を使用します` passes its verdict on to its list, and so does an item to those under it.
        let own = self
            .sentences
            .get(sentence)
            .filter(|_| kind != Kind::Heading)
            .and_then(|sentence| sentence.aside);
        let aside = section.or(own).filter(|aside| aside.covers_section());
        self.scopes.truncate(DEEPEST);
        let start = line.glyphs.first().map_or(0, |glyph| glyph.start);
        self.scopes.push(Scope {
            governor,
            sentence: (sentence < self.sentences.len()).then_some(sentence),
            start,
            aside,
            body: None,
        });
    }

    fn push_all(
        &mut self,
        text: &[Glyph],
        kind: Kind,
        line: &Line,
        heading: Option<usize>,
        section: Option<Aside>,
    ) {
        let first = self.sentences.len();
        let mut in_note = false;
        for glyphs in split::sentences(text, kind == Kind::Title) {
            let stop = usize::from(glyphs.back(0) == '。');
            let is_remark = bracket::is_round(glyphs.at(0))
                && bracket::encloses(&glyphs[..glyphs.len() - stop]);
            let opens_note = glyphs.at(0) == NOTE;
            in_note |= opens_note;
            let is_limit = opens_note || is_remark || glyphs.opens_any(LIMITING);
            if is_limit && self.sentences.len() > first {
                self.footnote(self.sentences.len() - 1);
            } else if is_limit && line.gap <= Gap::Block {
                self.footnote(self.last_line);
            }
            let mut sentence = Sentence::new(&glyphs, kind, self.block);
            if !sentence.text.chars().any(crate::script::is_word) {
                // A line that is only an address makes a pointer of the label above it.
                if let Some(last) = self
                    .sentences
                    .last_mut()
                    .filter(|last| line.gap == Gap::Wrap && !last.text.ends_with(['。', '！', '!']))
                {
                    last.aside = last.aside.or(Some(Aside::Link));
                }
                continue;
            }
            sentence.heading = heading;
            sentence.footnoted = glyphs.has(|ch| ch == MARK);
            sentence.aside = section
                .or(line.aside)
                .or(glyphs.has(|ch| ch == LINK).then_some(Aside::Link))
                .or_else(|| aside::of_sentence(&sentence.text))
                .or((in_note || is_remark).then_some(Aside::Caution));
            self.sentences.push(sentence);
        }
    }

    /// A note limits the sentence before it, and those of the same line that state a price or a number.
    fn footnote(&mut self, from: usize) {
        if let Some((last, others)) = self.sentences[from..].split_last_mut() {
            last.footnoted = true;
            for other in others.iter_mut().rev().take(8) {
                other.footnoted |= other.text.contains("無料")
                    || other.text.contains(|ch: char| ch.is_ascii_digit());
            }
        }
    }
}

/// Whether a heading of one style stands above one of another.
fn outranks(style: Style, other: Style) -> bool {
    match (style, other) {
        (Style::Framed(_), Style::Framed(_)) | (Style::Marked(_), Style::Marked(_)) => false,
        _ => style < other,
    }
}
