//! Checks of the bounds on moments and on sums of squares.

use std::f64::consts::LN_2;

use super::instances::centred_laws;
use crate::check::{Check, Computed, evenly};
use crate::concentration::{
    bennett_psi, even_moment_bound, gaussian_log_mgf, mean_of_squares_deviation, proxy_from_tails,
    square_mgf_bound, sub_gaussian_tail, sum_of_squares_exponent, sum_of_squares_tail,
};
use crate::error::Result;
use crate::quadrature::integrate;
use crate::search::{bracket, peak};
use crate::tails::{chi_square_tail, gaussian_density};

/// Where the Gaussian integrands of this file have long been negligible.
const FAR: f64 = 20.0;

pub const MOMENTS: Check = Check {
    id: "lemma-1.7",
    title: "Even moments, and the MGF of a centred square",
    method: "Quadrature for N(0, 1) and sums for finite laws. The bounds are loose, so the two \
             sharp steps of the proof are tested too.",
    control: "The condition on s dropped: the MGF bound at sσ² = 2.",
    gather: |trial| {
        let laws = centred_laws(trial.rng())?;
        for k in 1..=6 {
            let (order, bound) = (2 * k as i32, even_moment_bound(1.0, k)?);
            let moment = integrate(-FAR..=FAR, |x| Ok(x.powi(order) * gaussian_density(x)?))?;
            trial.case("moments, N(0, 1)").at("k", k as f64).at_most(moment, bound)?;
            let layers = integrate(0.0..=FAR, |t| {
                Ok(f64::from(order) * t.powi(order - 1) * 2.0 * sub_gaussian_tail(1.0, t)?)
            })?;
            trial.step("integral of the tail bound").at("k", k as f64).equals(layers, bound)?;
        }
        let edge = 32.0_f64.sqrt().recip();
        for s in [edge, edge / 2.0, -edge / 2.0, -edge] {
            let bound = square_mgf_bound(1.0, s)?;
            let square = |x: f64| Ok((s * (x * x - 1.0)).exp() * gaussian_density(x)?);
            trial.case("MGF, N(0, 1)").at("s", s).at_most(integrate(-FAR..=FAR, square)?, bound)?;
            let series = 1.0 + 2.0 * (1..60).map(|k| (4.0 * s).powi(2 * k)).sum::<f64>();
            trial.step("geometric series").at("s", s).at_most(Computed::sum(series, 60), bound)?;
        }
        for (_, law) in laws {
            let proxy = law.optimal_proxy();
            for k in 1..=6 {
                let moment = law.expectation(|x| x.powi(2 * k as i32))?;
                let bound = even_moment_bound(proxy, k)?;
                trial.case("moments, finite laws").at("k", k as f64).at_most(moment, bound)?;
            }
            let reach = trial.stated_or_control(edge, 2.0);
            for s in [reach / proxy, -reach / proxy] {
                let bound = match trial.is_control() {
                    false => square_mgf_bound(proxy, s)?,
                    true => 1.0 + 64.0 * reach * reach,
                };
                let mgf = law.expectation(|x| (s * (x * x - law.variance())).exp())?;
                let case = trial.case("MGF, finite laws").at("sσ²", s * proxy);
                case.at_most(mgf, bound)?;
            }
        }
        trial.reaches("geometric series", 1.0)
    },
};

pub const TAILS_GIVE_A_PROXY: Check = Check {
    id: "claim-1.2.2-tail-to-mgf",
    title: "Gaussian tails give the proxy 8σ², hence 11σ²",
    method: "Quadrature for the lopsided centred law whose two-sided tail is as heavy as the \
             hypothesis allows.",
    control: "Centring dropped: the same claim for |X|.",
    gather: |trial| {
        // |X| has the tail min(1, 2 exp(−t²/2)), and X is positive when |X| is above `split`.
        let least = (2.0 * LN_2).sqrt();
        let part = |from: f64, to: f64, f: &dyn Fn(f64) -> f64| -> Result<f64> {
            Ok(integrate(from..=to, |t| Ok(f(t) * 2.0 * t * sub_gaussian_tail(1.0, t)?))?.value)
        };
        let is_past = |split| Ok(part(least, split, &|t| t)? > part(split, FAR, &|t| t)?);
        let (split, _) = bracket(least, FAR, is_past)?;
        let sign = trial.stated_or_control(-1.0, 1.0);
        for s in [0.1_f64, 0.25, 0.5, 1.0, 2.0, 4.0].into_iter().flat_map(|s| [s, -s]) {
            let mgf = part(least, split, &|t| (s * sign * t).exp())?
                + part(split, FAR, &|t| (s * t).exp())?;
            let bound = gaussian_log_mgf(proxy_from_tails(1.0)?, s)?;
            trial.case("log-MGF").at("s", s).at_most(mgf.ln(), bound)?;
        }
        for x in evenly(1.0, 20.0, 20) {
            let step = trial.step("eˣ − 1 − x ≤ 2(cosh x − 1)").at("x", x);
            step.at_most(bennett_psi(x)?, 2.0 * (x.cosh() - 1.0))?;
        }
        Ok(())
    },
};

pub const SUM_OF_SQUARES: Check = Check {
    id: "corollary-1.8",
    title: "The tail of a sum of squares",
    method: "Exact chi-square tails, and their exponents. The bound is loose, so the optimisation \
             over s is tested too.",
    control: "The quadratic exponent alone, for every t.",
    gather: |trial| {
        for n in [1, 10, 100] {
            let (weights, count) = (vec![1.0; n], n as f64);
            for t in [10.0, 30.0, 100.0, 300.0, 1000.0_f64] {
                let tail = chi_square_tail(n, count + t)?;
                let bound = sum_of_squares_tail(&weights, t)?;
                trial.case("probability").at("n", count).at("t", t).at_most(tail, bound)?;
                let exponent = trial.stated_or_control(
                    sum_of_squares_exponent(&weights, t)?,
                    t * t / 256.0 / count,
                );
                let case = trial.case("exponent, claimed against true").at("n", count).at("t", t);
                case.at_most(exponent, -tail.ln())?;
                let best = peak(0.0, 32.0_f64.sqrt().recip(), |s| s * t - 64.0 * s * s * count);
                let step = trial.step("exponent against the best s").at("n", count).at("t", t);
                step.at_most(exponent, best)?;
            }
        }
        trial.reaches("exponent against the best s", 1.0)
    },
};

pub const MEAN_OF_SQUARES: Check = Check {
    id: "eq-1.2",
    title: "The deviation of a mean of squares",
    method: "Exact chi-square tails for N(0, 4). The bound is loose, so the step from \
             Corollary 1.8 is tested too.",
    control: "The term √(L/n) alone, for every L.",
    gather: |trial| {
        let variance = 4.0;
        for n in [1, 10, 100] {
            let count = n as f64;
            for level in [1.0, 5.0, 30.0, 100.0] {
                let t = trial.stated_or_control(
                    mean_of_squares_deviation(n, variance, level)?,
                    16.0 * variance * (level / count).sqrt(),
                );
                let tail = chi_square_tail(n, count * (1.0 + t / variance))?;
                trial
                    .case("N(0, 4)")
                    .at("n", count)
                    .at("L", level)
                    .at_most(tail, (-level).exp())?;
                let exponent = sum_of_squares_exponent(&vec![variance / count; n], t)?;
                let step = trial.step("L against the exponent").at("n", count).at("L", level);
                step.at_most(level, exponent)?;
            }
        }
        trial.reaches("L against the exponent", 1.0)
    },
};
