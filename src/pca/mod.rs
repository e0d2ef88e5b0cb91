//! Principal components.

pub(crate) const CHECKS: &[crate::check::Check] = &[];
