//! The best approximation of a given rank (Theorem 5.9).

use nalgebra::DMatrix;

use crate::error::Result;
use crate::linalg::{Svd, product, singular_values};
use crate::require;

/// The sum of the first `q` terms σₖ uₖ vₖᵀ of the SVD: a matrix of rank at most `q` that is
/// nearest to A, in the Frobenius norm and in the operator norm.
///
/// It is 0 for q = 0, and A itself for q ≥ min(n, p). If σ_q = σ_{q+1} > 0, it is one of several
/// nearest matrices. Costs as much as [`Svd::leading`].
///
/// # Errors
/// If the matrix is empty, has an entry that is not finite, or has a norm that overflows.
///
/// ```
/// # use mathia::prelude::*;
/// let nearest = best_low_rank(&dmatrix![2.0, 1.0; 1.0, 2.0], 1)?;
/// assert!((nearest - dmatrix![1.5, 1.5; 1.5, 1.5]).norm() < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub fn best_low_rank(a: &DMatrix<f64>, q: usize) -> Result<DMatrix<f64>> {
    require::matrix("the matrix", a)?;
    let (n, p) = a.shape();
    match q {
        0 => Ok(DMatrix::zeros(n, p)),
        _ if q >= n.min(p) => Ok(a.clone()),
        _ => {
            let first = Svd::leading(a, q)?;
            let values = first.values().as_slice();
            Ok(sum_of_terms(values, first.left(), first.right()))
        }
    }
}

/// The Frobenius distance (Σ_{k>q} σₖ²)^½ from A to the matrices of rank at most q, for
/// q = 0, 1, …, min(n, p). Costs O(np · min(n, p)).
///
/// # Errors
/// As [`best_low_rank`].
///
/// ```
/// # use mathia::prelude::*;
/// let errors = low_rank_errors(&DMatrix::from_diagonal(&dvector![3.0, 12.0, 4.0]))?;
/// assert_eq!(errors.to_text(), [13.0, 5.0, 3.0, 0.0].to_text());
/// # Ok::<(), Error>(())
/// ```
pub fn low_rank_errors(a: &DMatrix<f64>) -> Result<Vec<f64>> {
    let values = singular_values(a)?;
    let mut errors = vec![0.0; values.len() + 1];
    for q in (0..values.len()).rev() {
        errors[q] = values[q].hypot(errors[q + 1]);
    }
    require::representable("the norm of the matrix", errors[0])?;
    Ok(errors)
}

/// Σₖ valuesₖ uₖ vₖᵀ, over the columns of `left` and `right`.
pub(super) fn sum_of_terms(
    values: &[f64],
    left: &DMatrix<f64>,
    right: &DMatrix<f64>,
) -> DMatrix<f64> {
    let scaled = DMatrix::from_fn(values.len(), right.nrows(), |k, j| values[k] * right[(j, k)]);
    product(left, &scaled)
}
