#![doc = include_str!("../README.md")]

mod degree;
mod graph;
mod network;
mod vector;

pub use graph::SentenceGraph;
pub use network::{PAPER_THRESHOLD, SentenceNetwork};
pub use vector::Weights;
