//! Games that several checks share.

use crate::bandits::{Bandit, BanditRun, FixedHorizonUcb, IndexPolicy};
use crate::check::{Computed, Trial};
use crate::error::Result;

/// A horizon short enough to list every game.
pub const SHORT: usize = 10;

pub const COINS: [(&str, &[f64]); 2] =
    [("coins 0.6, 0.4", &[0.6, 0.4]), ("coins 0.1, 0.5, 0.3, 0.4", &[0.1, 0.5, 0.3, 0.4])];

pub fn short_ucb() -> Result<FixedHorizonUcb> {
    FixedHorizonUcb::new(SHORT, 0.25)
}

pub fn expectation(games: &[(f64, BanditRun)], f: impl Fn(&BanditRun) -> f64) -> f64 {
    games.iter().map(|(probability, run)| probability * f(run)).sum()
}

/// A sum over every short game of terms no larger than the horizon.
pub fn enumerated(value: f64) -> Computed {
    Computed::new(value, 1 << SHORT, SHORT as f64)
}

/// An exact regret on two arms, which adds a term for each state of each round.
pub fn over_states(value: f64, horizon: usize) -> Computed {
    Computed::sum(value, horizon.pow(4))
}

/// A game on the means (gap, 0) that is as misleading as a good event allows: the empirical mean
/// of the worse arm stays just under `above(n)`, and that of the best just over gap − `below(n)`.
pub fn edge_game(
    gap: f64,
    policy: impl IndexPolicy,
    horizon: usize,
    above: impl Fn(usize) -> f64,
    below: impl Fn(usize) -> f64,
) -> Result<BanditRun> {
    const JUST: f64 = 1.0 - 1e-6;
    let (mut pulls, mut totals) = ([0; 2], [0.0; 2]);
    Bandit::gaussian(&[gap, 0.0], 0.0)?.record(policy, horizon, |arm| {
        pulls[arm] += 1;
        let n = pulls[arm];
        let total = n as f64 * if arm == 0 { gap - JUST * below(n) } else { JUST * above(n) };
        total - std::mem::replace(&mut totals[arm], total)
    })
}

/// Whether the rewards seen in a game on two arms, the best first, keep to a good event.
pub fn looks_good(
    bandit: &Bandit,
    run: &BanditRun,
    above: impl Fn(usize) -> f64,
    below: impl Fn(usize) -> f64,
) -> bool {
    let (mut pulls, mut totals) = ([0; 2], [0.0; 2]);
    run.arms().iter().zip(run.rewards()).all(|(&arm, reward)| {
        pulls[arm] += 1;
        totals[arm] += reward;
        let error = totals[arm] / pulls[arm] as f64 - bandit.means()[arm];
        if arm == 0 { error > -below(pulls[arm]) } else { error <= above(pulls[arm]) }
    })
}

/// Compares a bound with the simulated regret on two Gaussian arms with Δ = σ = 1.
pub fn on_gaussians(
    trial: &mut Trial,
    policy: impl IndexPolicy,
    horizon: usize,
    bound: f64,
) -> Result<()> {
    let regret = Bandit::gaussian(&[1.0, 0.0], 1.0)?.regret(policy, horizon, 2000, trial.rng())?;
    let case = trial.case("Gaussian, Δ = σ = 1").at("T", horizon as f64);
    case.expectation_at_most(regret.samples(), 0.0..=horizon as f64, bound)
}
