//! Tokenizers on small checkpoints, and downloads from a stand-in for the hub.

#[cfg(feature = "hub")]
mod hub;
mod tokenizer;
