//! One platform's rules, read from the data file.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;
use toml::{Table, Value};

use crate::claims::{ClaimLists, Claims};
use crate::{Error, Field, Level, Platform, Rule, width};

const VERSION: i64 = 1;

/// How many lines of a field an ad has, and how wide each may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[serde(deny_unknown_fields)]
pub struct Limits {
    /// The fewest lines.
    pub min: usize,
    /// The most lines. 0 where the platform has no such field.
    pub max: usize,
    /// The greatest [`width`].
    pub width: usize,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    headline: Limits,
    description: Limits,
    long_headline: Limits,
    path: Limits,
    business_name: Limits,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PerAd {
    pub exclamations: Option<usize>,
    pub symbols_of_a_kind: Option<usize>,
    pub bracket_pairs: Option<usize>,
    pub short_headline: Option<usize>,
    pub uncounted: String,
}

/// A platform's table of `rules.toml`, which explains each key.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    pub symbols: String,
    pub strict_symbols: bool,
    pub half_width_katakana_width: u8,
    pub decorations: String,
    pub meaningful: String,
    pub replace: BTreeMap<char, String>,
    pub per_ad: PerAd,
    brackets: Vec<String>,
    banned: Vec<String>,
    fields: Fields,
    levels: BTreeMap<String, String>,
    claims: ClaimLists,
}

/// One platform's limits and editorial rules.
#[derive(Clone, Debug)]
pub struct Rules {
    platform: Platform,
    levels: Vec<Option<Level>>,
    pub(crate) settings: Settings,
    pub(crate) brackets: Vec<[char; 2]>,
    pub(crate) claims: Claims,
}

impl Rules {
    /// The built-in rules file, with comments that explain each key.
    pub const TOML: &str = include_str!("../rules.toml");

    /// The built-in rules, read on first use.
    pub fn builtin(platform: Platform) -> &'static Self {
        static RULES: [OnceLock<Rules>; Platform::ALL.len()] =
            [const { OnceLock::new() }; Platform::ALL.len()];
        RULES[platform as usize]
            .get_or_init(|| Self::with_overrides(platform, "").expect("rules.toml is valid"))
    }

    /// The built-in rules, with the keys that `toml` sets changed.
    ///
    /// ```
    /// # use hikifuda_platform::{Field, Platform, Rules};
    /// let rules = Rules::with_overrides(Platform::Yahoo, "yahoo.fields.headline.width = 24")?;
    /// assert_eq!(rules.limits(Field::Headline).width, 24);
    /// # Ok::<(), hikifuda_platform::Error>(())
    /// ```
    ///
    /// # Errors
    /// `toml` is malformed, is of another version, or has an unknown key or an impossible value.
    pub fn with_overrides(platform: Platform, toml: &str) -> Result<Self, Error> {
        let mut merged = Table::new();
        for file in [Self::TOML, toml] {
            let mut file = parse(file)?;
            let family = platform.name().split('-').next().unwrap_or_default();
            for section in ["common", family, platform.name()] {
                if let Some(Value::Table(section)) = file.remove(section) {
                    merge(&mut merged, section);
                }
            }
        }
        Self::new(platform, merged.try_into().map_err(invalid)?)
    }

    fn new(platform: Platform, settings: Settings) -> Result<Self, Error> {
        let mut levels = vec![Some(Level::Error); Rule::ALL.len()];
        for (name, level) in &settings.levels {
            let rule = Rule::ALL.iter().find(|rule| rule.name() == name);
            let rule = rule.ok_or_else(|| invalid(format!("`levels` has no rule `{name}`")))?;
            levels[*rule as usize] = match level.to_ascii_lowercase().as_str() {
                "error" => Some(Level::Error),
                "warning" => Some(Level::Warning),
                "off" => None,
                _ => return Err(invalid(format!("`levels.{name}` is not error, warning or off"))),
            };
        }
        let pair = |pair: &String| {
            let chars: Vec<char> = pair.chars().collect();
            chars.try_into().map_err(|_| invalid(format!("`brackets` holds `{pair}`, not a pair")))
        };
        let brackets = settings.brackets.iter().map(pair).collect::<Result<_, _>>()?;
        let claims = Claims::new(&settings.claims, &settings.banned);
        let rules = Self { platform, levels, settings, brackets, claims };
        for field in Field::ALL {
            let Limits { min, max, width } = rules.limits(field);
            if min > max || max > 100 || !(1..=10_000).contains(&width) {
                let wanted = "min <= max <= 100 and a width of 1 to 10000";
                return Err(invalid(format!("the field `{field}` needs {wanted}")));
            }
        }
        Ok(rules)
    }

    /// The platform that these rules are for.
    pub fn platform(&self) -> Platform {
        self.platform
    }

    /// How many lines of `field` an ad has, and how wide each may be.
    pub fn limits(&self, field: Field) -> Limits {
        let fields = &self.settings.fields;
        match field {
            Field::Headline => fields.headline,
            Field::Description => fields.description,
            Field::LongHeadline => fields.long_headline,
            Field::Path => fields.path,
            Field::BusinessName => fields.business_name,
            Field::FinalUrl => Limits { min: 0, max: 1, width: 2048 },
        }
    }

    /// The width that at least one headline must keep to, where the platform has one.
    pub fn short_headline(&self) -> Option<usize> {
        self.settings.per_ad.short_headline
    }

    /// How much breaking `rule` matters. `None` if the platform has no such rule.
    pub fn level(&self, rule: Rule) -> Option<Level> {
        self.levels[rule as usize]
    }

    /// The larger count of `text` on this platform. It differs from [`width`] only for
    /// half-width katakana, and for `{KeyWord:既定}`, which counts as its default text.
    pub fn width(&self, text: &str) -> usize {
        let katakana = self.settings.half_width_katakana_width.into();
        let shown = crate::insertion::Shown::of(text);
        let text = shown.as_ref().map_or(text, |shown| &shown.text);
        text.chars().map(|c| width::larger(c, katakana)).sum()
    }
}

fn invalid(reason: impl ToString) -> Error {
    Error::InvalidRules(reason.to_string().trim_end().to_owned())
}

fn parse(file: &str) -> Result<Table, Error> {
    let mut file: Table = file.parse().map_err(invalid)?;
    if let Some(version) = file.remove("version").filter(|v| v.as_integer() != Some(VERSION)) {
        return Err(invalid(format!("the file is version {version}, and this reads {VERSION}")));
    }
    let is_section =
        |name: &str| name == "common" || Platform::ALL.iter().any(|p| p.name() == name);
    match file.iter().find(|(name, value)| !is_section(name) || !value.is_table()) {
        Some((name, _)) => {
            Err(invalid(format!("`{name}` must go under [common] or a platform, such as [google]")))
        }
        None => Ok(file),
    }
}

fn merge(base: &mut Table, over: Table) {
    for (key, value) in over {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(over)) => merge(base, over),
            (_, value) => _ = base.insert(key, value),
        }
    }
}
