//! Checks of the error of the truncated SVD.

use std::f64::consts::SQRT_2;

use nalgebra::DMatrix;

use super::instances::Noisy;
use crate::check::{Check, Computed};
use crate::gaussian::{chi_square_density, gaussian_matrix};
use crate::matrix_analysis::{best_low_rank, matrix_with_singular_values};
use crate::pca::{cross_term_bound, denoising_bound, raw_data_error};
use crate::perturbation::gaussian_norm_bound;
use crate::quadrature::integrate;
use crate::random::simulate;

pub(super) const CROSS_TERM: Check = Check {
    id: "lemma-7.4",
    title: "A cross term against two weighted squares",
    method: "Both sides, for random vectors and for y = ax.",
    control: "The same weight a on both squares.",
    gather: |trial| {
        for a in [1.0 / 9.0, 1.0, 2.5] {
            let (x, other) = (trial.rng().gaussian_vector(5), trial.rng().gaussian_vector(5));
            for (name, y) in [("random y", other), ("y = ax", &x * a)] {
                let squares = x.norm_squared() + y.norm_squared();
                let bound = trial.stated_or_control(cross_term_bound(&x, &y, a)?, a * squares);
                let product = Computed::new(2.0 * x.dot(&y), 5, squares);
                trial.case(format_args!("(7.7), {name}")).at("a", a).at_most(product, bound)?;
                let sum = Computed::sum((&x + &y).norm_squared(), 5);
                trial
                    .case(format_args!("(7.8), {name}"))
                    .at("a", a)
                    .at_most(sum, squares + bound)?;
            }
        }
        trial.reaches("(7.7), y = ax", 1.0)
    },
};

pub(super) const BASIC_INEQUALITY: Check = Check {
    id: "eq-7.9",
    title: "The basic inequality",
    method: "Both sides, for every d; and their difference against the gain of fit on X.",
    control: "The cross term without its factor 2.",
    gather: |trial| {
        let factor = trial.stated_or_control(2.0, 1.0);
        let mut instances = Noisy::random(trial.rng())?;
        let b = matrix_with_singular_values(4, 3, &[3.0, 2.0, 1.0], trial.rng())?;
        instances.push(Noisy::new("no noise", b, DMatrix::zeros(4, 3))?);
        for it in instances {
            for d in 1..it.signal.len() {
                let (estimate, target) = (best_low_rank(&it.x, d)?, best_low_rank(&it.b, d)?);
                let bound =
                    (&it.b - &target).norm_squared() + factor * it.e.dot(&(&estimate - &target));
                trial.case(it.name).at("d", d as f64).at_most(it.error_of(&estimate), bound)?;
                let gain = (&it.x - &target).norm_squared() - (&it.x - &estimate).norm_squared();
                let slack = it.computed(bound - (&estimate - &it.b).norm_squared());
                trial.step("slack = gain of fit").at("d", d as f64).equals(slack, gain)?;
            }
        }
        Ok(())
    },
};

pub(super) const TRUNCATED_SVD: Check = Check {
    id: "theorem-7.2",
    title: "The error of the truncated SVD",
    method: "The squared error for every d, under Gaussian noise and under a noise that just swaps \
             two directions of the signal.",
    control: "The constant 4.5 in place of 9.",
    gather: |trial| {
        let share = trial.stated_or_control(1.0, 0.5);
        let mut instances = Noisy::random(trial.rng())?;
        instances.push(Noisy::opposed("swapped directions", SQRT_2 + 1.0 - 1e-9, SQRT_2 - 1.0)?);
        for it in instances {
            for d in 0..=it.signal.len() {
                let bound = share * denoising_bound(&it.signal, it.noise, d)?;
                let error = it.error_of(&best_low_rank(&it.x, d)?);
                trial.case(it.name).at("d", d as f64).at_most(error, bound)?;
            }
        }
        Ok(())
    },
};

pub(super) const GAUSSIAN_NOISE: Check = Check {
    id: "corollary-7.3",
    title: "The truncated SVD under Gaussian noise",
    method: "How often the bound fails in 400 draws of a wide and of a tall noise, with d = 1. It is \
             very loose, so the largest error is set against it too.",
    control: "Only the d axes are paid for: 9dpσ² for the noise, however many rows there are.",
    gather: |trial| {
        let (sigma, level) = (0.5, 2.0_f64);
        for (name, n, p, signal) in [
            ("8 × 12, rank 1", 8, 12, &[200.0][..]),
            ("8 × 12, rank 2", 8, 12, &[200.0, 100.0]),
            ("150 × 4, rank 1", 150, 4, &[200.0]),
        ] {
            let b = matrix_with_singular_values(n, p, signal, trial.rng())?;
            let stated = gaussian_norm_bound(n, p, sigma, level)?;
            let noise = trial.stated_or_control(stated, sigma * (p as f64).sqrt());
            let bound = denoising_bound(signal, noise, 1)?;
            let errors = simulate(400, trial.rng(), |rng| {
                let x = &b + gaussian_matrix(n, p, rng)? * sigma;
                Ok((best_low_rank(&x, 1)? - &b).norm_squared())
            })?;
            let fails: Vec<bool> = errors.iter().map(|&error| error > bound).collect();
            trial.case(name).at("L", level).probability_at_most(&fails, (-level).exp())?;
            let largest = errors.into_iter().fold(0.0, f64::max);
            trial
                .case(format_args!("{name}, largest error"))
                .at("L", level)
                .at_most(largest, bound)?;
        }
        Ok(())
    },
};

pub(super) const RAW_DATA: Check = Check {
    id: "claim-7.3.1-raw-error",
    title: "The raw data have a mean squared error of npσ²",
    method: "The mean of σ² times a chi-square with np degrees of freedom, by quadrature.",
    control: "(n + p)σ², the order of the squared operator norm.",
    gather: |trial| {
        let sigma = 0.5;
        for (n, p) in [(2, 3), (4, 5), (10, 6)] {
            let error =
                integrate(0.0..=400.0, |x| Ok(sigma * sigma * x * chi_square_density(n * p, x)?))?;
            let formula = trial
                .stated_or_control(raw_data_error(n, p, sigma)?, (n + p) as f64 * sigma * sigma);
            trial.case(format_args!("{n} × {p}")).at("σ", sigma).equals(error, formula)?;
        }
        Ok(())
    },
};
