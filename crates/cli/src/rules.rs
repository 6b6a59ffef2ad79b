//! The options that `ads` and `check` share: whose rules apply, and the language of findings.

use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hikifuda_io::TextReader;
use hikifuda_platform::{Language, Platform, Rules};

const MAX_RULES_BYTES: usize = 1 << 20;

#[derive(Debug, clap::Args)]
pub struct RulesArgs {
    /// Whose lengths and rules apply [default: google, or the platform of a bulk file]
    #[arg(long, ignore_case = true, value_parser = one_of::<Platform>(Platform::ALL.map(Platform::name)))]
    platform: Option<Platform>,
    /// A TOML file that overrides some rules; `hikifuda rules` prints them all
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// The language of findings and of the review page [default: the locale's]
    #[arg(long, alias = "language", ignore_case = true, value_parser = one_of::<Language>(["ja", "en"]))]
    lang: Option<Language>,
}

/// A parser for a library's type that lists its values in help and completions.
pub fn one_of<T>(names: impl Into<PossibleValuesParser>) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = hikifuda_platform::Error> + Clone + Send + Sync + 'static,
{
    names.into().try_map(|name| name.parse())
}

impl RulesArgs {
    /// The rules of `--platform`, else of `implied`, else of Google.
    pub fn load(&self, implied: Option<Platform>) -> anyhow::Result<Rules> {
        let platform = self.platform.or(implied).unwrap_or_default();
        let Some(path) = &self.rules else { return Ok(Rules::with_overrides(platform, "")?) };
        let overrides = TextReader::open(path, None)?.read_all(MAX_RULES_BYTES)?;
        Rules::with_overrides(platform, &overrides).with_context(|| path.display().to_string())
    }

    pub fn language(&self) -> Language {
        self.lang.or_else(|| sys_locale::get_locale()?.parse().ok()).unwrap_or_default()
    }
}
