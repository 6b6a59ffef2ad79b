//! Files as people save them.

mod atomic;
mod ordered;
mod table;
mod text;
