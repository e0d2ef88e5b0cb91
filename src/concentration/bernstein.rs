//! The inequalities of Bennett and Bernstein, which use the true variance.

use super::mean_deviation;
use crate::error::Result;
use crate::require;
use crate::special::{entropy_gap, exp_gap};

/// ψ(x) = eˣ − 1 − x, with all its digits near 0, where the formula cancels.
///
/// # Errors
/// If `x` is not finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(bennett_psi(1.0)?), "0.7183"); // e − 2
/// assert_eq!(rounded(bennett_psi(1e-20)?), "5e-41");
/// # Ok::<(), Error>(())
/// ```
pub fn bennett_psi(x: f64) -> Result<f64> {
    require::finite("x", x)?;
    require::representable("ψ(x)", exp_gap(x))
}

/// h(u) = (1 + u) log(1 + u) − u, with all its digits near 0, where the formula cancels.
///
/// # Errors
/// If `u` is negative or not finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(bennett_h(1.0)?), "0.3863"); // 2 log 2 − 1
/// assert_eq!(rounded(bennett_h(1e-20)?), "5e-41");
/// # Ok::<(), Error>(())
/// ```
pub fn bennett_h(u: f64) -> Result<f64> {
    require::non_negative("u", u)?;
    require::representable("h(u)", entropy_gap(u))
}

/// u²/(2 + 2u/3): the lower bound on [`bennett_h`] that gives Bernstein's inequality.
///
/// # Errors
/// If `u` is negative or not finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(bernstein_h(3.0)?, 2.25);
/// # Ok::<(), Error>(())
/// ```
pub fn bernstein_h(u: f64) -> Result<f64> {
    require::non_negative("u", u)?;
    require::representable("u²/(2 + 2u/3)", u * (u / (2.0 + u / 1.5)))
}

/// Bennett's inequality (1.7): P(X̄ₙ ≥ t) ≤ exp(−nσ² h(t/σ²)), for independent centred Xᵢ ≤ 1 whose
/// variances average σ². For Xᵢ ≤ B, pass σ²/B² and t/B.
///
/// # Errors
/// If `n` is 0, `variance` is not positive, `t` is negative, an argument is not finite, or t/σ²
/// overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(bennett_tail(1, 1.0, 1.0)?), "0.6796"); // e/4
/// # Ok::<(), Error>(())
/// ```
pub fn bennett_tail(n: usize, variance: f64, t: f64) -> Result<f64> {
    tail_from(bennett_h, n, variance, t)
}

/// Bernstein's inequality: P(X̄ₙ ≥ t) ≤ exp(−nt²/(2(σ² + t/3))), under the hypotheses of
/// [`bennett_tail`].
///
/// # Errors
/// As for [`bennett_tail`].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(bernstein_tail(4, 1.0, 3.0)?, (-9.0_f64).exp());
/// # Ok::<(), Error>(())
/// ```
pub fn bernstein_tail(n: usize, variance: f64, t: f64) -> Result<f64> {
    tail_from(bernstein_h, n, variance, t)
}

fn tail_from(h: fn(f64) -> Result<f64>, n: usize, variance: f64, t: f64) -> Result<f64> {
    require::at_least("the sample size n", n, 1)?;
    require::positive("the variance σ²", variance)?;
    require::non_negative("the deviation t", t)?;
    let u = require::representable("t/σ²", t / variance)?;
    Ok((-(variance * h(u)?) * n as f64).exp())
}

/// Bernstein's inequality (1.9): √(2σ²L/n) + 2BL/(3n). The mean of n independent variables with
/// Xᵢ − E Xᵢ ≤ B, whose variances average σ², exceeds its expectation by this much with probability
/// at most e^(−L).
///
/// # Errors
/// If `n` is 0, `variance` or `ceiling` is not positive, `level` is negative, an argument is not
/// finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(bernstein_deviation(6, 4.0, 3.0, 3.0)?, 2.0 + 1.0);
/// # Ok::<(), Error>(())
/// ```
pub fn bernstein_deviation(n: usize, variance: f64, ceiling: f64, level: f64) -> Result<f64> {
    require::positive("the variance σ²", variance)?;
    require::positive("the ceiling B", ceiling)?;
    let gaussian_part = mean_deviation(n, variance, level)?;
    require::representable("the deviation", gaussian_part + ceiling * (level / n as f64) / 1.5)
}
