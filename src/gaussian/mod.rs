//! Appendix A: Gaussian vectors.

pub(crate) mod checks;
