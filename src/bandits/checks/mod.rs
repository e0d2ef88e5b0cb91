//! The checks of Chapter 4.

pub(crate) const CHECKS: &[crate::check::Check] = &[];
