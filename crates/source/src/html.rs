//! Lines from a web page.
//!
//! html5gum tokenises as the HTML standard says and gives each token's place in the source. The stack of open
//! elements here follows the standard's implied end tags; it builds no tree, since only reading order matters.

use std::convert::Infallible;
use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use crate::element::{self, Role, Traits};
use crate::glyph::{self, Glyph, Text, push_text};
use crate::line::{Gap, Line, Lines, Shape, Style};
use crate::{Aside, Error, MAX_NESTING, script};

pub struct Page {
    pub lines: Vec<Line>,
    pub title: Option<String>,
    pub site_name: Option<String>,
}

/// What text inherits from the elements around it.
#[derive(Clone, Copy, Default)]
struct Context {
    hidden: bool,
    bold: bool,
    /// Inside a link, and no block inside that.
    link: bool,
    superscript: bool,
    preformatted: bool,
    shape: Shape,
    list_depth: usize,
    aside: Option<Aside>,
}

struct Open {
    name: Vec<u8>,
    role: Role,
    block: bool,
    start: u32,
    context: Context,
}

/// The start tag being read.
#[derive(Default)]
struct Tag {
    name: Vec<u8>,
    attribute: Vec<u8>,
    traits: Traits,
    /// A `<meta>`'s name and the bytes of its content.
    meta: (Vec<u8>, Range<usize>),
}

#[derive(Default)]
struct Reader<'a> {
    html: &'a str,
    /// A byte offset and the same place in scalar values. It only moves forward.
    cursor: (usize, u32),
    stack: Vec<Open>,
    tag: Tag,
    /// The last row or cell that was opened.
    last_cell: Option<Role>,
    lines: Lines,
    title: Option<String>,
    og_title: Option<String>,
    site_name: Option<String>,
    summary: Option<Vec<Glyph>>,
    error: Option<Error>,
}

pub fn read(html: &str) -> Result<Page, Error> {
    let mut reader = Reader { html, ..Reader::default() };
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        reader.event(event, span.start..span.end);
        reader.error.take()
    });
    emitter.naively_switch_states(true);
    if let Some(Ok::<_, Infallible>(error)) = Tokenizer::new_with_emitter(html, emitter).next() {
        return Err(error);
    }
    reader.lines.end(Gap::Block);
    let mut lines = reader.lines.done;
    if let Some(glyphs) = reader.summary {
        let after_title = usize::from(lines.first().is_some_and(|line| line.shape == Shape::Title));
        lines.insert(
            after_title,
            Line { glyphs, shape: Shape::Summary, gap: Gap::Block, ..Line::default() },
        );
    }
    Ok(Page { lines, title: reader.title.or(reader.og_title), site_name: reader.site_name })
}

/// A name on one line with single spaces.
fn name(glyphs: &[Glyph]) -> Option<String> {
    Some(glyphs.string().split_whitespace().collect::<Vec<_>>().join(" "))
        .filter(|name| !name.is_empty())
}

impl<'a> Reader<'a> {
    fn event(&mut self, event: CallbackEvent<'_>, span: Range<usize>) {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                self.tag = Tag { name: name.to_vec(), ..Tag::default() }
            }
            CallbackEvent::AttributeName { name } => {
                self.tag.traits.hidden |= name == b"hidden";
                name.clone_into(&mut self.tag.attribute);
            }
            CallbackEvent::AttributeValue { value } => {
                match (&self.tag.name[..], &self.tag.attribute[..]) {
                    (b"meta", b"name" | b"property") => {
                        self.tag.meta.0 = value.to_ascii_lowercase()
                    }
                    (b"meta", b"content") => self.tag.meta.1 = span,
                    _ => self.tag.traits.read(&self.tag.attribute, value),
                }
            }
            CallbackEvent::CloseStartTag { self_closing } => self.start(self_closing, span.start),
            CallbackEvent::EndTag { name } => self.end(name),
            CallbackEvent::String { .. } => self.text(span),
            _ => {}
        }
    }

    fn context(&self) -> Context {
        self.stack.last().map(|open| open.context).unwrap_or_default()
    }

    /// The source at a byte range, and the scalar value at which it starts.
    fn source(&mut self, bytes: Range<usize>) -> (&'a str, u32) {
        let start = self.html.floor_char_boundary(bytes.start).max(self.cursor.0);
        let end = self.html.floor_char_boundary(bytes.end).max(start);
        self.cursor =
            (start, self.cursor.1 + self.html[self.cursor.0..start].chars().count() as u32);
        (&self.html[start..end], self.cursor.1)
    }

    fn text(&mut self, bytes: Range<usize>) {
        let context = self.context();
        if context.hidden {
            return;
        }
        let (text, mut at) = self.source(bytes);
        if !context.preformatted {
            return self.words(text, at, context);
        }
        for line in text.split_inclusive('\n') {
            self.words(line, at, context);
            at += line.chars().count() as u32;
            if line.ends_with('\n') {
                self.line_break();
            }
        }
    }

    fn words(&mut self, text: &str, at: u32, context: Context) {
        let glyphs = &mut self.lines.open.glyphs;
        if glyphs.is_empty() && text.trim_ascii().is_empty() {
            return;
        }
        let from = glyphs.len();
        push_text(glyphs, text, at);
        // A voicing mark or a keycap changes the glyph before it and adds none.
        let Some(&first) = glyphs.get(from) else { return };
        let is_mark = |ch: char| ch.is_ascii_digit() || "※*†注()（）, ".contains(ch);
        let is_unit = from > 0 && glyphs[from - 1].ch == 'm';
        if context.superscript && from > 0 && !is_unit && !glyphs[from..].has(|ch| !is_mark(ch)) {
            glyphs.truncate(from);
            return glyphs.push(first.with(glyph::MARK));
        }
        collapse_spaces(glyphs, from);
        let has_words = glyphs[from..].has(script::is_word);
        let aside = context.aside.or(context.link.then_some(Aside::Button));
        if self.lines.added(from, context.bold) {
            let line = &mut self.lines.open;
            (line.shape, line.indent, line.aside) = (context.shape, 2 * context.list_depth, aside);
            if context.shape.is_item() {
                self.end_item_lead();
            }
        } else if has_words && self.lines.open.aside != aside {
            self.lines.open.aside = None;
        }
    }

    /// The first line of an `<li>` is the item. What else it holds is prose.
    fn end_item_lead(&mut self) {
        for open in self.stack.iter_mut().rev().take_while(|open| open.context.shape.is_item()) {
            open.context.shape = Shape::Plain;
            if open.role == Role::Item {
                break;
            }
        }
    }

    /// Two header cells side by side head columns: the rest of their table is true only under them.
    fn note_cell(&mut self, role: Role) {
        let heads_columns = role == Role::HeaderCell && self.last_cell == Some(Role::HeaderCell);
        self.last_cell = Some(role);
        if heads_columns
            && let Some(table) = self.stack.iter().rposition(|open| open.role == Role::Table)
        {
            self.stack[table..].iter_mut().for_each(|open| open.context.aside = Some(Aside::Table));
        }
    }

    fn line_break(&mut self) {
        let gap = if self.lines.has_words() { Gap::Wrap } else { Gap::Blank };
        let continued = self.lines.has_words() || self.lines.open.continued;
        self.lines.end(gap);
        self.lines.open.continued = continued;
    }

    fn block_edge(&mut self, gap: Gap) {
        self.lines.end(gap);
        self.lines.open.continued = false;
    }

    fn start(&mut self, self_closing: bool, byte: usize) {
        let Tag { name, traits, meta, .. } = std::mem::take(&mut self.tag);
        let role = element::role(&name).unwrap_or(Role::Inline);
        self.end_implied(role);
        if matches!(role, Role::Row | Role::Cell | Role::HeaderCell) {
            self.note_cell(role);
        }
        // A frame is the body of the heading above it, and one that is not read.
        if name == b"iframe"
            && let Some(heading) = self.lines.done.last().filter(|line| line.bold)
        {
            self.lines.open.closes = heading.glyphs.first().map(|glyph| glyph.start);
        }
        let outer = self.context();
        match role {
            Role::Meta => return self.meta(&meta.0, meta.1),
            Role::Break if !outer.hidden => return self.line_break(),
            Role::Rule if !outer.hidden => return self.block_edge(Gap::Rule),
            Role::Break | Role::Rule | Role::Void | Role::Font => return,
            // Only drawings and formulas close themselves.
            _ if self_closing && role != Role::Raw && (outer.hidden || role == Role::Hidden) => {
                return;
            }
            _ => {}
        }
        // Old pages leave inline elements open without end. Past a depth that only they reach, these say nothing new.
        if self.stack.len() >= MAX_NESTING / 2
            && matches!(role, Role::Inline | Role::Bold)
            && !traits.hidden
        {
            return;
        }
        if self.stack.len() == MAX_NESTING {
            let line = 1 + self.html.bytes().take(byte).filter(|&byte| byte == b'\n').count();
            self.error = Some(Error::TooDeep { line, limit: MAX_NESTING });
            return;
        }
        let context = self.inherit(outer, role, traits);
        let block = role.is_block() || traits.boxed;
        if block && !outer.hidden {
            self.block_edge(Gap::Block);
        }
        let start = self.source(byte..byte).1;
        self.stack.push(Open { name, role, block: block && !outer.hidden, start, context });
    }

    fn inherit(&self, outer: Context, role: Role, traits: Traits) -> Context {
        let mut context = outer;
        if role != Role::Root {
            context.hidden |= traits.hidden || traits.chrome;
            context.aside = traits.aside.or(outer.aside);
        }
        match role {
            Role::Hidden | Role::Raw | Role::Chrome => context.hidden = true,
            Role::Title if self.title.is_some() => context.hidden = true,
            Role::Title => context.shape = Shape::Title,
            Role::Heading(level) => {
                (context.shape, context.link) = (Shape::Heading(Style::Level(level)), false)
            }
            Role::Term | Role::HeaderCell => context.shape = Shape::Heading(Style::Label),
            Role::Paragraph | Role::Block
                if traits.heading && !matches!(outer.shape, Shape::Heading(_)) =>
            {
                context.bold = true
            }
            Role::Paragraph => context.link = false,
            Role::List => context.list_depth += 1,
            Role::Item => context.shape = Shape::Item('•'),
            Role::Quote => context.aside = Some(Aside::Testimonial),
            Role::Button => context.aside = Some(Aside::Button),
            Role::Label => context.aside = Some(Aside::Form),
            Role::Preformatted => context.preformatted = true,
            Role::Bold => context.bold = true,
            Role::Link => context.link = true,
            Role::Superscript => context.superscript = true,
            _ => {}
        }
        context
    }

    /// Ends the elements that a start tag ends: `<li>` the item before, any block an open `<p>`.
    fn end_implied(&mut self, role: Role) {
        if let Some((ended, shields)) = role.implied_end()
            && let Some(index) = self
                .stack
                .iter()
                .rposition(|open| ended.contains(&open.role) || shields.contains(&open.role))
            && ended.contains(&self.stack[index].role)
        {
            self.close(index);
        }
        if role.is_block()
            && !matches!(role, Role::Button | Role::Label | Role::Title)
            && let Some(index) = self.stack.iter().rposition(|open| open.role.is_block())
            && matches!(
                (self.stack[index].role, role),
                (Role::Paragraph, _) | (Role::Heading(_), Role::Heading(_))
            )
        {
            self.close(index);
        }
    }

    fn end(&mut self, name: &[u8]) {
        let role = element::role(name).unwrap_or(Role::Inline);
        let same = |open: &Open| {
            open.name == name || matches!((open.role, role), (Role::Heading(_), Role::Heading(_)))
        };
        // A stray end tag reaches out of no table, and a stray `</span>` out of no block.
        let shields = |open: &Open| {
            open.role == Role::Table || (role == Role::Inline && open.role.is_block())
        };
        match self.stack.iter().rposition(|open| same(open) || shields(open)) {
            _ if role == Role::Break => self.line_break(),
            Some(index) if same(&self.stack[index]) => self.close(index),
            _ if role == Role::Paragraph => self.block_edge(Gap::Block),
            _ => {}
        }
    }

    /// Closes the element at an index of the stack, and those inside it.
    fn close(&mut self, index: usize) {
        while self.stack.len() > index
            && let Some(open) = self.stack.pop()
        {
            if open.role == Role::Title && !open.context.hidden {
                self.title = name(&self.lines.open.glyphs);
            }
            if open.block {
                self.block_edge(Gap::Block);
            }
            if matches!(
                open.role,
                Role::Section | Role::Item | Role::List | Role::Row | Role::Table
            ) {
                let closes = &mut self.lines.open.closes;
                *closes = Some(closes.map_or(open.start, |other| other.min(open.start)));
            }
        }
    }

    fn meta(&mut self, key: &[u8], content: Range<usize>) {
        let (text, at) = self.source(content);
        let mut glyphs = Vec::new();
        push_text(&mut glyphs, text, at);
        collapse_spaces(&mut glyphs, 0);
        match key {
            _ if !glyphs.has(script::is_word) => {}
            b"description" => self.summary = Some(glyphs),
            b"og:description" if self.summary.is_none() => self.summary = Some(glyphs),
            b"og:title" => self.og_title = name(&glyphs),
            b"og:site_name" => self.site_name = name(&glyphs),
            b"application-name" if self.site_name.is_none() => self.site_name = name(&glyphs),
            _ => {}
        }
    }
}

/// Makes one space of each run of white space from an index on, as a browser does.
fn collapse_spaces(glyphs: &mut Vec<Glyph>, from: usize) {
    let mut kept = from;
    for index in from..glyphs.len() {
        let glyph = glyphs[index];
        let is_space = matches!(glyph.ch, ' ' | '\t');
        if !is_space || (kept > 0 && glyphs[kept - 1].ch != ' ') {
            glyphs[kept] = if is_space { glyph.with(' ') } else { glyph };
            kept += 1;
        }
    }
    glyphs.truncate(kept);
}
