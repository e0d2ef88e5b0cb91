//! Checks of Theorem 8.2 and of each link of its proof.

use nalgebra::DMatrix;

use crate::check::{Check, Computed, Trial, evenly};
use crate::clustering::{
    SpectralEmbedding, TwoGroups, recovery_bound, recovery_error, sign_clustering,
    sign_mismatch_bound, sign_mismatches,
};
use crate::error::Result;
use crate::matrix_analysis::operator_norm;
use crate::random::simulate;
use crate::tails::chi_square_tail;

pub const RECOVERY: Check = Check {
    id: "theorem-8.2",
    title: "The error of spectral clustering by signs",
    method: "Simulates 8 points with a bound of 1/10, so that one wrong label breaks it. Then the \
             arithmetic that leads from (8.8) and (8.9) to the constant 1800, on a grid.",
    control: "s² = ‖θ‖²/σ², as if the dimension cost nothing.",
    gather: |trial| {
        const N: usize = 8;
        const S2: f64 = 18_000.0;
        for (name, p) in [("p = 2", 2), ("p = 10⁶", 1_000_000), ("p = 4·10⁹", 4_000_000_000)] {
            let stated = TwoGroups::with_separation(N, p, S2)?;
            let model = trial.stated_or_control(stated, TwoGroups::new(N, p, S2.sqrt(), 1.0)?);
            let exceeds = simulate(1000, trial.rng(), |rng| {
                let found = sign_clustering(&model.compact_sample(rng)?)?;
                Ok(recovery_error(&model.labels(), &found)? > recovery_bound(S2)?)
            })?;
            trial.case(name).probability_at_most(&exceeds, 2.0 * (-(N as f64) / 2.0).exp())?;
        }
        for p in (0..32).map(|power| 1 << power) {
            for s2 in [1801.0, 4000.0, 1e5] {
                let model = TwoGroups::with_separation(2, p, s2)?;
                let proved = model.error_bound_given(model.gram_noise_bound(1.0, 1.0)?)?;
                let step = trial.step("the constant").at("p/n", p as f64 / 2.0).at("s²", s2);
                step.at_most(proved, recovery_bound(model.separation())?)?;
            }
        }
        Ok(())
    },
};

pub const SIGNS: Check = Check {
    id: "lemma-8.3",
    title: "Wrong signs cost a squared distance",
    method: "Every sign vector x in dimension 3, against every y with entries from −2 to 2.",
    control: "A wrong sign costs 2, the distance from −1 to 1, so half of the bound will do.",
    gather: |trial| {
        let factor = trial.stated_or_control(1.0, 0.5);
        for (signs, digits) in (0..8).flat_map(|s| (0..125).map(move |d| (s, d))) {
            let x = [0, 1, 2].map(|i| [1.0, -1.0][signs >> i & 1]);
            let y = [1, 5, 25].map(|unit| f64::from(digits / unit % 5 - 2));
            let bound = sign_mismatch_bound(&x, &y)?;
            let count = sign_mismatches(&x, &y)? as f64;
            let name = if y.contains(&0.0) { "y has a zero" } else { "y has no zero" };
            trial.case(name).at_most(count, Computed::new(factor * bound, 3, 3.0))?;
            for alpha in evenly(0.25, 2.0, 8) {
                let square: f64 = x.iter().zip(y).map(|(x, y)| (x - alpha * y).powi(2)).sum();
                trial.step("the infimum over α").at_most(Computed::new(bound, 3, 3.0), square)?;
            }
        }
        Ok(())
    },
};

pub const ERROR_TO_NORM: Check = Check {
    id: "eq-8.8",
    title: "From wrong labels to an operator norm",
    method: "Both sides, and each link between them, on 240 samples of 40 points, with θ and −θ.",
    control: "The share of labels that differ, with no choice of the sign δ.",
    gather: |trial| {
        for (p, signal) in [(2, 1.0), (2, 3.0), (2, 100.0), (400, 3.0)] {
            let model = TwoGroups::new(40, p, signal, 1.0)?;
            for side in [1.0, -1.0].repeat(30) {
                let x = model.compact_sample(trial.rng())? * side;
                links_of_8_8(trial, &x, model)?;
            }
        }
        Ok(())
    },
};

fn links_of_8_8(trial: &mut Trial, x: &DMatrix<f64>, model: TwoGroups) -> Result<()> {
    let (labels, n) = (model.labels(), model.n);
    let found = sign_clustering(x)?;
    let differ = labels.iter().zip(&found).filter(|(k, l)| k != l).count() as f64 / n as f64;
    let error = trial.stated_or_control(recovery_error(&labels, &found)?, differ);
    let cosine = SpectralEmbedding::of(x, 1)?.vectors().dot(&model.signs()) / (n as f64).sqrt();
    let distance = Computed::new(2.0 * (1.0 - cosine.abs()), n, 2.0);
    let angle = Computed::new(2.0 * (1.0 - cosine * cosine), n, 2.0);
    let bound = model.error_bound_given(operator_norm(&model.gram_noise(x)?)?)?;
    trial.case(format_args!("p = {}, ‖θ‖ = {}", model.p, model.signal)).at_most(error, bound)?;
    trial.step("labels to distance").at_most(error, distance)?;
    trial.step("distance to angle").at_most(distance, angle)?;
    trial.step("Davis–Kahan").at("‖θ‖", model.signal).at_most(angle, bound)
}

pub const GRAM_NOISE: Check = Check {
    id: "lemma-8.4",
    title: "The norm of the noise in the Gram matrix",
    method: "Simulates how often ‖W‖ exceeds (8.9) at ξ = ξ′ = 3, against 2e⁻³. Then the expansion \
             of nW and the triangle inequality, on single samples.",
    control: "The bound for pure noise, without its term in ‖θ‖.",
    gather: |trial| {
        const N: usize = 20;
        const LEVEL: f64 = 3.0;
        for (p, signal) in [(2, 1000.0), (20, 1.0), (2000, 1.0)] {
            let model = TwoGroups::new(N, p, signal, 1.0)?;
            let dropped = trial.stated_or_control(0.0, 2.0 * model.cross_term_bound(LEVEL)?);
            let bound = model.gram_noise_bound(LEVEL, LEVEL)? - dropped;
            let exceeds = simulate(500, trial.rng(), |rng| {
                Ok(operator_norm(&model.gram_noise(&model.compact_sample(rng)?)?)? > bound)
            })?;
            let case = trial.case(format_args!("p = {p}, ‖θ‖ = {signal}"));
            case.probability_at_most(&exceeds, 2.0 * (-LEVEL).exp())?;
            expansion_of_w(trial, model)?;
        }
        Ok(())
    },
};

fn expansion_of_w(trial: &mut Trial, model: TwoGroups) -> Result<()> {
    let (x, n) = (model.sample(trial.rng())?, model.n);
    let (noise, cross) = noise_and_cross_term(&x, model);
    let quadratic = &noise * noise.transpose() - DMatrix::identity(n, n) * model.p as f64;
    let w = model.gram_noise(&x)? * n as f64;
    let rounded = |value: f64| Computed::new(value, model.p + n, x.norm_squared());
    for (&found, &stated) in w.iter().zip(&(&quadratic + &cross + cross.transpose())) {
        trial.step("the expansion of nW").equals(rounded(found), stated)?;
    }
    let sum = operator_norm(&quadratic)? + 2.0 * operator_norm(&cross)?;
    let step = trial.step("the triangle inequality").at("p", model.p as f64);
    step.at_most(rounded(operator_norm(&w)?), sum)
}

/// E and Eθzᵀ.
fn noise_and_cross_term(x: &DMatrix<f64>, model: TwoGroups) -> (DMatrix<f64>, DMatrix<f64>) {
    let mut noise = x.clone();
    noise.column_mut(0).axpy(-model.signal, &model.signs(), 1.0);
    let cross = noise.column(0) * model.signal * model.signs().transpose();
    (noise, cross)
}

pub const CROSS_TERM: Check = Check {
    id: "lemma-8.5",
    title: "The norm of the cross term",
    method: "The left side of (8.10) is ‖θ‖σ√(χ²ₙ/n). Takes its exact quantile at e^(−L), against \
             the right side at ξ′ = L.",
    control: "The deviation 8ξ′/n, without its square root.",
    gather: |trial| {
        for n in [1, 100, 10_000] {
            let (model, size) = (TwoGroups::new(n, 3, 2.0, 0.5)?, n as f64);
            for level in [0.5, 3.0, 20.0_f64] {
                let is_past = |x: f64| Ok(chi_square_tail(n, x)? < (-level).exp());
                let (_, square) = crate::search::bracket(0.0, 2.0 * size + 100.0, is_past)?;
                let quantile = model.signal * model.sigma * (square / size).sqrt();
                let rootless = model.signal * model.sigma * (1.0 + 8.0 * level / size);
                let bound = trial.stated_or_control(model.cross_term_bound(level)?, rootless);
                trial.case(format_args!("n = {n}")).at("L", level).at_most(quantile, bound)?;
            }
        }
        let model = TwoGroups::new(20, 3, 2.0, 0.5)?;
        let (noise, cross) = noise_and_cross_term(&model.sample(trial.rng())?, model);
        let product = model.signal * noise.column(0).norm() * model.signs().norm();
        trial
            .step("a norm of rank one")
            .equals(Computed::sum(operator_norm(&cross)?, 20), product)?;
        trial.reaches("n = 10000", 0.97)
    },
};
