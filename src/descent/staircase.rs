//! The function on which gradient descent is as slow as its guarantee allows.

use nalgebra::DVector;

use crate::convex::project_on_simplex;
use crate::error::Result;
use crate::require;

/// The function max(θ₁ + c, …, θ_T + c, 0) on ℝᵀ, where c = 1/√T, with its corners rounded.
///
/// It is convex and differentiable, its gradients have norm at most 1, and it reaches its minimum 0
/// within distance 1 of the origin. From there, descent with η = c lowers one coordinate a step, and
/// after T iterates its excess is still 99.9% of the bound of Theorem 2.1.
///
/// Exactly, f(θ) is the largest value of ⟨p, θ − b⟩ − τ‖p‖²/2 over p ≥ 0 with Σp ≤ 1, where
/// τ = c/(2000 T) and bᵢ = −c + 2τ(i − 1). Its gradient is the best p.
///
/// ```
/// # use mathia::prelude::*;
/// let f = Staircase::new(4)?;
/// assert_eq!(f.gradient(&dvector![-0.5, 0.0, 0.0, 0.0])?, dvector![0.0, 1.0, 0.0, 0.0]);
/// assert!((f.value(&dvector![-0.5, 0.0, 0.0, 0.0])? - 0.5).abs() < 1e-3);
/// assert_eq!(f.value(f.minimiser())?, 0.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Staircase {
    floor: DVector<f64>,
    rounding: f64,
}

impl Staircase {
    /// The function for the horizon T, which is also its dimension.
    ///
    /// # Errors
    /// If T is outside 1 to 10,000.
    pub fn new(horizon: usize) -> Result<Self> {
        require::count_in("the horizon T", horizon, 1..=10_000)?;
        let c = 1.0 / (horizon as f64).sqrt();
        let rounding = c / (2000.0 * horizon as f64);
        let floor = DVector::from_fn(horizon, |i, _| 2.0 * rounding * i as f64 - c);
        Ok(Self { floor, rounding })
    }

    /// The minimiser nearest to the origin.
    pub fn minimiser(&self) -> &DVector<f64> {
        &self.floor
    }

    /// f(θ).
    ///
    /// # Errors
    /// If θ has the wrong length, or is not finite or too large.
    pub fn value(&self, theta: &DVector<f64>) -> Result<f64> {
        let p = self.gradient(theta)?;
        Ok(p.dot(&(theta - &self.floor)) - self.rounding * p.norm_squared() / 2.0)
    }

    /// ∇f(θ). Costs a projection on the simplex.
    ///
    /// # Errors
    /// If θ has the wrong length, or is not finite or too large.
    pub fn gradient(&self, theta: &DVector<f64>) -> Result<DVector<f64>> {
        require::length("θ", theta.len(), self.floor.len())?;
        require::sample("θ", theta.as_slice())?;
        let heights = (theta - &self.floor).map(|height| height.max(0.0) / self.rounding);
        if heights.sum() <= 1.0 { Ok(heights) } else { project_on_simplex(&heights) }
    }
}
