//! Checks of the tail bounds for one variable, a weighted sum and a mean.

use rand::RngExt;

use super::instances::{Excess, centred_laws, excesses, positive_values};
use crate::check::{Check, evenly};
use crate::concentration::{
    FiniteLaw, bernoulli_proxy, hoeffding_deviation, hoeffding_tail, mean_deviation,
    sub_gaussian_tail, weighted_sum_tail,
};
use crate::random::simulate;
use crate::tails::{frequency_tail, gaussian_tail};

pub const ONE_VARIABLE: Check = Check {
    id: "lemma-1.3",
    title: "The sub-Gaussian tail",
    method: "Exact tails, with the optimal proxy of each law.",
    control: "The variance in place of the proxy.",
    gather: |trial| {
        for (name, law) in centred_laws(trial.rng())? {
            let proxy = trial.stated_or_control(law.optimal_proxy(), law.variance());
            for t in positive_values(&law) {
                trial.case(name).at("t", t).at_most(law.tail(t)?, sub_gaussian_tail(proxy, t)?)?;
            }
        }
        for t in evenly(0.0, 20.0, 21) {
            let tail = gaussian_tail(t / 2.0)?;
            trial.case("N(0, 4)").at("t", t).at_most(tail, sub_gaussian_tail(4.0, t)?)?;
        }
        trial.reaches("Bernoulli(0.01)", 0.99)
    },
};

pub const WEIGHTED_SUM: Check = Check {
    id: "corollary-1.4",
    title: "The tail of a weighted sum",
    method: "Every outcome of weighted sums of one and of four copies, with the optimal proxy.",
    control: "The largest weight in place of ‖a‖.",
    gather: |trial| {
        for (name, law) in centred_laws(trial.rng())? {
            let proxy = law.optimal_proxy();
            for weights in [&[2.0][..], &[2.0, 1.5, -1.0, 0.7]] {
                let sum = law.weighted_sum(weights)?;
                let counted = trial.stated_or_control(weights, &weights[..1]);
                for t in positive_values(&sum) {
                    let bound = weighted_sum_tail(counted, proxy, t)?;
                    let case = trial.case(name).at("n", weights.len() as f64).at("t", t);
                    case.at_most(sum.tail(t)?, bound)?;
                }
            }
        }
        trial.reaches("Bernoulli(0.01)", 0.99)
    },
};

pub const MEAN: Check = Check {
    id: "eq-1.1",
    title: "The deviation of a sub-Gaussian mean",
    method: "Exact Gaussian and binomial tails, at each L that puts the threshold on an outcome.",
    control: "The threshold without its factor 2.",
    gather: |trial| {
        let share = trial.stated_or_control(1.0, 0.5);
        for Excess { name, n, p, t } in excesses() {
            let proxy = bernoulli_proxy(p)?;
            let level = n as f64 * t * t / (2.0 * proxy);
            let tail = frequency_tail(n, p, mean_deviation(n, share * proxy, level)?)?;
            trial.case(name).at("L", level).at_most(tail, (-level).exp())?;
        }
        for level in evenly(1.0, 30.0, 30) {
            let tail = gaussian_tail(mean_deviation(25, share * 4.0, level)? / 0.4)?;
            trial.case("25 draws of N(0, 4)").at("L", level).at_most(tail, (-level).exp())?;
        }
        Ok(())
    },
};

pub const HOEFFDING: Check = Check {
    id: "corollary-1.5",
    title: "Hoeffding's inequality",
    method: "Exact tails of sums of coins, and 20,000 simulated means of uniform variables.",
    control: "Independence dropped: one flip, copied n times.",
    gather: |trial| {
        for Excess { name, n, p, t } in excesses() {
            let tail = frequency_tail(trial.stated_or_control(n, 1), p, t)?;
            trial.case(name).at("t", t).at_most(tail, hoeffding_tail(&vec![1.0; n], t)?)?;
        }
        let widths = [1.0, 2.0, 3.0, 5.0, 8.0];
        let coins = FiniteLaw::bernoulli(0.5)?.centred().weighted_sum(&widths.map(|b| b / 5.0))?;
        for t in positive_values(&coins) {
            let bound = hoeffding_tail(&widths, t)?;
            trial.case("5 coins, unequal ranges").at("t", t).at_most(coins.tail(t)?, bound)?;
        }
        let exceeds = simulate(20_000, trial.rng(), |rng| {
            Ok(widths.iter().map(|b| b * rng.random_range(-0.5..0.5)).sum::<f64>() / 5.0 >= 1.0)
        })?;
        let uniforms = trial.case("5 uniforms, unequal ranges").at("t", 1.0);
        uniforms.probability_at_most(&exceeds, hoeffding_tail(&widths, 1.0)?)?;
        trial.reaches("Binomial(1, 0.5)", 0.8)
    },
};

pub const COMMON_WIDTH: Check = Check {
    id: "eq-1.4",
    title: "Hoeffding's deviation for ranges of length B",
    method: "Exact tails for coins worth 0 or 3, at each L that puts the threshold on an outcome.",
    control: "4n in place of 2n under the root.",
    gather: |trial| {
        let (width, factor) = (3.0, trial.stated_or_control(1, 2));
        for Excess { name, n, p, t } in excesses() {
            let level = 2.0 * n as f64 * t * t;
            let tail =
                frequency_tail(n, p, hoeffding_deviation(factor * n, width, level)? / width)?;
            trial.case(name).at("L", level).at_most(tail, (-level).exp())?;
        }
        Ok(())
    },
};
