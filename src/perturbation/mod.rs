//! Chapter 6: perturbation bounds.

pub(crate) mod checks;
