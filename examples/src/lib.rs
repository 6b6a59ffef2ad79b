//! Narrated examples of hikifuda, one per task.

#[cfg(feature = "slogan")]
pub mod slogan;
