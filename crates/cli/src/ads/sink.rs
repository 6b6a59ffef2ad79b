//! Ads in the format that was asked for.

use std::io::Write;

use hikifuda::{Ad, Written};
use hikifuda_export::{Asset, BulkAd, BulkWriter, Error, Review, ReviewPage};
use hikifuda_platform::Rules;

use super::args::{Args, Format};
use super::table;
use crate::grid::printable;
use crate::output::{Output, note};

enum Writer<'a> {
    Table(&'a mut Output),
    Json(&'a mut Output),
    Bulk(Box<BulkWriter<'a, &'a mut Output>>),
    Page(ReviewPage<'a, &'a mut Output>),
}

pub struct Sink<'a> {
    writer: Writer<'a>,
    is_batch: bool,
    has_variants: bool,
    count: usize,
}

#[derive(serde::Serialize)]
struct AdJson<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<usize>,
    #[serde(flatten)]
    ad: &'a Ad,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pinned: &'a [Asset],
}

impl<'a> Sink<'a> {
    pub fn new(
        output: &'a mut Output,
        args: &Args,
        rules: &'a Rules,
        is_batch: bool,
    ) -> anyhow::Result<Self> {
        let writer = match args.format() {
            Format::Table => Writer::Table(output),
            Format::Json => Writer::Json(output),
            Format::Csv => Writer::Bulk(Box::new(BulkWriter::new(output, rules)?)),
            Format::Html => Writer::Page(ReviewPage::new(output, rules, args.rules.language())?),
        };
        Ok(Self { writer, is_batch, has_variants: args.variants.is_some(), count: 0 })
    }

    /// Outputs a product's ads. Returns why any was left out of a bulk file.
    pub fn add(&mut self, written: &Written) -> anyhow::Result<Vec<String>> {
        let Written { product, ads, paragraphs, .. } = written;
        let (destination, pinned) = (&product.destination, &product.own_lines[..]);
        let mut refusals = Vec::new();
        for (ad, number) in ads.iter().zip(1..) {
            let variant = self.has_variants.then_some(number);
            let name = product.name.as_ref().map(|name| format!(" {name}"));
            let label =
                [Some(product.id.clone()), name, variant.map(|number| format!(" #{number}"))];
            let label: String = label.into_iter().flatten().collect();
            match &mut self.writer {
                Writer::Table(output) => {
                    if self.count > 0 {
                        writeln!(output)?;
                    }
                    if self.is_batch || self.has_variants {
                        writeln!(output, "== {}", printable(&label))?;
                    }
                    table::write(output, ad, pinned)?;
                    if !ad.notes.is_empty() {
                        output.flush()?;
                    }
                }
                Writer::Json(output) => {
                    let row = self.is_batch.then_some(product.row);
                    output.json(&AdJson { id: &product.id, row, variant, ad, pinned })?;
                }
                Writer::Page(page) => {
                    let source = &product.text;
                    page.add(&Review {
                        label: &label,
                        ad,
                        source,
                        paragraphs,
                        destination,
                        pinned,
                    })?;
                }
                Writer::Bulk(bulk) => {
                    let ad = BulkAd::from_ad(ad, destination.clone(), pinned);
                    match bulk.write(&BulkAd { name: label.clone(), ..ad }) {
                        Err(error @ (Error::Refused(_) | Error::Unplaceable(_))) => {
                            refusals.push(format!("{label} is not written: {error}"));
                            continue;
                        }
                        other => other?,
                    }
                }
            }
            self.count += 1;
            // JSON and the page carry their notes, and a batch's would bury its errors.
            match self.writer {
                Writer::Table(_) if self.is_batch => print_notes(ad, &format!("{label}: ")),
                Writer::Table(_) | Writer::Bulk(_) if !self.is_batch => print_notes(ad, ""),
                _ => {}
            }
        }
        Ok(refusals)
    }

    /// Ends the output. Returns how many ads it holds.
    pub fn finish(self) -> anyhow::Result<usize> {
        match self.writer {
            Writer::Bulk(bulk) => {
                let guarded = bulk.guarded_cells();
                bulk.finish()?;
                if guarded > 0 {
                    note!(
                        "note: {guarded} cells start with = + - or @, and have an apostrophe in front \
                         so that a spreadsheet does not run them; an importer may keep it"
                    );
                }
            }
            Writer::Page(page) => _ = page.finish()?,
            Writer::Table(_) | Writer::Json(_) => {}
        }
        Ok(self.count)
    }
}

fn print_notes(ad: &Ad, prefix: &str) {
    ad.notes.iter().for_each(|text| note!("note: {}", printable(&format!("{prefix}{text}"))));
}
