//! An ad as an importer sees it.

use hikifuda_adset::Ad;
use hikifuda_platform::{AdFindings, Field, Rules};

/// One line of an ad.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Asset {
    /// Its place in the ad.
    pub field: Field,
    /// The text.
    pub text: String,
    /// The position that it is pinned to: 1 to 3 for a headline, 1 or 2 for a description.
    pub pin: Option<u8>,
}

impl Asset {
    /// A line that is not pinned.
    pub fn new(field: Field, text: impl Into<String>) -> Self {
        Self { field, text: text.into(), pin: None }
    }

    /// The positions that a line of `field` can be pinned to, counted from 1.
    pub fn positions(field: Field) -> u8 {
        match field {
            Field::Headline => 3,
            Field::Description => 2,
            _ => 0,
        }
    }
}

/// Where an ad goes in the account, and where its click leads. An empty string is unset.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Destination {
    /// The campaign's name.
    pub campaign: String,
    /// The ad group's name.
    pub ad_group: String,
    /// The final URL.
    pub url: String,
    /// The two pieces shown after the domain.
    pub paths: [String; 2],
}

impl Destination {
    /// Fills whatever is unset from `defaults`. The two paths go together.
    pub fn or(mut self, defaults: &Self) -> Self {
        for (own, default) in [
            (&mut self.campaign, &defaults.campaign),
            (&mut self.ad_group, &defaults.ad_group),
            (&mut self.url, &defaults.url),
        ] {
            if own.is_empty() {
                own.clone_from(default);
            }
        }
        if self.paths.iter().all(String::is_empty) {
            self.paths.clone_from(&defaults.paths);
        }
        self
    }
}

/// One row of a bulk file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct BulkAd {
    /// Where it goes.
    pub destination: Destination,
    /// Its own name, which Yahoo alone asks for. The ad group's name stands in if it is empty.
    pub name: String,
    /// Its headlines and descriptions.
    pub assets: Vec<Asset>,
}

impl BulkAd {
    /// An ad with no lines yet.
    pub fn new(destination: Destination) -> Self {
        Self { destination, ..Self::default() }
    }

    /// The chosen lines of `ad`. Those that are among `pinned` take their positions from there.
    pub fn from_ad(ad: &Ad, destination: Destination, pinned: &[Asset]) -> Self {
        let fields = [(Field::Headline, &ad.headlines), (Field::Description, &ad.descriptions)];
        let assets = fields.into_iter().flat_map(|(field, lines)| {
            lines.iter().map(move |line| {
                let given = pinned.iter().find(|own| own.field == field && own.text == line.text);
                given.cloned().unwrap_or_else(|| Asset::new(field, &line.text))
            })
        });
        Self { assets: assets.collect(), ..Self::new(destination) }
    }

    /// Checks the assets, then the two paths, then the URL.
    pub fn check(&self, rules: &Rules) -> AdFindings {
        let Destination { url, paths, .. } = &self.destination;
        let assets = self.assets.iter().map(|asset| (asset.field, &*asset.text));
        let paths = paths.iter().map(|path| (Field::Path, &**path));
        rules.check_ad(assets.chain(paths).chain([(Field::FinalUrl, &**url)]))
    }

    pub(crate) fn of(&self, field: Field) -> impl Iterator<Item = &Asset> {
        self.assets.iter().filter(move |asset| asset.field == field)
    }
}
