//! The checks of Appendix C.

pub(crate) const CHECKS: &[crate::check::Check] = &[];
