//! Ridge regression on a table, from raw columns to predictions.

use nalgebra::{DMatrix, DVector};

use crate::display::{Table, show_as_table};
use crate::error::{Error, Result};
use crate::linalg::{Observations, ridge};
use crate::pca::{Scaling, standardise};
use crate::require;
use crate::special::norm;
use crate::summary::mean;

/// A fitted model y ≈ ⟨w, x⟩ + b. It keeps the centres and scales of the rows that it learnt from.
///
/// ```
/// # use mathia::prelude::*;
/// // Least squares gives y = 2x + 1. With one column, ridge divides the slope by 1 + λ.
/// let fit = RidgeFit::of(&dmatrix![0.0; 1.0; 2.0], &[1.0, 3.0, 5.0], 1.0)?;
/// assert!((fit.coefficients()[0] - 1.0).abs() < 1e-14 && (fit.intercept() - 2.0).abs() < 1e-14);
/// assert!((fit.predict(&dmatrix![10.0])?[0] - 12.0).abs() < 1e-13);
/// assert!((fit.mean_squared_error(&dmatrix![10.0], &[15.0])? - 9.0).abs() < 1e-12);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RidgeFit {
    names: Vec<String>,
    centres: DVector<f64>,
    deviations: DVector<f64>,
    coefficients: DVector<f64>,
    mean_outcome: f64,
}

impl RidgeFit {
    /// Minimises the mean squared error plus λ‖w‖², with one outcome for each row of `x`.
    ///
    /// As in [`LogisticFit`](crate::descent::LogisticFit), the penalty bears on the weights of the
    /// columns scaled to mean 0 and variance 1 (dividing by n), and spares the intercept. With λ = 0
    /// this is least squares. Costs O(np · min(n, p)).
    ///
    /// # Errors
    /// If the data is empty or not finite, a column is constant, the outcomes are not one a row, λ
    /// is negative, or a coefficient overflows.
    pub fn of(x: &impl Observations, y: &[f64], lambda: f64) -> Result<Self> {
        let (scaled, data) = (standardise(x, Scaling::UnitNorm)?, x.matrix());
        require::length("the outcomes", y.len(), data.nrows())?;
        require::sample("the outcomes", y)?;
        let mean_outcome = mean(y)?;
        let centres = data.as_slice().chunks(y.len()).map(mean).collect::<Result<Vec<_>>>()?.into();
        let norms = centred(data, &centres).as_slice().chunks(y.len()).map(norm).collect();
        let norms = DVector::from_vec(norms);
        // On columns of unit norm, the penalty on the sum is the stated penalty on the mean.
        let y = DVector::from_column_slice(y).add_scalar(-mean_outcome);
        let coefficients = ridge(&scaled, &y, lambda)?.component_div(&norms);
        let deviations = norms / (y.len() as f64).sqrt();
        let fit = Self { names: x.column_names(), centres, deviations, coefficients, mean_outcome };
        require::representable("a coefficient", fit.intercept())?;
        Ok(fit)
    }

    /// The weights w, for the columns in their own units.
    pub fn coefficients(&self) -> &DVector<f64> {
        &self.coefficients
    }

    /// The intercept b, for the columns in their own units.
    pub fn intercept(&self) -> f64 {
        self.mean_outcome - self.coefficients.dot(&self.centres)
    }

    /// ⟨w, x⟩ + b for each row of `x`.
    ///
    /// # Errors
    /// If `x` is empty or not finite, its columns are not those of the fit, in their order, or a
    /// prediction overflows.
    pub fn predict(&self, x: &impl Observations) -> Result<DVector<f64>> {
        require::matrix("the data", x.matrix())?;
        require::length("a row", x.matrix().ncols(), self.names.len())?;
        let (names, numbered) = (x.column_names(), x.matrix().column_names());
        if names != self.names && names != numbered && self.names != numbered {
            return Err(Error::invalid(
                "the list of columns",
                self.names.join(", "),
                names.join(", "),
            ));
        }
        let predictions = centred(x.matrix(), &self.centres) * &self.coefficients;
        let predictions = predictions.add_scalar(self.mean_outcome);
        require::sample("the predictions", predictions.as_slice())?;
        Ok(predictions)
    }

    /// The mean of (y − ⟨w, x⟩ − b)² over the rows of `x`.
    ///
    /// # Errors
    /// As [`predict`](Self::predict), and if the outcomes are not finite or not one a row.
    pub fn mean_squared_error(&self, x: &impl Observations, y: &[f64]) -> Result<f64> {
        require::length("the outcomes", y.len(), x.matrix().nrows())?;
        require::sample("the outcomes", y)?;
        let errors = self.predict(x)? - DVector::from_column_slice(y);
        require::representable("the mean squared error", errors.norm_squared() / y.len() as f64)
    }
}

show_as_table!(RidgeFit, |fit| {
    let weights = fit.names.iter().zip(fit.coefficients.iter().zip(&fit.deviations));
    let weights = weights.map(|(name, (&w, deviation))| (name.as_str(), w, Some(w * deviation)));
    let rows = weights.chain([("(intercept)", fit.intercept(), None)]);
    Table::from_rows(["column", "coefficient", "per standard deviation"], rows)
});

fn centred(x: &DMatrix<f64>, centres: &DVector<f64>) -> DMatrix<f64> {
    x.map_with_location(|_, j, entry| entry - centres[j])
}
