//! The singular value decomposition.

use nalgebra::{DMatrix, DVector};

use super::normal_form::{Scaled, fix_signs};
use super::tables::spectrum_table;
use super::{backend, squaring, verified};
use crate::display::show_as_table;
use crate::error::Result;

/// The thin singular value decomposition A = Σₖ σₖ uₖ vₖᵀ of an n × p matrix.
///
/// It has min(n, p) terms, those with σₖ = 0 included. Each vₖ follows the
/// [sign rule](super#signs), and uₖ takes the sign that goes with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Svd {
    values: DVector<f64>,
    left: DMatrix<f64>,
    right: DMatrix<f64>,
}

impl Svd {
    /// Decomposes a matrix, in O(np · min(n, p)) operations.
    ///
    /// # Errors
    /// If the matrix is empty, has an entry that is not finite, or has a norm that overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let a = dmatrix![0.0, -3.0; 2.0, 0.0; 0.0, 0.0];
    /// let svd = Svd::of(&a)?;
    /// assert!((svd.values() - dvector![3.0, 2.0]).norm() < 1e-14);
    /// assert!((svd.right() - dmatrix![0.0, 1.0; 1.0, 0.0]).norm() < 1e-14);
    /// assert!((svd.left() - dmatrix![-1.0, 0.0; 0.0, 1.0; 0.0, 0.0]).norm() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn of(a: &DMatrix<f64>) -> Result<Self> {
        let scaled = Scaled::of(a)?;
        let (values, left, right) = verified::svd(&scaled.matrix)?;
        Ok(Self::signed(scaled.restore(values)?, left, right))
    }

    pub(super) fn signed(
        values: DVector<f64>,
        mut left: DMatrix<f64>,
        mut right: DMatrix<f64>,
    ) -> Self {
        fix_signs(&mut right, Some(&mut left));
        Self { values, left, right }
    }

    /// The singular values σ₁ ≥ σ₂ ≥ … ≥ 0.
    pub fn values(&self) -> &DVector<f64> {
        &self.values
    }

    /// The matrix U, whose orthonormal columns are the left singular vectors uₖ ∈ ℝⁿ.
    pub fn left(&self) -> &DMatrix<f64> {
        &self.left
    }

    /// The matrix V (not its transpose), whose orthonormal columns are the right singular vectors
    /// vₖ ∈ ℝᵖ.
    pub fn right(&self) -> &DMatrix<f64> {
        &self.right
    }

    /// The number of singular values above max(n, p) · ε · σ₁, the level that rounding can reach.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(Svd::of(&dmatrix![1.0, 2.0; 2.0, 4.0; 3.0, 6.0])?.rank(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn rank(&self) -> usize {
        verified::rank(&self.values, self.left.nrows(), self.right.nrows())
    }

    /// The p × n pseudo-inverse A⁺ = Σₖ σₖ⁻¹ vₖ uₖᵀ, summed up to the [rank](Self::rank) r.
    /// Costs O(npr).
    ///
    /// An entry too large for double precision, which takes σᵣ below 10⁻³⁰⁸, is infinite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let inverse = Svd::of(&dmatrix![1.0, 1.0; 1.0, 1.0])?.pseudo_inverse();
    /// assert!((inverse - dmatrix![0.25, 0.25; 0.25, 0.25]).norm() < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn pseudo_inverse(&self) -> DMatrix<f64> {
        let (rank, largest) = (self.rank(), self.values[0]);
        if rank == 0 {
            return DMatrix::zeros(self.right.nrows(), self.left.nrows());
        }
        // Dividing by σ₁ last keeps an overflow from meeting a zero and making a NaN.
        let weight = |k: usize| largest / self.values[k];
        let entry = |a: usize, k: usize| self.right[(a, k)] * weight(k);
        let right = DMatrix::from_fn(self.right.nrows(), rank, entry);
        let left = self.left.columns(0, rank).into_owned();
        backend::product_transposed(&right, &left) / largest
    }

    /// The first `d` terms.
    pub(super) fn truncated(&self, d: usize) -> Self {
        Self {
            values: self.values.rows(0, d).into(),
            left: self.left.columns(0, d).into(),
            right: self.right.columns(0, d).into(),
        }
    }
}

show_as_table!(Svd, |svd| spectrum_table("σ", &svd.values, &[("u", &svd.left), ("v", &svd.right)]));

/// The min(n, p) singular values σ₁ ≥ σ₂ ≥ … ≥ 0 of an n × p matrix.
///
/// Costs O(np · min(n, p)), and less than [`Svd::of`], since no vector is formed. It is
/// several times quicker again on an oblong matrix whose values are all above σ₁/32.
///
/// # Errors
/// As [`Svd::of`].
///
/// ```
/// # use mathia::prelude::*;
/// let values = singular_values(&dmatrix![3.0, 4.0; 0.0, 0.0])?;
/// assert!((values - dvector![5.0, 0.0]).norm() < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub fn singular_values(a: &DMatrix<f64>) -> Result<DVector<f64>> {
    let scaled = Scaled::of(a)?;
    let shortcut = squaring::singular_values(&scaled.matrix);
    scaled.restore(shortcut.map_or_else(|| verified::singular_values(&scaled.matrix), Ok)?)
}
