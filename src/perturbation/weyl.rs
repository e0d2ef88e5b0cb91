//! Weyl's inequalities for singular values.

use nalgebra::DMatrix;

use crate::error::Result;
use crate::linalg::singular_values;
use crate::matrix_analysis::operator_norm;
use crate::require;

/// Theorem 6.1: |σₖ(A) − σₖ(B)| ≤ ‖A − B‖_op for every k. Costs O(np · min(n, p)).
///
/// # Errors
/// If a matrix is empty or has an entry that is not finite, if the shapes differ, or on overflow.
///
/// ```
/// # use mathia::prelude::*;
/// let (a, b) = (dmatrix![5.0, 0.0; 0.0, 1.0], dmatrix![4.0, 0.0; 0.0, 3.0]);
/// assert_eq!(rounded(weyl_bound(&a, &b)?), "2");
/// # Ok::<(), Error>(())
/// ```
pub fn weyl_bound(a: &DMatrix<f64>, b: &DMatrix<f64>) -> Result<f64> {
    operator_norm(&difference(a, b)?)
}

/// Theorem 6.2: σᵢ₊ⱼ₋₁(B) ≤ σᵢ(A) + σⱼ(A − B). Costs O(np · min(n, p)).
///
/// # Errors
/// As [`weyl_bound`], or unless i ≥ 1, j ≥ 1 and i + j − 1 ≤ min(n, p).
///
/// ```
/// # use mathia::prelude::*;
/// let (a, b) = (dmatrix![5.0, 0.0; 0.0, 1.0], dmatrix![4.0, 0.0; 0.0, 3.0]);
/// assert_eq!(rounded(generalised_weyl_bound(&a, &b, 2, 1)?), "3"); // 1 + 2
/// assert_eq!(rounded(generalised_weyl_bound(&a, &b, 1, 2)?), "6"); // 5 + 1
/// # Ok::<(), Error>(())
/// ```
pub fn generalised_weyl_bound(
    a: &DMatrix<f64>,
    b: &DMatrix<f64>,
    i: usize,
    j: usize,
) -> Result<f64> {
    let change = difference(a, b)?;
    let count = a.nrows().min(a.ncols());
    require::count_in("the index i", i, 1..=count)?;
    require::count_in("the index j", j, 1..=count + 1 - i)?;
    let bound = singular_values(a)?[i - 1] + singular_values(&change)?[j - 1];
    require::representable("the bound", bound)
}

/// A − B, for two valid matrices of one shape.
pub(super) fn difference(a: &DMatrix<f64>, b: &DMatrix<f64>) -> Result<DMatrix<f64>> {
    require::matrix_pair(a, b)?;
    let change = a - b;
    require::representable("the difference of the matrices", change.amax())?;
    Ok(change)
}
