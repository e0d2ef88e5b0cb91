//! Chapter 5: norms and low-rank approximation.

pub(crate) mod checks;
