//! Mirror descent, with or without a projection.

use nalgebra::DVector;

use super::mirror_maps::vetted;
use super::{BregmanSet, MirrorMap, SimplexLearner, WholeDomain};
use crate::convex::Simplex;
use crate::display::{Rich, Show};
use crate::error::Result;
use crate::require;
use crate::rounding::allowance;

/// A mirror descent under way: ∇φ(ωₜ₊₁) = ∇φ(θₜ) − ηgₜ, then θₜ₊₁ = π(ωₜ₊₁).
///
/// It carries ∇φ(θₜ) from step to step, so on the simplex an entropic weight that has underflowed
/// to 0 can come back. It displays as θₜ.
///
/// ```
/// # use mathia::prelude::*;
/// // The entropic step multiplies by exp(−ηg): (½, ½) becomes (⅙, ½), and then (¼, ¾).
/// let start = dvector![0.5, 0.5];
/// let mut descent = MirrorDescent::projected(NegativeEntropy, Simplex, &start, 3.0_f64.ln())?;
/// descent.step(&[1.0, 0.0])?;
/// assert_eq!(rounded(descent.point()[0]), "0.25");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MirrorDescent<M, C = WholeDomain> {
    phi: M,
    set: C,
    eta: f64,
    theta: DVector<f64>,
    /// ∇φ(θ).
    dual: DVector<f64>,
}

impl<M: MirrorMap> MirrorDescent<M> {
    /// Sequential mirror descent, with no projection, from θ₁ = `start`.
    ///
    /// # Errors
    /// If the start is not in the interior of the map's domain, or η is not positive and finite.
    pub fn new(phi: M, start: &DVector<f64>, eta: f64) -> Result<Self> {
        Self::projected(phi, WholeDomain, start, eta)
    }
}

impl<M: MirrorMap, C: BregmanSet<M>> MirrorDescent<M, C> {
    /// Projected mirror descent on `set`, from θ₁ = `start`.
    ///
    /// # Errors
    /// As [`MirrorDescent::new`], and if the start is further from the set than rounding explains.
    pub fn projected(phi: M, set: C, start: &DVector<f64>, eta: f64) -> Result<Self> {
        require::sample("the start θ₁", start.as_slice())?;
        require::positive("the step size η", eta)?;
        let dual = vetted("∇φ(θ₁)", phi.gradient(start)?, start.len())?;
        let nearest = vetted("π(θ₁)", set.bregman_projection(&phi, start)?, start.len())?;
        let distance = (nearest - start).amax();
        let is_inside = distance <= allowance(start.len(), start.amax());
        require::that(is_inside, "the distance from the start θ₁ to the set", "0", distance)?;
        Ok(Self { phi, set, eta, theta: start.clone(), dual })
    }

    /// One update, with the gradient g.
    ///
    /// # Errors
    /// If g has the wrong length or is not finite, or if ∇φ(θ) − ηg is no point's gradient. The
    /// descent is then unchanged.
    pub fn step(&mut self, g: &[f64]) -> Result<()> {
        let Self { phi, set, eta, .. } = self;
        let g = vetted("g", DVector::from_column_slice(g), self.theta.len())?;
        let moved = vetted("∇φ(θ) − ηg", &self.dual - *eta * &g, g.len())?;
        let projected = set.mirrored_projection(phi, &moved)?;
        let dual = vetted("∇φ(π(ω))", projected, g.len())?;
        self.theta = vetted("the new θ", phi.gradient_inverse(&dual)?, g.len())?;
        self.dual = dual;
        Ok(())
    }

    /// The present iterate θₜ.
    pub fn point(&self) -> &DVector<f64> {
        &self.theta
    }
}

impl<M: MirrorMap> SimplexLearner for MirrorDescent<M, Simplex>
where
    Simplex: BregmanSet<M>,
{
    fn weights(&self) -> &[f64] {
        self.theta.as_slice()
    }

    fn observe(&mut self, losses: &[f64]) -> Result<()> {
        self.step(losses)
    }
}

impl<M, C> Show for MirrorDescent<M, C> {
    fn to_text(&self) -> String {
        self.theta.to_text()
    }

    fn to_rich(&self) -> Option<Rich> {
        self.theta.to_rich()
    }
}
