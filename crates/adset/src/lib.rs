#![doc = include_str!("../README.md")]

mod ad;
mod brief;
mod choice;
mod draft;
mod pool;
mod variant;

pub use ad::{Ad, Candidate, Line, Network, Node, Role, Swap};
pub use brief::Brief;
pub use draft::Draft;
pub use pool::Pool;
