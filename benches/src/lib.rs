//! Benchmarks of hikifuda and its peers.
