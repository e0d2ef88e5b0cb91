//! Checks of what a finite variance gives: little for the mean, much for the median of means.

use rand::RngExt;
use rand_distr::StudentT;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::check::{Check, Computed, Trial};
use crate::concentration::{
    chebyshev_tail, mean_deviation, median_of_means, median_of_means_deviation,
    median_of_means_risk,
};
use crate::error::{Error, Result};
use crate::random::simulate;
use crate::search::bracket;
use crate::summary::mean;
use crate::tails::{binomial_tail, frequency_tail};

pub const MEAN_IS_NOT_ENOUGH: Check = Check {
    id: "claim-1.3.1-mean-not-subgaussian",
    title: "With only a variance, the mean's tail can exceed exp(−L)",
    method: "e^(−L), as the observed side, against exact tails at the threshold of (1.3).",
    control: "The condition L ≥ 3 dropped: the same excess at L = 1.",
    gather: |trial| {
        let student = StudentsT::new(0.0, 1.0, 3.0).map_err(numerical)?;
        for level in [6.0_f64, 10.0, 20.0] {
            let tail = student.sf(mean_deviation(1, 3.0, level)?);
            trial.case("one Student(3)").at("L", level).at_most((-level).exp(), tail)?;
        }
        for level in [trial.stated_or_control(3.0_f64, 1.0), 10.0, 20.0] {
            for n in [1, 100, 10_000] {
                let p = 1.0 / (4.0 * level * n as f64);
                let tail = frequency_tail(n, p, mean_deviation(n, p * (1.0 - p), level)?)?;
                let case = trial.case("Bernoulli(1/(4nL))").at("n", n as f64).at("L", level);
                case.at_most((-level).exp(), tail)?;
                let step = trial.step("1/(4L + 1) ≤ the tail").at("n", n as f64).at("L", level);
                step.at_most(1.0 / (4.0 * level + 1.0), tail)?;
            }
        }
        Ok(())
    },
};

pub const MEDIAN_OF_MEANS: Check = Check {
    id: "claim-1.3.1-mom-bound",
    title: "The deviation of the median of means",
    method: "The estimator on every outcome of 12 rare events and on simulated samples; then the \
             three steps of the proof, exactly.",
    control: "The plain mean in place of the median of means.",
    gather: |trial| {
        on_every_outcome(trial)?;
        on_simulated_samples(trial)?;
        for size in [1, 4, 20] {
            let (p, t) = rare_event(size, size, 1)?;
            let bound = chebyshev_tail(p * (1.0 - p) / size as f64, t)?;
            trial
                .step("one block")
                .at("m", size as f64)
                .at_most(frequency_tail(size, p, t)?, bound)?;
        }
        for blocks in 1..=100_usize {
            let half_are_bad = binomial_tail(blocks, 0.25, blocks.div_ceil(2))?;
            let step = trial.step("half of the blocks").at("K", blocks as f64);
            step.at_most(half_are_bad, median_of_means_risk(blocks)?)?;
        }
        Ok(())
    },
};

type Estimator = fn(&[f64], usize) -> Result<f64>;

fn estimator(trial: &Trial) -> Estimator {
    trial.stated_or_control::<Estimator>(median_of_means, |sample, _| mean(sample))
}

/// The largest p at which a single success lifts a mean of `size` Bernoulli(p) variables over the
/// deviation allowed to K blocks of n; and that deviation.
fn rare_event(size: usize, n: usize, blocks: usize) -> Result<(f64, f64)> {
    let deviation = |p: f64| median_of_means_deviation(n, blocks, p * (1.0 - p));
    let (p, _) = bracket(1e-12, 0.5, |p| Ok(p + deviation(p)? > 1.0 / size as f64))?;
    Ok((p, deviation(p)?))
}

fn on_every_outcome(trial: &mut Trial) -> Result<()> {
    const N: usize = 12;
    for blocks in [1, 3] {
        let size = N / blocks;
        let (p, t) = rare_event(size, N, blocks)?;
        let mut tail = 0.0;
        for outcome in 0..1_u32 << N {
            let sample: [f64; N] = std::array::from_fn(|i| f64::from(outcome >> i & 1));
            if estimator(trial)(&sample, blocks)? >= p + t {
                tail += sample.iter().map(|&x| if x > 0.0 { p } else { 1.0 - p }).product::<f64>();
            }
        }
        let (tail, count) = (Computed::sum(tail, 1 << N), blocks as f64);
        trial.case("12 rare events").at("K", count).at_most(tail, median_of_means_risk(blocks)?)?;
        let nested = binomial_tail(blocks, frequency_tail(size, p, t)?, blocks.div_ceil(2))?;
        trial.step("the count of bad blocks").at("K", count).at_most(tail, nested)?;
    }
    Ok(())
}

fn on_simulated_samples(trial: &mut Trial) -> Result<()> {
    let estimate = estimator(trial);
    let student = StudentT::new(3.0).map_err(numerical)?;
    let t = median_of_means_deviation(200, 10, 3.0)?;
    let exceeds =
        simulate(2000, trial.rng(), |rng| Ok(estimate(&rng.draws(student, 200), 10)? >= t))?;
    let case = trial.case("200 Student(3)").at("K", 10.0);
    case.probability_at_most(&exceeds, median_of_means_risk(10)?)?;

    // Here a single success is enough to carry the plain mean over the threshold.
    let (p, t) = rare_event(128, 128, 64)?;
    let exceeds = simulate(100_000, trial.rng(), |rng| {
        let sample: [f64; 128] = std::array::from_fn(|_| f64::from(rng.random::<f64>() < p));
        Ok(estimate(&sample, 64)? >= p + t)
    })?;
    trial
        .case("128 rare events")
        .at("K", 64.0)
        .probability_at_most(&exceeds, median_of_means_risk(64)?)
}

fn numerical(error: impl ToString) -> Error {
    Error::Numerical(error.to_string())
}
