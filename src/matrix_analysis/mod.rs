//! Chapter 5: matrix norms, low-rank approximation, and random matrices with a chosen spectrum.
//!
//! The decompositions themselves, the pseudo-inverse and ridge regression are in [`crate::linalg`].
//! Throughout, σ₁ ≥ σ₂ ≥ … are the singular values, and σₖ = 0 beyond the rank.
//!
//! ```
//! use mathia::prelude::*;
//!
//! let a = matrix_with_singular_values(6, 4, &[12.0, 4.0, 3.0], &mut seeded(7))?;
//! let error = &a - best_low_rank(&a, 1)?;
//! assert!((frobenius_norm(&error)? - 5.0).abs() < 1e-13);
//! assert!((operator_norm(&error)? - 4.0).abs() < 1e-13);
//! # Ok::<(), Error>(())
//! ```

pub(crate) mod checks;
mod generators;
mod low_rank;
mod norms;
mod ridge_fit;
mod stretch;

pub use generators::{matrix_with_singular_values, random_orthonormal, symmetric_with_eigenvalues};
pub use low_rank::{best_low_rank, low_rank_errors};
pub use norms::{frobenius_norm, frobenius_product, ky_fan_norm, nuclear_norm, operator_norm};
pub use ridge_fit::RidgeFit;
pub use stretch::stretch_on;
