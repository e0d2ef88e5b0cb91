//! Arms indexed by [0, 1], played through K bins.

use rand::RngExt;

use super::bandit::{flip, require_arms};
use super::upper_bounds::log_horizon;
use super::{Bandit, FixedHorizonUcb, RegretEstimate};
use crate::error::Result;
use crate::quadrature::integrate;
use crate::random::Generator;
use crate::require;
use crate::rounding::allowance;

impl Bandit {
    /// Cuts [0, 1] into K equal bins. Arm k draws x uniformly in its bin, then pays 1 with
    /// probability μ(x) and 0 otherwise. Its mean comes from [`integrate`].
    ///
    /// # Errors
    /// If `bins` is outside 1 to 10,000, or μ leaves [0, 1] or cannot be integrated. If it leaves
    /// only between the nodes of the integral, a pull that lands there fails, with a reward of NaN.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(rounded(Bandit::binned(2, |x| x)?.best_mean()), "0.75");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn binned(
        bins: usize,
        mu: impl Fn(f64) -> f64 + Send + Sync + 'static, // from [0, 1] to [0, 1]
    ) -> Result<Self> {
        require_arms(bins)?;
        let place = move |k: usize, u: f64| (k as f64 + u) / bins as f64;
        let means = (0..bins).map(|k| average(&mu, |u| place(k, u)));
        Self::new(&means.collect::<Result<Vec<_>>>()?, move |k, rng| {
            let mean = mu(place(k, rng.random()));
            if (0.0..=1.0).contains(&mean) { flip(mean, rng) } else { f64::NAN }
        })
    }
}

/// The mean of μ(place(u)) for u uniform on [0, 1].
fn average(mu: impl Fn(f64) -> f64, place: impl Fn(f64) -> f64) -> Result<f64> {
    let integral = integrate(0.0..=1.0, |u| {
        let (x, mean) = (place(u), mu(place(u)));
        require::probability(format_args!("μ({x})"), mean)?;
        Ok(mean)
    })?;
    Ok(integral.value)
}

/// Estimates R*(T) for fixed-horizon UCB on the arms of [`Bandit::binned`]: the regret against the
/// best point of [0, 1], whose mean `peak` is the maximum of μ.
///
/// # Errors
/// If `peak` is above 1 or below the mean of a bin, the horizon is below 2, or [`Bandit::binned`]
/// or [`Bandit::regret`] fails.
///
/// ```
/// # use mathia::prelude::*;
/// // A single bin earns 1/2 a round, where the point x = 1 earns 1.
/// let regret = binned_ucb_regret(|x| x, 1.0, 1, 100, 2, &mut seeded(7))?;
/// assert_eq!(rounded(regret.mean()), "50");
/// # Ok::<(), Error>(())
/// ```
pub fn binned_ucb_regret(
    mu: impl Fn(f64) -> f64 + Send + Sync + 'static,
    peak: f64,
    bins: usize,
    horizon: usize,
    runs: usize,
    rng: &mut Generator,
) -> Result<RegretEstimate> {
    let bandit = Bandit::binned(bins, mu)?;
    let bias = binning_bias(peak, &bandit)?;
    let ucb = FixedHorizonUcb::new(horizon, 0.25)?;
    Ok(bandit.regret(ucb, horizon, runs, rng)?.against_better(bias))
}

fn binning_bias(peak: f64, bandit: &Bandit) -> Result<f64> {
    require::probability("the peak of μ", peak)?;
    let best = bandit.best_mean();
    let expected = format_args!("at least {best}, the mean of the best bin");
    require::that(peak >= best - allowance(1, best), "the peak of μ", expected, peak)?;
    Ok((peak - best).max(0.0))
}

/// L K^(−β): the most by which the best of K bins falls short of the best point, if μ is
/// (β, L)-Hölder.
///
/// # Errors
/// If β is outside (0, 1], L is negative or not finite, or there are no bins.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(binning_bias_bound(0.5, 2.0, 16)?, 0.5);
/// # Ok::<(), Error>(())
/// ```
pub fn binning_bias_bound(beta: f64, constant: f64, bins: usize) -> Result<f64> {
    require_exponent(beta)?;
    require::non_negative("the constant L", constant)?;
    require::at_least("the number of bins K", bins, 1)?;
    Ok(constant / (bins as f64).powf(beta))
}

/// L T K^(−β) + 4 √(K T log T) + 3KL: a bound on R*(T) with any number of bins.
///
/// # Errors
/// As [`binning_bias_bound`], or if the horizon is below 2.
///
/// ```
/// # use mathia::prelude::*;
/// // 25 + 80 √log(100) + 12
/// assert_eq!(rounded(binned_regret_bound(1.0, 1.0, 4, 100)?), "208.7");
/// # Ok::<(), Error>(())
/// ```
pub fn binned_regret_bound(beta: f64, constant: f64, bins: usize, horizon: usize) -> Result<f64> {
    let (bias, log) = (binning_bias_bound(beta, constant, bins)?, log_horizon(horizon)?);
    let (k, t) = (bins as f64, horizon as f64);
    require::representable("the bound", bias * t + 4.0 * (k * t * log).sqrt() + 3.0 * k * constant)
}

/// K = ⌈(T/log T)^(1/(2β + 1))⌉, the number of bins of Theorem 4.13.
///
/// # Errors
/// If β is outside (0, 1], or the horizon is below 2.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(holder_bins(1.0, 10_000)?, 11); // the cube root of 1086 is 10.3
/// # Ok::<(), Error>(())
/// ```
pub fn holder_bins(beta: f64, horizon: usize) -> Result<usize> {
    Ok(ideal_bins(beta, horizon)?.ceil() as usize)
}

/// (7L + 6) T^((β + 1)/(2β + 1)) (log T)^(β/(2β + 1)): the bound of Theorem 4.13 on R*(T), with
/// [`holder_bins`] bins.
///
/// # Errors
/// If β is outside (0, 1], L is negative or not finite, or the horizon is below 2.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(holder_regret_bound(1.0, 1.0, 8)?), "66.37"); // 13 · 4 · ∛log(8)
/// # Ok::<(), Error>(())
/// ```
pub fn holder_regret_bound(beta: f64, constant: f64, horizon: usize) -> Result<f64> {
    require::non_negative("the constant L", constant)?;
    let rate = horizon as f64 / ideal_bins(beta, horizon)?.powf(beta);
    require::representable("the bound", (7.0 * constant + 6.0) * rate)
}

fn ideal_bins(beta: f64, horizon: usize) -> Result<f64> {
    require_exponent(beta)?;
    Ok((horizon as f64 / log_horizon(horizon)?).powf(1.0 / (2.0 * beta + 1.0)))
}

fn require_exponent(beta: f64) -> Result<()> {
    require::that(beta > 0.0 && beta <= 1.0, "the exponent β", "in (0, 1]", beta)
}
