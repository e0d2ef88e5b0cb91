//! The checks of Chapter 3.

pub(crate) const CHECKS: &[crate::check::Check] = &[];
