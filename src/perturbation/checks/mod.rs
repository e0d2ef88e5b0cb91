//! The checks of Chapter 6.

pub(crate) const CHECKS: &[crate::check::Check] = &[];
