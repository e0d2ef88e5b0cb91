//! Checks of the rules that choose the dimension.

use super::instances::Noisy;
use crate::check::{Check, Computed};
use crate::error::Result;
use crate::gaussian::gaussian_matrix;
use crate::linalg::{Svd, singular_values};
use crate::matrix_analysis::matrix_with_singular_values;
use crate::pca::{
    denoise, denoising_bound, observable_denoising_bound, select_dimension, selection_bound,
};
use crate::perturbation::gaussian_norm_bound;
use crate::random::simulate;

pub(super) const ORACLE_DIMENSION: Check = Check {
    id: "eq-7.11",
    title: "The oracle dimension minimises the bound",
    method: "The bound of Theorem 7.2 at d*, against its least value over all d and against the \
             closed form of that value.",
    control: "The threshold is twice the norm of the noise.",
    gather: |trial| {
        let factor = trial.stated_or_control(1.0, 2.0);
        let mut instances = Noisy::random(trial.rng())?;
        instances.push(Noisy::opposed("a value just above the noise", 1.5, 0.5)?);
        for it in instances {
            let bound = |d| denoising_bound(&it.signal, it.noise, d);
            let d = select_dimension(&it.signal, factor * it.noise)?;
            let at_oracle = Computed::sum(bound(d)?, it.signal.len());
            trial
                .case(it.name)
                .at("d*", d as f64)
                .equals(at_oracle, least(it.signal.len(), bound)?)?;
            let closed_form = selection_bound(&it.signal, it.noise)? / 9.0;
            trial.case("closed form").at("d*", d as f64).equals(at_oracle, closed_form)?;
        }
        Ok(())
    },
};

pub(super) const OBSERVABLE_BOUND: Check = Check {
    id: "claim-7.3.2-observable-bound",
    title: "The bound in terms of observed singular values",
    method: "The bound (7.10) against the observable one for every d, and the minimiser of the \
             latter against the rule.",
    control: "The observed singular values are used as if they were the true ones.",
    gather: |trial| {
        let mut instances = Noisy::random(trial.rng())?;
        let b = matrix_with_singular_values(5, 3, &[6.0, 3.0, 0.5], trial.rng())?;
        let svd = Svd::of(&b)?;
        instances.push(Noisy::new(
            "noise along the signal",
            b,
            svd.left() * svd.right().transpose(),
        )?);
        for it in instances {
            let seen = singular_values(&it.x)?;
            let used = seen.add_scalar(trial.stated_or_control(0.0, it.noise));
            let bound =
                |d| observable_denoising_bound(used.as_slice(), it.b.norm_squared(), it.noise, d);
            for d in 1..=seen.len() {
                let unobservable = it.computed(denoising_bound(&it.signal, it.noise, d)?);
                trial.case(it.name).at("d", d as f64).at_most(unobservable, bound(d)?)?;
            }
            let d = select_dimension(seen.as_slice(), 2.0 * it.noise)?;
            let step = trial.step("the rule minimises it").at("d", d as f64);
            step.equals(it.computed(bound(d)?), least(seen.len(), bound)?)?;
        }
        Ok(())
    },
};

pub(super) const SELECTED_DIMENSION: Check = Check {
    id: "corollary-7.5",
    title: "The error with the selected dimension",
    method: "The squared error, under Gaussian noise and for a signal that just stays hidden; and \
             the two uses of Weyl's inequality in the proof.",
    control: "A threshold of just over half the stated one.",
    gather: |trial| {
        let share = trial.stated_or_control(1.0, 0.51);
        let mut instances = Noisy::random(trial.rng())?;
        instances.push(Noisy::opposed("just hidden", 3.0 - 1e-9, 0.0)?);
        instances.push(Noisy::opposed("just seen", 4.0, 1.0 + 1e-9)?);
        instances.push(Noisy::opposed("barely any signal", 0.03, 0.03)?);
        for it in instances {
            let error = it.error_of(&denoise(&it.x, share * it.noise)?);
            trial.case(it.name).at_most(error, selection_bound(&it.signal, it.noise)?)?;
            let d = select_dimension(singular_values(&it.x)?.as_slice(), 2.0 * share * it.noise)?;
            if let Some(&kept) = it.signal[..d].last() {
                trial.step("noise ≤ a kept value").at("d", d as f64).at_most(it.noise, kept)?;
            }
            if let Some(&dropped) = it.signal.get(d) {
                let step = trial.step("a dropped value ≤ 3 × noise").at("d", d as f64);
                step.at_most(dropped, 3.0 * it.noise)?;
            }
        }
        Ok(())
    },
};

pub(super) const GAUSSIAN_SELECTION: Check = Check {
    id: "claim-7.3.2-gaussian-selection",
    title: "Selection under Gaussian noise",
    method: "How often the bound fails in 1,000 draws of 3 × 12 noise, for signals of rank 1. It \
             is very loose, so the largest error is set against it too.",
    control: "The threshold 2σ, which forgets the size of the matrix.",
    gather: |trial| {
        let (n, p, sigma) = (3, 12, 0.5);
        let lambda = gaussian_norm_bound(n, p, sigma, n as f64)?;
        let assumed = trial.stated_or_control(lambda, sigma);
        for strength in [0.01, 1.9, 5.0] {
            let signal = [strength * lambda];
            let b = matrix_with_singular_values(n, p, &signal, trial.rng())?;
            let bound = selection_bound(&signal, lambda)?;
            let errors = simulate(1000, trial.rng(), |rng| {
                let x = &b + gaussian_matrix(n, p, rng)? * sigma;
                Ok((denoise(&x, assumed)? - &b).norm_squared())
            })?;
            let fails: Vec<bool> = errors.iter().map(|&error| error > bound).collect();
            let largest = errors.into_iter().fold(0.0, f64::max);
            trial.case("largest error").at("σ₁/λ", strength).at_most(largest, bound)?;
            let case = trial.case(format_args!("σ₁ = {strength} λ")).at("λ", lambda);
            case.probability_at_most(&fails, (-(n as f64)).exp())?;
        }
        Ok(())
    },
};

/// The least of bound(0), …, bound(last).
fn least(last: usize, bound: impl Fn(usize) -> Result<f64>) -> Result<f64> {
    (0..=last).try_fold(f64::INFINITY, |least, d| Ok(least.min(bound(d)?)))
}
