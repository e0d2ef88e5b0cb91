//! Ridge regression on a table, from raw columns to predictions.

use nalgebra::DVector;

use crate::descent::{AffinePredictor, Predictor};
use crate::display::show_as_table;
use crate::error::Result;
use crate::linalg::{Observations, ridge};
use crate::require;
use crate::summary::mean;
use crate::units::Units;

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
    units: Units,
    /// The weights of the standardised columns, then the intercept.
    theta: DVector<f64>,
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
        let units = Units::of(x)?;
        require::length("the outcomes", y.len(), x.matrix().nrows())?;
        require::sample("the outcomes", y)?;
        let (centre, root) = (mean(y)?, (y.len() as f64).sqrt());
        // Dividing both sides by √n turns the sum of squares into their mean.
        let y = DVector::from_column_slice(y).add_scalar(-centre) / root;
        let theta = ridge(&(units.apply(x)? / root), &y, lambda)?.push(centre);
        units.require_representable(&theta)?;
        Ok(Self { units, theta })
    }

    /// The weights w, for the columns in their own units.
    pub fn coefficients(&self) -> DVector<f64> {
        self.units.coefficients(&self.theta)
    }

    /// The intercept b, for the columns in their own units.
    pub fn intercept(&self) -> f64 {
        self.units.intercept(&self.theta)
    }

    /// ⟨w, x⟩ + b for each row of `x`.
    ///
    /// # Errors
    /// If `x` is empty or not finite, its columns are not those of the fit, in their order, or a
    /// prediction overflows.
    pub fn predict(&self, x: &impl Observations) -> Result<DVector<f64>> {
        AffinePredictor.predict(&self.theta, &self.units.apply(x)?)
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

show_as_table!(RidgeFit, |fit| fit.units.table(&fit.theta));
