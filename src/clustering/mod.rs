//! Chapter 8: clustering.

pub(crate) mod checks;
