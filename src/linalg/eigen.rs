//! The spectral decomposition of a symmetric matrix.

use nalgebra::{DMatrix, DVector};

use super::normal_form::{Scaled, fix_signs};
use super::tables::spectrum_table;
use super::verified;
use crate::display::show_as_table;
use crate::error::{Error, Result};
use crate::rounding::allowance;
use crate::special::largest_size;

/// The spectral decomposition A = Σₖ λₖ vₖ vₖᵀ of a symmetric n × n matrix.
///
/// Each vₖ follows the [sign rule](super#signs).
#[derive(Clone, Debug, PartialEq)]
pub struct Eigen {
    values: DVector<f64>,
    vectors: DMatrix<f64>,
}

impl Eigen {
    /// Decomposes a symmetric matrix, in O(n³) operations.
    ///
    /// The two triangles may differ by rounding, as those of a computed product QDQᵀ do. The lower
    /// one is used.
    ///
    /// # Errors
    /// If the matrix is empty, is not square or not symmetric, has an entry that is not finite, or
    /// has a norm that overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let eigen = Eigen::of_symmetric(&dmatrix![1.0, 2.0; 2.0, 1.0])?;
    /// assert!((eigen.values() - dvector![3.0, -1.0]).norm() < 1e-14);
    /// assert!((eigen.vectors() * 2f64.sqrt() - dmatrix![1.0, 1.0; 1.0, -1.0]).norm() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn of_symmetric(a: &DMatrix<f64>) -> Result<Self> {
        let scaled = Scaled::of(a)?;
        require_symmetric(a)?;
        let (values, mut vectors) = verified::symmetric_eigen(&scaled.matrix)?;
        fix_signs(&mut vectors, None);
        Ok(Self { values: scaled.restore(values)?, vectors })
    }

    /// The eigenvalues λ₁ ≥ λ₂ ≥ … ≥ λₙ, ordered with their signs.
    pub fn values(&self) -> &DVector<f64> {
        &self.values
    }

    /// The orthogonal matrix whose k-th column is an eigenvector for the k-th value.
    pub fn vectors(&self) -> &DMatrix<f64> {
        &self.vectors
    }
}

show_as_table!(Eigen, |eigen| spectrum_table("λ", &eigen.values, &[("v", &eigen.vectors)]));

pub(crate) fn require_symmetric(a: &DMatrix<f64>) -> Result<()> {
    let (n, p) = a.shape();
    if n != p {
        return Err(Error::invalid("the matrix", "square", format_args!("{n} × {p}")));
    }
    let allowed = allowance(n, largest_size(a.as_slice()));
    let mut pairs = (0..n).flat_map(|j| (j + 1..n).map(move |i| (i, j)));
    let Some((i, j)) = pairs.find(|&(i, j)| (a[(i, j)] - a[(j, i)]).abs() > allowed) else {
        return Ok(());
    };
    Err(Error::invalid(
        format_args!("entry ({i}, {j}) of a symmetric matrix"),
        format_args!("{:?}, like entry ({j}, {i})", a[(j, i)]),
        format_args!("{:?}", a[(i, j)]),
    ))
}
