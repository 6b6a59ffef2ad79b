//! One ad or one line, as read.

use std::borrow::Cow;

use hikifuda_io::Row;
use hikifuda_platform::{AdFindings, Field, Rules};

use crate::cell::guard;
use crate::{Asset, BulkAd, Destination};

/// A line of an [`Entry`], and where it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CopyLine {
    /// The line.
    pub asset: Asset,
    /// Its row or line number.
    pub row: u64,
    /// Its column, such as `headline 2`. Empty in plain text.
    pub column: String,
    /// What it said before [`Entry::fix`] changed it.
    pub original: Option<String>,
    /// Its place in a cell that holds a list.
    pub(super) item: Option<usize>,
}

impl CopyLine {
    pub(super) fn new(asset: Asset, row: u64, column: String) -> Self {
        Self { asset, row, column, original: None, item: None }
    }
}

/// A whole ad, a line on its own, or a row with no ad text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its first row or line number.
    pub row: u64,
    /// Whether the lines are one ad, to be judged together.
    pub is_ad: bool,
    /// The campaign, if the file says.
    pub campaign: String,
    /// The ad group or the ad's id, if the file says.
    pub name: String,
    /// Its text: headlines, descriptions, paths and the URL.
    pub lines: Vec<CopyLine>,
    /// The rows that it came from, whole.
    pub(super) rows: Vec<Row>,
}

impl Entry {
    pub(super) fn at(row: u64) -> Self {
        let (campaign, name) = Default::default();
        Self { row, is_ad: false, campaign, name, lines: Vec::new(), rows: Vec::new() }
    }

    pub(super) fn absorb(&mut self, next: Self) {
        self.lines.extend(next.lines);
        self.rows.extend(next.rows);
    }

    /// The findings of each of [`lines`](Self::lines), and for an ad those of the whole.
    pub fn check(&self, rules: &Rules) -> AdFindings {
        let lines = self.lines.iter().map(|line| (line.asset.field, &*line.asset.text));
        if self.is_ad {
            return rules.check_ad(lines);
        }
        let lines = lines.map(|(field, text)| rules.check_line(text, field)).collect();
        AdFindings { lines, whole: Vec::new() }
    }

    /// Applies every safe fix.
    pub fn fix(&mut self, rules: &Rules) {
        for line in &mut self.lines {
            let Cow::Owned(fixed) = rules.fix(&line.asset.text, line.asset.field) else { continue };
            if let Some(row) = self.rows.iter_mut().find(|row| row.number() == line.row) {
                let cell = match line.item {
                    None => guard(&fixed).into_owned(),
                    Some(item) => {
                        with_item(row.raw(&line.column).unwrap_or_default(), item, &fixed)
                    }
                };
                row.set(&line.column, cell);
            }
            line.original = Some(std::mem::replace(&mut line.asset.text, fixed));
        }
    }

    /// The entry as a row of a bulk file, for any platform.
    pub fn to_bulk_ad(&self) -> BulkAd {
        let (campaign, ad_group) = (self.campaign.clone(), self.name.clone());
        let mut ad = BulkAd::new(Destination { campaign, ad_group, ..Destination::default() });
        let mut paths = ad.destination.paths.iter_mut();
        for asset in self.lines.iter().map(|line| line.asset.clone()) {
            match asset.field {
                Field::FinalUrl => ad.destination.url = asset.text,
                Field::Path => {
                    paths.next().into_iter().for_each(|path| path.clone_from(&asset.text))
                }
                _ => ad.assets.push(asset),
            }
        }
        ad
    }
}

/// A JSON list, or a cell of several lines, with one item's text replaced and all else kept.
fn with_item(cell: &str, item: usize, text: &str) -> String {
    if let Ok(mut list) = serde_json::from_str::<serde_json::Value>(cell)
        && let Some(old) = list.get_mut(item).and_then(|item| item.get_mut("text"))
    {
        *old = text.into();
        return list.to_string();
    }
    let lines =
        cell.trim().lines().enumerate().map(|(index, old)| if index == item { text } else { old });
    guard(&lines.collect::<Vec<_>>().join("\n")).into_owned()
}
