//! From an operator's products to their ads, one at a time or a whole sheet on all cores.

use std::sync::Arc;

use hikifuda_adset::{Ad, Brief, Role};
use hikifuda_export::{Destination, Product, Products};
use hikifuda_morph::Analyzer;
use hikifuda_source::{Document, Sentence};
use hikifuda_synonym::Vectors;

use crate::{AdWriter, Error, PaperMethod, VariantWriter};

/// How a [`Batch`] writes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Method {
    /// Finished ads: up to this many distinct sets for each product.
    Finished(usize),
    /// Every line of the paper's method, checked against no platform.
    Paper(PaperMethod),
    /// The first lines of the paper's method that make one ad on the platform.
    PaperSet(PaperMethod),
}

/// What a product's text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    /// A store listing.
    Listing,
    /// A web page.
    Html,
}

impl Markup {
    /// A text is a page if it opens as one. A listing may hold `<b>` or `<br>`, but never these.
    pub fn of(text: &str) -> Self {
        let start = text.trim_start().as_bytes();
        let opens = |tag: &&str| {
            start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
        };
        let is_page = ["<!doctype", "<html", "<head", "<body", "<?xml", "<!--"].iter().any(opens);
        if is_page { Self::Html } else { Self::Listing }
    }
}

/// What is the same for every product of a run.
#[derive(Clone)]
pub struct Batch {
    analyzer: Analyzer,
    variants: VariantWriter,
    /// A product's own name replaces this one's, and its words are added to these.
    pub brief: Brief,
    /// How to write.
    pub method: Method,
    /// Word vectors, for swaps.
    pub vectors: Option<Arc<Vectors>>,
    /// Whatever a product's own destination leaves unset. An ad group that is still unset takes
    /// the product's name or id.
    pub destination: Destination,
    /// What the texts are. `None` tells by how each starts.
    pub markup: Option<Markup>,
}

/// A product and its ads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The product, with its destination completed.
    pub product: Product,
    /// One ad, or several variants. The operator's own lines come first in each.
    pub ads: Vec<Ad>,
    /// The spans of each sentence of a web page, when the brief shows its work.
    pub paragraphs: Vec<Vec<[usize; 2]>>,
}

/// A row that gave no ad.
#[derive(Debug)]
#[non_exhaustive]
pub struct FailedRow {
    /// Its number, as a spreadsheet shows it.
    pub row: u64,
    /// Why.
    pub error: Error,
}

impl Batch {
    /// A run that writes one finished ad for each product.
    pub fn new(analyzer: Analyzer, brief: Brief) -> Self {
        let (method, destination) = (Method::Finished(1), Destination::default());
        let variants = VariantWriter::new(analyzer.clone(), None);
        Self { analyzer, variants, brief, method, vectors: None, destination, markup: None }
    }

    /// Writes the ads of one product.
    ///
    /// # Errors
    /// Its text is empty, too large or not Japanese, or its own lines break a rule.
    pub fn write(&self, mut product: Product) -> Result<Written, Error> {
        product.check_own_lines(&self.brief.rules)?;
        let brief = self.brief_for(&product);
        let markup = self.markup.unwrap_or_else(|| Markup::of(&product.text));
        let document = match markup {
            Markup::Listing => Document::from_listing(&product.text)?,
            Markup::Html => Document::from_html(&product.text)?,
        };
        let mut ads = match &self.method {
            &Method::Finished(count) if count > 1 || self.vectors.is_some() => {
                self.variants.with_vectors(self.vectors.clone()).write(&document, &brief, count)?
            }
            Method::Finished(_) => {
                vec![AdWriter::new(self.analyzer.clone()).write(&document, &brief)?]
            }
            Method::Paper(paper) | Method::PaperSet(paper) => {
                let paper = PaperMethod { show_work: brief.show_work, ..paper.clone() };
                vec![paper.write(&self.analyzer, &document, self.vectors.as_deref())?]
            }
        };
        if !product.own_lines.is_empty() || matches!(self.method, Method::PaperSet(_)) {
            ads.iter_mut().for_each(|ad| product.settle(ad, &brief));
        }
        // In a sheet, a wrongly inferred name could put two products in one ad group.
        let name = brief.name.or_else(|| ads.first().filter(|_| product.row == 0)?.name.clone());
        let ad_group = name.unwrap_or_else(|| product.id.clone());
        let fallback = Destination { ad_group, ..Destination::default() };
        product.destination = product.destination.or(&self.destination).or(&fallback);
        let shown = document.sentences.iter().filter(|_| brief.show_work && markup == Markup::Html);
        Ok(Written { product, ads, paragraphs: shown.map(Sentence::source).collect() })
    }

    /// Writes the ads of every row in the current rayon pool, and hands them to `sink` in the
    /// sheet's order. Memory does not grow with the sheet, and a bad row does not stop the rest.
    ///
    /// # Errors
    /// The sheet cannot be read any further, or `sink` fails.
    pub fn run<E: From<Error>>(
        &self,
        products: Products,
        mut sink: impl FnMut(Result<Written, FailedRow>) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = |product: &hikifuda_export::Result<Product>| {
            product.as_ref().map_or(0, |product| product.text.len())
        };
        let work = |product: hikifuda_export::Result<Product>| match product {
            Ok(product) => {
                let row = product.row;
                Ok(self.write(product).map_err(|error| FailedRow { row, error }))
            }
            Err(error) => match error.row() {
                Some(row) => Ok(Err(FailedRow { row, error: error.into() })),
                None => Err(Error::from(error)),
            },
        };
        hikifuda_io::map_in_order(products, size, work, |result| sink(result?))
    }

    fn brief_for(&self, product: &Product) -> Brief {
        let mut brief = self.brief.clone();
        brief.name = product.name.clone().or(brief.name);
        brief.keywords.splice(..0, product.keywords.iter().cloned());
        brief.banned.extend_from_slice(&product.banned);
        brief.protected.extend_from_slice(&product.protected);
        for role in [Role::Headline, Role::Description] {
            let own = product.own_lines.iter().filter(|own| own.field == role.field());
            brief.pinned.extend(own.map(|own| (role, own.text.clone())));
        }
        brief
    }
}

impl std::fmt::Display for FailedRow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.error {
            Error::Export(error) if error.row().is_some() => error.fmt(f),
            error => write!(f, "row {}: {error}", self.row),
        }
    }
}
