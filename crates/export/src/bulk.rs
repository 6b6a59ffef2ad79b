//! Writing bulk files.

use std::borrow::Cow;
use std::io::Write;

use hikifuda_platform::{Field, Rules};

use crate::cell::{Sheet, guard};
use crate::layout::{Cell, DESCRIPTIONS, HEADLINES, Layout};
use crate::{Asset, BulkAd, Error, Result};

/// Writes ads, paused, in the CSV that a platform's importer takes and Japanese Excel opens.
///
/// A cell that a spreadsheet would run as a formula is written behind an apostrophe.
#[derive(Debug)]
pub struct BulkWriter<'r, W: Write> {
    sheet: Sheet<W>,
    layout: Layout,
    rules: &'r Rules,
    guarded: usize,
}

impl<'r, W: Write> BulkWriter<'r, W> {
    /// Writes the header for the platform of `rules`.
    ///
    /// # Errors
    /// The platform has no bulk file, or `out` fails.
    pub fn new(out: W, rules: &'r Rules) -> Result<Self> {
        let layout = Layout::of(rules.platform()).ok_or(Error::NoBulkFile(rules.platform()))?;
        let mut sheet = Sheet::new(out, b',')?;
        sheet.row(layout.columns.iter().map(|(heading, _)| heading))?;
        layout.preamble.iter().try_for_each(|row| sheet.row(row))?;
        Ok(Self { sheet, layout, rules, guarded: 0 })
    }

    /// Writes one ad, unless the importer would refuse it.
    ///
    /// # Errors
    /// [`Error::Refused`] or [`Error::Unplaceable`], after which other ads can still be written,
    /// or a failure of the output.
    pub fn write(&mut self, ad: &BulkAd) -> Result<()> {
        let errors: Vec<_> = ad.check(self.rules).errors().cloned().collect();
        if !errors.is_empty() {
            return Err(Error::Refused(errors));
        }
        check_placing(ad).map_err(Error::Unplaceable)?;
        let to = &ad.destination;
        let mut text = |text| {
            let cell = guard(text);
            self.guarded += usize::from(matches!(cell, Cow::Owned(_)));
            cell
        };
        let cells = self.layout.columns.iter().map(|&(_, cell)| match cell {
            Cell::Fixed(value) => value.into(),
            Cell::Campaign => text(&to.campaign),
            Cell::AdGroup => text(&to.ad_group),
            Cell::Name => text(if ad.name.is_empty() { &to.ad_group } else { &ad.name }),
            Cell::Url => text(&to.url),
            Cell::Path(index) => text(&to.paths[index]),
            Cell::Text(field, index) => text(ad.of(field).nth(index).map_or("", |a| &a.text)),
            Cell::Pin(field, index) => {
                let position = ad.of(field).nth(index).map(|asset| asset.pin.unwrap_or(0));
                position.map_or("", |position| self.layout.pins[usize::from(position)]).into()
            }
            Cell::List(field, prefix) => list(ad.of(field), prefix).into(),
        });
        Ok(self.sheet.row(cells)?)
    }

    /// How many cells were written behind an apostrophe, which an importer may keep.
    pub fn guarded_cells(&self) -> usize {
        self.guarded
    }

    /// Flushes, and returns the output.
    ///
    /// # Errors
    /// The output fails.
    pub fn finish(self) -> Result<W> {
        Ok(self.sheet.finish()?)
    }
}

fn check_placing(ad: &BulkAd) -> std::result::Result<(), String> {
    for (what, name) in
        [("campaign", &ad.destination.campaign), ("ad group", &ad.destination.ad_group)]
    {
        if name.trim().is_empty() || name.contains(char::is_control) {
            return Err(format!("the {what} needs a name, on one line"));
        }
    }
    let room = |field| match field {
        Field::Headline => HEADLINES,
        Field::Description => DESCRIPTIONS,
        _ => 0,
    };
    if let Some(field) = Field::ALL.into_iter().find(|&field| ad.of(field).count() > room(field)) {
        return Err(format!("a bulk file has room for {} lines of `{field}`", room(field)));
    }
    let is_misplaced =
        |a: &&Asset| a.pin.is_some_and(|pin| pin == 0 || pin > Asset::positions(a.field));
    match ad.assets.iter().find(is_misplaced) {
        Some(&Asset { field, .. }) => {
            Err(format!("a {field} can be pinned to positions 1 to {}", Asset::positions(field)))
        }
        None => Ok(()),
    }
}

/// Microsoft's `[{"text":"…","pinnedField":"Headline1"}]`.
fn list<'a>(assets: impl Iterator<Item = &'a Asset>, prefix: &str) -> String {
    #[derive(serde::Serialize)]
    struct Item<'a> {
        text: &'a str,
        #[serde(rename = "pinnedField", skip_serializing_if = "Option::is_none")]
        pinned: Option<String>,
    }
    let item =
        |a: &'a Asset| Item { text: &a.text, pinned: a.pin.map(|pin| format!("{prefix}{pin}")) };
    serde_json::to_string(&assets.map(item).collect::<Vec<_>>()).expect("strings serialise")
}
