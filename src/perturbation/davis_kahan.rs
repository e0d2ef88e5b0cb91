//! The Davis-Kahan bounds on the distance between eigenspaces.
//!
//! A has the eigenvalues λ₁ ≥ … ≥ λₙ, and B has ρ₁ ≥ … ≥ ρₙ.

use nalgebra::{DMatrix, DVector};

use super::weyl::difference;
use crate::error::Result;
use crate::linalg::Eigen;
use crate::require;
use crate::rounding::allowance;
use crate::special::norm;

/// The gap λᵣ − λᵣ₊₁ below the r largest eigenvalues of a symmetric matrix. Costs O(n³).
///
/// # Errors
/// As [`Eigen::of_symmetric`], or if `r` is not between 1 and n − 1.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(eigengap(&dmatrix![1.0, 2.0; 2.0, 1.0], 1)?), "4"); // 3 − (−1)
/// # Ok::<(), Error>(())
/// ```
pub fn eigengap(a: &DMatrix<f64>, r: usize) -> Result<f64> {
    let lambda = spectrum(a, r)?;
    require::representable("the gap", lambda[r - 1] - lambda[r])
}

/// Inequality (6.3): 2 min(√r ‖A − B‖_op, ‖A − B‖_F) / (λᵣ − λᵣ₊₁), a bound on
/// [`eigenspace_distance`](super::eigenspace_distance) that uses the gap of A alone. Costs O(n³).
///
/// # Errors
/// As [`eigengap`] for each matrix, if the shapes differ, or if the gap is 0 up to rounding.
///
/// ```
/// # use mathia::prelude::*;
/// let (a, b) = (dmatrix![5.0, 0.0; 0.0, 1.0], dmatrix![5.0, 1.0; 1.0, 1.0]);
/// assert_eq!(rounded(davis_kahan_bound(&a, &b, 1)?), "0.5"); // 2 · 1 / 4
/// # Ok::<(), Error>(())
/// ```
pub fn davis_kahan_bound(a: &DMatrix<f64>, b: &DMatrix<f64>, r: usize) -> Result<f64> {
    let Spectra { lambda, change, .. } = Spectra::of(a, b, r)?;
    over_gap(2.0 * strength(&change, r), lambda[r - 1] - lambda[r], &lambda)
}

/// Inequality (6.2): min(√r ‖A − B‖_op, ‖A − B‖_F) / max(ρᵣ − λᵣ₊₁, λᵣ − ρᵣ₊₁). It mixes the two
/// spectra, and is never above [`davis_kahan_bound`]. Costs O(n³).
///
/// # Errors
/// As [`eigengap`] for each matrix, if the shapes differ, or if the denominator is 0 up to rounding.
///
/// ```
/// # use mathia::prelude::*;
/// // The projectors on two lines: the bound is the sine of their angle.
/// let (a, b) = (dmatrix![1.0, 0.0; 0.0, 0.0], dmatrix![0.64, 0.48; 0.48, 0.36]);
/// assert_eq!(rounded(davis_kahan_mixed_bound(&a, &b, 1)?), "0.6");
/// # Ok::<(), Error>(())
/// ```
pub fn davis_kahan_mixed_bound(a: &DMatrix<f64>, b: &DMatrix<f64>, r: usize) -> Result<f64> {
    let Spectra { lambda, rho, change } = Spectra::of(a, b, r)?;
    let gap = f64::max(rho[r - 1] - lambda[r], lambda[r - 1] - rho[r]);
    over_gap(strength(&change, r), gap, &lambda)
}

/// Corollary 6.5: 2 inf_λ ‖A + λI − B‖_op / (λ₁ − λ₂), a bound on the sine of the angle between
/// the leading eigenvectors. Costs O(n³).
///
/// # Errors
/// As [`davis_kahan_bound`] with r = 1.
///
/// ```
/// # use mathia::prelude::*;
/// let (a, b) = (dmatrix![5.0, 0.0; 0.0, 1.0], dmatrix![105.0, 1.0; 1.0, 101.0]);
/// assert_eq!(rounded(leading_eigenvector_bound(&a, &b)?), "0.5"); // the shift is free
/// # Ok::<(), Error>(())
/// ```
pub fn leading_eigenvector_bound(a: &DMatrix<f64>, b: &DMatrix<f64>) -> Result<f64> {
    let Spectra { lambda, change, .. } = Spectra::of(a, b, 1)?;
    over_gap(2.0 * half_spread(&change), lambda[0] - lambda[1], &lambda)
}

/// The least of ‖M + λI‖_op over λ, for a symmetric matrix M: half the distance between its
/// extreme eigenvalues. Costs O(n³).
///
/// # Errors
/// As [`Eigen::of_symmetric`].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(shifted_norm(&dmatrix![103.0, 0.0; 0.0, 97.0])?), "3");
/// # Ok::<(), Error>(())
/// ```
pub fn shifted_norm(m: &DMatrix<f64>) -> Result<f64> {
    Ok(half_spread(Eigen::of_symmetric(m)?.values()))
}

/// The eigenvalues of A, of B and of A − B.
struct Spectra {
    lambda: DVector<f64>,
    rho: DVector<f64>,
    change: DVector<f64>,
}

impl Spectra {
    fn of(a: &DMatrix<f64>, b: &DMatrix<f64>, r: usize) -> Result<Self> {
        let mut change = difference(a, b)?;
        let (lambda, rho) = (spectrum(a, r)?, spectrum(b, r)?);
        // An asymmetry that is mere rounding for A and B may be most of their difference.
        change.fill_upper_triangle_with_lower_triangle();
        Ok(Self { lambda, rho, change: spectrum(&change, r)? })
    }
}

/// The eigenvalues of a matrix that has an r-th gap.
fn spectrum(a: &DMatrix<f64>, r: usize) -> Result<DVector<f64>> {
    let values = Eigen::of_symmetric(a)?.values().clone();
    require::at_least("the number of rows", values.len(), 2)?;
    require::count_in("the dimension r", r, 1..=values.len() - 1)?;
    Ok(values)
}

/// The numerator of (6.2), from the eigenvalues of A − B.
fn strength(change: &DVector<f64>, r: usize) -> f64 {
    f64::min((r as f64).sqrt() * change.amax(), norm(change.as_slice()))
}

fn half_spread(values: &DVector<f64>) -> f64 {
    values.max().midpoint(-values.min())
}

fn over_gap(numerator: f64, gap: f64, lambda: &DVector<f64>) -> Result<f64> {
    require::representable("the gap", gap)?;
    let is_real = gap > allowance(lambda.len(), lambda.amax());
    require::that(is_real, "the gap between eigenvalues", "positive beyond rounding", gap)?;
    require::representable("the bound", numerator / gap)
}
