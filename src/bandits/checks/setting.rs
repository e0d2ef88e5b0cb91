//! Checks of what regret is made of, and of the greedy rule's failure.

use super::instances::{COINS, SHORT, enumerated, expectation, over_states, short_ucb};
use crate::bandits::{Bandit, BanditRun, FixedHorizonUcb, Greedy, IndexPolicy};
use crate::check::{Check, Trial};
use crate::error::Result;

pub const EXPECTED_REWARD: Check = Check {
    id: "lemma-4.1",
    title: "Expected reward from expected pulls",
    method: "The rewards of all 1,024 games of UCB in ten rounds, against the exact pulls.",
    control: "The expectation of each arm's final empirical mean in place of its true mean.",
    gather: |trial| {
        for (name, means) in COINS {
            let bandit = Bandit::bernoulli(means)?;
            let games = bandit.histories(short_ucb()?, SHORT)?;
            let mut claimed = 0.0;
            for (k, pulls) in bandit.exact_pulls(short_ucb()?, SHORT)?.into_iter().enumerate() {
                let empirical = expectation(&games, |run| empirical_mean(run, k));
                claimed += trial.stated_or_control(means[k], empirical) * pulls;
            }
            trial.case(name).equals(enumerated(expectation(&games, total)), enumerated(claimed))?;
        }
        Ok(())
    },
};

pub const WALD: Check = Check {
    id: "lemma-4.2",
    title: "Wald's identity",
    method: "Both sides on all 1,024 sequences of ten flips, stopped at the first, second or \
             third tail.",
    control: "Stopping just before that tail, which takes a look one flip ahead.",
    gather: |trial| {
        let last_kept = trial.stated_or_control(1, 0);
        for p in [0.3, 0.5, 0.9] {
            let games = Bandit::bernoulli(&[p])?.histories(Greedy, SHORT)?;
            for tails in 1..=3 {
                let stop = |run: &BanditRun| {
                    let mut places = (0..SHORT).filter(|&n| run.rewards()[n] == 0.0);
                    places.nth(tails - 1).map_or(SHORT, |n| n + last_kept)
                };
                let sum = expectation(&games, |run| run.rewards()[..stop(run)].iter().sum());
                let claimed = p * expectation(&games, |run| stop(run) as f64);
                let case = trial.case("a stopped coin").at("p", p).at("tails", tails as f64);
                case.equals(enumerated(sum), enumerated(claimed))?;
            }
        }
        Ok(())
    },
};

pub const REGRET: Check = Check {
    id: "eq-4.2",
    title: "Regret is gaps times expected pulls",
    method: "The shortfall in reward over all 1,024 games of UCB in ten rounds, against the exact \
             regret.",
    control: "The same identity in each game, without the expectations.",
    gather: |trial| {
        for (name, means) in COINS {
            let bandit = Bandit::bernoulli(means)?;
            let games = bandit.histories(short_ucb()?, SHORT)?;
            let shortfall = |run: &BanditRun| SHORT as f64 * bandit.best_mean() - total(run);
            let on_average =
                vec![(expectation(&games, shortfall), bandit.exact_regret(short_ucb()?, SHORT)?)];
            let in_each = games.iter().map(|(_, run)| (shortfall(run), run.regrets()[SHORT - 1]));
            for (observed, claimed) in trial.stated_or_control(on_average, in_each.collect()) {
                trial.case(name).equals(enumerated(observed), enumerated(claimed))?;
            }
        }
        Ok(())
    },
};

pub const GREEDY: Check = Check {
    id: "claim-4.2.1-greedy-linear-regret",
    title: "The floor 0.032 (T − 1) is at most the greedy rule's regret",
    method: "On coins 0.6 and 0.4, the floor as the observed side against the exact regret; and \
             0.16 against the exact probability that the best arm is locked out.",
    control: "UCB too is locked out of the best arm by one unlucky start.",
    gather: |trial| {
        if trial.is_control() {
            linear_regret(trial, |horizon| FixedHorizonUcb::new(horizon, 0.25))
        } else {
            linear_regret(trial, |_| Ok(Greedy))
        }
    },
};

fn linear_regret<P: IndexPolicy>(
    trial: &mut Trial,
    policy: impl Fn(usize) -> Result<P>,
) -> Result<()> {
    let bandit = Bandit::bernoulli(&[0.6, 0.4])?;
    let floor = |horizon: usize| 0.032 * (horizon - 1) as f64;
    for horizon in [5, 30] {
        let regret = over_states(bandit.exact_regret(policy(horizon)?, horizon)?, horizon);
        trial.case("the floor").at("T", horizon as f64).at_most(floor(horizon), regret)?;
    }
    let games = bandit.histories(policy(SHORT)?, SHORT)?;
    let locked_out = expectation(&games, |run| f64::from(run.pulls()[0] == 1));
    let step = trial.step("the best arm is pulled only once").at("T", SHORT as f64);
    step.at_most(0.4 * 0.4, enumerated(locked_out))
}

fn total(run: &BanditRun) -> f64 {
    run.rewards().iter().sum()
}

fn empirical_mean(run: &BanditRun, k: usize) -> f64 {
    let own = run.arms().iter().zip(run.rewards()).filter(|&(&arm, _)| arm == k);
    own.map(|(_, reward)| reward).sum::<f64>() / run.pulls()[k] as f64
}
