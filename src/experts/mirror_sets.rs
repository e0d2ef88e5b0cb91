//! Convex sets, known through their Bregman projections.

use nalgebra::DVector;

use super::mirror_maps::require_inside_orthant;
use super::{HalfSquaredNorm, MirrorMap, NegativeEntropy};
use crate::convex::{ConvexSet, Cuboid, Simplex};
use crate::error::Result;
use crate::require;

/// A closed convex set C, known through its projection (3.19) for the mirror map `M`:
/// π(ω) = argmin {D_φ(θ, ω) : θ ∈ C}.
///
/// | Map | Sets supplied | Projection |
/// |---|---|---|
/// | any | [`WholeDomain`] | ω itself |
/// | [`HalfSquaredNorm`] | any [`ConvexSet`] | the Euclidean one |
/// | [`NegativeEntropy`] | [`Simplex`] | ω/\|ω\|₁ |
/// | [`NegativeEntropy`] | a [`Cuboid`] that holds a positive point | each coordinate clamped |
///
/// For another pair, such as a map of your own on the simplex, write the first method.
///
/// ```
/// # use mathia::prelude::*;
/// let omega = dvector![3.0, 1.0];
/// assert_eq!(Simplex.bregman_projection(&HalfSquaredNorm, &omega)?, dvector![1.0, 0.0]);
/// assert_eq!(rounded(Simplex.bregman_projection(&NegativeEntropy, &omega)?[0]), "0.75");
/// # Ok::<(), Error>(())
/// ```
pub trait BregmanSet<M: MirrorMap> {
    /// π(ω).
    ///
    /// # Errors
    /// If ω is not in the interior of the map's domain, or has another dimension than the set.
    fn bregman_projection(&self, phi: &M, omega: &DVector<f64>) -> Result<DVector<f64>>;

    /// The same projection as the mirror shows it: from ∇φ(ω) to ∇φ(π(ω)). Write it too if ω can
    /// overflow or vanish where its gradient does not.
    ///
    /// # Errors
    /// If `dual` is no point's gradient, or the projection is on the boundary of the map's domain.
    fn mirrored_projection(&self, phi: &M, dual: &DVector<f64>) -> Result<DVector<f64>> {
        phi.gradient(&self.bregman_projection(phi, &phi.gradient_inverse(dual)?)?)
    }
}

/// No constraint but the domain of the mirror map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WholeDomain;

impl<M: MirrorMap> BregmanSet<M> for WholeDomain {
    fn bregman_projection(&self, phi: &M, omega: &DVector<f64>) -> Result<DVector<f64>> {
        phi.gradient(omega)?;
        Ok(omega.clone())
    }

    fn mirrored_projection(&self, _: &M, dual: &DVector<f64>) -> Result<DVector<f64>> {
        Ok(dual.clone())
    }
}

impl<C: ConvexSet> BregmanSet<HalfSquaredNorm> for C {
    fn bregman_projection(
        &self,
        _: &HalfSquaredNorm,
        omega: &DVector<f64>,
    ) -> Result<DVector<f64>> {
        self.project(omega)
    }
}

impl BregmanSet<NegativeEntropy> for Simplex {
    fn bregman_projection(
        &self,
        _: &NegativeEntropy,
        omega: &DVector<f64>,
    ) -> Result<DVector<f64>> {
        normalised(omega)
    }

    fn mirrored_projection(
        &self,
        _: &NegativeEntropy,
        dual: &DVector<f64>,
    ) -> Result<DVector<f64>> {
        require::sample("dual", dual.as_slice())?;
        // Dividing by |ω|₁ subtracts its logarithm, so no weight is ever lost to underflow.
        let logs = dual.add_scalar(-dual.max());
        Ok(logs.add_scalar(1.0 - logs.map(f64::exp).sum().ln()))
    }
}

fn normalised(omega: &DVector<f64>) -> Result<DVector<f64>> {
    require_inside_orthant("ω", omega)?;
    // The first division keeps the sum from overflowing.
    let scaled = omega / omega.max();
    Ok(&scaled / scaled.sum())
}

impl BregmanSet<NegativeEntropy> for Cuboid {
    fn bregman_projection(
        &self,
        _: &NegativeEntropy,
        omega: &DVector<f64>,
    ) -> Result<DVector<f64>> {
        require_inside_orthant("ω", omega)?;
        // The divergence has one term for each coordinate, which grows on either side of ωⱼ.
        let clamped = self.project(omega)?;
        require_inside_orthant("the box's upper corner", &clamped)?;
        Ok(clamped)
    }
}
