//! The checks of Appendix A.

pub(crate) const CHECKS: &[crate::check::Check] = &[];
