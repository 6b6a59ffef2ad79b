//! What the operator asks for.

use std::sync::Arc;

use hikifuda_platform::{Platform, Rules};

use crate::Role;

/// The platform, and the operator's wishes for one product's ad.
#[derive(Clone, Debug)]
pub struct Brief {
    /// The lengths, counts and editorial rules to keep to.
    pub rules: Arc<Rules>,
    /// The product's name. If `None`, it is inferred from the source.
    pub name: Option<String>,
    /// Words to feature, where the source has them.
    pub keywords: Vec<String>,
    /// Words that no line may hold, in any letter case or width.
    pub banned: Vec<String>,
    /// Names that are never cut.
    pub protected: Vec<String>,
    /// The operator's own lines. They take up places in the ad, are not repeated, and are not returned.
    pub pinned: Vec<(Role, String)>,
    /// Whether to keep lines with claims that need evidence, such as 日本一.
    pub allow_claims: bool,
    /// Whether to fill an [`Ad`](crate::Ad)'s spare lines, candidates and network.
    pub show_work: bool,
}

impl Brief {
    /// A brief for `platform`, with its built-in rules and no other wishes.
    pub fn new(platform: Platform) -> Self {
        Self {
            rules: Arc::new(Rules::builtin(platform).clone()),
            name: None,
            keywords: Vec::new(),
            banned: Vec::new(),
            protected: Vec::new(),
            pinned: Vec::new(),
            allow_claims: false,
            show_work: false,
        }
    }
}

impl Default for Brief {
    /// A brief for a Google responsive search ad.
    fn default() -> Self {
        Self::new(Platform::Google)
    }
}
