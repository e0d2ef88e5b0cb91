//! When a decomposition of A may go through that of AᵀA, which is several times quicker.

use nalgebra::{DMatrix, DVector};

use super::backend::{self, Route};

/// Going through AᵀA multiplies the error of the k-th term by up to σ₁/σₖ. This is the most allowed.
const MOST_SPREAD: f64 = 32.0;
/// Below this many rows or columns, the direct way is about as quick.
pub(super) const GRAM_FROM: usize = 32;

/// Whether the term of value √`square` keeps its digits, beside one of value √`largest_square`.
pub(super) fn keeps_digits(square: f64, largest_square: f64) -> bool {
    square * MOST_SPREAD.powi(2) > largest_square
}

/// False if some term would lose digits. True proves nothing, but the test is far quicker than the
/// decomposition that it may spare.
pub(super) fn may_keep_all_digits(gram: &DMatrix<f64>) -> bool {
    backend::has_eigenvalues_above(gram, gram.diagonal().max() / MOST_SPREAD.powi(2))
}

/// The singular values in decreasing order. Nothing, if squaring A would cost digits.
pub(super) fn singular_values(a: &DMatrix<f64>) -> Option<DVector<f64>> {
    let (n, p) = a.shape();
    // A nearly square matrix nearly always has a small singular value, even if it is pure noise.
    if n.min(p) < GRAM_FROM || 4 * n.max(p) < 5 * n.min(p) {
        return None;
    }
    let gram = Some(backend::smaller_gram(a)).filter(may_keep_all_digits)?;
    let mut squares = backend::symmetric_eigen(&gram, None, Route::Careful).ok()?;
    squares.as_mut_slice().sort_by(|a, b| b.total_cmp(a));
    keeps_digits(squares.min(), squares[0]).then(|| squares.map(f64::sqrt))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A 100 × 150 matrix with one singular value of 1, spread over all rows, and the rest `others`.
    fn one_above(others: f64) -> DMatrix<f64> {
        DMatrix::from_fn(100, 150, |i, j| {
            f64::from(j < 100) * (1.0 - others) / 100.0 + f64::from(i == j) * others
        })
    }

    #[test]
    fn it_is_taken_only_within_the_spread() {
        let values = singular_values(&one_above(0.04)).unwrap();
        assert!((values[0] - 1.0).abs() < 1e-14 && (values[99] - 0.04).abs() < 1e-14);
        // The quick test lets the first of these through, and stops the second.
        for (others, passes) in [(0.02, true), (1e-3, false)] {
            let a = one_above(others);
            assert_eq!(may_keep_all_digits(&backend::smaller_gram(&a)), passes);
            assert_eq!(singular_values(&a), None);
        }
    }
}
