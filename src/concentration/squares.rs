//! Moments of sub-Gaussian variables, and sums of their squares.

use super::sums::positive_norm;
use crate::error::Result;
use crate::require;
use crate::special::largest_size;

/// Lemma 1.7: E X²ᵏ ≤ 2ᵏ⁺¹ k! σ²ᵏ for X in subG(σ²).
///
/// # Errors
/// If `proxy` is not positive and finite, `k` is outside 1 to 150, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(even_moment_bound(1.0, 3)?, 96.0); // 2⁴ · 3!
/// # Ok::<(), Error>(())
/// ```
pub fn even_moment_bound(proxy: f64, k: usize) -> Result<f64> {
    require::positive("the proxy σ²", proxy)?;
    require::count_in("the half-order k", k, 1..=150)?;
    let bound = (1..=k).rev().fold(2.0, |product, j| product * (2.0 * j as f64 * proxy));
    require::representable("the moment bound", bound)
}

/// Lemma 1.7: E exp(s(X² − E X²)) ≤ 1 + 64(sσ²)² for X in subG(σ²), provided (sσ²)² ≤ 1/32.
///
/// # Errors
/// If `proxy` is not positive and finite, or `s` is outside that range.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(square_mgf_bound(1.0, 0.125)?, 2.0);
/// assert!(square_mgf_bound(1.0, 0.25).is_err());
/// # Ok::<(), Error>(())
/// ```
pub fn square_mgf_bound(proxy: f64, s: f64) -> Result<f64> {
    require::positive("the proxy σ²", proxy)?;
    let square = (s * proxy).powi(2);
    let limit = 1.0 / 32.0 + crate::rounding::allowance(1, 1.0 / 32.0);
    require::that(square <= limit, "(sσ²)²", "at most 1/32", square)?;
    Ok(1.0 + 64.0 * square)
}

/// The exponent of Corollary 1.8: min((t/(16‖a‖))², t/(12‖a‖∞)).
///
/// # Errors
/// If the weights are missing or all 0, `t` is negative, an argument is not finite, or the result
/// overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(sum_of_squares_exponent(&[1.0], 16.0)?, 1.0); // the quadratic regime
/// assert_eq!(sum_of_squares_exponent(&[1.0], 120.0)?, 10.0); // the linear one
/// # Ok::<(), Error>(())
/// ```
pub fn sum_of_squares_exponent(weights: &[f64], t: f64) -> Result<f64> {
    require::non_negative("the deviation t", t)?;
    let quadratic = (t / 16.0 / positive_norm("weights", weights)?).powi(2);
    let linear = t / 12.0 / largest_size(weights);
    require::representable("the exponent", quadratic.min(linear))
}

/// Corollary 1.8: a bound on P(Σ aᵢ(Xᵢ² − E Xᵢ²) ≥ t) for independent Xᵢ in subG(1). It is e to the
/// power of minus [`sum_of_squares_exponent`].
///
/// # Errors
/// As for the exponent.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(sum_of_squares_tail(&[1.0], 16.0)?, (-1.0_f64).exp());
/// # Ok::<(), Error>(())
/// ```
pub fn sum_of_squares_tail(weights: &[f64], t: f64) -> Result<f64> {
    Ok((-sum_of_squares_exponent(weights, t)?).exp())
}

/// Equation (1.2): 16σ² max(√(L/n), L/n). The mean square of n independent variables in subG(σ²)
/// exceeds its expectation by this much with probability at most e^(−L).
///
/// # Errors
/// If `n` is 0, `proxy` is not positive, `level` is negative, an argument is not finite, or the
/// result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(mean_of_squares_deviation(4, 1.0, 1.0)?, 8.0);
/// assert_eq!(mean_of_squares_deviation(1, 1.0, 4.0)?, 64.0);
/// # Ok::<(), Error>(())
/// ```
pub fn mean_of_squares_deviation(n: usize, proxy: f64, level: f64) -> Result<f64> {
    require::at_least("the sample size n", n, 1)?;
    require::positive("the proxy σ²", proxy)?;
    require::non_negative("the level L", level)?;
    let share = level / n as f64;
    require::representable("the deviation", 16.0 * share.sqrt().max(share) * proxy)
}
