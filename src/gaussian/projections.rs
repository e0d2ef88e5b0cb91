//! Orthogonal projectors, and the law of the squared norm of a projected Gaussian.

use nalgebra::DMatrix;

use crate::error::Result;
use crate::linalg::{Svd, gram_of_rows};
use crate::require;

/// The orthogonal projector UUᵀ on the span of the columns of an n × k matrix, where U is an
/// orthonormal basis of that span.
///
/// The columns need not be independent: the dimension is their [rank](Svd::rank). Costs O(n²k).
///
/// # Errors
/// If the matrix is empty or not finite, or has more than 20,000 rows.
///
/// ```
/// # use mathia::prelude::*;
/// let averaging = projector_on_span(&dmatrix![3.0; 3.0])?;
/// assert!((averaging - dmatrix![0.5, 0.5; 0.5, 0.5]).norm() < 1e-15);
/// # Ok::<(), Error>(())
/// ```
pub fn projector_on_span(columns: &DMatrix<f64>) -> Result<DMatrix<f64>> {
    require::count_in("the number of rows", columns.nrows(), 1..=20_000)?;
    let svd = Svd::of(columns)?;
    let basis = svd.left().columns(0, svd.rank()).into_owned();
    Ok(gram_of_rows(&basis))
}

/// The density of χ²(n) at x > 0: x^(n/2 − 1) e^(−x/2) / (2^(n/2) Γ(n/2)). It is 0 for x ≤ 0.
///
/// Its relative error is about εn log n. For the tail, see [`chi_square_tail`](crate::tails::chi_square_tail).
///
/// # Errors
/// If n is 0 or above a million, or if x is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// // χ²(2) is the exponential law of mean 2.
/// assert!((chi_square_density(2, 2.0)? - (-1.0_f64).exp() / 2.0).abs() < 1e-16);
/// # Ok::<(), Error>(())
/// ```
pub fn chi_square_density(n: usize, x: f64) -> Result<f64> {
    require::count_in("the degrees of freedom", n, 1..=1_000_000)?;
    require::finite("x", x)?;
    if x <= 0.0 {
        return Ok(0.0);
    }
    let half = n as f64 / 2.0;
    Ok(((half - 1.0) * (x.ln() - 2f64.ln()) - x / 2.0 - libm::lgamma(half)).exp() / 2.0)
}
