//! The checks of Chapter 2.

pub(crate) const CHECKS: &[crate::check::Check] = &[];
