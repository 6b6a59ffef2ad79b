//! Narrated examples of hikifuda, one per task.
