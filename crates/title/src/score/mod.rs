//! How likely a line is to be usable: a logistic model over what the grammar saw.
//!
//! `features` describes a cut, `weigh` adds what the whole document shows, and `evidence` sums the weights.

mod evidence;
mod features;
mod weigh;

pub use evidence::Evidence;
pub use features::{Construction, describe};
pub use weigh::{OPENING, weigh};
