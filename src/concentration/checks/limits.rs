//! Checks of the limit statements: their finite ingredients, and their trends.

use std::f64::consts::E;

use crate::check::{Check, evenly};
use crate::concentration::mean_deviation;
use crate::tails::{
    binomial_tail, chi_square_tail, frequency_tail, gaussian_tail, log_poisson_tail, poisson_tail,
};

/// The Berry-Esseen theorem: a tail of a standardised mean is within this of the Gaussian one.
fn berry_esseen(standardised_third_moment: f64, n: usize) -> f64 {
    0.56 * standardised_third_moment / (n as f64).sqrt()
}

pub const CENTRAL_LIMIT: Check = Check {
    id: "eq-1.3",
    title: "The Gaussian limit of a mean's tail",
    method: "The limit against e^(−L); then exact tails for exponential variables, which must \
             approach it at the Berry-Esseen rate.",
    control: "The limit P(Z ≥ √L), as if the threshold had no factor 2.",
    gather: |trial| {
        let factor = trial.stated_or_control(2.0, 1.0);
        for level in evenly(0.0, 8.0, 17) {
            let limit = gaussian_tail((factor * level).sqrt())?;
            trial.case("the limit").at("L", level).at_most(limit, (-level).exp())?;
            for n in [10, 1000, 100_000] {
                // Twice a sum of n Exp(1) variables is a chi-square with 2n degrees of freedom.
                let sum = n as f64 * (1.0 + mean_deviation(n, 1.0, level)?);
                let gap = (chi_square_tail(2 * n, 2.0 * sum)? - limit).abs();
                let step = trial.step(format_args!("gap to the limit, n = {n}")).at("L", level);
                step.at_most(gap, berry_esseen(12.0 / E - 2.0, n))?;
            }
        }
        Ok(())
    },
};

pub const BERNOULLI_LIMIT: Check = Check {
    id: "eq-1.5",
    title: "In the limit, the true variance sets the deviation",
    method: "The limit against e^(−L); then exact tails for Bernoulli(0.001), which must approach \
             it at the Berry-Esseen rate.",
    control: "No limit taken: the same bound at n = 1000.",
    gather: |trial| {
        let p = 0.001_f64;
        let variance = p * (1.0 - p);
        let third_moment = (1.0 - 2.0 * variance) / variance.sqrt();
        for level in evenly(0.0, 8.0, 17) {
            let limit = gaussian_tail((2.0 * level).sqrt())?;
            let tail = |n| frequency_tail(n, p, mean_deviation(n, variance, level)?);
            let bounded = trial.stated_or_control(limit, tail(1000)?);
            trial.case("the tail").at("L", level).at_most(bounded, (-level).exp())?;
            for n in [100_000, 10_000_000, 1_000_000_000] {
                let step = trial.step(format_args!("gap to the limit, n = {n:e}")).at("L", level);
                step.at_most((tail(n)? - limit).abs(), berry_esseen(third_moment, n))?;
            }
        }
        Ok(())
    },
};

pub const POISSON_LIMIT: Check = Check {
    id: "claim-1.3.2-poisson-limit",
    title: "Binomial(n, λ/n) tends to Poisson(λ)",
    method: "The gap between exact tails, against Le Cam's rate λ²/n.",
    control: "The limit is the Gaussian of mean λ and variance λ.",
    gather: |trial| {
        for n in [10, 1000, 100_000] {
            for lambda in [0.5_f64, 1.0, 3.0] {
                for k in 1..=10 {
                    let gaussian = gaussian_tail((k as f64 - lambda) / lambda.sqrt())?;
                    let limit = trial.stated_or_control(poisson_tail(lambda, k)?, gaussian);
                    let gap = (binomial_tail(n, lambda / n as f64, k)? - limit).abs();
                    let case =
                        trial.case(format_args!("n = {n}")).at("λ", lambda).at("k", k as f64);
                    case.at_most(gap, lambda * lambda / n as f64)?;
                }
            }
        }
        Ok(())
    },
};

pub const POISSON_TAIL: Check = Check {
    id: "claim-1.3.2-poisson-lower-bound",
    title: "The Poisson exponent is at most c √L log L",
    method: "Minus the log of the exact tail, with c = √λ. Divided by √L log L, it must approach \
             √(λ/2).",
    control: "The exponent c √L, without the logarithm.",
    gather: |trial| {
        for lambda in [0.1_f64, 1.0, 10.0] {
            let mut last_gap = (lambda / 2.0).sqrt();
            for level in [1e4_f64, 1e8, 1e12] {
                let k = (lambda + (2.0 * lambda * level).sqrt()).ceil();
                let exponent = -log_poisson_tail(lambda, k as usize)?;
                let scale = level.sqrt() * trial.stated_or_control(level.ln(), 1.0);
                let case = trial.case(format_args!("λ = {lambda}")).at("L", level);
                case.at_most(exponent, lambda.sqrt() * scale)?;
                let step = trial.step("one term of the tail").at("λ", lambda).at("L", level);
                step.at_most(exponent, lambda + k * (k / lambda).ln())?;
                let gap = (exponent / scale - (lambda / 2.0).sqrt()).abs();
                trial
                    .step("the gap shrinks")
                    .at("λ", lambda)
                    .at("L", level)
                    .at_most(gap, last_gap)?;
                last_gap = gap;
            }
        }
        Ok(())
    },
};
