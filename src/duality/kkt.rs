//! The Karush-Kuhn-Tucker conditions, as a certificate of optimality.

use nalgebra::DVector;

use super::{ConstrainedProblem, Multipliers};
use crate::display::{Residual, Table, show_as_table};
use crate::error::Result;
use crate::require;

/// The relative change of x that measures how much its rounding moves the gradient.
const NUDGE: f64 = 1e-8;

/// How far a point and its multipliers are from each condition of Lemma C.1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KktResiduals {
    /// The largest entry of ∇ₓL, in size.
    pub first_order: Residual,
    /// The largest violation of a constraint: a positive gⱼ(x), or |ℓᵢ(x)|.
    pub feasibility: Residual,
    /// The size of the most negative λⱼ, or 0.
    pub sign: Residual,
    /// Σ |λⱼgⱼ(x)|.
    pub slackness: Residual,
}

impl KktResiduals {
    /// Whether rounding explains all four. For a convex problem, x is then a minimiser, to rounding.
    ///
    /// The [module's example](super) calls it.
    pub fn vanish(&self) -> bool {
        [self.first_order, self.feasibility, self.sign, self.slackness]
            .iter()
            .all(Residual::is_rounding)
    }
}

show_as_table!(KktResiduals, |residuals| Table::from_rows(
    ["condition", "residual"],
    [
        ("first order: ∇L = 0", residuals.first_order),
        ("feasibility: x in C", residuals.feasibility),
        ("sign: λ ≥ 0", residuals.sign),
        ("slackness: λⱼgⱼ = 0", residuals.slackness),
    ],
));

impl ConstrainedProblem {
    /// The residuals of the KKT conditions (Lemma C.1) at a point and its multipliers.
    ///
    /// Rounding is judged against the terms of ∇ₓL, the constraints' gradients, and the change in
    /// ∇ₓL that rounding x can cause. To measure that, the gradients are also taken at (1 − 10⁻⁸)x.
    ///
    /// # Errors
    /// If a gradient is not finite or not as long as x, or as for [`lagrangian`](Self::lagrangian).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let problem = ConstrainedProblem::minimise(|x| x[0] * x[0], |x| 2.0 * x)
    ///     .inequality(|x| 1.0 - x[0], |_| dvector![-1.0]);
    /// // x = 3 minimises L for λ = 6, but the constraint has a price and is slack by 2.
    /// let residuals = problem.kkt_residuals(&dvector![3.0], &Multipliers::new(&[6.0], &[]))?;
    /// assert_eq!((residuals.first_order.gap(), residuals.slackness.gap()), (0.0, 12.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn kkt_residuals(
        &self,
        x: &DVector<f64>,
        multipliers: &Multipliers,
    ) -> Result<KktResiduals> {
        let (slope, sizes) = self.slope(x, multipliers)?;
        // The point is itself rounded. Where every gradient vanishes, only that sets a scale.
        let (nudged, _) = self.slope(&(x * (1.0 - NUDGE)), multipliers)?;
        let sizes = sizes + (nudged - &slope).abs() / NUDGE;
        let size = x.len() + multipliers.lambda.len() + multipliers.mu.len();
        // Each violation is judged on the scale of its own constraint.
        let mut violations = Vec::new();
        let (mut slackness, mut most_negative) = (0.0, 0.0_f64);
        for (g, &lambda) in self.inequalities.iter().zip(&multipliers.lambda) {
            let value = g.value(x)?;
            violations.push(Residual::after(value.max(0.0), size, reach(&g.gradient(x)?, x)?));
            slackness += (lambda * value).abs();
            most_negative = most_negative.max(-lambda);
        }
        for l in &self.equalities {
            violations.push(Residual::after(l.value(x)?.abs(), size, reach(&l.gradient(x)?, x)?));
        }
        let first_order =
            slope.iter().zip(&sizes).map(|(s, &terms)| Residual::after(s.abs(), size, terms));
        Ok(KktResiduals {
            first_order: worst(first_order),
            feasibility: worst(violations),
            sign: Residual::after(most_negative.abs(), size, 0.0),
            slackness: Residual::after(slackness, size, reach(&sizes, x)?),
        })
    }
}

/// Σ |slopeₖ xₖ|: rounding x moves a function with this gradient by ε times as much.
fn reach(slope: &DVector<f64>, x: &DVector<f64>) -> Result<f64> {
    require::representable("a gradient times x", slope.abs().dot(&x.abs()))
}

/// The largest residual that rounding does not explain, or else the largest.
fn worst(residuals: impl IntoIterator<Item = Residual>) -> Residual {
    let rank = |residual: &Residual| (!residual.is_rounding(), residual.gap());
    let none = Residual::after(0.0, 1, 0.0);
    residuals
        .into_iter()
        .fold(none, |worst, next| if rank(&next) > rank(&worst) { next } else { worst })
}
