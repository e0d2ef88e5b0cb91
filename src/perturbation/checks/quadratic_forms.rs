//! Checks of the Hanson-Wright inequalities and of their ingredients.

use rand_distr::Exp1;

use super::truth::{excess_tail, shortfall_tail, true_deviation};
use crate::check::{Check, Computed, evenly};
use crate::gaussian::{chi_square_density, gaussian_matrix};
use crate::linalg::{Eigen, singular_values};
use crate::matrix_analysis::{frobenius_norm, operator_norm};
use crate::perturbation::{
    centred_square_log_mgf, centred_square_log_mgf_bound, cross_product_deviation,
    cross_product_tail, hanson_wright_deviation, symmetric_dilation, symmetric_noise,
};
use crate::quadrature::integrate;
use crate::random::simulate;
use crate::tails::{chi_square_tail, gaussian_density};

pub const CENTRED_SQUARE: Check = Check {
    id: "lemma-6.7",
    title: "The MGF of a centred Gaussian square",
    method: "The logarithms of both sides on a grid, and the closed form against quadrature.",
    control: "s² in place of 2s², as the second-order expansion suggests.",
    gather: |trial| {
        let share = trial.stated_or_control(1.0, 0.5);
        for s in evenly(-0.25, 0.25, 50) {
            let exact = centred_square_log_mgf(s)?;
            let name = if s < 0.0 { "s below 0" } else { "s above 0" };
            trial.case(name).at("s", s).at_most(exact, share * centred_square_log_mgf_bound(s)?)?;
            let mgf =
                integrate(-20.0..=20.0, |z| Ok((s * (z * z - 1.0)).exp() * gaussian_density(z)?))?;
            trial.step("the closed form").at("s", s).equals(mgf, exact.exp())?;
        }
        Ok(())
    },
};

pub const DILATION: Check = Check {
    id: "claim-6.3.1-dilation",
    title: "A cross product is a quadratic form",
    method: "Both forms on random vectors, and the spectrum of S against the SVD of A.",
    control: "S without its factor 1/2.",
    gather: |trial| {
        let factor = trial.stated_or_control(1.0, 2.0);
        for p in [1, 3, 12] {
            let a = gaussian_matrix(p, p, trial.rng())?;
            let s = symmetric_dilation(&a)? * factor;
            let z = trial.rng().gaussian_vector(2 * p);
            let form = Computed::new(z.dot(&(&s * &z)), 2 * p, a.norm() * z.norm_squared());
            trial.case("the two forms").equals(form, z.rows(0, p).dot(&(&a * z.rows(p, p))))?;
            let (eigen, values) = (Eigen::of_symmetric(&s)?, singular_values(&a)?);
            for (k, value) in values.iter().enumerate() {
                for found in [eigen.values()[k], -eigen.values()[2 * p - 1 - k]] {
                    let found = Computed::new(found, 2 * p, values[0]);
                    trial.case("the eigenvalues ±σₖ/2").equals(found, value / 2.0)?;
                }
            }
        }
        Ok(())
    },
};

pub const HANSON_WRIGHT: Check = Check {
    id: "theorem-6.6",
    title: "The Hanson-Wright inequalities",
    method: "Exact quantiles for S = ±I, exact tails for A = I, and 5,000 draws for random matrices.",
    control: "The thresholds without their term in the operator norm.",
    gather: |trial| {
        let kept = trial.stated_or_control(1.0, 0.0);
        for p in [1, 10, 100, 4000] {
            let frobenius = (p as f64).sqrt();
            for level in [1.0, 3.0, 12.5, 50.0, 500.0] {
                let bound = hanson_wright_deviation(frobenius, kept, level)?;
                let above = true_deviation(level, |t| excess_tail(p, t))?;
                trial
                    .case("(6.9), S = I")
                    .at("p", p as f64)
                    .at("L", level)
                    .at_most(above, bound)?;
                if level < 20.0 {
                    let below = true_deviation(level, |t| shortfall_tail(p, t))?;
                    let case = trial.case("(6.9), S = −I").at("p", p as f64).at("L", level);
                    case.at_most(below, bound)?;
                }
                if level < 100.0 && p <= 100 {
                    let t = cross_product_deviation(frobenius, kept, level)?;
                    let case = trial.case("(6.10), A = I").at("p", p as f64).at("L", level);
                    case.at_most(cross_product_tail(p, t)?, (-level).exp())?;
                }
            }
        }
        let (s, a) = (symmetric_noise(8, 1.0, trial.rng())?, gaussian_matrix(8, 8, trial.rng())?);
        let for_s = hanson_wright_deviation(frobenius_norm(&s)?, kept * operator_norm(&s)?, 1.0)?;
        let for_a = cross_product_deviation(frobenius_norm(&a)?, kept * operator_norm(&a)?, 1.0)?;
        let (square, cross): (Vec<bool>, Vec<bool>) = simulate(5000, trial.rng(), |rng| {
            let (x, y) = (rng.gaussian_vector(8), rng.gaussian_vector(8));
            Ok((x.dot(&(&s * &x)) - s.trace() > for_s, x.dot(&(&a * y)) > for_a))
        })?
        .into_iter()
        .unzip();
        let risk = (-1.0_f64).exp();
        trial.case("(6.9), a random S").at("L", 1.0).probability_at_most(&square, risk)?;
        trial.case("(6.10), a random A").at("L", 1.0).probability_at_most(&cross, risk)?;
        trial.reaches("(6.9), S = I", 0.8)
    },
};

pub const EXPONENTIAL_FORM: Check = Check {
    id: "claim-6.3.1-exponential-form",
    title: "A tail bound as an inequality with an exponential variable",
    method: "For S = I, ξ is minus the log of the exact tail at the outcome, in each of 1,000 draws.",
    control: "An exponential variable drawn independently of ε.",
    gather: |trial| {
        for p in [2, 100] {
            let own_level = |q: f64| chi_square_tail(p, q).map(|tail| -tail.ln());
            for independent in trial.rng().draws(Exp1, 1000) {
                let q = trial.rng().gaussian_vector(p).norm_squared();
                let xi = trial.stated_or_control(own_level(q)?, independent);
                let bound = hanson_wright_deviation((p as f64).sqrt(), 1.0, xi)?;
                trial.case(format_args!("p = {p}")).at("ξ", xi).at_most(q - p as f64, bound)?;
            }
        }
        for (k, factorial) in [(1, 1.0), (2, 2.0), (3, 6.0)] {
            let moment = integrate(0.0..=200.0, |q| {
                Ok((-chi_square_tail(4, q)?.ln()).powi(k) * chi_square_density(4, q)?)
            })?;
            trial.step("ξ has the moments k!").at("k", f64::from(k)).equals(moment, factorial)?;
        }
        Ok(())
    },
};
