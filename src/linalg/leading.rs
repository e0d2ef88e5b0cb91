//! The first terms of a singular value decomposition.

use nalgebra::DMatrix;

use super::normal_form::Scaled;
use super::{Svd, backend, verified};
use crate::error::Result;
use crate::require;

/// Going through AᵀA multiplies the error of the k-th term by up to σ₁/σₖ. This is the most allowed.
const MOST_SPREAD: f64 = 32.0;
/// Below this many rows or columns, the whole decomposition is about as quick.
const SHORTCUT_FROM: usize = 32;

impl Svd {
    /// The first `d` terms of the decomposition, which sum to a best approximation of rank at most
    /// `d`. The [rank](Self::rank) and the pseudo-inverse of the result are those of that sum.
    ///
    /// Costs O(np · min(n, p)), but several times less than [`Svd::of`] when σ₁ ≤ 32 σ_d: the
    /// eigenvectors of AᵀA or AAᵀ are then accurate enough to start from.
    ///
    /// # Errors
    /// As [`Svd::of`], or if `d` is not between 1 and min(n, p).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let first = Svd::leading(&dmatrix![1.0, 0.0; 0.0, 3.0], 1)?;
    /// assert!((first.values() - dvector![3.0]).norm() < 1e-14);
    /// assert!((first.right() - dmatrix![0.0; 1.0]).norm() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn leading(a: &DMatrix<f64>, d: usize) -> Result<Self> {
        let scaled = Scaled::of(a)?;
        let (n, p) = a.shape();
        require::count_in("the number of terms d", d, 1..=n.min(p))?;
        if n.min(p) >= SHORTCUT_FROM.max(2 * d) {
            let terms = if n >= p {
                through_gram(&scaled.matrix, d)?
            } else {
                through_gram(&scaled.matrix.transpose(), d)?
            };
            if let Some((thin, short)) = terms {
                let (values, long) = (scaled.restore(thin.values().clone())?, thin.left().clone());
                let (left, right) = if n >= p { (long, short) } else { (short, long) };
                return Ok(Self::signed(values, left, right));
            }
        }
        Ok(Self::of(a)?.truncated(d))
    }
}

/// With W the first `d` eigenvectors of AᵀA, the SVD UΣRᵀ of AW, and the right vectors WR of A.
/// Nothing, if squaring A would cost digits.
fn through_gram(tall: &DMatrix<f64>, d: usize) -> Result<Option<(Svd, DMatrix<f64>)>> {
    let (squares, vectors) = verified::symmetric_eigen(&backend::gram(tall))?;
    if squares[d - 1] * MOST_SPREAD.powi(2) <= squares[0] {
        return Ok(None);
    }
    let basis = vectors.columns(0, d).into_owned();
    let thin = Svd::of(&backend::product(tall, &basis))?;
    let right = backend::product(&basis, thin.right());
    Ok(Some((thin, right)))
}
