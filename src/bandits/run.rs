//! One game, round by round.

use super::{Bandit, BanditLearner, IndexPolicy};
use crate::display::{Table, show_as_table};
use crate::error::Result;
use crate::random::Generator;
use crate::require;

const MOST_ROUNDS: usize = 10_000_000;

/// The arms pulled and the rewards received in one game.
#[derive(Clone, Debug, PartialEq)]
pub struct BanditRun {
    gaps: Vec<f64>,
    arms: Vec<usize>,
    rewards: Vec<f64>,
}

impl Bandit {
    /// Plays one game of T rounds, and keeps its history.
    ///
    /// Each arm draws from a stream of its own: from one seed, all policies meet the same Xₖ(n).
    ///
    /// # Errors
    /// If the horizon is outside 1 to 10⁷, or a reward or an index is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let run = Bandit::gaussian(&[1.0, 3.0], 0.0)?.play(Greedy, 4, &mut seeded(7))?;
    /// assert_eq!(run.arms(), [0, 1, 1, 1]);
    /// assert_eq!(run.rewards(), [1.0, 3.0, 3.0, 3.0]);
    /// assert_eq!((run.pulls(), run.regrets()), (vec![1, 3], vec![2.0; 4]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn play(
        &self,
        policy: impl IndexPolicy,
        horizon: usize,
        rng: &mut Generator,
    ) -> Result<BanditRun> {
        require::count_in("the horizon T", horizon, 1..=MOST_ROUNDS)?;
        let mut streams = self.streams(rng);
        self.record(policy, horizon, |arm| self.draw(arm, &mut streams[arm]))
    }

    pub(super) fn record(
        &self,
        policy: impl IndexPolicy,
        horizon: usize,
        mut reward_of: impl FnMut(usize) -> f64,
    ) -> Result<BanditRun> {
        let mut learner = BanditLearner::new(self.means().len(), policy)?;
        let mut arms = Vec::with_capacity(horizon);
        let mut rewards = Vec::with_capacity(horizon);
        for _ in 0..horizon {
            let arm = learner.choice();
            let reward = reward_of(arm);
            learner.observe(reward)?;
            arms.push(arm);
            rewards.push(reward);
        }
        Ok(BanditRun { gaps: self.gaps().to_vec(), arms, rewards })
    }
}

impl BanditRun {
    /// The arms A₁, …, A_T.
    pub fn arms(&self) -> &[usize] {
        &self.arms
    }

    /// The rewards Y₁, …, Y_T.
    pub fn rewards(&self) -> &[f64] {
        &self.rewards
    }

    /// The number Nₖ(T) of pulls of each arm. [`Bandit::play`] has an example.
    pub fn pulls(&self) -> Vec<usize> {
        let mut pulls = vec![0; self.gaps.len()];
        self.arms.iter().for_each(|&arm| pulls[arm] += 1);
        pulls
    }

    /// Σ Δₖ Nₖ(t) for t = 1, …, T, whose expectation is the regret R(t). [`Bandit::play`] has an
    /// example.
    pub fn regrets(&self) -> Vec<f64> {
        let add = |sum: &mut f64, &arm: &usize| {
            *sum += self.gaps[arm];
            Some(*sum)
        };
        self.arms.iter().scan(0.0, add).collect()
    }
}

show_as_table!(BanditRun, |run| Table::from_rows(
    ["arm", "gap", "pulls", "gap × pulls"],
    (run.gaps.iter().zip(run.pulls()).enumerate()).map(|(k, (&gap, pulls))| (
        k + 1,
        gap,
        pulls,
        gap * pulls as f64
    )),
));
