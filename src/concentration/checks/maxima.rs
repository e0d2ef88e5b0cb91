//! The check of the bounds on a maximum.

use crate::check::Check;
use crate::concentration::{
    FiniteLaw, bernoulli_proxy, gaussian_maximum_mean, gaussian_maximum_tail, maximum_deviation,
    maximum_mean_bound,
};

pub const MAXIMUM: Check = Check {
    id: "lemma-1.6",
    title: "The maximum of p sub-Gaussian variables",
    method: "Independent Gaussians, by quadrature; and the centred indicators of p tickets in a \
             lottery with at most one winner.",
    control: "Both bounds without their factor 2.",
    gather: |trial| {
        let share = trial.stated_or_control(1.0, 0.5);
        for p in [2, 10, 100, 1_000_000] {
            let count = p as f64;
            let mean = trial.case("Gaussians, mean").at("p", count);
            mean.at_most(gaussian_maximum_mean(p)?, maximum_mean_bound(p, share)?)?;
            for level in [0.0, 1.0, 5.0, 20.0] {
                let tail = gaussian_maximum_tail(p, maximum_deviation(p, share, level)?)?;
                let case = trial.case("Gaussians, tail").at("p", count).at("L", level);
                case.at_most(tail, (-level).exp())?;
            }
        }
        for p in [2, 10, 100] {
            let count = p as f64;
            // With chance q for each ticket, the largest centred indicator is 1 − q if one wins.
            let largest = |q: f64| FiniteLaw::new([(1.0 - q, count * q), (-q, 1.0 - count * q)]);
            let bound = maximum_mean_bound(p, share * bernoulli_proxy(1.0 / count)?)?;
            trial
                .case("lottery, mean")
                .at("p", count)
                .at_most(largest(1.0 / count)?.mean(), bound)?;

            let q = 0.5 / count;
            let proxy = bernoulli_proxy(q)?;
            let level = (1.0 - q).powi(2) / (2.0 * proxy) - count.ln();
            let tail = largest(q)?.tail(maximum_deviation(p, share * proxy, level)?)?;
            trial
                .case("lottery, tail")
                .at("p", count)
                .at("L", level)
                .at_most(tail, (-level).exp())?;
        }
        trial.reaches("lottery, mean", 0.99)?;
        trial.reaches("lottery, tail", 0.99)
    },
};
