//! Logistic regression on a table, from raw columns to probabilities.

use nalgebra::DVector;

use super::losses::sigmoid;
use super::{AffinePredictor, EmpiricalRisk, LogisticLoss, Predictor};
use crate::display::show_as_table;
use crate::error::{Error, Result};
use crate::linalg::Observations;
use crate::require;
use crate::units::Units;

/// A fitted model P(yes | x) = eᵘ/(1 + eᵘ), where the score is u = ⟨w, x⟩ + b.
///
/// ```
/// # use mathia::prelude::*;
/// // One yes in four at x = 0, and three in four at x = 1.
/// let x = dmatrix![0.0; 0.0; 0.0; 0.0; 1.0; 1.0; 1.0; 1.0];
/// let fit = LogisticFit::of(&x, &[true, false, false, false, true, true, true, false], 0.0)?;
/// assert!((fit.intercept() + 3.0_f64.ln()).abs() < 1e-9);
/// assert!((fit.coefficients()[0] - 9.0_f64.ln()).abs() < 1e-9);
/// assert!((fit.probabilities(&dmatrix![1.0])?[0] - 0.75).abs() < 1e-9);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct LogisticFit {
    units: Units,
    /// The weights of the standardised columns, then the intercept.
    theta: DVector<f64>,
}

impl LogisticFit {
    /// Minimises the mean logistic loss plus λ‖w‖², with one answer for each row of `x`.
    ///
    /// The penalty bears on the weights of the columns scaled to mean 0 and variance 1 (dividing by
    /// n), so the fit does not depend on their units. It spares the intercept. With λ = 0 this is
    /// maximum likelihood.
    ///
    /// # Errors
    /// If the data is empty or not finite, a column is constant, the answers are all alike or not
    /// one a row, λ is negative, or λ is 0 and a hyperplane separates the answers.
    pub fn of(x: &impl Observations, is_yes: &[bool], lambda: f64) -> Result<Self> {
        let units = Units::of(x)?;
        let labels = labels(is_yes, x.matrix().nrows())?;
        if is_yes.iter().all(|&answer| answer == is_yes[0]) {
            let found = format_args!("all {}", is_yes[0]);
            return Err(Error::invalid("the list of answers", "a mix of true and false", found));
        }
        let risk = EmpiricalRisk::new(&units.apply(x)?, &labels, LogisticLoss, AffinePredictor)?;
        let theta = risk.penalised(lambda)?.minimiser()?;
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

    /// The score u, the log-odds of yes, for each row of `x`.
    ///
    /// # Errors
    /// If `x` is empty or not finite, or its columns are not those of the fit, in their order.
    pub fn scores(&self, x: &impl Observations) -> Result<DVector<f64>> {
        AffinePredictor.predict(&self.theta, &self.units.apply(x)?)
    }

    /// The probability of yes for each row of `x`.
    ///
    /// # Errors
    /// As [`scores`](Self::scores).
    pub fn probabilities(&self, x: &impl Observations) -> Result<DVector<f64>> {
        Ok(self.scores(x)?.map(sigmoid))
    }

    /// The share of rows on which the likelier answer is wrong. A tie counts as yes.
    ///
    /// # Errors
    /// As [`scores`](Self::scores), and if the answers are not one a row.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let fit = LogisticFit::of(&dmatrix![-1.0; 1.0], &[false, true], 0.1)?;
    /// assert_eq!(fit.error_rate(&dmatrix![-3.0; 2.0], &[true, true])?, 0.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn error_rate(&self, x: &impl Observations, is_yes: &[bool]) -> Result<f64> {
        super::sign_error_rate(&labels(is_yes, x.matrix().nrows())?, &self.scores(x)?)
    }
}

show_as_table!(LogisticFit, |fit| fit.units.table(&fit.theta));

fn labels(is_yes: &[bool], rows: usize) -> Result<DVector<f64>> {
    require::length("the list of answers", is_yes.len(), rows)?;
    Ok(DVector::from_fn(rows, |i, _| if is_yes[i] { 1.0 } else { -1.0 }))
}
