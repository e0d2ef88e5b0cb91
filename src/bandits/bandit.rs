//! The arms of a bandit, and their laws.

use std::sync::Arc;

use rand::{Rng, RngExt};
use rand_distr::StandardNormal;

use crate::display::{Table, show_as_table};
use crate::error::{Error, Result};
use crate::random::{Generator, seeded};
use crate::require;

const MOST_ARMS: usize = 10_000;

/// Keeps the square of any regret finite.
const LARGEST_MEAN: f64 = 1e100;

/// K arms, each of which pays independent rewards from a law of its own.
///
/// Every constructor takes from 1 to 10,000 means, within ±10¹⁰⁰.
///
/// ```
/// # use mathia::prelude::*;
/// let bandit = Bandit::bernoulli(&[0.25, 0.75, 0.5])?;
/// assert_eq!(bandit.gaps(), [0.5, 0.0, 0.25]);
/// assert_eq!((bandit.best_arm(), bandit.best_mean()), (1, 0.75));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Bandit {
    means: Vec<f64>,
    gaps: Vec<f64>,
    best_arm: usize,
    rewards: Rewards,
}

type Draw = dyn Fn(usize, &mut Generator) -> f64 + Send + Sync;

#[derive(Clone)]
enum Rewards {
    Bernoulli,
    Gaussian { deviation: f64 },
    Drawn(Arc<Draw>),
}

impl Bandit {
    /// Arms that pay 1 with the given probabilities, and 0 otherwise.
    ///
    /// # Errors
    /// If there are no means or too many, or one is outside [0, 1].
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(Bandit::bernoulli(&[0.0, 1.0])?.pull(1, &mut seeded(7))?, 1.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn bernoulli(means: &[f64]) -> Result<Self> {
        for (k, &mean) in means.iter().enumerate() {
            require::probability(format_args!("means[{k}]"), mean)?;
        }
        Self::of(means, Rewards::Bernoulli)
    }

    /// Arms of laws N(μₖ, σ²). With a variance of 0, each pays exactly its mean.
    ///
    /// # Errors
    /// If the means are not as [`Bandit`] says, or the variance is negative or not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(Bandit::gaussian(&[3.0, -2.0], 0.0)?.pull(1, &mut seeded(7))?, -2.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn gaussian(means: &[f64], variance: f64) -> Result<Self> {
        require::non_negative("the variance σ²", variance)?;
        Self::of(means, Rewards::Gaussian { deviation: variance.sqrt() })
    }

    /// Arms of any laws: `draw(k, rng)` is a reward of arm k, and must have expectation `means[k]`.
    /// Policies never see the means, which serve only to measure regret.
    ///
    /// # Errors
    /// If the means are not as [`Bandit`] says.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let bandit = Bandit::new(&[0.5, 1.5], |k, rng| k as f64 + rng.random::<f64>())?;
    /// assert!((1.0..2.0).contains(&bandit.pull(1, &mut seeded(7))?));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(
        means: &[f64],
        draw: impl Fn(usize, &mut Generator) -> f64 + Send + Sync + 'static,
    ) -> Result<Self> {
        Self::of(means, Rewards::Drawn(Arc::new(draw)))
    }

    fn of(means: &[f64], rewards: Rewards) -> Result<Self> {
        require_arms(means.len())?;
        let mut best_arm = 0;
        for (k, &mean) in means.iter().enumerate() {
            let is_moderate = mean.abs() <= LARGEST_MEAN;
            require::that(is_moderate, format_args!("means[{k}]"), "within ±10¹⁰⁰", mean)?;
            if mean > means[best_arm] {
                best_arm = k;
            }
        }
        let gaps = means.iter().map(|mean| means[best_arm] - mean).collect();
        Ok(Self { means: means.to_vec(), gaps, best_arm, rewards })
    }

    /// The mean reward μₖ of each arm.
    pub fn means(&self) -> &[f64] {
        &self.means
    }

    /// The gap Δₖ = μ* − μₖ of each arm.
    pub fn gaps(&self) -> &[f64] {
        &self.gaps
    }

    /// The first arm of largest mean.
    pub fn best_arm(&self) -> usize {
        self.best_arm
    }

    /// The largest mean, μ*.
    pub fn best_mean(&self) -> f64 {
        self.means[self.best_arm]
    }

    /// One reward of an arm.
    ///
    /// # Errors
    /// If there is no such arm, or the reward is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(Bandit::bernoulli(&[0.0, 1.0])?.pull(0, &mut seeded(7))?, 0.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn pull(&self, arm: usize, rng: &mut Generator) -> Result<f64> {
        self.require_arm(arm)?;
        let reward = self.draw(arm, rng);
        require::finite("the reward", reward)?;
        Ok(reward)
    }

    #[inline(always)]
    pub(super) fn draw(&self, arm: usize, rng: &mut Generator) -> f64 {
        match &self.rewards {
            Rewards::Bernoulli => flip(self.means[arm], rng),
            Rewards::Gaussian { deviation } => {
                self.means[arm] + deviation * rng.sample::<f64, _>(StandardNormal)
            }
            Rewards::Drawn(draw) => draw(arm, rng),
        }
    }

    /// A generator for each arm, so that its n-th reward does not depend on when it is drawn.
    pub(super) fn streams(&self, rng: &mut Generator) -> Vec<Generator> {
        self.means.iter().map(|_| seeded(rng.next_u64())).collect()
    }

    /// Σ Δₖ Nₖ, the right side of (4.2).
    pub(super) fn cost_of(&self, pulls: impl IntoIterator<Item = f64>) -> f64 {
        self.gaps.iter().zip(pulls).map(|(gap, pulls)| gap * pulls).sum()
    }

    pub(super) fn require_arm(&self, arm: usize) -> Result<()> {
        require::count_in("the arm", arm, 0..=self.means.len() - 1)
    }

    pub(super) fn is_bernoulli(&self) -> bool {
        matches!(self.rewards, Rewards::Bernoulli)
    }

    pub(super) fn require_coins(&self) -> Result<()> {
        let found = match self.rewards {
            Rewards::Bernoulli => return Ok(()),
            Rewards::Gaussian { .. } => "Gaussian",
            Rewards::Drawn(_) => "drawn by a function",
        };
        Err(Error::invalid("the bandit of an exact computation", "Bernoulli", found))
    }
}

/// 1 with probability `p`, and 0 otherwise.
#[inline(always)]
pub(super) fn flip(p: f64, rng: &mut Generator) -> f64 {
    f64::from(rng.random::<f64>() < p)
}

pub(super) fn require_arms(arms: usize) -> Result<()> {
    require::count_in("the number of arms K", arms, 1..=MOST_ARMS)
}

show_as_table!(Bandit, |bandit| Table::from_rows(
    ["arm", "mean", "gap"],
    (0..bandit.means.len()).map(|k| (k + 1, bandit.means[k], bandit.gaps[k])),
));
crate::display::print_as_text!(Bandit, Debug);
