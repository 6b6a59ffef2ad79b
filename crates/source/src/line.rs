//! A line as the reader sees it, between markup and sentences.

use crate::glyph::{Glyph, Text};
use crate::script;
use crate::{Aside, Kind, bracket};

/// What separates a line from the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// A line break or `<br>`.
    #[default]
    Wrap,
    /// The edge of an HTML block.
    Block,
    /// An empty line.
    Blank,
    /// A ruled line.
    Rule,
}

/// How a heading is set. Headings of one style are peers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// `<h2>` or `##`.
    Level(u8),
    /// `【機能】` or `◆機能◆`.
    Framed(char),
    /// `■機能`.
    Marked(char),
    /// Bold from end to end.
    Bold,
    /// A short line above its body.
    Bare,
    /// `機能:`, a `<dt>` or a `<th>`.
    Label,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Plain,
    Title,
    Summary,
    Heading(Style),
    /// A list item, with its bullet.
    Item(char),
    /// A line behind a mark such as `■`, which makes a heading or an item according to what follows.
    Marked(char),
    /// A line behind `※`.
    Note,
}

impl Style {
    /// Whether a heading of this style stands above one of another.
    pub fn outranks(self, other: Self) -> bool {
        match (self, other) {
            (Self::Framed(_), Self::Framed(_)) | (Self::Marked(_), Self::Marked(_)) => false,
            _ => self < other,
        }
    }
}

impl Shape {
    pub fn is_item(self) -> bool {
        matches!(self, Self::Item(_))
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Title => Kind::Title,
            Self::Summary => Kind::Summary,
            Self::Heading(_) => Kind::Heading,
            Self::Item(_) | Self::Marked(_) => Kind::Item,
            Self::Plain | Self::Note => Kind::Prose,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub glyphs: Vec<Glyph>,
    pub shape: Shape,
    pub gap: Gap,
    /// Leading spaces, and two for each HTML list around it.
    pub indent: usize,
    /// Whether it follows a `<br>` inside one heading, item or paragraph.
    pub continued: bool,
    /// Whether every word is bold.
    pub bold: bool,
    /// Whether it ended in a colon.
    pub leads: bool,
    /// Whether it ended in decoration, which closes a sentence as a full stop does.
    pub decorated: bool,
    /// What the markup says of it.
    pub aside: Option<Aside>,
    /// The start of an HTML section that closed just before it, and with it the reach of the headings inside.
    pub closes: Option<u32>,
}

impl Line {
    /// Whether it ends in a full stop, in a bracket that closes on one, or in decoration.
    pub fn is_stopped(&self) -> bool {
        let last = self.glyphs.back(usize::from(bracket::is_closer(self.glyphs.back(0))));
        script::is_full_stop(last) || last == '…' || self.decorated
    }
}

/// Gathers text into lines.
#[derive(Default)]
pub struct Lines {
    pub done: Vec<Line>,
    pub open: Line,
    has_words: bool,
}

impl Lines {
    /// Takes note of the glyphs added to the open line from an index on. Returns whether they hold its first word.
    pub fn added(&mut self, from: usize, bold: bool) -> bool {
        if !self.open.glyphs.get(from..).is_some_and(|added| added.has(script::is_word)) {
            return false;
        }
        let first = !std::mem::replace(&mut self.has_words, true);
        self.open.bold = bold && (first || self.open.bold);
        first
    }

    pub fn has_words(&self) -> bool {
        self.has_words
    }

    /// Ends the open line. One without words only widens the gap.
    pub fn end(&mut self, gap: Gap) {
        if std::mem::take(&mut self.has_words) {
            self.done.push(std::mem::take(&mut self.open));
        } else {
            let ruled =
                self.open.glyphs.iter().filter(|glyph| !glyph.ch.is_whitespace()).count() >= 2;
            self.open.gap = self.open.gap.max(if ruled { Gap::Rule } else { Gap::Wrap });
            self.open.glyphs.clear();
        }
        self.open.gap = self.open.gap.max(gap);
    }
}
