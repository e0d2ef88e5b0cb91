//! Checks of UCB when the horizon is known.

use super::instances::{SHORT, edge_game, looks_good, on_gaussians, over_states};
use crate::bandits::{
    Bandit, FixedHorizonUcb, fixed_horizon_regret_bound, ucb_pull_cap, ucb_regret_bound,
    ucb_with_bonus,
};
use crate::check::{Check, Computed, evenly};
use crate::concentration::mean_deviation;
use crate::tails::gaussian_tail;

pub const INTERVAL: Check = Check {
    id: "claim-4.2.1-confidence-interval",
    title: "The Gaussian interval misses with probability at most 2 exp(−L)",
    method: "The exact probability of a miss, for L from 0 to 20.",
    control: "The half-width √(L/n) in place of √(2L/n).",
    gather: |trial| {
        let proxy = trial.stated_or_control(1.0, 0.5);
        for n in [1, 10, 1000] {
            for level in evenly(0.0, 20.0, 41) {
                let miss =
                    2.0 * gaussian_tail(mean_deviation(n, proxy, level)? * (n as f64).sqrt())?;
                let case = trial.case("N(μ, 1)").at("n", n as f64).at("L", level);
                case.at_most(miss, 2.0 * (-level).exp())?;
            }
        }
        Ok(())
    },
};

pub const ANY_BONUS: Check = Check {
    id: "theorem-4.3",
    title: "The regret of fixed-horizon UCB, for any bonus",
    method: "The exact regret and the exact probability of the bad event, in 30 rounds with the \
             bonus c/√n.",
    control: "The bound without its term for the bad event.",
    gather: |trial| {
        const HORIZON: usize = 30;
        let weight = trial.stated_or_control(1.0, 0.0);
        for (name, means) in [
            ("coins 0.6, 0.4", [0.6, 0.4]),
            ("coins 0.9, 0.1", [0.9, 0.1]),
            ("no noise, Δ = 1", [1.0, 0.0]),
        ] {
            let bandit = Bandit::bernoulli(&means)?;
            for c in [0.05, 0.5, 1.0, 2.0] {
                let bonus = |n: usize| c / (n as f64).sqrt();
                let risk = |k| Ok(weight * bandit.bad_event_probability(k, HORIZON, bonus, bonus)?);
                let bound = ucb_regret_bound(bandit.gaps(), HORIZON, bonus, risk)?;
                let regret = bandit.exact_regret(ucb_with_bonus(bonus), HORIZON)?;
                trial.case(name).at("c", c).at_most(over_states(regret, HORIZON), bound)?;
            }
        }
        trial.reaches("no noise, Δ = 1", 1.0)
    },
};

pub const PULL_CAP: Check = Check {
    id: "lemma-4.4",
    title: "On the good event, a worse arm is pulled at most δ⁻¹(Δ/2) times",
    method: "The pulls in every short game that keeps to the event, and in long games held at its \
             edge.",
    control: "The cap δ⁻¹(Δ): pulling stops once the bonus is below the gap.",
    gather: |trial| {
        let stretch = trial.stated_or_control(1.0, 2.0);
        // The caps are 4 and 6, which a game of ten rounds has room to exceed.
        let bandit = Bandit::bernoulli(&[0.9, 0.3])?;
        for c in [0.55, 0.72] {
            let bonus = |n: usize| c / (n as f64).sqrt();
            let cap = ucb_pull_cap(stretch * bandit.gaps()[1], bonus)? as f64;
            for (_, run) in bandit.histories(ucb_with_bonus(bonus), SHORT)? {
                if looks_good(&bandit, &run, bonus, bonus) {
                    trial.case("coins 0.9, 0.3").at("c", c).at_most(run.pulls()[1] as f64, cap)?;
                }
            }
        }
        let ucb = FixedHorizonUcb::new(1000, 0.25)?;
        let bonus = |n| ucb.bonus(n);
        for gap in [0.4, 1.0, 6.0] {
            let pulls = edge_game(gap, ucb, 1000, bonus, bonus)?.pulls()[1] as f64;
            let cap = ucb_pull_cap(stretch * gap, bonus)? as f64;
            trial.case("the edge of the event").at("Δ", gap).at_most(pulls, cap)?;
        }
        trial.reaches("the edge of the event", 1.0)
    },
};

pub const LOGARITHMIC: Check = Check {
    id: "corollary-4.5",
    title: "Fixed-horizon UCB has logarithmic regret",
    method: "Simulated and exact regrets; then the two steps of the proof, exactly.",
    control: "The constant 8 in place of 16, which the last step of the proof cannot give.",
    gather: |trial| {
        const HORIZON: usize = 1000;
        let share = trial.stated_or_control(1.0, 0.5);
        let bound = |gap, proxy| fixed_horizon_regret_bound(&[gap], share * proxy, HORIZON);
        on_gaussians(trial, FixedHorizonUcb::new(HORIZON, 1.0)?, HORIZON, bound(1.0, 1.0)?)?;
        for proxy in [1.0, 1e-2, 1e-6] {
            let ucb = FixedHorizonUcb::new(HORIZON, proxy)?;
            let regret = Bandit::bernoulli(&[1.0, 0.0])?.exact_regret(ucb, HORIZON)?;
            trial.case("no noise, Δ = 1").at("σ²", proxy).at_most(regret, bound(1.0, proxy)?)?;
        }
        for horizon in [10, 100, HORIZON] {
            let ucb = FixedHorizonUcb::new(horizon, 0.25)?;
            let (bandit, bonus) = (Bandit::bernoulli(&[0.6, 0.4])?, |n| ucb.bonus(n));
            let risk =
                Computed::sum(bandit.bad_event_probability(1, horizon, bonus, bonus)?, horizon);
            let step = trial.step("the bad event, on coins").at("T", horizon as f64);
            step.at_most(risk, 2.0 / horizon as f64)?;
        }
        let ucb = FixedHorizonUcb::new(HORIZON, 1.0)?;
        for gap in [0.1, 0.5, 2.0] {
            let risk = |_| Ok(2.0 / HORIZON as f64);
            let general = ucb_regret_bound(&[gap], HORIZON, |n| ucb.bonus(n), risk)?;
            trial.step("from (4.3) to (4.4)").at("Δ", gap).at_most(general, bound(gap, 1.0)?)?;
        }
        Ok(())
    },
};
