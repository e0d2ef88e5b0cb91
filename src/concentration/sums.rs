//! Tail bounds for one variable, for a weighted sum and for a mean.

use crate::error::Result;
use crate::require;
use crate::special::norm;

/// Chebyshev's inequality: P(|X − E X| ≥ t) ≤ min(1, σ²/t²), where σ² is the variance.
///
/// # Errors
/// If `variance` is not positive, `t` is negative, or either is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(chebyshev_tail(25.0, 20.0)?, 1.0 / 16.0);
/// # Ok::<(), Error>(())
/// ```
pub fn chebyshev_tail(variance: f64, t: f64) -> Result<f64> {
    require::positive("the variance σ²", variance)?;
    require::non_negative("the deviation t", t)?;
    Ok((variance / t / t).min(1.0))
}

/// Lemma 1.3: P(X ≥ t) ≤ exp(−t²/(2σ²)) for X in subG(σ²).
///
/// # Errors
/// If `proxy` is not positive, `t` is negative, or either is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(sub_gaussian_tail(4.0, 4.0)?, (-2.0_f64).exp());
/// # Ok::<(), Error>(())
/// ```
pub fn sub_gaussian_tail(proxy: f64, t: f64) -> Result<f64> {
    require::positive("the proxy σ²", proxy)?;
    require::non_negative("the deviation t", t)?;
    Ok((-(t / proxy.sqrt()).powi(2) / 2.0).exp())
}

/// Corollary 1.4: P(a₁X₁ + … + aₙXₙ ≥ t) ≤ exp(−t²/(2σ²‖a‖²)) for independent Xᵢ in subG(σ²).
///
/// # Errors
/// If the weights are missing or all 0, `proxy` is not positive, `t` is negative, or an argument
/// is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(weighted_sum_tail(&[3.0, 4.0], 1.0, 10.0)?, (-2.0_f64).exp());
/// # Ok::<(), Error>(())
/// ```
pub fn weighted_sum_tail(weights: &[f64], proxy: f64, t: f64) -> Result<f64> {
    require::non_negative("the deviation t", t)?;
    sub_gaussian_tail(proxy, (t / positive_norm("weights", weights)?).min(f64::MAX))
}

/// Equation (1.1): √(2Lσ²/n). The mean of n independent variables in subG(μ, σ²) exceeds μ by this
/// much with probability at most e^(−L).
///
/// # Errors
/// If `n` is 0, `proxy` is not positive, `level` is negative, or an argument is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(mean_deviation(100, 4.0, 2.0)?, 0.4);
/// # Ok::<(), Error>(())
/// ```
pub fn mean_deviation(n: usize, proxy: f64, level: f64) -> Result<f64> {
    require::at_least("the sample size n", n, 1)?;
    require::positive("the proxy σ²", proxy)?;
    require::non_negative("the level L", level)?;
    require::representable("the deviation", proxy.sqrt() * (2.0 * (level / n as f64)).sqrt())
}

/// Corollary 1.5 (Hoeffding): P(X̄ₙ − E X̄ₙ ≥ t) ≤ exp(−2n²t²/‖b − a‖²) for independent Xᵢ in
/// \[aᵢ, bᵢ\]. `widths` lists the n lengths bᵢ − aᵢ.
///
/// # Errors
/// If the widths are missing or all 0, a width or `t` is negative, or an argument is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(hoeffding_tail(&[1.0; 4], 0.5)?, (-2.0_f64).exp());
/// # Ok::<(), Error>(())
/// ```
pub fn hoeffding_tail(widths: &[f64], t: f64) -> Result<f64> {
    require::non_negative("the deviation t", t)?;
    for (i, &width) in widths.iter().enumerate() {
        require::non_negative(format_args!("widths[{i}]"), width)?;
    }
    let scaled = t / positive_norm("widths", widths)? * widths.len() as f64;
    sub_gaussian_tail(super::bounded_proxy(1.0)?, scaled.min(f64::MAX))
}

/// Equation (1.4): √(B²L/(2n)). The mean of n independent variables, each in an interval of length
/// B, exceeds its expectation by this much with probability at most e^(−L).
///
/// # Errors
/// If `n` is 0, `width` is not positive, `level` is negative, or an argument is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(hoeffding_deviation(100, 1.0, 2.0)?, 0.1);
/// # Ok::<(), Error>(())
/// ```
pub fn hoeffding_deviation(n: usize, width: f64, level: f64) -> Result<f64> {
    require::positive("the width B", width)?;
    let for_width_one = mean_deviation(n, super::bounded_proxy(1.0)?, level)?;
    require::representable("the deviation", width * for_width_one)
}

pub(super) fn positive_norm(name: &str, values: &[f64]) -> Result<f64> {
    require::sample(name, values)?;
    let length = norm(values);
    require::positive(format_args!("the norm of the {name}"), length)?;
    Ok(length)
}
