//! The checks of Chapter 5.

pub(crate) const CHECKS: &[crate::check::Check] = &[];
