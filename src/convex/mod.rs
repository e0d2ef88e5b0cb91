//! Appendix B: convex functions and projections.

pub(crate) mod checks;
mod functions;
mod sets;
mod simplex;

pub use functions::{chord_height, jensen_sides, tangent_height};
pub use sets::{Ball, ConvexSet, Cuboid, WholeSpace, project_on_ball};
pub use simplex::{Simplex, project_on_simplex};
