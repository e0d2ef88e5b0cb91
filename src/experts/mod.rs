//! Chapter 3: prediction with experts.

pub(crate) mod checks;
