//! Appendix B: convex functions and projections.

pub(crate) mod checks;
mod sets;
mod simplex;

pub use sets::{Ball, ConvexSet, Cuboid, WholeSpace, project_on_ball};
pub use simplex::{Simplex, project_on_simplex};
