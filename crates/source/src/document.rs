//! A whole listing or page.

use crate::line::Line;
use crate::{Error, Kind, Sentence, clean, html, layout, listing, marker, outline, wrap};

/// The longest text that is read, in bytes of UTF-8.
pub const MAX_BYTES: usize = 16 << 20;

/// The most HTML elements that may be open at once.
pub const MAX_NESTING: usize = 1024;

/// A listing or page, as sentences.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Document {
    /// The sentences in reading order, those that do not sell included.
    pub sentences: Vec<Sentence>,
    /// The text as it was given. Spans count its Unicode scalar values.
    pub original: String,
    /// A page's `<title>`, whole, or failing that its `og:title`.
    pub title: Option<String>,
    /// A page's `og:site_name`, or failing that its `application-name`.
    pub site_name: Option<String>,
}

impl Document {
    /// Reads a store listing: plain text, in which line breaks count, with any Markdown and the tags that stores show.
    ///
    /// # Errors
    /// The text is longer than [`MAX_BYTES`].
    pub fn from_listing(text: &str) -> Result<Self, Error> {
        check_size(text)?;
        Ok(Self::from_lines(text, listing::read(text)))
    }

    /// Reads a web page, without its navigation, footer, scripts and hidden parts.
    ///
    /// ```
    /// use hikifuda_source::Document;
    ///
    /// let page = Document::from_html("<nav>ホーム</nav><h1>焼きたてのパンを、<br>毎朝お届け</h1>")?;
    /// assert_eq!(page.sentences[0].text, "焼きたてのパンを、毎朝お届け");
    /// # Ok::<(), hikifuda_source::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text is longer than [`MAX_BYTES`], or its elements nest deeper than [`MAX_NESTING`].
    pub fn from_html(html: &str) -> Result<Self, Error> {
        check_size(html)?;
        let page = html::read(html)?;
        Ok(Self {
            title: page.title,
            site_name: page.site_name,
            ..Self::from_lines(html, page.lines)
        })
    }

    fn from_lines(original: &str, mut lines: Vec<Line>) -> Self {
        marker::strip_all(&mut lines);
        lines.iter_mut().for_each(clean::clean);
        let mut lines = wrap::join(lines);
        layout::settle(&mut lines);
        Self {
            sentences: outline::sentences(lines),
            original: original.to_owned(),
            ..Self::default()
        }
    }

    /// The sentences that are not asides.
    pub fn selling(&self) -> impl Iterator<Item = &Sentence> {
        self.sentences.iter().filter(|sentence| sentence.aside.is_none())
    }

    /// The headings, lead-ins and parent items that govern a sentence of this document, nearest first.
    pub fn headings<'a>(
        &'a self,
        sentence: &Sentence,
    ) -> impl Iterator<Item = &'a Sentence> + use<'a> {
        let parent = |of: &Sentence| self.sentences.get(of.heading?);
        std::iter::successors(parent(sentence), move |heading| parent(heading))
    }

    /// The sentences of one kind.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Sentence> {
        self.sentences.iter().filter(move |sentence| sentence.kind == kind)
    }
}

fn check_size(text: &str) -> Result<(), Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::TooLarge { bytes: text.len(), limit: MAX_BYTES });
    }
    Ok(())
}
