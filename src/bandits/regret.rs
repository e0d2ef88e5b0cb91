//! The regret of a policy, estimated from many games.

use super::bandit::flip;
use super::{Bandit, BanditLearner, IndexPolicy};
use crate::display::{Table, show_as_table};
use crate::error::Result;
use crate::random::{Generator, simulate};
use crate::require;
use crate::special::norm;
use crate::summary::mean;
use crate::vector::vectorised;

/// A Gaussian lies within this many standard deviations of its mean 95 times in 100.
const Z_95: f64 = 1.959_963_984_540_054;
const MOST_STEPS: f64 = 1e11;
const MOST_COUNTS: f64 = 2e7;

/// The regret R(T), as the mean of Σ Δₖ Nₖ(T) over independent games.
#[derive(Clone, Debug, PartialEq)]
pub struct RegretEstimate {
    horizon: usize,
    mean: f64,
    margin: f64,
    pulls: Vec<f64>,
    samples: Vec<f64>,
}

/// The regret of the same games at several times.
#[derive(Clone, Debug, PartialEq)]
pub struct RegretCurve(Vec<RegretEstimate>);

impl Bandit {
    /// Estimates R(T) from `runs` games, on all cores. No history is kept.
    ///
    /// # Errors
    /// As [`Bandit::regret_curve`].
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // Without noise, the greedy rule pays once for the worse arm.
    /// let regret = Bandit::gaussian(&[1.0, 3.0], 0.0)?.regret(Greedy, 10, 5, &mut seeded(7))?;
    /// assert_eq!((regret.mean(), regret.margin()), (2.0, 0.0));
    /// assert_eq!(regret.pulls(), [1.0, 9.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn regret(
        &self,
        policy: impl IndexPolicy,
        horizon: usize,
        runs: usize,
        rng: &mut Generator,
    ) -> Result<RegretEstimate> {
        Ok(self.regret_curve(policy, &[horizon], runs, rng)?.0.remove(0))
    }

    /// Estimates R(t) at each of the increasing `times`, from `runs` games, on all cores.
    ///
    /// # Errors
    /// If the times do not increase from 1 or more; if there are fewer than 2 runs; if
    /// runs × arms × horizon is above 10¹¹, or runs × arms × the number of times above 2·10⁷; or if
    /// a reward or an index is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let bandit = Bandit::gaussian(&[3.0, 1.0], 0.0)?;
    /// let curve = bandit.regret_curve(Greedy, &[1, 10], 5, &mut seeded(7))?;
    /// assert_eq!(curve.line(), [(1, 0.0), (10, 2.0)]);
    /// assert_eq!(curve.band(), [(1, 0.0, 0.0), (10, 2.0, 2.0)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn regret_curve(
        &self,
        policy: impl IndexPolicy,
        times: &[usize],
        runs: usize,
        rng: &mut Generator,
    ) -> Result<RegretCurve> {
        let (arms, horizon) = (self.means().len(), require_times(times)?);
        require::at_least("the number of runs", runs, 2)?;
        let games = runs as f64 * arms as f64;
        let (steps, counts) = (games * horizon as f64, games * times.len() as f64);
        require::that(steps <= MOST_STEPS, "runs × arms × horizon", "at most 10¹¹", steps)?;
        require::that(counts <= MOST_COUNTS, "runs × arms × times", "at most 2·10⁷", counts)?;

        let games = simulate(runs, rng, |rng| {
            vectorised(
                #[inline(always)]
                || self.pulls_at(times, policy.clone(), rng),
            )
        })?;
        let estimate = |(i, &time): (usize, &usize)| {
            let pulls = |game: &Vec<usize>, k: usize| game[i * arms + k] as f64;
            let regrets = games.iter().map(|game| self.cost_of((0..arms).map(|k| pulls(game, k))));
            let mean_pulls = |k| games.iter().map(|game| pulls(game, k)).sum::<f64>() / runs as f64;
            RegretEstimate::of(time, regrets.collect(), (0..arms).map(mean_pulls).collect())
        };
        Ok(RegretCurve(times.iter().enumerate().map(estimate).collect::<Result<_>>()?))
    }

    /// The pulls of every arm in one game, time after time.
    #[inline(always)]
    fn pulls_at(
        &self,
        times: &[usize],
        policy: impl IndexPolicy,
        rng: &mut Generator,
    ) -> Result<Vec<usize>> {
        let mut learner = BanditLearner::new(self.means().len(), policy)?;
        let mut pulls = Vec::with_capacity(times.len() * self.means().len());
        let mut streams = self.streams(rng);
        for &time in times {
            while learner.round() <= time {
                let arm = learner.choice();
                let (mean, stream) = (self.means()[arm], &mut streams[arm]);
                if self.is_bernoulli() {
                    // A loop of its own makes no call, and so keeps its state in registers.
                    learner.pull_until(time, || flip(mean, stream))?;
                } else {
                    learner.pull_until(time, || self.draw(arm, stream))?;
                }
            }
            pulls.extend(learner.pulls());
        }
        Ok(pulls)
    }
}

/// Requires times that increase from 1 or more, and returns the last.
pub(super) fn require_times(times: &[usize]) -> Result<usize> {
    require::at_least("the number of times", times.len(), 1)?;
    require::at_least("the horizon T", times[times.len() - 1], 1)?;
    times.iter().enumerate().try_fold(0, |before, (i, &time)| {
        let expected = format_args!("above {before}");
        require::that(time > before, format_args!("times[{i}]"), expected, time as f64)?;
        Ok(time)
    })
}

impl RegretEstimate {
    fn of(horizon: usize, samples: Vec<f64>, pulls: Vec<f64>) -> Result<Self> {
        let (runs, mean) = (samples.len() as f64, mean(&samples)?);
        let deviations: Vec<f64> = samples.iter().map(|x| x - mean).collect();
        let margin = Z_95 * norm(&deviations) / (runs * (runs - 1.0)).sqrt();
        Ok(Self { horizon, mean, margin, pulls, samples })
    }

    /// The regret against a rival who earns `extra` more in each round than the best arm.
    pub(super) fn against_better(mut self, extra: f64) -> Self {
        let shift = extra * self.horizon as f64;
        self.mean += shift;
        self.samples.iter_mut().for_each(|regret| *regret += shift);
        self
    }

    /// The estimate of R(T).
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// Half the width of a 95% confidence interval for R(T): 1.96 standard errors. It rests on the
    /// central limit theorem, and knows nothing of disasters too rare for the runs to have met.
    pub fn margin(&self) -> f64 {
        self.margin
    }

    /// The estimate of E Nₖ(T) for each arm.
    pub fn pulls(&self) -> &[f64] {
        &self.pulls
    }

    /// The regret of each game.
    pub fn samples(&self) -> &[f64] {
        &self.samples
    }
}

impl RegretCurve {
    /// The estimate at each time.
    pub fn estimates(&self) -> &[RegretEstimate] {
        &self.0
    }

    /// The points (t, R(t)), for [`Plot::line`](crate::plot::Plot::line).
    pub fn line(&self) -> Vec<(usize, f64)> {
        self.0.iter().map(|at| (at.horizon, at.mean)).collect()
    }

    /// The 95% confidence interval at each time, for [`Plot::band`](crate::plot::Plot::band).
    pub fn band(&self) -> Vec<(usize, f64, f64)> {
        self.0.iter().map(|at| (at.horizon, at.mean - at.margin, at.mean + at.margin)).collect()
    }
}

fn table(estimates: &[RegretEstimate]) -> Table {
    let rows = estimates.iter().map(|at| (at.horizon, at.mean, at.margin, at.samples.len()));
    Table::from_rows(["rounds", "regret", "± (95%)", "runs"], rows)
}

show_as_table!(RegretEstimate, |estimate| table(std::slice::from_ref(estimate)));
show_as_table!(RegretCurve, |curve| table(&curve.0));
