//! Bandits: the learner against a literal UCB, exact against simulated regret, and bad input.

mod common;

use common::assert_refused;
use mathia::prelude::*;

const FOUR: [f64; 4] = [0.1, 0.5, 0.3, 0.4];

/// The arms that the definition picks on the given rewards, with every index computed afresh.
fn literal(arms: usize, policy: impl IndexPolicy, rewards: &[f64]) -> Vec<usize> {
    let mut seen: Vec<Vec<f64>> = vec![Vec::new(); arms];
    let mut choices = Vec::new();
    for (t, &reward) in (1..).zip(rewards) {
        let index = |k: usize| {
            policy.index(seen[k].iter().sum::<f64>() / seen[k].len() as f64, seen[k].len(), t)
        };
        let highest = || (1..arms).fold(0, |best, k| if index(k) > index(best) { k } else { best });
        let arm = if t <= arms { t - 1 } else { highest() };
        seen[arm].push(reward);
        choices.push(arm);
    }
    choices
}

fn agrees_with_the_definition(policy: impl IndexPolicy) -> Result<()> {
    let mut rng = seeded(1);
    for means in [&FOUR[..], &[0.5; 7], &[0.0, 0.0], &[0.3]] {
        for bandit in [Bandit::bernoulli(means)?, Bandit::gaussian(means, 1.0)?] {
            for _ in 0..5 {
                let run = bandit.play(policy.clone(), 300, &mut rng)?;
                assert_eq!(run.arms(), literal(means.len(), policy.clone(), run.rewards()));
            }
        }
    }
    Ok(())
}

#[test]
fn the_learner_follows_the_definition_ties_included() -> Result<()> {
    agrees_with_the_definition(Greedy)?;
    agrees_with_the_definition(FixedHorizonUcb::new(300, 0.25)?)?;
    agrees_with_the_definition(HorizonFreeUcb::new(0.25)?)?;
    agrees_with_the_definition(ucb_with_bonus(|n| 1.0 / n as f64))
}

fn shares_equal_losses(policy: impl IndexPolicy) -> Result<()> {
    let mut learner = BanditLearner::new(3, policy)?;
    for _ in 0..1000 {
        learner.observe(-1.0)?;
        let mut pulls = learner.pulls();
        pulls.sort_unstable();
        assert!(pulls[2] - pulls[0] <= 1, "{pulls:?}");
    }
    Ok(())
}

#[test]
fn three_arms_that_always_pay_minus_one_are_pulled_in_turn() -> Result<()> {
    shares_equal_losses(FixedHorizonUcb::new(1000, 1.0)?)?;
    shares_equal_losses(HorizonFreeUcb::new(1.0)?)
}

#[test]
fn a_horizon_below_the_number_of_arms_tries_the_first_ones() -> Result<()> {
    let bandit = Bandit::bernoulli(&FOUR)?;
    assert_eq!(bandit.play(Greedy, 2, &mut seeded(1))?.pulls(), [1, 1, 0, 0]);
    assert_eq!(bandit.exact_pulls(Greedy, 2)?, [1.0, 1.0, 0.0, 0.0]);
    Ok(())
}

#[test]
fn all_policies_meet_the_same_rewards() -> Result<()> {
    let bandit = Bandit::gaussian(&[0.0, 0.1], 1.0)?;
    let of_second_arm = |run: BanditRun| -> Vec<f64> {
        (0..200).filter(|&t| run.arms()[t] == 1).take(10).map(|t| run.rewards()[t]).collect()
    };
    let ucb = bandit.play(HorizonFreeUcb::new(1.0)?, 200, &mut seeded(1))?;
    let in_turn = bandit.play(|_: f64, n: usize, _: usize| -(n as f64), 200, &mut seeded(1))?;
    assert_eq!(of_second_arm(ucb), of_second_arm(in_turn));
    Ok(())
}

#[test]
fn ucb_ignores_the_origin_and_the_unit_of_rewards() -> Result<()> {
    let arms = |means: [f64; 2], variance: f64| -> Result<Vec<usize>> {
        let ucb = FixedHorizonUcb::new(500, variance)?;
        Ok(Bandit::gaussian(&means, variance)?.play(ucb, 500, &mut seeded(1))?.arms().to_vec())
    };
    let (plain, tiny) = (arms([0.0, 1.0], 1.0)?, 2f64.powi(-400));
    assert_eq!(arms([-100.0, -99.0], 1.0)?, plain);
    assert_eq!(arms([0.0, tiny], tiny * tiny)?, plain);
    Ok(())
}

#[test]
fn merged_enumerated_and_simulated_regrets_agree() -> Result<()> {
    let ucb = FixedHorizonUcb::new(10, 0.25)?;
    assert!((Bandit::bernoulli(&[0.6, 0.4])?.exact_pulls(ucb, 10)?[1] - 3.929_569).abs() < 1e-6);
    let (bandit, ucb) = (Bandit::bernoulli(&FOUR)?, HorizonFreeUcb::new(0.05)?);
    let exact = bandit.exact_regret(ucb, 12)?;
    let listed: f64 = bandit.histories(ucb, 12)?.iter().map(|(p, run)| p * run.regrets()[11]).sum();
    assert!((exact - listed).abs() < 1e-12);
    let simulated = bandit.regret(ucb, 12, 50_000, &mut seeded(1))?;
    assert!((simulated.mean() - exact).abs() < 3.0 * simulated.margin());
    assert!(simulated.margin() < 0.01 * exact);
    Ok(())
}

#[test]
fn a_curve_ends_on_the_regret_of_the_same_games() -> Result<()> {
    let (bandit, ucb) = (Bandit::bernoulli(&FOUR)?, HorizonFreeUcb::new(0.25)?);
    let curve = bandit.regret_curve(ucb, &[3, 50, 200], 100, &mut seeded(1))?;
    assert_eq!(curve.estimates()[2], bandit.regret(ucb, 200, 100, &mut seeded(1))?);
    Ok(())
}

#[test]
fn the_bad_event_has_the_probability_of_its_sequences() -> Result<()> {
    let bonus = |n: usize| 0.47 / (n as f64).sqrt();
    let stays = |p: f64, side: f64| -> f64 {
        let heads = |flips: u32, n: usize| (flips & ((1 << n) - 1)).count_ones() as i32;
        let error = |flips: u32, n: usize| side * (f64::from(heads(flips, n)) / n as f64 - p);
        let good = (0..256).filter(|&flips| (1..=8).all(|n| error(flips, n) < bonus(n)));
        good.map(|flips| p.powi(heads(flips, 8)) * (1.0 - p).powi(8 - heads(flips, 8))).sum()
    };
    let computed = Bandit::bernoulli(&[0.7, 0.4])?.bad_event_probability(1, 8, bonus, bonus)?;
    assert!((computed - (1.0 - stays(0.4, 1.0) * stays(0.7, -1.0))).abs() < 1e-14);
    Ok(())
}

#[test]
fn arms_that_tie_with_the_best_add_nothing_to_a_bound() -> Result<()> {
    assert_eq!(fixed_horizon_regret_bound(&[0.0, 0.0], 1.0, 100)?, 0.0);
    assert_eq!(horizon_free_regret_bound(&[0.0, 0.0], 1.0, 2)?, 0.0);
    assert_eq!(regret_lower_rate(&[0.0, 0.0, 2.0], 1.0, 0.0)?, 1.0);
    Ok(())
}

#[test]
fn bins_have_their_means_at_a_cusp_and_on_a_plateau() -> Result<()> {
    assert!((Bandit::binned(4, f64::sqrt)?.means()[0] - 1.0 / 3.0).abs() < 1e-12);
    assert!(binned_ucb_regret(|_| 1.0, 1.0, 7, 100, 2, &mut seeded(1))?.mean() < 1e-12);
    Ok(())
}

#[test]
fn bad_input_is_named() -> Result<()> {
    let (coins, rng) = (Bandit::bernoulli(&FOUR)?, &mut seeded(1));
    assert_refused(Bandit::bernoulli(&[]), "the number of arms K");
    assert_refused(Bandit::bernoulli(&[0.5, 1.5]), "means[1]");
    assert_refused(Bandit::gaussian(&[f64::NAN], 1.0), "means[0]");
    assert_refused(Bandit::gaussian(&[0.0], -1.0), "the variance");
    assert_refused(coins.pull(4, rng), "the arm");
    assert_refused(FixedHorizonUcb::new(1, 1.0), "the horizon T");
    assert_refused(HorizonFreeUcb::new(0.0), "the proxy");
    assert_refused(coins.play(Greedy, usize::MAX, rng), "the horizon T");
    assert_refused(
        coins.play(|_: f64, _: usize, _: usize| f64::NAN, 9, rng),
        "the index of arms[0]",
    );
    assert_refused(Bandit::new(&[0.0], |_, _| f64::NAN)?.regret(Greedy, 9, 2, rng), "the reward");
    assert_refused(coins.regret(Greedy, 0, 9, rng), "the horizon T");
    assert_refused(coins.regret(Greedy, 9, 1, rng), "the number of runs");
    assert_refused(coins.regret(Greedy, usize::MAX, 2, rng), "runs × arms × horizon");
    assert_refused(coins.regret(Greedy, 1, 1 << 30, rng), "runs × arms × times");
    assert_refused(coins.regret_curve(Greedy, &[5, 5], 2, rng), "times[1]");
    assert_refused(coins.histories(Greedy, 64), "the horizon T");
    assert_refused(Bandit::gaussian(&[0.0], 1.0)?.exact_regret(Greedy, 3), "Bernoulli");
    assert_refused(Bandit::bernoulli(&[0.5; 5000])?.exact_regret(Greedy, 50), "the horizon T");
    assert_refused(ucb_pull_cap(1.0, |_| 1.0), "the gap Δ");
    assert_refused(fixed_horizon_regret_bound(&[-1.0], 1.0, 9), "gaps[0]");
    assert_refused(fixed_horizon_regret_bound(&[1e-320], 1.0, 9), "too large");
    assert_refused(Bandit::binned(3, |x| 2.0 * x), "μ(");
    assert_refused(binned_ucb_regret(|x| x, 0.5, 4, 9, 2, rng), "the peak");
    assert_refused(holder_bins(0.0, 9), "β");
    Ok(())
}

#[test]
fn a_refused_reward_leaves_the_learner_as_it_was() -> Result<()> {
    let mut learner = BanditLearner::new(2, Greedy)?;
    assert_refused(learner.observe(f64::INFINITY), "the reward");
    assert_eq!((learner.choice(), learner.pulls()), (0, vec![0, 0]));
    Ok(())
}

#[test]
fn a_refused_index_leaves_the_learner_as_it_was() -> Result<()> {
    let bonus = |t: usize, n: usize| if (t, n) == (5, 1) { f64::NAN } else { t as f64 / 100.0 };
    let mut learner = BanditLearner::new(3, ucb_with_growing_bonus(bonus))?;
    [1.0, 0.0, 0.0].into_iter().try_for_each(|reward| learner.observe(reward))?;
    let before = (learner.choice(), learner.pulls(), learner.indices());
    assert_refused(learner.observe(1.0), "the index");
    assert_eq!((learner.choice(), learner.pulls(), learner.indices()), before);
    Ok(())
}

#[test]
fn a_mean_above_one_between_the_nodes_is_not_taken_for_a_coin() -> Result<()> {
    let bandit = Bandit::binned(1, |x| if (0.3001..0.3002).contains(&x) { 2.0 } else { 0.5 })?;
    assert_refused(bandit.play(Greedy, 1_000_000, &mut seeded(1)), "the reward");
    Ok(())
}

#[test]
fn the_margin_is_1_96_standard_errors() -> Result<()> {
    let (coins, policy) = (Bandit::bernoulli(&FOUR)?, FixedHorizonUcb::new(200, 0.25)?);
    let regret = coins.regret(policy, 200, 5, &mut seeded(1))?;
    let squares: f64 = regret.samples().iter().map(|x| (x - regret.mean()).powi(2)).sum();
    let standard_error = (squares / 4.0 / 5.0).sqrt();
    assert_eq!(rounded(regret.margin() / standard_error), "1.960");
    Ok(())
}
