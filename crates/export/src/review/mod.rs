//! The page on which an operator picks lines.

mod data;

use std::io::{self, Write};

use hikifuda_adset::Ad;
use hikifuda_platform::{Language, Rules};

use crate::{Asset, Destination, Error, Result};

/// The most ads on one [`ReviewPage`].
pub const MAX_REVIEW_ADS: usize = 5_000;

/// One ad to review.
#[derive(Clone, Copy, Debug)]
pub struct Review<'a> {
    /// What the page calls it. It is also the ad's name in a Yahoo file.
    pub label: &'a str,
    /// The ad. Its spare lines are the runners-up, and its network is drawn.
    pub ad: &'a Ad,
    /// The text that its spans point into.
    pub source: &'a str,
    /// The parts of `source` to show, as the spans of each paragraph: a web page's sentences,
    /// without the markup. Empty shows it all.
    pub paragraphs: &'a [Vec<[usize; 2]>],
    /// Where it goes. The operator can change the campaign, the ad group and the URL.
    pub destination: &'a Destination,
    /// The operator's own lines, for their positions.
    pub pinned: &'a [Asset],
}

/// Writes one self-contained HTML file that makes no network request.
///
/// The page previews each ad, shows where each line came from, and downloads the ticked lines as
/// the platform's bulk file. It lets no ad through that the checker would fault.
#[derive(Debug)]
pub struct ReviewPage<'r, W: Write> {
    out: W,
    rules: &'r Rules,
    language: Language,
    count: usize,
}

impl<'r, W: Write> ReviewPage<'r, W> {
    /// Starts the page.
    ///
    /// # Errors
    /// `out` fails.
    pub fn new(mut out: W, rules: &'r Rules, language: Language) -> Result<Self> {
        let (head, body) = include_str!("page.html").split_once("/* style */").unwrap_or_default();
        for piece in [head, include_str!("page.css"), body] {
            out.write_all(piece.as_bytes())?;
        }
        embed(&mut out, "settings", &data::settings(rules, language))?;
        Ok(Self { out, rules, language, count: 0 })
    }

    /// Adds an ad.
    ///
    /// # Errors
    /// The page already has [`MAX_REVIEW_ADS`], or the output fails.
    pub fn add(&mut self, review: &Review) -> Result<()> {
        if self.count == MAX_REVIEW_ADS {
            return Err(Error::TooManyAds(MAX_REVIEW_ADS));
        }
        self.count += 1;
        Ok(embed(&mut self.out, "ad", &data::AdData::new(review, self.rules, self.language))?)
    }

    /// Ends the page, and returns the output.
    ///
    /// # Errors
    /// The output fails.
    pub fn finish(mut self) -> Result<W> {
        let script = [
            include_str!("words.js"),
            include_str!("bulk.js"),
            include_str!("network.js"),
            include_str!("page.js"),
        ];
        write!(
            self.out,
            "<script>\n\"use strict\";\n{}</script>\n</body>\n</html>\n",
            script.join("\n")
        )?;
        Ok(self.out)
    }
}

/// Users' text reaches the page only as JSON with no `<` in it, so nothing in it can be markup.
fn embed(out: &mut impl Write, class: &str, value: &impl serde::Serialize) -> io::Result<()> {
    let json = serde_json::to_string(value)?.replace('<', "\\u003c");
    writeln!(out, "<script type=\"application/json\" class=\"{class}\">{json}</script>")
}
