//! Mirror maps and their Bregman divergences.

use nalgebra::DVector;

use crate::divergence::kl_term;
use crate::error::Result;
use crate::require;

/// A strictly convex function φ, differentiable inside its domain, which sets the geometry of a
/// [`MirrorDescent`](super::MirrorDescent).
///
/// ```
/// # use mathia::prelude::*;
/// /// φ(θ) = Σ θⱼ⁴/4.
/// struct Quartic;
///
/// impl MirrorMap for Quartic {
///     fn value(&self, theta: &DVector<f64>) -> Result<f64> {
///         Ok(theta.map(|x| x.powi(4)).sum() / 4.0)
///     }
///     fn gradient(&self, theta: &DVector<f64>) -> Result<DVector<f64>> {
///         Ok(theta.map(|x| x.powi(3)))
///     }
///     fn gradient_inverse(&self, dual: &DVector<f64>) -> Result<DVector<f64>> {
///         Ok(dual.map(f64::cbrt))
///     }
/// }
///
/// assert_eq!(Quartic.divergence(&dvector![0.0], &dvector![2.0])?, 0.0 - 4.0 + 8.0 * 2.0);
/// # Ok::<(), Error>(())
/// ```
pub trait MirrorMap {
    /// φ(θ).
    ///
    /// # Errors
    /// If θ is outside the domain.
    fn value(&self, theta: &DVector<f64>) -> Result<f64>;

    /// ∇φ(θ), the image of θ in the mirror.
    ///
    /// # Errors
    /// If θ is not in the interior of the domain.
    fn gradient(&self, theta: &DVector<f64>) -> Result<DVector<f64>>;

    /// The θ whose gradient is `dual`.
    ///
    /// # Errors
    /// If there is none.
    fn gradient_inverse(&self, dual: &DVector<f64>) -> Result<DVector<f64>>;

    /// D_φ(θ, ω), by default from [`bregman_divergence`]. The library's maps use closed forms
    /// instead, which keep their digits when θ is close to ω.
    ///
    /// # Errors
    /// As [`bregman_divergence`].
    fn divergence(&self, theta: &DVector<f64>, omega: &DVector<f64>) -> Result<f64> {
        bregman_divergence(self, theta, omega)
    }
}

/// The Bregman divergence by its definition (3.17): φ(θ) − φ(ω) − ⟨∇φ(ω), θ − ω⟩.
///
/// It is not symmetric. The terms cancel for close points, so prefer [`MirrorMap::divergence`].
///
/// # Errors
/// If the points differ in length or are not finite, θ is outside the domain, ω is not in its
/// interior, or the result is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(bregman_divergence(&HalfSquaredNorm, &dvector![4.0], &dvector![1.0])?, 4.5);
/// # Ok::<(), Error>(())
/// ```
pub fn bregman_divergence(
    phi: &(impl MirrorMap + ?Sized),
    theta: &DVector<f64>,
    omega: &DVector<f64>,
) -> Result<f64> {
    require_pair(theta, omega)?;
    let slope = vetted("∇φ(ω)", phi.gradient(omega)?, omega.len())?;
    let tangent = phi.value(omega)? + slope.dot(&(theta - omega));
    let divergence = phi.value(theta)? - tangent;
    require::finite("the divergence", divergence)?;
    Ok(divergence)
}

/// φ(θ) = ‖θ‖²/2 on all of ℝᵈ. Its divergence is ‖θ − ω‖²/2, and its mirror descent is gradient
/// descent.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(HalfSquaredNorm.divergence(&dvector![4.0, 5.0], &dvector![1.0, 1.0])?, 12.5);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HalfSquaredNorm;

impl MirrorMap for HalfSquaredNorm {
    fn value(&self, theta: &DVector<f64>) -> Result<f64> {
        require::sample("θ", theta.as_slice())?;
        require::representable("φ(θ)", theta.norm_squared() / 2.0)
    }

    fn gradient(&self, theta: &DVector<f64>) -> Result<DVector<f64>> {
        require::sample("θ", theta.as_slice())?;
        Ok(theta.clone())
    }

    fn gradient_inverse(&self, dual: &DVector<f64>) -> Result<DVector<f64>> {
        self.gradient(dual)
    }

    fn divergence(&self, theta: &DVector<f64>, omega: &DVector<f64>) -> Result<f64> {
        require_pair(theta, omega)?;
        require::representable("the divergence", (theta - omega).norm_squared() / 2.0)
    }
}

/// The negative entropy (3.25), φ(θ) = Σ θⱼ log θⱼ for θ ≥ 0, with 0 log 0 = 0. Its divergence
/// (3.26) is Σ θⱼ log(θⱼ/ωⱼ) + ωⱼ − θⱼ: on the simplex, the Kullback-Leibler divergence.
///
/// ```
/// # use mathia::prelude::*;
/// let from_centre = NegativeEntropy.divergence(&dvector![1.0, 0.0], &dvector![0.5, 0.5])?;
/// assert_eq!(rounded(from_centre), "0.6931"); // log 2
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NegativeEntropy;

impl MirrorMap for NegativeEntropy {
    fn value(&self, theta: &DVector<f64>) -> Result<f64> {
        require_in_orthant(theta)?;
        let terms = theta.iter().filter(|&&x| x > 0.0).map(|x| x * x.ln());
        require::representable("φ(θ)", terms.sum())
    }

    fn gradient(&self, theta: &DVector<f64>) -> Result<DVector<f64>> {
        require_inside_orthant("θ", theta)?;
        Ok(theta.map(|x| 1.0 + x.ln()))
    }

    fn gradient_inverse(&self, dual: &DVector<f64>) -> Result<DVector<f64>> {
        require::sample("dual", dual.as_slice())?;
        let theta = dual.map(|x| (x - 1.0).exp());
        require::representable("the point behind the mirror", theta.max())?;
        Ok(theta)
    }

    fn divergence(&self, theta: &DVector<f64>, omega: &DVector<f64>) -> Result<f64> {
        require_pair(theta, omega)?;
        require_in_orthant(theta)?;
        require_inside_orthant("ω", omega)?;
        let terms = theta.iter().zip(omega).map(|(&p, &q)| kl_term(p, q, p - q));
        require::representable("the divergence", terms.sum())
    }
}

/// Passes on a vector that a reader's code has made, if it is finite and of the right length.
pub(super) fn vetted(name: &str, vector: DVector<f64>, length: usize) -> Result<DVector<f64>> {
    require::length(name, vector.len(), length)?;
    require::sample(name, vector.as_slice())?;
    Ok(vector)
}

pub(super) fn require_inside_orthant(name: &str, point: &DVector<f64>) -> Result<()> {
    require::sample(name, point.as_slice())?;
    let (j, least) = point.argmin();
    require::positive(format_args!("{name}[{j}]"), least)
}

fn require_in_orthant(theta: &DVector<f64>) -> Result<()> {
    require::sample("θ", theta.as_slice())?;
    let (j, least) = theta.argmin();
    require::non_negative(format_args!("θ[{j}]"), least)
}

fn require_pair(theta: &DVector<f64>, omega: &DVector<f64>) -> Result<()> {
    require::sample("θ", theta.as_slice())?;
    require::sample("ω", omega.as_slice())?;
    require::length("ω", omega.len(), theta.len())
}
