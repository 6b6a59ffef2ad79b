//! One sentence, and its way back to the original.

use std::ops::Range;

use crate::Aside;
use crate::glyph::{self, Glyph};

/// The part that a sentence plays on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Kind {
    /// A part of a page's `<title>`.
    Title,
    /// A sentence of a page's meta description.
    Summary,
    /// A heading, or the label of a line such as `同期: どの端末でも読めます`.
    Heading,
    /// A sentence of a list item.
    Item,
    /// A sentence of a paragraph.
    Prose,
}

/// A sentence, heading or list item.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Sentence {
    /// The words and their closing punctuation, never empty. Brackets are balanced. Markup, bullets, decoration,
    /// footnote marks and addresses are gone. Half-width katakana and full-width letters and digits are folded.
    pub text: String,
    /// The part that it plays.
    pub kind: Kind,
    /// The number of its paragraph, heading or list item, counted from 0.
    pub block: usize,
    /// The index of the earlier sentence that governs it: a heading, a label, a lead-in such as `以下はできません`, or
    /// a parent list item. That one may have a heading in turn: see [`Document::headings`](crate::Document::headings).
    pub heading: Option<usize>,
    /// Why it does not sell, by its own words or by its section.
    pub aside: Option<Aside>,
    /// Whether a note limits it: it carried a `※` or `*`, or a note or a `ただし` follows it.
    pub footnoted: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    origins: Vec<Origin>,
}

/// Where the character at a byte of the text came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Origin {
    byte: u32,
    start: u32,
    end: u32,
}

impl Sentence {
    pub(crate) fn new(glyphs: &[Glyph], kind: Kind, block: usize) -> Self {
        let mut text = String::with_capacity(glyphs.len() * 3);
        let mut origins = Vec::with_capacity(glyphs.len());
        for glyph in glyphs.iter().filter(|glyph| !glyph::is_signal(glyph.ch)) {
            origins.push(Origin { byte: text.len() as u32, start: glyph.start, end: glyph.end });
            text.push(glyph.ch);
        }
        Self { text, kind, block, heading: None, aside: None, footnoted: false, origins }
    }

    /// The `[start, end]` spans of the original, in Unicode scalar values, that a byte range of [`text`](Self::text)
    /// came from. There are several where markup or a line break lay between. Bytes past the end are ignored.
    pub fn spans(&self, bytes: Range<usize>) -> Vec<[usize; 2]> {
        let first = self.origins.partition_point(|origin| (origin.byte as usize) < bytes.start);
        let mut spans: Vec<[usize; 2]> = Vec::new();
        for origin in
            self.origins[first..].iter().take_while(|origin| (origin.byte as usize) < bytes.end)
        {
            let (start, end) = (origin.start as usize, origin.end as usize);
            match spans.last_mut() {
                Some(last) if start <= last[1] => last[1] = last[1].max(end),
                _ => spans.push([start, end]),
            }
        }
        spans
    }

    /// The spans of the whole sentence.
    pub fn source(&self) -> Vec<[usize; 2]> {
        self.spans(0..self.text.len())
    }
}
