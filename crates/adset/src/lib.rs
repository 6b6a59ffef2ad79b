//! Chooses a varied set of ad lines under a platform's rules.

mod ad;

pub use ad::{Ad, Candidate, Line, Network, Node, Role, Swap};
