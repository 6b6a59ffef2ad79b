//! What the checker reports.

use crate::Field;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Level {
    /// The platform may refuse it, or may ask for evidence.
    Warning,
    /// The platform's rules forbid it.
    Error,
}

impl Level {
    /// `warning` or `error`.
    pub fn name(self) -> &'static str {
        ["warning", "error"][self as usize]
    }
}

macro_rules! rules {
    ($($(#[$doc:meta])+ $rule:ident = $name:literal,)+) => {
        /// A rule that text can break.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
        #[non_exhaustive]
        pub enum Rule {
            $($(#[$doc])+ $rule,)+
        }

        impl Rule {
            /// Every rule.
            pub const ALL: &[Self] = &[$(Self::$rule,)+];

            /// Its name in reports and in the rules file.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$rule => $name,)+
                }
            }
        }
    };
}

rules! {
    /// The line has no text.
    Empty = "empty",
    /// The line is too wide by any count.
    TooLong = "too-long",
    /// The line is too wide only by the larger count.
    MaybeTooLong = "maybe-too-long",
    /// An emoji.
    Emoji = "emoji",
    /// Half-width katakana.
    HalfWidthKatakana = "half-width-katakana",
    /// A line break, tab or invisible character.
    ControlCharacter = "control-character",
    /// A voicing mark stored apart from its kana.
    Decomposed = "decomposed",
    /// A symbol that the platform does not allow.
    Symbol = "symbol",
    /// A letter outside Japanese, plain Latin, Greek and Cyrillic.
    Letter = "letter",
    /// The line starts as a list item.
    Bullet = "bullet",
    /// The line starts with a sign that spreadsheets take for a formula.
    Formula = "formula",
    /// Symbols of one kind in a row.
    RepeatedPunctuation = "repeated-punctuation",
    /// An exclamation mark in a headline.
    HeadlineExclamation = "headline-exclamation",
    /// A bracket without its partner.
    Brackets = "brackets",
    /// A space at either end, or several in a row.
    Space = "space",
    /// The line stops at a comma.
    CutOff = "cut-off",
    /// A telephone number.
    PhoneNumber = "phone-number",
    /// A word said again at once.
    RepeatedWord = "repeated-word",
    /// Words in capitals.
    Capitals = "capitals",
    /// A word that the rules file bans.
    BannedWord = "banned-word",
    /// A claim to be the best or the first.
    Superlative = "superlative",
    /// A promise with no exception.
    Guarantee = "guarantee",
    /// A claim that the 薬機法 regulates.
    Medical = "medical",
    /// A slash in a path.
    PathSlash = "path-slash",
    /// A second path with no first.
    PathOrder = "path-order",
    /// A final URL that is missing or is not a web address.
    FinalUrl = "final-url",
    /// Too few lines of a field.
    TooFew = "too-few",
    /// Too many lines of a field.
    TooMany = "too-many",
    /// No headline is short enough for the smallest placements.
    ShortHeadline = "short-headline",
    /// The same line twice.
    Duplicate = "duplicate",
    /// Too many exclamation marks in the ad.
    ExclamationCount = "exclamation-count",
    /// Too many symbols of one kind in the ad.
    SymbolCount = "symbol-count",
    /// Too many pairs of brackets in the ad.
    BracketCount = "bracket-count",
}

impl Rule {
    /// Whether it marks a claim that needs evidence.
    pub fn is_claim(self) -> bool {
        matches!(self, Self::Superlative | Self::Guarantee | Self::Medical)
    }
}

impl std::fmt::Display for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

/// One breach of a rule. [`message`](Self::message) puts it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: Rule,
    /// How much it matters on this platform.
    pub level: Level,
    /// The field that it concerns.
    pub field: Field,
    /// `[start, end]` in the line, in Unicode scalar values. `[0, 0]` for a whole ad.
    pub span: [usize; 2],
    /// The text in the span.
    pub found: String,
    /// The number that broke a limit, and that limit.
    pub excess: Option<[usize; 2]>,
    /// What to write in place of the span, where that cannot change the meaning.
    pub fix: Option<String>,
}
