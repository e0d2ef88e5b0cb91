//! How far one law is from another: Kullback-Leibler divergences and total variation.

use crate::error::Result;
use crate::require;
use crate::special::entropy_gap;

/// KL(p, q) = Σ pᵢ log(pᵢ/qᵢ), for two laws on the same finite set.
///
/// A term with pᵢ = 0 is 0, and the divergence is infinite if pᵢ > 0 = qᵢ for some i. The result is
/// never negative, and keeps its digits when the laws are close.
///
/// # Errors
/// If the lengths differ, or if a list is not made of probabilities that add up to 1.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(kl_divergence(&[1.0, 0.0], &[0.5, 0.5])?), "0.6931"); // log 2
/// assert_eq!(kl_divergence(&[0.5, 0.5], &[1.0, 0.0])?, f64::INFINITY);
/// # Ok::<(), Error>(())
/// ```
pub fn kl_divergence(p: &[f64], q: &[f64]) -> Result<f64> {
    require_laws(p, q)?;
    Ok(p.iter().zip(q).map(|(&p, &q)| kl_term(p, q, p - q)).sum())
}

/// kl(p, q) = p log(p/q) + (1 − p) log((1 − p)/(1 − q)), the divergence between two coins.
///
/// It is infinite if q is 0 or 1 and p differs from it.
///
/// # Errors
/// If `p` or `q` is outside [0, 1].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(kl_bernoulli(1.0, 0.25)?), "1.386"); // log 4
/// # Ok::<(), Error>(())
/// ```
pub fn kl_bernoulli(p: f64, q: f64) -> Result<f64> {
    require::probability("p", p)?;
    require::probability("q", q)?;
    Ok(kl_term(p, q, p - q) + kl_term(1.0 - p, 1.0 - q, q - p))
}

/// KL(N(a, σ²), N(b, σ²)) = (a − b)²/(2σ²).
///
/// # Errors
/// If a mean is not finite, the variance is not positive, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(kl_gaussian(1.0, 5.0, 4.0)?, 2.0);
/// # Ok::<(), Error>(())
/// ```
pub fn kl_gaussian(a: f64, b: f64, variance: f64) -> Result<f64> {
    require::finite("the mean a", a)?;
    require::finite("the mean b", b)?;
    require::positive("the variance", variance)?;
    require::representable("the divergence", ((a - b) / variance.sqrt()).powi(2) / 2.0)
}

/// ½ Σ |pᵢ − qᵢ|: the most by which two laws on a finite set disagree on the probability of an event.
///
/// # Errors
/// If the lengths differ, or if a list is not made of probabilities that add up to 1.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(total_variation(&[0.5, 0.5, 0.0], &[0.25, 0.25, 0.5])?, 0.5);
/// # Ok::<(), Error>(())
/// ```
pub fn total_variation(p: &[f64], q: &[f64]) -> Result<f64> {
    require_laws(p, q)?;
    Ok(p.iter().zip(q).map(|(p, q)| (p - q).abs()).sum::<f64>() / 2.0)
}

/// p log(p/q) − (p − q), for p, q ≥ 0. Over two laws the differences add up to 0, and taking them
/// away leaves terms of one sign, which cannot cancel.
pub(crate) fn kl_term(p: f64, q: f64, difference: f64) -> f64 {
    if p == 0.0 {
        q
    } else if difference.abs() < q / 2.0 {
        q * entropy_gap(difference / q)
    } else if (p / q).is_normal() {
        p * (p / q).ln() - difference
    } else {
        p * (p.ln() - q.ln()) - difference
    }
}

fn require_laws(p: &[f64], q: &[f64]) -> Result<()> {
    require::law("p", p)?;
    require::law("q", q)?;
    require::length("q", q.len(), p.len())
}
