//! Appendix A: Gaussian vectors, their projections and their conditional laws.
//!
//! Coordinates are counted from 0.
//!
//! ```
//! use mathia::prelude::*;
//!
//! // Two standard Gaussians with correlation 0.8: seeing the second at 1 moves the first to 0.8.
//! let pair = GaussianVector::centred(&dmatrix![1.0, 0.8; 0.8, 1.0])?;
//! let first = pair.given(&[(1, 1.0)])?;
//! assert_eq!(rounded(first.mean()[0]), "0.8");
//! assert_eq!(rounded(first.covariance()[0]), "0.36");
//! # Ok::<(), Error>(())
//! ```

pub(crate) mod checks;
mod conditioning;
mod law;
mod matrix;
mod projections;

pub use law::GaussianVector;
pub use matrix::gaussian_matrix;
pub use projections::{chi_square_density, projector_on_span};
