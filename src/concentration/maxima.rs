//! The largest of p variables: the bounds of Lemma 1.6, and the truth for Gaussians.

use super::mean_deviation;
use crate::error::Result;
use crate::quadrature::{Integral, integrate};
use crate::require;
use crate::tails::{gaussian_density, gaussian_tail};

/// Lemma 1.6: σ√(2(log p + L)). The largest of p variables in subG(σ²), independent or not,
/// reaches this with probability at most e^(−L).
///
/// # Errors
/// If `p` is 0, `proxy` is not positive, `level` is negative, or an argument is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(maximum_deviation(1, 9.0, 2.0)?, 6.0);
/// # Ok::<(), Error>(())
/// ```
pub fn maximum_deviation(p: usize, proxy: f64, level: f64) -> Result<f64> {
    require::at_least("the number of variables p", p, 1)?;
    require::non_negative("the level L", level)?;
    mean_deviation(1, proxy, (p as f64).ln() + level)
}

/// Lemma 1.6: σ√(2 log p), a bound on the expectation of the largest of p variables in subG(σ²).
///
/// # Errors
/// If `p` is 0, or `proxy` is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(maximum_mean_bound(2, 1.0)?), "1.177"); // √(2 log 2)
/// # Ok::<(), Error>(())
/// ```
pub fn maximum_mean_bound(p: usize, proxy: f64) -> Result<f64> {
    maximum_deviation(p, proxy, 0.0)
}

/// P(max(Z₁, …, Zₚ) ≥ t) = 1 − Φ(t)ᵖ for independent N(0, 1) variables.
///
/// # Errors
/// If `p` is 0 or `t` is NaN.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(gaussian_maximum_tail(3, 0.0)?), "0.875");
/// # Ok::<(), Error>(())
/// ```
pub fn gaussian_maximum_tail(p: usize, t: f64) -> Result<f64> {
    require::at_least("the number of variables p", p, 1)?;
    Ok(-log_all_below(p, t)?.exp_m1())
}

/// E max(Z₁, …, Zₚ) for independent N(0, 1) variables, by quadrature.
///
/// # Errors
/// If `p` is 0.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(gaussian_maximum_mean(2)?.value), "0.5642"); // 1/√π
/// assert_eq!(gaussian_maximum_mean(1)?.to_text(), "0");
/// # Ok::<(), Error>(())
/// ```
pub fn gaussian_maximum_mean(p: usize) -> Result<Integral> {
    require::at_least("the number of variables p", p, 1)?;
    // The maximum has density p φ Φᵖ⁻¹, which is below 10⁻²² outside ±14 for any p.
    let others_are_below = |t: f64| match p {
        1 => Ok(1.0),
        _ => Ok(log_all_below(p - 1, t)?.exp()),
    };
    integrate(-14.0..=14.0, |t| Ok(t * p as f64 * gaussian_density(t)? * others_are_below(t)?))
}

/// log Φ(t)ᵖ.
fn log_all_below(p: usize, t: f64) -> Result<f64> {
    Ok(p as f64 * (-gaussian_tail(t)?).ln_1p())
}
