//! Concentration.

pub(crate) const CHECKS: &[crate::check::Check] = &[];
