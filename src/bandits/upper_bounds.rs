//! What UCB is guaranteed. Every sum runs over the arms of positive gap.

use super::regret::require_times;
use crate::error::Result;
use crate::require;

/// Up to here, doubles count exactly.
const MOST_PULLS: u64 = 1 << 53;

/// δ⁻¹(Δ/2), the first n ≥ 1 at which a non-increasing bonus is at most half the gap. On the good
/// event, UCB pulls the arm no more often (Lemmas 4.4 and 4.7).
///
/// # Errors
/// If the gap is not positive and finite, a bonus is negative or not finite, or the bonus is still
/// above half the gap after 2⁵³ pulls.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(ucb_pull_cap(0.5, |n| 1.0 / (n as f64).sqrt())?, 16);
/// # Ok::<(), Error>(())
/// ```
pub fn ucb_pull_cap(gap: f64, bonus: impl Fn(usize) -> f64) -> Result<usize> {
    require::positive("the gap Δ", gap)?;
    let is_enough = |n: usize| -> Result<bool> {
        let bonus = bonus(n);
        require::non_negative(format_args!("the bonus at n = {n}"), bonus)?;
        Ok(2.0 * bonus <= gap)
    };
    // Doubling first asks the bonus for no n far beyond the answer.
    let (mut low, mut high) = (0, 1_usize);
    while !is_enough(high)? {
        let can_double = (high as u64) < MOST_PULLS && high <= usize::MAX / 2;
        let expected = format_args!("at least twice the bonus at some n up to {high}");
        require::that(can_double, "the gap Δ", expected, gap)?;
        (low, high) = (high, 2 * high);
    }
    while high > low + 1 {
        let middle = low.midpoint(high);
        (low, high) = if is_enough(middle)? { (low, middle) } else { (middle, high) };
    }
    Ok(high)
}

/// Σ Δₖ (T P(Ωₖᶜ) + δ⁻¹(Δₖ/2)): the bound (4.3) on the regret of fixed-horizon UCB with any
/// non-increasing bonus. `risk(k)` is P(Ωₖᶜ), or a bound on it.
///
/// # Errors
/// As [`blockwise_regret_bound`].
///
/// ```
/// # use mathia::prelude::*;
/// let bonus = |n: usize| 1.0 / (n as f64).sqrt();
/// assert_eq!(ucb_regret_bound(&[0.0, 0.5], 100, bonus, |_| Ok(0.02))?, 0.5 * (2.0 + 16.0));
/// # Ok::<(), Error>(())
/// ```
pub fn ucb_regret_bound(
    gaps: &[f64],
    horizon: usize,
    bonus: impl Fn(usize) -> f64,
    risk: impl Fn(usize) -> Result<f64>,
) -> Result<f64> {
    blockwise_regret_bound(gaps, &[horizon], |_, n| bonus(n), |k, _, _| risk(k))
}

/// The bound of Theorem 4.6 on the regret of horizon-free UCB with the bonus δ(t, n), up to the last
/// of the `times` T₁ < T₂ < … at which the blocks end.
///
/// `risk(k, first, last)` is the probability that the good event of arm k fails in the block of
/// rounds `first` to `last`, or a bound on it.
///
/// # Errors
/// If there are no gaps or one is negative, the times do not increase from 1 or more, a risk is
/// outside [0, 1], or [`ucb_pull_cap`] fails.
///
/// ```
/// # use mathia::prelude::*;
/// // The caps are 4 and 8, and the good events never fail.
/// let bonus = |t: usize, n: usize| t as f64 / n as f64;
/// assert_eq!(blockwise_regret_bound(&[0.0, 1.0], &[2, 4], bonus, |_, _, _| Ok(0.0))?, 12.0);
/// # Ok::<(), Error>(())
/// ```
pub fn blockwise_regret_bound(
    gaps: &[f64],
    times: &[usize],
    bonus: impl Fn(usize, usize) -> f64,
    risk: impl Fn(usize, usize, usize) -> Result<f64>,
) -> Result<f64> {
    require_times(times)?;
    sum_over_gaps(gaps, |k, gap| {
        let (mut pulls, mut before) = (0.0, 0);
        for &last in times {
            let risk = risk(k, before + 1, last)?;
            require::probability(format_args!("the risk of arms[{k}]"), risk)?;
            pulls += (last - before) as f64 * risk + ucb_pull_cap(gap, |n| bonus(last, n))? as f64;
            before = last;
        }
        Ok(gap * pulls)
    })
}

/// Σ (3Δₖ + 16σ² log(T)/Δₖ): the bound (4.4) on the regret of
/// [`FixedHorizonUcb`](super::FixedHorizonUcb).
///
/// # Errors
/// If there are no gaps or one is negative, the proxy is not positive, or the horizon is below 2.
///
/// ```
/// # use mathia::prelude::*;
/// // 3 + 16 log(100)
/// assert_eq!(rounded(fixed_horizon_regret_bound(&[0.0, 1.0], 1.0, 100)?), "76.68");
/// # Ok::<(), Error>(())
/// ```
pub fn fixed_horizon_regret_bound(gaps: &[f64], proxy: f64, horizon: usize) -> Result<f64> {
    require::positive("the proxy σ²", proxy)?;
    let log = log_horizon(horizon)?;
    sum_over_gaps(gaps, |_, gap| Ok(3.0 * gap + 16.0 * log * (proxy / gap)))
}

/// Σ (Δₖ (6 + 3 log₂ log₂ T) + 128σ² log(T)/Δₖ): the bound of Corollary 4.8 on the regret of
/// [`HorizonFreeUcb`](super::HorizonFreeUcb).
///
/// # Errors
/// If there are no gaps or one is negative, the proxy is not positive, or the horizon is below 2.
///
/// ```
/// # use mathia::prelude::*;
/// // 6 + 3 · 2 + 128 log(16)
/// assert_eq!(rounded(horizon_free_regret_bound(&[0.0, 1.0], 1.0, 16)?), "366.9");
/// # Ok::<(), Error>(())
/// ```
pub fn horizon_free_regret_bound(gaps: &[f64], proxy: f64, horizon: usize) -> Result<f64> {
    require::positive("the proxy σ²", proxy)?;
    let log = log_horizon(horizon)?;
    let overhead = 6.0 + 3.0 * (horizon as f64).log2().log2();
    sum_over_gaps(gaps, |_, gap| Ok(overhead * gap + 128.0 * log * (proxy / gap)))
}

/// log T, for the horizons at which it is positive.
pub(super) fn log_horizon(horizon: usize) -> Result<f64> {
    require::at_least("the horizon T", horizon, 2)?;
    Ok((horizon as f64).ln())
}

pub(super) fn sum_over_gaps(gaps: &[f64], term: impl Fn(usize, f64) -> Result<f64>) -> Result<f64> {
    require::sample("gaps", gaps)?;
    let mut sum = 0.0;
    for (k, &gap) in gaps.iter().enumerate() {
        require::non_negative(format_args!("gaps[{k}]"), gap)?;
        if gap > 0.0 {
            sum += term(k, gap)?;
        }
    }
    require::representable("the bound", sum)
}
