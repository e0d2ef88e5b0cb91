//! Checks of UCB when the horizon is unknown.

use super::instances::{SHORT, edge_game, looks_good, on_gaussians, over_states};
use crate::bandits::{
    Bandit, BanditRun, HorizonFreeUcb, blockwise_regret_bound, horizon_free_regret_bound,
    ucb_pull_cap, ucb_with_growing_bonus,
};
use crate::check::{Check, Computed};

/// The ends of the blocks of Corollary 4.8: each is the square of the one before.
const ENDS: [usize; 5] = [2, 4, 16, 256, 65_536];

pub const ANY_BONUS: Check = Check {
    id: "theorem-4.6",
    title: "The regret of horizon-free UCB, block by block",
    method: "The exact regret and the exact probabilities of the bad events, in 30 rounds with the \
             bonus c √(log(1 + t)/n).",
    control: "The bound without its terms for the bad events.",
    gather: |trial| {
        const HORIZON: usize = 30;
        let weight = trial.stated_or_control(1.0, 0.0);
        for (name, means) in [("coins 0.6, 0.4", [0.6, 0.4]), ("no noise, Δ = 1", [1.0, 0.0])] {
            let bandit = Bandit::bernoulli(&means)?;
            for c in [0.02, 0.5, 1.0] {
                let bonus = growing(c);
                let regret = bandit.exact_regret(ucb_with_growing_bonus(bonus), HORIZON)?;
                let risk = |k, first, last| {
                    let (above, below) = (|n| bonus(last, n), |n| bonus(first, n));
                    Ok(weight * bandit.bad_event_probability(k, last, above, below)?)
                };
                for ends in [&[HORIZON][..], &[2, 4, 16, HORIZON]] {
                    let bound = blockwise_regret_bound(bandit.gaps(), ends, bonus, risk)?;
                    let case = trial.case(name).at("c", c).at("blocks", ends.len() as f64);
                    case.at_most(over_states(regret, HORIZON), bound)?;
                }
            }
        }
        trial.reaches("no noise, Δ = 1", 1.0)
    },
};

pub const PULL_CAP: Check = Check {
    id: "lemma-4.7",
    title: "On a block's good event, a worse arm is pulled at most δ⁻¹(Δ/2) times in it",
    method: "The pulls in every short game that keeps to the event, and in long games held at its \
             edge.",
    control: "The cap from the bonus at the start of the block, in place of its end.",
    gather: |trial| {
        // The cap is 6, which both blocks have room to exceed.
        let (bandit, bonus) = (Bandit::bernoulli(&[0.9, 0.3])?, growing(0.47));
        let games = bandit.histories(ucb_with_growing_bonus(bonus), SHORT)?;
        for first in [3, 4] {
            let time = trial.stated_or_control(SHORT, first);
            let cap = ucb_pull_cap(bandit.gaps()[1], |n| bonus(time, n))? as f64;
            for (_, run) in &games {
                if looks_good(&bandit, run, |n| bonus(SHORT, n), |n| bonus(first, n)) {
                    let case = trial.case("coins 0.9, 0.3").at("from", first as f64);
                    case.at_most(pulls_from(run, first), cap)?;
                }
            }
        }
        let ucb = HorizonFreeUcb::new(1.0)?;
        for (first, last) in [(3, 65_536), (17, 256), (257, 65_536)] {
            let run = edge_game(1.0, ucb, last, |n| ucb.bonus(last, n), |n| ucb.bonus(first, n))?;
            let time = trial.stated_or_control(last, first);
            let cap = ucb_pull_cap(1.0, |n| ucb.bonus(time, n))? as f64;
            let case = trial.case("the edge of the event").at("from", first as f64);
            case.at("to", last as f64).at_most(pulls_from(&run, first), cap)?;
        }
        trial.reaches("the edge of the event", 0.9)
    },
};

pub const LOGARITHMIC: Check = Check {
    id: "corollary-4.8",
    title: "Horizon-free UCB has logarithmic regret",
    method: "Simulated and exact regrets; then the two steps of the proof, exactly.",
    control: "The constant 64 in place of 128, which the last step of the proof cannot give.",
    gather: |trial| {
        let share = trial.stated_or_control(1.0, 0.5);
        let bound = |gap, proxy, horizon| horizon_free_regret_bound(&[gap], share * proxy, horizon);
        let ucb = HorizonFreeUcb::new(1.0)?;
        on_gaussians(trial, ucb, 1000, bound(1.0, 1.0, 1000)?)?;
        for (proxy, horizon) in [(1.0, 1000), (1e-6, 1000), (1e-6, 2)] {
            let policy = HorizonFreeUcb::new(proxy)?;
            let regret = Bandit::bernoulli(&[1.0, 0.0])?.exact_regret(policy, horizon)?;
            let case = trial.case("no noise, Δ = 1").at("σ²", proxy).at("T", horizon as f64);
            case.at_most(regret, bound(1.0, proxy, horizon)?)?;
        }
        let (coins, for_coins) = (Bandit::bernoulli(&[0.6, 0.4])?, HorizonFreeUcb::new(0.25)?);
        for (first, last) in [(5, 16), (17, 256)] {
            let (above, below) = (|n| for_coins.bonus(last, n), |n| for_coins.bonus(first, n));
            let risk = Computed::sum(coins.bad_event_probability(1, last, above, below)?, last);
            let step = trial.step("the bad event, on coins").at("to", last as f64);
            step.at_most(risk, 2.0 / last as f64)?;
        }
        for block in 1..ENDS.len() {
            let (horizon, risk) = (ENDS[block - 1] + 1, |_, _, last: usize| Ok(2.0 / last as f64));
            let sum =
                blockwise_regret_bound(&[1.0], &ENDS[..=block], |t, n| ucb.bonus(t, n), risk)?;
            let step = trial.step("the sum over blocks").at("T", horizon as f64);
            step.at_most(sum, bound(1.0, 1.0, horizon)?)?;
        }
        Ok(())
    },
};

fn growing(c: f64) -> impl Fn(usize, usize) -> f64 + Copy {
    move |t, n| c * ((t as f64).ln_1p() / n as f64).sqrt()
}

/// The pulls of the worse arm from round `first` on.
fn pulls_from(run: &BanditRun, first: usize) -> f64 {
    run.arms()[first - 1..].iter().filter(|&&arm| arm == 1).count() as f64
}
