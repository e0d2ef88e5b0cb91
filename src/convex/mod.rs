//! Appendix B: convex functions and projections.

pub(crate) mod checks;
