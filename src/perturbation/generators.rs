//! Random symmetric matrices with a chosen gap, and perturbations of a chosen size.

use nalgebra::DMatrix;

use crate::check::evenly;
use crate::error::Result;
use crate::gaussian::gaussian_matrix;
use crate::matrix_analysis::{operator_norm, symmetric_with_eigenvalues};
use crate::random::Generator;
use crate::require;

/// A symmetric n × n matrix with λᵣ − λᵣ₊₁ = `gap`, and uniformly drawn eigenvectors.
///
/// The first r eigenvalues are evenly spaced from λᵣ = `gap` up to `gap` + 1, and the others from
/// λᵣ₊₁ = 0 down to −1. For any other spectrum, use [`symmetric_with_eigenvalues`]. Costs O(n³).
///
/// # Errors
/// Unless 1 ≤ r < n ≤ 10,000, or if `gap` is negative or not finite.
///
/// ```
/// # use mathia::prelude::*;
/// let a = symmetric_with_gap(5, 2, 3.0, &mut seeded(7))?;
/// let values = dvector![4.0, 3.0, 0.0, -0.5, -1.0];
/// assert!((Eigen::of_symmetric(&a)?.values() - values).norm() < 1e-13);
/// # Ok::<(), Error>(())
/// ```
pub fn symmetric_with_gap(
    n: usize,
    r: usize,
    gap: f64,
    rng: &mut Generator,
) -> Result<DMatrix<f64>> {
    require::at_least("the number of rows", n, 2)?;
    require::shape(n, n)?;
    require::count_in("the dimension r", r, 1..=n - 1)?;
    require::non_negative("the gap", gap)?;
    let values: Vec<f64> = evenly(gap, gap + 1.0, r).chain(evenly(0.0, -1.0, n - r)).collect();
    symmetric_with_eigenvalues(&values, rng)
}

/// A symmetric n × n matrix of operator norm `size` that favours no direction: G + Gᵀ, rescaled,
/// for a standard Gaussian matrix G. Costs O(n³).
///
/// # Errors
/// If `n` is not between 1 and 10,000, or `size` is negative or not finite.
///
/// ```
/// # use mathia::prelude::*;
/// let e = symmetric_noise(6, 0.25, &mut seeded(7))?;
/// assert_eq!(e, e.transpose());
/// assert_eq!(rounded(operator_norm(&e)?), "0.25");
/// # Ok::<(), Error>(())
/// ```
pub fn symmetric_noise(n: usize, size: f64, rng: &mut Generator) -> Result<DMatrix<f64>> {
    require::shape(n, n)?;
    require::non_negative("the size of the noise", size)?;
    let draws = gaussian_matrix(n, n, rng)?;
    let noise = &draws + draws.transpose();
    Ok(&noise / operator_norm(&noise)? * size)
}
