//! Compression by a centred PCA.

use nalgebra::DMatrix;

use super::{Pca, Scaling};
use crate::error::Result;

/// Equation (7.4): each row replaced by the mean row plus its projection on the first `d` axes of
/// the centred data. The result is determined by nd + pd + p numbers.
///
/// Entries are not clipped, so pixels may leave their range. Costs as much as [`Pca::fit`].
///
/// # Errors
/// As [`Pca::fit`].
///
/// ```
/// # use mathia::prelude::*;
/// // Four points around (5, 5), spread more widely along the first coordinate.
/// let x = dmatrix![7.0, 5.0; 3.0, 5.0; 5.0, 6.0; 5.0, 4.0];
/// let flattened = dmatrix![7.0, 5.0; 3.0, 5.0; 5.0, 5.0; 5.0, 5.0];
/// assert!(Residual::between(&compress(&x, 1)?, &flattened)?.is_rounding());
/// # Ok::<(), Error>(())
/// ```
pub fn compress(x: &DMatrix<f64>, d: usize) -> Result<DMatrix<f64>> {
    let pca = Pca::fit(x, d, Scaling::Centred)?;
    pca.reconstruct(pca.components())
}
