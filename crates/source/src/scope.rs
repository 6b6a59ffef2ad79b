//! Which headings and items govern a line.

use crate::Aside;
use crate::layout::NO_BULLET;
use crate::line::{Gap, Line, Shape, Style};
use crate::marker::EMOJI;

/// The deepest outline that is kept. Deeper headings and items become peers.
const DEEPEST: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Governor {
    Heading(Style),
    Item { bullet: char, indent: usize },
}

/// A heading or item whose reach has not ended.
struct Scope {
    governor: Governor,
    sentence: Option<usize>,
    /// Where it starts in the original.
    start: u32,
    /// What it makes of the lines under it.
    aside: Option<Aside>,
    /// The gap above the first line under it, and that line's shape.
    body: Option<(Gap, Shape)>,
    /// Whether prose has interrupted its list. It governs nothing until the list resumes.
    paused: bool,
}

#[derive(Default)]
pub struct Scopes(Vec<Scope>);

impl Scopes {
    /// The sentence that governs the current line.
    pub fn heading(&self) -> Option<usize> {
        self.0.iter().rev().filter(|scope| !scope.paused).find_map(|scope| scope.sentence)
    }

    /// The verdict on the current section.
    pub fn aside(&self) -> Option<Aside> {
        self.0.iter().rev().find_map(|scope| scope.aside.filter(|aside| aside.covers_section()))
    }

    /// Whether an item starts a list right under the current line.
    pub fn is_new_list(&self, item: &Line) -> bool {
        item.gap <= Gap::Block
            && item.closes.is_none()
            && !self.0.last().is_some_and(Scope::is_item)
    }

    pub fn in_faq(&self) -> bool {
        self.0.iter().any(|scope| scope.aside == Some(Aside::Question))
    }

    pub fn enter(
        &mut self,
        governor: Governor,
        line: &Line,
        sentence: Option<usize>,
        aside: Option<Aside>,
    ) {
        self.0.truncate(DEEPEST);
        let start = line.glyphs.first().map_or(0, |glyph| glyph.start);
        self.0.push(Scope { governor, sentence, start, aside, body: None, paused: false });
    }

    /// Leaves the scopes that do not reach a line.
    pub fn advance(&mut self, line: &Line) {
        if let Some(start) = line.closes {
            self.leave_while(|scope| scope.start >= start);
        }
        if line.gap == Gap::Rule {
            self.leave_while(|scope| scope.body.is_some() || scope.is_item());
        }
        match line.shape {
            _ if line.continued && line.shape != Shape::Plain => {}
            Shape::Heading(style) => self.before_heading(style),
            Shape::Item(bullet) => self.before_item(bullet, line),
            Shape::Plain if line.gap > Gap::Wrap => self.before_paragraph(line),
            Shape::Title | Shape::Summary => self.0.clear(),
            _ => {}
        }
        if let Some(scope) = self.0.last_mut() {
            scope.body.get_or_insert((line.gap, line.shape));
        }
    }

    fn before_heading(&mut self, style: Style) {
        self.leave_while(Scope::is_item);
        // A heading right under another is its child, whatever their styles.
        let is_child =
            self.0.last().is_some_and(|scope| scope.body.is_none() && scope.aside.is_none());
        let has_peer = self.leave_peer(|governor| governor == Governor::Heading(style));
        if !has_peer && (!is_child || matches!(style, Style::Level(_))) {
            self.leave_while(|scope| matches!(scope.governor, Governor::Heading(other) if !other.outranks(style)));
        }
    }

    fn before_item(&mut self, bullet: char, line: &Line) {
        // A sentence that is set like a heading is its peer.
        if line.gap >= Gap::Blank
            && bullet != EMOJI
            && self.0.last().is_some_and(|scope| scope.body.is_some() || scope.is_item())
        {
            let heads_list =
                |scope: &Scope| scope.body.is_some_and(|(_, shape)| shape == line.shape);
            if !self.0.iter().any(heads_list) {
                self.leave_peer(|governor| governor == Governor::Heading(Style::Marked(bullet)));
            }
        }
        // One space more or less is a slip, not a level.
        let is_peer = |governor| matches!(governor, Governor::Item { bullet: other, indent } if other == bullet && indent.abs_diff(line.indent) <= 1);
        if !self.leave_peer(is_peer) {
            self.leave_while(|scope| match scope.governor {
                Governor::Item { indent, bullet } if indent == line.indent => {
                    line.gap > Gap::Wrap || bullet == NO_BULLET
                }
                Governor::Item { indent, .. } => indent > line.indent,
                Governor::Heading(_) => false,
            });
        }
        if let Some(scope) = self.0.last_mut() {
            scope.paused &= scope.body.is_none_or(|(_, shape)| shape != line.shape);
        }
    }

    fn before_paragraph(&mut self, line: &Line) {
        self.leave_while(|scope| match (scope.governor, scope.body) {
            (Governor::Item { indent, .. }, _) => indent >= line.indent,
            // The weakest headings reach to the end of their list or paragraph.
            (Governor::Heading(Style::Label | Style::Bare), Some((gap, shape))) => {
                shape.is_item() || line.gap > gap
            }
            _ => false,
        });
        if let Some(scope) = self.0.last_mut()
            && matches!(
                scope.governor,
                Governor::Heading(Style::Framed(_) | Style::Marked(_) | Style::Bold)
            )
        {
            scope.paused =
                scope.aside.is_none() && scope.body.is_some_and(|(_, shape)| shape.is_item());
        }
    }

    fn leave_while(&mut self, ended: impl Fn(&Scope) -> bool) {
        while self.0.pop_if(|scope| ended(scope)).is_some() {}
    }

    /// Leaves the scope of a peer, and those inside it. Returns whether there was one.
    fn leave_peer(&mut self, is_peer: impl Fn(Governor) -> bool) -> bool {
        let peer = self.0.iter().rposition(|scope| is_peer(scope.governor));
        peer.inspect(|&index| self.0.truncate(index)).is_some()
    }
}

impl Scope {
    fn is_item(&self) -> bool {
        matches!(self.governor, Governor::Item { .. })
    }
}
