//! Least squares and ridge regression (Section 5.4.2), from one decomposition of X.

use nalgebra::{DMatrix, DVector};

use super::regression_terms::RegressionTerms;
use super::{Svd, backend};
use crate::error::Result;
use crate::require;

/// The ridge estimator (5.7): the β that minimises ‖y − Xβ‖² + λ‖β‖².
///
/// X is n × p with one observation a row, and p may exceed n. Nothing is centred or scaled, there
/// is no intercept, and the sum of squares is not divided by n. At λ = 0 the result is the limit,
/// [`least_squares`]. Costs O(np · min(n, p)); for several values of λ, use [`ridge_path`].
///
/// Singular values beyond the [rank](Svd::rank) count as 0, since they may be mere rounding.
/// Bring the columns to comparable scales first: one that is 10¹⁵/n times smaller than another is
/// taken for rounding.
///
/// # Errors
/// If X is empty, if y has not one entry for each row, if an entry is not finite, if λ is negative
/// or not finite, or if a coefficient overflows.
///
/// ```
/// # use mathia::prelude::*;
/// // One column x: the coefficient is ⟨x, y⟩/(‖x‖² + λ) = 10/(5 + 3).
/// let beta = ridge(&dmatrix![1.0; 2.0], &dvector![2.0, 4.0], 3.0)?;
/// assert!((beta[0] - 1.25).abs() < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub fn ridge(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64) -> Result<DVector<f64>> {
    Ok(ridge_path(x, y, &[lambda])?.column(0).into())
}

/// The shortest β among those that minimise ‖y − Xβ‖, which is X⁺y.
///
/// # Errors
/// As [`ridge`], whose conventions and cost it shares.
///
/// ```
/// # use mathia::prelude::*;
/// let beta = least_squares(&dmatrix![1.0, 1.0], &dvector![4.0])?;
/// assert!((beta - dvector![2.0, 2.0]).norm() < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> Result<DVector<f64>> {
    ridge(x, y, 0.0)
}

/// The [`ridge`] estimators Σₖ σₖ/(σₖ² + λ) ⟨uₖ, y⟩ vₖ, one column for each λ.
///
/// X is decomposed once. Each λ then costs O(p · min(n, p)).
///
/// # Errors
/// As [`ridge`], or if there is no λ, or if the result would pass 500 million entries.
///
/// ```
/// # use mathia::prelude::*;
/// let path = ridge_path(&DMatrix::identity(2, 2), &dvector![4.0, 8.0], &[0.0, 1.0, 3.0])?;
/// assert!((path - dmatrix![4.0, 2.0, 1.0; 8.0, 4.0, 2.0]).norm() < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub fn ridge_path(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    lambdas: &[f64], // one for each column of the result
) -> Result<DMatrix<f64>> {
    require_penalties(lambdas, x)?;
    // The σₖ, the ⟨uₖ, y⟩ and the vₖ, up to the rank.
    let RegressionTerms { values, y_along, right } = RegressionTerms::of(x, y)?;
    let weights = DMatrix::from_fn(values.len(), lambdas.len(), |k, l| {
        gain(values[k], lambdas[l]) * y_along[k]
    });
    let path = backend::product(&right, &weights);
    require::representable_entries("a coefficient", path)
}

/// The p × n matrix A_λ = (XᵀX + λI)⁻¹Xᵀ that takes y to the [`ridge`] estimator. It is X⁺ at
/// λ = 0. Costs O(np · min(n, p)).
///
/// # Errors
/// As [`ridge`].
///
/// ```
/// # use mathia::prelude::*;
/// let a = ridge_matrix(&dmatrix![1.0; 2.0], 5.0)?;
/// assert!((a - dmatrix![0.1, 0.2]).norm() < 1e-15);
/// # Ok::<(), Error>(())
/// ```
pub fn ridge_matrix(x: &DMatrix<f64>, lambda: f64) -> Result<DMatrix<f64>> {
    require_penalty(lambda)?;
    require::matrix("X", x)?;
    let svd = Svd::of(x)?;
    let weights = DMatrix::from_fn(svd.rank(), x.nrows(), |k, i| {
        gain(svd.values()[k], lambda) * svd.left()[(i, k)]
    });
    let right = svd.right().columns(0, svd.rank()).into();
    require::representable_entries("a coefficient", backend::product(&right, &weights))
}

/// The factor σ²/(σ² + λ) by which the ridge fit (5.8) multiplies the part of y along a left
/// singular vector of value σ. It is 0 if σ = 0.
///
/// # Errors
/// If σ or λ is negative or not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(ridge_shrinkage(3.0, 9.0)?, 0.5);
/// # Ok::<(), Error>(())
/// ```
pub fn ridge_shrinkage(sigma: f64, lambda: f64) -> Result<f64> {
    require::non_negative("the singular value σ", sigma)?;
    require_penalty(lambda)?;
    Ok(if sigma == 0.0 { 0.0 } else { 1.0 / (1.0 + lambda / sigma / sigma) })
}

/// σ/(σ² + λ) for σ > 0, without the square, which could overflow or vanish.
pub(super) fn gain(sigma: f64, lambda: f64) -> f64 {
    1.0 / (sigma + lambda / sigma)
}

pub(super) fn require_penalty(lambda: f64) -> Result<()> {
    require::non_negative("the penalty λ", lambda)
}

fn require_penalties(lambdas: &[f64], x: &DMatrix<f64>) -> Result<()> {
    require::matrix("X", x)?;
    require::at_least("the number of penalties", lambdas.len(), 1)?;
    require::shape(x.ncols(), lambdas.len())?;
    lambdas.iter().try_for_each(|&lambda| require_penalty(lambda))
}
