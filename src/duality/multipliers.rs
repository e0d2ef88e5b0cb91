//! The prices put on the constraints.

use nalgebra::DVector;

use crate::display::{Table, show_as_table};
use crate::error::Result;
use crate::require;

/// Lagrange multipliers, in the order in which the constraints were added.
#[derive(Clone, Debug, PartialEq)]
pub struct Multipliers {
    /// One λⱼ for each inequality gⱼ(x) ≤ 0.
    pub lambda: Vec<f64>,
    /// One μᵢ for each equality ℓᵢ(x) = 0.
    pub mu: Vec<f64>,
}

impl Multipliers {
    /// The multipliers λ of the inequalities and μ of the equalities. Either list may be empty.
    pub fn new(lambda: &[f64], mu: &[f64]) -> Self {
        Self { lambda: lambda.to_vec(), mu: mu.to_vec() }
    }

    /// The multipliers μ = −minⱼ ∂ⱼf and λⱼ = ∂ⱼf + μ for a problem
    /// [on the simplex](super::ConstrainedProblem::on_simplex), from the gradient of f at a point x.
    ///
    /// They meet every KKT condition at x but slackness. For a convex f and x in the simplex, the
    /// slackness residual ⟨λ, x⟩ is at least f(x) − min f, and is 0 at a minimiser.
    ///
    /// # Errors
    /// If the gradient is empty or not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let multipliers = Multipliers::on_simplex(&dvector![1.0, 1.0, 4.0])?;
    /// assert_eq!(multipliers, Multipliers::new(&[0.0, 0.0, 3.0], &[-1.0]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn on_simplex(gradient: &DVector<f64>) -> Result<Self> {
        require::sample("gradient", gradient.as_slice())?;
        let mu = -gradient.min();
        Ok(Self::new(gradient.add_scalar(mu).as_slice(), &[mu]))
    }
}

show_as_table!(Multipliers, |multipliers| {
    let named = |name: &str, values: &[f64]| -> Vec<(String, f64)> {
        values.iter().enumerate().map(|(j, &value)| (format!("{name}[{j}]"), value)).collect()
    };
    let rows = [named("λ", &multipliers.lambda), named("μ", &multipliers.mu)].concat();
    Table::from_rows(["multiplier", "value"], rows)
});
