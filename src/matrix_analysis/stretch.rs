//! How much a matrix stretches the vectors of a subspace: the inner extrema of Theorem 5.4.

use nalgebra::DMatrix;

use crate::error::{Error, Result};
use crate::linalg::{Svd, product, singular_values};
use crate::require;

/// The least and the greatest value of ‖Ax‖/‖x‖ over the non-zero x in the span of some columns,
/// which need not be orthogonal or independent.
///
/// They are the extreme singular values of AQ, for an orthonormal basis Q of the span. With k
/// columns and an n × p matrix, costs O(k(np + nk + pk)).
///
/// # Errors
/// If a matrix is empty or has an entry that is not finite, or if the columns are all zero or have
/// not p entries.
///
/// ```
/// # use mathia::prelude::*;
/// let a = DMatrix::from_diagonal(&dvector![5.0, 3.0, 2.0]);
/// let (least, greatest) = stretch_on(&a, &dmatrix![1.0, 1.0; 0.0, 0.0; 0.0, 1.0])?;
/// assert!((least - 2.0).abs() < 1e-14 && (greatest - 5.0).abs() < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub fn stretch_on(a: &DMatrix<f64>, columns: &DMatrix<f64>) -> Result<(f64, f64)> {
    require::matrix("the matrix", a)?;
    require::matrix("the spanning columns", columns)?;
    require::length("a spanning column", columns.nrows(), a.ncols())?;
    let span = Svd::of(columns)?;
    let dimension = span.rank();
    if dimension == 0 {
        return Err(Error::invalid("the dimension of the span", "at least 1", 0));
    }
    let values = singular_values(&product(a, &span.left().columns(0, dimension).into()))?;
    Ok((values.get(dimension - 1).copied().unwrap_or(0.0), values[0]))
}
