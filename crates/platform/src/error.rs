//! What can go wrong while choosing rules.

/// An unknown name, or a rules file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The name is not a platform's.
    #[error("unknown platform `{0}`; use google, yahoo, microsoft, google-app or google-pmax")]
    UnknownPlatform(String),
    /// The name is not a field's.
    #[error("unknown field `{0}`; use headline, description, long-headline, path or business-name")]
    UnknownField(String),
    /// Messages are not written in this language.
    #[error("unknown language `{0}`; use ja or en")]
    UnknownLanguage(String),
    /// The rules file is not valid. The text says where and why.
    #[error("invalid rules: {0}")]
    InvalidRules(String),
}
