//! Checks of the Kullback-Leibler divergence, and of what processing does to it.

use rand::RngExt;

use crate::check::{Check, Computed, Trial, evenly};
use crate::divergence::{kl_bernoulli, kl_divergence, kl_gaussian};
use crate::error::Result;
use crate::quadrature::integrate;
use crate::tails::gaussian_density;

/// Two laws whose ratio is 2 on the first two points and 1/3 on the others.
const TWO_RATIOS: ([f64; 4], [f64; 4]) = ([0.2, 0.6, 0.05, 0.15], [0.1, 0.3, 0.15, 0.45]);

pub const BERNOULLI: Check = Check {
    id: "claim-4.3.1-bernoulli-kl",
    title: "The divergence between two coins",
    method: "The definition (4.5), term by term, against the closed form, for p from 0 to 1.",
    control: "The closed form with p and q swapped.",
    gather: |trial| {
        let phi = |x: f64| if x > 0.0 { x * x.ln() } else { 0.0 };
        // Swapped, the ends would give an infinite divergence.
        let margin = trial.stated_or_control(0.0, 0.1);
        for p in evenly(margin, 1.0 - margin, 11) {
            for q in evenly(0.05, 0.95, 10) {
                let sum = q * phi(p / q) + (1.0 - q) * phi((1.0 - p) / (1.0 - q));
                let (first, second) = trial.stated_or_control((p, q), (q, p));
                let case = trial.case("two coins").at("p", p).at("q", q);
                case.equals(Computed::new(sum, 2, 1.0), kl_bernoulli(first, second)?)?;
            }
        }
        Ok(())
    },
};

pub const GAUSSIAN: Check = Check {
    id: "claim-4.3.1-gaussian-kl",
    title: "The divergence between two Gaussians of one variance",
    method: "The expected log-ratio of the densities, by quadrature, against the closed form.",
    control: "The closed form without its σ².",
    gather: |trial| {
        for (a, b, sigma) in [(0.0, 1.0, 2.0), (3.0, 1.0, 0.5), (-1.0, 4.0, 1.0_f64)] {
            let integral = integrate(-12.0..=12.0, |z| {
                let (own, other) = (gaussian_density(z)?, gaussian_density(z + (a - b) / sigma)?);
                Ok(own * (own / other).ln())
            })?;
            let claimed = kl_gaussian(a, b, trial.stated_or_control(sigma * sigma, 1.0))?;
            trial
                .case("two Gaussians")
                .at("μ − μ′", a - b)
                .at("σ", sigma)
                .equals(integral, claimed)?;
        }
        Ok(())
    },
};

pub const EVENT: Check = Check {
    id: "eq-4.6",
    title: "An event tells two laws apart no better than the whole outcome",
    method: "Both sides exactly, for every event of a space of four points.",
    control: "The divergence taken the other way round, KL(Q, P).",
    gather: |trial| {
        let indicator = |event: u32| std::array::from_fn(|i| f64::from(event >> i & 1));
        processed(trial, &(1..15).map(indicator).collect::<Vec<_>>())
    },
};

pub const VARIABLE: Check = Check {
    id: "proposition-4.9",
    title: "A variable in [0, 1] tells two laws apart no better than the whole outcome",
    method: "Both sides exactly, for every variable with values 0, 1/2 and 1 on four points.",
    control: "The divergence taken the other way round, KL(Q, P).",
    gather: |trial| {
        let digits = |code: u32| [1, 3, 9, 27].map(|place| f64::from(code / place % 3) / 2.0);
        processed(trial, &(1..80).map(digits).collect::<Vec<_>>())
    },
};

fn processed(trial: &mut Trial, variables: &[[f64; 4]]) -> Result<()> {
    let (p, q) = TWO_RATIOS;
    let mut pairs = vec![("dP/dQ takes two values", p, q), ("dP/dQ takes two values", q, p)];
    let mut random_law = || {
        let weights: [f64; 4] = std::array::from_fn(|_| trial.rng().random_range(0.05..1.0));
        weights.map(|weight| weight / weights.iter().sum::<f64>())
    };
    pairs.extend((0..20).map(|_| ("random laws", random_law(), random_law())));
    for (name, p, q) in pairs {
        let bound = trial.stated_or_control(kl_divergence(&p, &q)?, kl_divergence(&q, &p)?);
        for z in variables {
            let mean = |law: [f64; 4]| law.iter().zip(z).map(|(mass, z)| mass * z).sum();
            let observed = Computed::new(kl_bernoulli(mean(p), mean(q))?, 4, 1.0);
            trial.case(name).at_most(observed, bound)?;
        }
    }
    Ok(())
}
