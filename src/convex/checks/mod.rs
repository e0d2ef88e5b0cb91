//! The checks of Appendix B.

pub(crate) const CHECKS: &[crate::check::Check] = &[];
