//! The dual function (C.3), and lower bounds on it that can be trusted.

use nalgebra::DVector;

use super::{ConstrainedProblem, Multipliers};
use crate::error::Result;
use crate::require;

impl ConstrainedProblem {
    /// The dual function q(λ, μ) = min L(x, λ, μ) of a problem whose x is one of finitely many
    /// `candidates`.
    ///
    /// For λ ≥ 0 it is at most f at every feasible candidate, convex problem or not. It says
    /// nothing of other points: on a grid it *over*estimates the dual function of ℝᵈ.
    ///
    /// # Errors
    /// If there is no candidate, or as for [`lagrangian`](Self::lagrangian).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let problem = ConstrainedProblem::minimise(|x| x[0] * x[0], |x| 2.0 * x)
    ///     .inequality(|x| 1.0 - x[0], |_| dvector![-1.0]);
    /// let candidates = [dvector![0.0], dvector![2.0]];
    /// assert_eq!(problem.dual_over(&candidates, &Multipliers::new(&[2.0], &[]))?, 2.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn dual_over(&self, candidates: &[DVector<f64>], multipliers: &Multipliers) -> Result<f64> {
        require::at_least("the number of candidates", candidates.len(), 1)?;
        candidates
            .iter()
            .try_fold(f64::INFINITY, |least, x| Ok(least.min(self.lagrangian(x, multipliers)?)))
    }

    /// The lower bound L − ‖∇ₓL‖²/(2α) on q(λ, μ), and so on the constrained minimum, from any
    /// point x.
    ///
    /// The caller vouches that L(·, λ, μ) − α‖·‖²/2 is convex, where α is the `curvature`. The
    /// bound is q(λ, μ) itself when x minimises L.
    ///
    /// # Errors
    /// If some λⱼ is negative, if α is not positive, if a gradient is not finite or not as long as
    /// x, or as for [`lagrangian`](Self::lagrangian).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let problem = ConstrainedProblem::minimise(|x| x[0] * x[0], |x| 2.0 * x)
    ///     .inequality(|x| 1.0 - x[0], |_| dvector![-1.0]);
    /// // L = 5 and ∇L = 4 at x = 3.
    /// assert_eq!(problem.dual_bound(&dvector![3.0], &Multipliers::new(&[2.0], &[]), 2.0)?, 1.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn dual_bound(
        &self,
        x: &DVector<f64>,
        multipliers: &Multipliers,
        curvature: f64,
    ) -> Result<f64> {
        require::positive("the curvature", curvature)?;
        for (j, &lambda) in multipliers.lambda.iter().enumerate() {
            require::non_negative(format_args!("λ[{j}]"), lambda)?;
        }
        let (slope, _) = self.slope(x, multipliers)?;
        let drop = slope.dot(&(&slope / curvature)) / 2.0;
        require::representable("the bound", self.lagrangian(x, multipliers)? - drop)
    }
}
