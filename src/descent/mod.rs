//! Chapter 2: gradient descent.

pub(crate) mod checks;
