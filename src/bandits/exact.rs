//! Exact laws and expectations for Bernoulli arms.

use std::collections::BTreeMap;

use super::{Bandit, BanditLearner, BanditRun, IndexPolicy};
use crate::error::Result;
use crate::require;

const MOST_ENUMERATED_ROUNDS: usize = 16;
const MOST_WALKED_ROUNDS: usize = 20_000;
const MOST_RECORDS: usize = 5_000_000;

impl Bandit {
    /// All 2ᵀ games of T rounds on Bernoulli arms, each with its probability.
    ///
    /// The order depends on T alone, and impossible games are kept, so that the lists of two
    /// bandits match term by term.
    ///
    /// # Errors
    /// If the arms are not Bernoulli, there are more than 16 arms, the horizon is outside 1 to 16,
    /// or an index is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let games = Bandit::bernoulli(&[0.5, 0.25])?.histories(Greedy, 2)?;
    /// let (probability, run) = &games[3];
    /// assert_eq!((*probability, run.rewards()), (0.125, &[1.0, 1.0][..]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn histories(
        &self,
        policy: impl IndexPolicy,
        horizon: usize,
    ) -> Result<Vec<(f64, BanditRun)>> {
        self.require_coins()?;
        require::count_in("the horizon T", horizon, 1..=MOST_ENUMERATED_ROUNDS)?;
        require::count_in("the number of arms K", self.means().len(), 1..=MOST_ENUMERATED_ROUNDS)?;
        let game = |mut bits: usize| {
            let mut probability = 1.0;
            let run = self.record(policy.clone(), horizon, |arm| {
                let (reward, chance) = self.outcomes(arm)[bits % 2];
                probability *= chance;
                bits /= 2;
                reward
            })?;
            Ok((probability, run))
        };
        (0..1 << horizon).map(game).collect()
    }

    /// E Nₖ(T) for each Bernoulli arm, exactly.
    ///
    /// Games that reach the same pulls and successes are merged, so the cost is O(T²ᴷ) in place of
    /// 2ᵀ: about a hundred rounds are in reach for two arms, and thirty for four.
    ///
    /// # Errors
    /// If the arms are not Bernoulli, the horizon is 0, an index is not finite, or the states
    /// visited number more than 5·10⁶/K.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // The third pull goes to the second arm only after the rewards 0, 1.
    /// assert_eq!(Bandit::bernoulli(&[0.5, 0.25])?.exact_pulls(Greedy, 3)?, [1.875, 1.125]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn exact_pulls(&self, policy: impl IndexPolicy, horizon: usize) -> Result<Vec<f64>> {
        self.require_coins()?;
        let arms = self.means().len();
        require::count_in("the horizon T", horizon, 1..=MOST_RECORDS / arms)?;
        let (mut pulls, mut records) = (vec![0.0; arms], 0);
        let mut states = vec![(BanditLearner::new(arms, policy)?, 1.0)];
        for round in 1..=horizon {
            records += states.len() * arms;
            let expected = format_args!("below {round} for an exact answer on these arms");
            require::that(records <= MOST_RECORDS, "the horizon T", expected, horizon as f64)?;
            let mut next = BTreeMap::new();
            for (learner, probability) in states {
                pulls[learner.choice()] += probability;
                for (reward, chance) in self.outcomes(learner.choice()) {
                    if chance > 0.0 && round < horizon {
                        let mut learner = learner.clone();
                        learner.observe(reward)?;
                        next.entry(learner.state()).or_insert((learner, 0.0)).1 +=
                            probability * chance;
                    }
                }
            }
            states = next.into_values().collect();
        }
        Ok(pulls)
    }

    /// R(T) = Σ Δₖ E Nₖ(T) on Bernoulli arms, exactly.
    ///
    /// # Errors
    /// As [`Bandit::exact_pulls`].
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(Bandit::bernoulli(&[0.5, 0.25])?.exact_regret(Greedy, 3)?, 0.25 * 1.125);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn exact_regret(&self, policy: impl IndexPolicy, horizon: usize) -> Result<f64> {
        Ok(self.cost_of(self.exact_pulls(policy, horizon)?))
    }

    /// The probability that the good event of Theorems 4.3 and 4.6 fails on Bernoulli arms: that for
    /// some n ≤ T, X̄ₖ(n) > μₖ + `above(n)`, or the best arm has X̄(n) ≤ μ* − `below(n)`. Costs O(T²).
    ///
    /// # Errors
    /// If the arms are not Bernoulli, `arm` is the best one or does not exist, the horizon is
    /// outside 1 to 20,000, or a bonus is not positive and finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // One pull of each: all is well only if the best arm pays and the other does not.
    /// let bandit = Bandit::bernoulli(&[0.5, 0.25])?;
    /// assert_eq!(bandit.bad_event_probability(1, 1, |_| 0.1, |_| 0.1)?, 1.0 - 0.5 * 0.75);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn bad_event_probability(
        &self,
        arm: usize,
        horizon: usize,
        above: impl Fn(usize) -> f64,
        below: impl Fn(usize) -> f64,
    ) -> Result<f64> {
        self.require_coins()?;
        self.require_arm(arm)?;
        require::that(arm != self.best_arm(), "the arm", "other than the best", arm as f64)?;
        require::count_in("the horizon T", horizon, 1..=MOST_WALKED_ROUNDS)?;
        let (mean, best) = (self.means()[arm], self.best_mean());
        let flattered = straying(mean, horizon, above, |x, bonus| x - bonus > mean)?;
        let slighted = straying(best, horizon, below, |x, bonus| x + bonus <= best)?;
        Ok((flattered + slighted * (1.0 - flattered)).min(1.0))
    }

    /// The rewards of a Bernoulli arm, with their probabilities.
    fn outcomes(&self, arm: usize) -> [(f64, f64); 2] {
        [(0.0, 1.0 - self.means()[arm]), (1.0, self.means()[arm])]
    }
}

/// The probability that the running mean of Bernoulli(p) draws strays within `horizon` of them.
fn straying(
    p: f64,
    horizon: usize,
    bonus: impl Fn(usize) -> f64,
    strays: impl Fn(f64, f64) -> bool,
) -> Result<f64> {
    // The mass at each number of successes, among the walks that have not strayed yet.
    let (mut masses, mut strayed) = (vec![1.0], 0.0);
    for n in 1..=horizon {
        let bonus = bonus(n);
        require::positive(format_args!("the bonus at n = {n}"), bonus)?;
        masses.push(0.0);
        let mut arriving = 0.0;
        for (successes, mass) in masses.iter_mut().enumerate() {
            (*mass, arriving) = (*mass * (1.0 - p) + arriving, *mass * p);
            if strays(successes as f64 / n as f64, bonus) {
                strayed += std::mem::take(mass);
            }
        }
    }
    Ok(strayed)
}
