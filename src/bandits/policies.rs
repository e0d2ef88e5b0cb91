//! Policies that give each arm a score: the greedy rule and the upper confidence bounds.

use super::upper_bounds::log_horizon;
use crate::concentration::mean_deviation;
use crate::error::Result;
use crate::require;

/// A rule that scores an arm from its own record. A [`BanditLearner`](super::BanditLearner) tries
/// each arm once, and from then on pulls the one of highest index.
///
/// Any function of `(mean, n, t)` is such a policy.
///
/// ```
/// # use mathia::prelude::*;
/// let in_turn = |_mean: f64, n: usize, _t: usize| -(n as f64);
/// let run = Bandit::bernoulli(&[0.9, 0.1])?.play(in_turn, 5, &mut seeded(7))?;
/// assert_eq!(run.arms(), [0, 1, 0, 1, 0]);
/// # Ok::<(), Error>(())
/// ```
pub trait IndexPolicy: Clone + Sync {
    /// Set this to false if the index ignores `t`. Only the arm just pulled is then scored again.
    const DEPENDS_ON_TIME: bool = true;

    /// The index in round `t` ≥ 2 of an arm whose `n` ≥ 1 rewards so far average `mean`.
    fn index(&self, mean: f64, n: usize, t: usize) -> f64;
}

impl<F: Fn(f64, usize, usize) -> f64 + Clone + Sync> IndexPolicy for F {
    fn index(&self, mean: f64, n: usize, t: usize) -> f64 {
        self(mean, n, t)
    }
}

/// The policy that trusts the empirical means.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(Greedy.index(0.25, 4, 10), 0.25);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Greedy;

impl IndexPolicy for Greedy {
    const DEPENDS_ON_TIME: bool = false;

    #[inline]
    fn index(&self, mean: f64, _n: usize, _t: usize) -> f64 {
        mean
    }
}

/// UCB with the bonus of Corollary 4.5, δ_T(n) = √(4σ² log(T)/n).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FixedHorizonUcb {
    first_bonus: f64,
}

impl FixedHorizonUcb {
    /// The policy for T rounds, on rewards that are sub-Gaussian with proxy σ².
    ///
    /// # Errors
    /// If the horizon is below 2, or the proxy is not positive and finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let ucb = FixedHorizonUcb::new(1000, 0.25)?;
    /// assert_eq!(rounded(ucb.index(0.5, 100, 7)), "0.7628"); // 0.5 + √(log(1000)/100)
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(horizon: usize, proxy: f64) -> Result<Self> {
        let level = 2.0 * log_horizon(horizon)?;
        Ok(Self { first_bonus: mean_deviation(1, proxy, level)? })
    }

    /// δ_T(n), which is infinite for an arm never pulled.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(rounded(FixedHorizonUcb::new(1000, 0.25)?.bonus(1)), "2.628"); // √log(1000)
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn bonus(&self, n: usize) -> f64 {
        self.first_bonus / (n as f64).sqrt()
    }
}

impl IndexPolicy for FixedHorizonUcb {
    const DEPENDS_ON_TIME: bool = false;

    #[inline]
    fn index(&self, mean: f64, n: usize, _t: usize) -> f64 {
        mean + self.bonus(n)
    }
}

/// UCB with the bonus of Corollary 4.8, δₜ(n) = √(8σ² log(t)/n).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HorizonFreeUcb {
    sigma: f64,
}

impl HorizonFreeUcb {
    /// The policy for rewards that are sub-Gaussian with proxy σ².
    ///
    /// # Errors
    /// If the proxy is not positive and finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let ucb = HorizonFreeUcb::new(0.25)?;
    /// assert_eq!(rounded(ucb.index(0.5, 200, 1000)), "0.7628"); // 0.5 + √(2 log(1000)/200)
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(proxy: f64) -> Result<Self> {
        require::positive("the proxy σ²", proxy)?;
        Ok(Self { sigma: proxy.sqrt() })
    }

    /// δₜ(n), which is infinite for an arm never pulled. No index is needed before round 2, and
    /// earlier rounds get its bonus.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(rounded(HorizonFreeUcb::new(1.0)?.bonus(1000, 8)), "2.628"); // √log(1000)
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn bonus(&self, t: usize, n: usize) -> f64 {
        self.sigma * (8.0 * (t.max(2) as f64).ln() / n as f64).sqrt()
    }
}

impl IndexPolicy for HorizonFreeUcb {
    #[inline]
    fn index(&self, mean: f64, n: usize, t: usize) -> f64 {
        mean + self.bonus(t, n)
    }
}

/// Fixed-horizon UCB with any bonus δ(n).
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(ucb_with_bonus(|n| 1.0 / n as f64).index(0.5, 4, 10), 0.75);
/// ```
pub fn ucb_with_bonus(bonus: impl Fn(usize) -> f64 + Clone + Sync) -> impl IndexPolicy {
    WithBonus(bonus)
}

/// Horizon-free UCB with any bonus δ(t, n).
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(ucb_with_growing_bonus(|t, n| t as f64 / n as f64).index(0.5, 4, 10), 3.0);
/// ```
pub fn ucb_with_growing_bonus(
    bonus: impl Fn(usize, usize) -> f64 + Clone + Sync,
) -> impl IndexPolicy {
    move |mean: f64, n: usize, t: usize| mean + bonus(t, n)
}

#[derive(Clone)]
struct WithBonus<F>(F);

impl<F: Fn(usize) -> f64 + Clone + Sync> IndexPolicy for WithBonus<F> {
    const DEPENDS_ON_TIME: bool = false;

    fn index(&self, mean: f64, n: usize, _t: usize) -> f64 {
        mean + self.0(n)
    }
}
