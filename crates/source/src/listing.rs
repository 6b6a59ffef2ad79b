//! Lines from a store listing: plain text with a few tags.

use crate::element::{self, Role};
use crate::glyph::push_text;
use crate::line::{Gap, Line, Lines, Shape, Style};

/// The longest tag, in bytes. A `<` that closes no sooner is text.
const LONGEST_TAG: usize = 512;

#[derive(Default)]
struct Reader {
    lines: Lines,
    at: u32,
    bold: bool,
    list_depth: usize,
    /// What the open `<h2>` or `<li>` makes of the next words.
    shape: Shape,
    /// Whether the line so far holds a tag that ended a line, so that its own end is not an empty line.
    broken: bool,
    /// Whether an element that is not shown is open.
    hidden: bool,
}

pub fn read(text: &str) -> Vec<Line> {
    let mut reader = Reader::default();
    reader.lines.open.gap = Gap::Blank;
    let (mut from, mut search) = (0, 0);
    let bytes = text.as_bytes();
    while let Some(found) =
        bytes[search..].iter().position(|byte| matches!(byte, b'\n' | b'\r' | b'<' | 0xE2))
    {
        let index = search + found;
        let rest = &text[index..];
        let newline = ["\r\n", "\n", "\r", "\u{2028}", "\u{2029}"]
            .into_iter()
            .find(|end| rest.starts_with(end));
        let tag = if newline.is_none() { tag(rest) } else { None };
        let Some(length) = newline.map(str::len).or(tag.map(|tag| tag.length)) else {
            search = index + 1;
            continue;
        };
        reader.text(&text[from..index]);
        match tag {
            Some(tag) => reader.tag(tag),
            None => reader.newline(),
        }
        reader.at += rest[..length].chars().count() as u32;
        (from, search) = (index + length, index + length);
    }
    reader.text(&text[from..]);
    reader.lines.end(Gap::Wrap);
    reader.lines.done
}

#[derive(Clone, Copy)]
struct Tag {
    role: Role,
    closing: bool,
    length: usize,
}

/// The HTML tag at the start of a text. `<Pro版の機能>` and `<NEW>` are none: the store shows them.
fn tag(text: &str) -> Option<Tag> {
    let inner = text.strip_prefix('<')?;
    let length = inner.bytes().take(LONGEST_TAG).position(|byte| matches!(byte, b'>' | b'<'))?;
    let inner = inner[..=length].strip_suffix('>')?;
    let (closing, inner) = inner.strip_prefix('/').map_or((false, inner), |name| (true, name));
    let (name, attributes) =
        inner.split_at(inner.bytes().take_while(u8::is_ascii_alphanumeric).count());
    let role = if inner.starts_with("!--") {
        Role::Void
    } else if attributes.trim_matches([' ', '/']).is_empty()
        || (attributes.starts_with(' ') && attributes.contains('='))
    {
        element::role(name.to_ascii_lowercase().as_bytes())?
    } else {
        return None;
    };
    Some(Tag { role, closing, length: length + 2 })
}

impl Reader {
    fn text(&mut self, text: &str) {
        if self.hidden {
            self.at += text.chars().count() as u32;
            return;
        }
        let from = self.lines.open.glyphs.len();
        self.at = push_text(&mut self.lines.open.glyphs, text, self.at);
        if self.lines.added(from, self.bold) {
            self.broken = false;
            self.lines.open.shape = std::mem::take(&mut self.shape);
            self.lines.open.indent = 2 * self.list_depth;
        }
    }

    fn newline(&mut self) {
        let blank = !self.lines.has_words() && !std::mem::take(&mut self.broken);
        self.lines.end(if blank { Gap::Blank } else { Gap::Wrap });
        // A tag left open reaches no further than its line.
        (self.bold, self.hidden) = (false, false);
    }

    fn tag(&mut self, Tag { role, closing, .. }: Tag) {
        let gap = match role {
            Role::Bold => return self.bold = !closing,
            Role::Hidden | Role::Raw => return self.hidden = !closing,
            Role::Break if !self.lines.has_words() => Gap::Blank,
            Role::Break => Gap::Wrap,
            Role::Rule => Gap::Rule,
            Role::Paragraph if self.list_depth == 0 => Gap::Blank,
            _ if role.is_block() => Gap::Block,
            _ => return,
        };
        self.lines.end(gap);
        self.broken = true;
        match (role, closing) {
            (Role::Heading(level), false) => self.shape = Shape::Heading(Style::Level(level)),
            (Role::Item, false) => self.shape = Shape::Item('•'),
            (Role::Heading(_) | Role::Item, true) => self.shape = Shape::Plain,
            (Role::List, false) => self.list_depth += 1,
            (Role::List, true) => self.list_depth = self.list_depth.saturating_sub(1),
            _ => {}
        }
    }
}
