//! The part of the SVD of X that a regression needs. It leaves out U, which is large if X is tall.

use nalgebra::{DMatrix, DVector};

use super::normal_form::Scaled;
use super::squaring::{GRAM_FROM, keeps_digits, may_keep_all_digits};
use super::{Svd, backend, verified};
use crate::error::Result;
use crate::require;

/// The terms of X = Σₖ σₖ uₖ vₖᵀ up to its rank, with ⟨uₖ, y⟩ in place of uₖ.
pub(super) struct RegressionTerms {
    pub values: DVector<f64>,
    pub y_along: DVector<f64>,
    pub right: DMatrix<f64>,
}

impl RegressionTerms {
    pub fn of(x: &DMatrix<f64>, y: &DVector<f64>) -> Result<Self> {
        require::length("y", y.len(), x.nrows())?;
        require::sample("y", y.as_slice())?;
        let (n, p) = x.shape();
        if p < GRAM_FROM || n < 2 * p {
            return Self::through_svd(x, y, n);
        }
        let y_column = DMatrix::from_column_slice(n, 1, y.as_slice());
        let (scaled_x, scaled_y) = (Scaled::of(x)?, Scaled::of(&y_column)?);
        let shortcut = match Self::through_gram(&scaled_x.matrix, &scaled_y.matrix)? {
            None => Self::through_qr(&scaled_x.matrix, &scaled_y.matrix)?,
            found => found,
        };
        let Some(Self { values, y_along, right }) = shortcut else {
            return Self::through_svd(x, y, n);
        };
        Ok(Self { values: scaled_x.restore(values)?, y_along: scaled_y.restore(y_along)?, right })
    }

    /// `n` is the number of observations that `x` stands for, which sets the level of rounding.
    fn through_svd(x: &DMatrix<f64>, y: &DVector<f64>, n: usize) -> Result<Self> {
        let svd = Svd::of(x)?;
        let rank = verified::rank(svd.values(), n, x.ncols());
        Ok(Self {
            values: svd.values().rows(0, rank).into(),
            y_along: svd.left().columns(0, rank).tr_mul(y),
            right: svd.right().columns(0, rank).into(),
        })
    }

    /// From the spectral decomposition of XᵀX. Nothing, if squaring X would cost digits.
    fn through_gram(x: &DMatrix<f64>, y: &DMatrix<f64>) -> Result<Option<Self>> {
        let gram = backend::gram(x);
        if !may_keep_all_digits(&gram) {
            return Ok(None);
        }
        let (squares, right) = verified::symmetric_eigen(&gram)?;
        if !keeps_digits(squares.min(), squares[0]) {
            return Ok(None);
        }
        let values = squares.map(f64::sqrt);
        let correlations = backend::transposed_product(x, y);
        let y_along = right.tr_mul(&correlations.column(0)).component_div(&values);
        Ok(Some(Self { values, y_along, right }))
    }

    /// From X = QR: the pair (R, Qᵀy) has the same terms, and only p rows.
    fn through_qr(x: &DMatrix<f64>, y: &DMatrix<f64>) -> Result<Option<Self>> {
        backend::triangular_system(x, y)
            .map(|(r, rotated)| Self::through_svd(&r, &rotated, x.nrows()))
            .transpose()
    }
}
