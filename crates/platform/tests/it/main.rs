//! The checker, from outside.

mod allocation;
mod fixes;
mod overrides;
mod rules;
