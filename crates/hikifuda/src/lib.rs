//! Writes Japanese search ads and slogans, offline.
