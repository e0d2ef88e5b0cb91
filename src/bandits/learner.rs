//! The one loop of every index policy: choose an arm, then observe its reward.

use super::IndexPolicy;
use super::bandit::require_arms;
use crate::display::{Rich, Show, Table};
use crate::error::{Error, Result};

/// What a policy knows of each arm, and the arm that it pulls next.
///
/// It tries the arms once each, in order, then takes the highest index. Ties go to the first arm.
/// It needs no [`Bandit`](super::Bandit): the rewards may come from anywhere.
///
/// ```
/// # use mathia::prelude::*;
/// let mut learner = BanditLearner::new(2, Greedy)?;
/// learner.observe(1.0)?; // from arm 0
/// learner.observe(3.0)?; // from arm 1
/// assert_eq!(learner.choice(), 1);
/// learner.observe(-2.0)?;
/// assert_eq!((learner.choice(), learner.pulls()), (0, vec![1, 2]));
/// assert_eq!(learner.means(), [Some(1.0), Some(0.5)]);
/// assert_eq!(learner.indices(), [1.0, 0.5]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BanditLearner<P> {
    policy: P,
    arms: Vec<Record>,
    round: usize,
    choice: usize,
    /// The highest index among the other arms.
    runner_up: f64,
}

#[derive(Clone, Copy, Debug)]
struct Record {
    pulls: usize,
    total: f64,
    index: f64,
}

impl<P: IndexPolicy> BanditLearner<P> {
    /// A learner that has yet to try any of its K arms.
    ///
    /// # Errors
    /// If `arms` is outside 1 to 10,000.
    pub fn new(arms: usize, policy: P) -> Result<Self> {
        require_arms(arms)?;
        let arms = vec![Record { pulls: 0, total: 0.0, index: f64::INFINITY }; arms];
        Ok(Self { policy, arms, round: 1, choice: 0, runner_up: f64::INFINITY })
    }

    /// The arm to pull now.
    pub fn choice(&self) -> usize {
        self.choice
    }

    /// Takes the reward of the chosen arm, and chooses the next. Costs O(K), or O(1) if the index
    /// ignores the round and the same arm is chosen again.
    ///
    /// # Errors
    /// If the reward or an index is not finite. The learner then stays as it was.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let mut learner = BanditLearner::new(2, Greedy)?;
    /// learner.observe(5.0)?;
    /// assert_eq!(learner.indices(), [5.0, f64::INFINITY]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn observe(&mut self, reward: f64) -> Result<()> {
        let (round, record) = (self.round, self.arms[self.choice]);
        self.pull_until(round, || reward).or_else(|error| {
            (self.round, self.arms[self.choice]) = (round, record);
            // This gives the other arms their earlier indices back.
            self.choose_highest().and(Err(error))
        })
    }

    /// The number of the coming round.
    pub(super) fn round(&self) -> usize {
        self.round
    }

    /// Pulls the chosen arm for as long as it is sure to lead, up to round `last`.
    #[inline(always)]
    pub(super) fn pull_until(
        &mut self,
        last: usize,
        mut draw: impl FnMut() -> f64, // a reward of the chosen arm
    ) -> Result<()> {
        let (k, mut arm) = (self.choice, self.arms[self.choice]);
        let mut leads = true;
        while leads && self.round <= last {
            arm.total += finite("the reward", k, draw())?;
            arm.pulls += 1;
            self.round += 1;
            arm.index = self.index_of(k, arm)?;
            // Unless the index depends on time, no other arm's has moved.
            leads = !P::DEPENDS_ON_TIME && arm.index > self.runner_up;
        }
        self.arms[k] = arm;
        if leads { Ok(()) } else { self.choose_highest() }
    }

    #[inline(always)]
    fn index_of(&self, k: usize, Record { pulls, total, .. }: Record) -> Result<f64> {
        finite("the index", k, self.policy.index(total / pulls as f64, pulls, self.round))
    }

    #[inline(always)]
    fn choose_highest(&mut self) -> Result<()> {
        let (mut choice, mut highest, mut second) = (0, f64::NEG_INFINITY, f64::NEG_INFINITY);
        for k in 0..self.arms.len() {
            if P::DEPENDS_ON_TIME && k != self.choice && self.arms[k].pulls > 0 {
                self.arms[k].index = self.index_of(k, self.arms[k])?;
            }
            let index = self.arms[k].index;
            if index > highest {
                (choice, highest, second) = (k, index, highest);
            } else if index > second {
                second = index;
            }
        }
        (self.choice, self.runner_up) = (choice, second);
        Ok(())
    }

    /// How often each arm has been pulled.
    pub fn pulls(&self) -> Vec<usize> {
        self.arms.iter().map(|arm| arm.pulls).collect()
    }

    /// The empirical mean of each arm that has been pulled.
    pub fn means(&self) -> Vec<Option<f64>> {
        self.arms.iter().map(|arm| (arm.pulls > 0).then(|| arm.total / arm.pulls as f64)).collect()
    }

    /// The index Uₖ(t) of each arm in the coming round: infinite for one never pulled.
    pub fn indices(&self) -> Vec<f64> {
        self.arms.iter().map(|arm| arm.index).collect()
    }

    /// The pulls and the total of each arm, on which alone the future depends.
    pub(super) fn state(&self) -> Vec<(usize, u64)> {
        self.arms.iter().map(|arm| (arm.pulls, arm.total.to_bits())).collect()
    }

    fn table(&self) -> Table {
        let rows = self.arms.iter().zip(self.means()).enumerate();
        let rows = rows.map(|(k, (arm, mean))| (k + 1, arm.pulls, mean, arm.index));
        Table::from_rows(["arm", "pulls", "empirical mean", "index"], rows)
    }
}

impl<P: IndexPolicy> Show for BanditLearner<P> {
    fn to_text(&self) -> String {
        self.table().to_text()
    }

    fn to_rich(&self) -> Option<Rich> {
        self.table().to_rich()
    }
}

/// A guard that costs one comparison a round, as its message is built out of line.
#[inline(always)]
fn finite(what: &str, arm: usize, value: f64) -> Result<f64> {
    #[cold]
    fn refusal(what: &str, arm: usize, value: f64) -> Error {
        Error::invalid(format_args!("{what} of arms[{arm}]"), "a finite number", value)
    }
    if value.is_finite() { Ok(value) } else { Err(refusal(what, arm, value)) }
}
