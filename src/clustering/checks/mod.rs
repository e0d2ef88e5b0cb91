//! The checks of Chapter 8.

pub(crate) const CHECKS: &[crate::check::Check] = &[];
