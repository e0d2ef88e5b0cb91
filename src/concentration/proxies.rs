//! Variance proxies: the rules that give a σ² for which X ∈ subG(σ²).

use crate::error::Result;
use crate::require;
use crate::special::norm;

/// σ²s²/2: the log-MGF of N(0, σ²), and by definition the ceiling on that of any X in subG(σ²).
///
/// # Errors
/// If `proxy` is negative, an argument is not finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(gaussian_log_mgf(4.0, 3.0)?, 18.0);
/// # Ok::<(), Error>(())
/// ```
pub fn gaussian_log_mgf(proxy: f64, s: f64) -> Result<f64> {
    require::non_negative("the proxy σ²", proxy)?;
    require::finite("s", s)?;
    require::representable("σ²s²/2", proxy * s * s / 2.0)
}

/// Lemma 1.1 (Hoeffding): B²/4 is a proxy for any variable confined to an interval of length B.
/// It is also the largest variance that such a variable can have.
///
/// # Errors
/// If `width` is negative or not finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(bounded_proxy(6.0)?, 9.0);
/// # Ok::<(), Error>(())
/// ```
pub fn bounded_proxy(width: f64) -> Result<f64> {
    require::non_negative("the width B", width)?;
    require::representable("B²/4", (width / 2.0).powi(2))
}

/// The optimal proxy of a centred Bernoulli(p) variable: (1 − 2p)/(2 log((1 − p)/p)), which is 1/4
/// at p = 1/2.
///
/// # Errors
/// If `p` is outside [0, 1].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(bernoulli_proxy(0.5)?, 0.25);
/// assert_eq!(rounded(bernoulli_proxy(0.25)?), "0.2276"); // 1/(4 log 3)
/// # Ok::<(), Error>(())
/// ```
pub fn bernoulli_proxy(p: f64) -> Result<f64> {
    require::probability("p", p)?;
    let rare = p.min(1.0 - p);
    let gap = 1.0 - 2.0 * rare;
    let log_odds = if rare > 0.25 { (gap / rare).ln_1p() } else { (-rare).ln_1p() - rare.ln() };
    Ok(if gap == 0.0 { 0.25 } else { gap / (2.0 * log_odds) })
}

/// Lemma 1.2: σ²‖a‖² is a proxy for a₁X₁ + … + aₙXₙ, if the Xᵢ are independent and in subG(σ²).
///
/// # Errors
/// If there are no weights, `proxy` is negative, an argument is not finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(weighted_sum_proxy(&[3.0, -4.0], 2.0)?, 50.0);
/// # Ok::<(), Error>(())
/// ```
pub fn weighted_sum_proxy(weights: &[f64], proxy: f64) -> Result<f64> {
    require::sample("weights", weights)?;
    require::non_negative("the proxy σ²", proxy)?;
    let length = norm(weights);
    require::representable("σ²‖a‖²", proxy * length * length)
}

/// The triangle inequality: (σ + τ)² is a proxy for X + Y if X ∈ subG(σ²) and Y ∈ subG(τ²),
/// however they depend on each other.
///
/// # Errors
/// If a proxy is negative or not finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(dependent_sum_proxy(9.0, 16.0)?, 49.0);
/// # Ok::<(), Error>(())
/// ```
pub fn dependent_sum_proxy(first: f64, second: f64) -> Result<f64> {
    require::non_negative("the first proxy", first)?;
    require::non_negative("the second proxy", second)?;
    require::representable("(σ + τ)²", (first.sqrt() + second.sqrt()).powi(2))
}

/// 8σ²: a proxy for any centred X with P(|X| ≥ t) ≤ 2 exp(−t²/(2σ²)) for all t ≥ 0.
///
/// # Errors
/// If `tail_scale`, which is σ², is not positive and finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(proxy_from_tails(0.5)?, 4.0);
/// # Ok::<(), Error>(())
/// ```
pub fn proxy_from_tails(tail_scale: f64) -> Result<f64> {
    require::positive("the scale σ² of the tails", tail_scale)?;
    require::representable("8σ²", 8.0 * tail_scale)
}
