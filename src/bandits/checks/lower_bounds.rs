//! Checks of the change of measure, and of the lower bound that it gives.

use std::f64::consts::LN_2;

use super::instances::{SHORT, enumerated, expectation, short_ucb};
use crate::bandits::{
    Bandit, BanditRun, history_divergence, kl_bernoulli_lower_bound, pulls_lower_bound,
    regret_lower_rate,
};
use crate::check::{Check, Computed, evenly};
use crate::divergence::{kl_bernoulli, kl_divergence, kl_gaussian};
use crate::error::Result;
use crate::tails::gaussian_tail;

const REAL: [f64; 2] = [0.6, 0.4];
const OTHER: [f64; 2] = [0.6, 0.8];

pub const HISTORIES: Check = Check {
    id: "lemma-4.10",
    title: "The divergence between two histories",
    method: "The divergence between the laws of all 1,024 games of UCB in ten rounds, against the \
             exact pulls.",
    control: "The pulls expected on the second bandit, in place of the first.",
    gather: |trial| {
        for (name, real, other) in [
            ("0.6, 0.4 against 0.6, 0.8", &REAL[..], &OTHER[..]),
            ("three arms, all changed", &[0.2, 0.5, 0.7], &[0.6, 0.4, 0.1]),
        ] {
            let divergence = kl_divergence(&law(real, SHORT)?, &law(other, SHORT)?)?;
            let pulls = pulls(trial.stated_or_control(real, other), SHORT)?;
            let claimed = history_divergence(&divergences(real, other)?, &pulls)?;
            trial.case(name).equals(enumerated(divergence), enumerated(claimed))?;
        }
        Ok(())
    },
};

pub const CHANGE_OF_MEASURE: Check = Check {
    id: "corollary-4.11",
    title: "Behaving differently on two bandits costs pulls",
    method: "Both sides over every game of UCB, on coins 0.6, 0.4 against 0.6, 0.8.",
    control: "The divergence of each arm taken the other way round.",
    gather: |trial| {
        let (from, to) = trial.stated_or_control((REAL, OTHER), (OTHER, REAL));
        for horizon in [2, SHORT] {
            let bound = history_divergence(&divergences(&from, &to)?, &pulls(&REAL, horizon)?)?;
            let (real, other) = (games(&REAL, horizon)?, games(&OTHER, horizon)?);
            let both =
                |z: &dyn Fn(&BanditRun) -> f64| (expectation(&real, z), expectation(&other, z));
            let likelier = real.iter().zip(&other).filter(|(real, other)| other.0 > real.0);
            for (name, (p, q)) in [
                ("Z = N₂/T", both(&|run| run.pulls()[1] as f64 / horizon as f64)),
                ("Z = Y₂", both(&|run| run.rewards()[1])),
                (
                    "Z = likelier under ν′",
                    likelier.fold((0.0, 0.0), |(p, q), (a, b)| (p + a.0, q + b.0)),
                ),
            ] {
                let case = trial.case(format_args!("{name}, T = {horizon}"));
                case.at_most(enumerated(kl_bernoulli(p, q)?), enumerated(bound))?;
            }
        }
        Ok(())
    },
};

pub const KL_FROM_BELOW: Check = Check {
    id: "claim-4.3.2-kl-lower-bound",
    title: "The floor (1 − p) log(1/(1 − q)) − log 2 is at most kl(p, q)",
    method: "The floor, as the observed side, against kl(p, q) on a grid.",
    control: "Only half of log 2 taken away.",
    gather: |trial| {
        let raise = trial.stated_or_control(0.0, LN_2 / 2.0);
        for p in evenly(0.0, 1.0, 21) {
            for q in evenly(0.02, 0.92, 10).chain([0.99, 0.999]) {
                let floor = Computed::new(kl_bernoulli_lower_bound(p, q)? + raise, 1, 1.0);
                trial
                    .case("two coins")
                    .at("p", p)
                    .at("q", q)
                    .at_most(floor, kl_bernoulli(p, q)?)?;
            }
        }
        trial.reaches("two coins", 0.99)
    },
};

pub const ASYMPTOTIC: Check = Check {
    id: "theorem-4.12",
    title: "No fast policy beats log T on Gaussian arms",
    method: "No finite run can test a limit. This tests the inequality whose limit it is, exactly, \
             on a policy that tries an arm n times and then keeps or drops it; and the constant.",
    control: "Half the divergence for each pull, which would make the constant 4σ².",
    gather: |trial| {
        let variance = trial.stated_or_control(1.0, 2.0);
        // The arm is N(0, 1), or else N(1, 1). It is kept if its sum is above 3 √n.
        for n in [25.0, 100.0, 900.0_f64] {
            let horizon = 10.0 * n;
            let pulls = n + (horizon - n) * gaussian_tail(3.0)?;
            let missed = (1.0 - n / horizon) * gaussian_tail(n.sqrt() - 3.0)?;
            let floor =
                pulls_lower_bound(pulls / horizon, missed, kl_gaussian(0.0, 1.0, variance)?)?;
            trial.case("try, then keep or drop").at("n", n).at_most(floor, pulls)?;
        }
        for gap in [0.1, 1.0, 3.0] {
            let rate = regret_lower_rate(&[0.0, gap], variance, 0.0)?;
            trial.step("Δ/KL").at("Δ", gap).equals(gap / kl_gaussian(0.0, gap, 1.0)?, rate)?;
        }
        trial.reaches("try, then keep or drop", 0.7)
    },
};

fn games(means: &[f64], horizon: usize) -> Result<Vec<(f64, BanditRun)>> {
    Bandit::bernoulli(means)?.histories(short_ucb()?, horizon)
}

fn law(means: &[f64], horizon: usize) -> Result<Vec<f64>> {
    Ok(games(means, horizon)?.iter().map(|game| game.0).collect())
}

fn pulls(means: &[f64], horizon: usize) -> Result<Vec<f64>> {
    Bandit::bernoulli(means)?.exact_pulls(short_ucb()?, horizon)
}

fn divergences(first: &[f64], second: &[f64]) -> Result<Vec<f64>> {
    first.iter().zip(second).map(|(&p, &q)| kl_bernoulli(p, q)).collect()
}
