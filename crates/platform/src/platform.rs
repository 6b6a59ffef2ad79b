//! The platforms, and the places that text takes in an ad.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Where an ad will run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Platform {
    /// A Google responsive search ad.
    #[default]
    Google,
    /// A LINEヤフー responsive search ad.
    Yahoo,
    /// A Microsoft responsive search ad.
    Microsoft,
    /// A Google app campaign.
    GoogleApp,
    /// A Google Performance Max asset group.
    GooglePmax,
}

impl Platform {
    /// Every platform.
    pub const ALL: [Self; 5] =
        [Self::Google, Self::Yahoo, Self::Microsoft, Self::GoogleApp, Self::GooglePmax];

    /// Its name on the command line and in the rules file.
    pub fn name(self) -> &'static str {
        ["google", "yahoo", "microsoft", "google-app", "google-pmax"][self as usize]
    }
}

/// The place that a text takes in an ad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Field {
    /// A short line, shown as the link.
    Headline,
    /// A longer line, shown under the link.
    Description,
    /// Performance Max's long headline.
    LongHeadline,
    /// A piece of the displayed address.
    Path,
    /// The advertiser's name.
    BusinessName,
    /// The address that a click opens.
    FinalUrl,
}

impl Field {
    /// Every field.
    pub const ALL: [Self; 6] = [
        Self::Headline,
        Self::Description,
        Self::LongHeadline,
        Self::Path,
        Self::BusinessName,
        Self::FinalUrl,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["headline", "description", "long-headline", "path", "business-name", "final-url"]
            [self as usize]
    }

    /// Whether it is a headline or description, as opposed to a name or an address.
    pub(crate) fn is_copy(self) -> bool {
        matches!(self, Self::Headline | Self::Description | Self::LongHeadline)
    }
}

macro_rules! named {
    ($type:ty, $unknown:path) => {
        impl FromStr for $type {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self, Error> {
                let wanted = name.trim().to_ascii_lowercase().replace(['_', ' '], "-");
                let found = Self::ALL.into_iter().find(|item| item.name() == wanted);
                found.ok_or_else(|| $unknown(name.to_owned()))
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

named!(Platform, Error::UnknownPlatform);
named!(Field, Error::UnknownField);
