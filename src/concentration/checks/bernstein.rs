//! Checks of the inequalities of Bennett and Bernstein.

use super::instances::{Excess, centred_laws, excesses};
use crate::check::{Check, Computed};
use crate::concentration::{
    bennett_h, bennett_psi, bennett_tail, bernstein_deviation, bernstein_h, bernstein_tail,
    mean_deviation, sub_gaussian_tail,
};
use crate::search::bracket;
use crate::tails::frequency_tail;

pub const BENNETT: Check = Check {
    id: "eq-1.7",
    title: "Bennett's inequality",
    method: "Exact tails of centred Bernoulli variables, scaled so that their larger value is 1.",
    control: "The ceiling dropped: the larger value is 2.",
    gather: |trial| {
        let ceiling = trial.stated_or_control(1.0, 2.0);
        for Excess { name, n, p, t } in excesses() {
            let scale = ceiling / (1.0 - p);
            let bound = bennett_tail(n, scale * scale * p * (1.0 - p), scale * t)?;
            trial.case(name).at("t", scale * t).at_most(frequency_tail(n, p, t)?, bound)?;
        }
        for (_, law) in centred_laws(trial.rng())? {
            let law = law.scaled(ceiling / law.ends().1)?;
            for s in [0.1, 1.0, 5.0] {
                let log_mgf = Computed::sum(law.log_mgf(s)?, law.atoms().len());
                let bound = law.variance() * bennett_psi(s)?;
                trial.step("log-MGF ≤ σ²ψ(s)").at("s", s).at_most(log_mgf, bound)?;
            }
        }
        trial.reaches("Binomial(1, 0.5)", 0.7)
    },
};

pub const H_LOWER_BOUND: Check = Check {
    id: "claim-1.3.2-h-lower-bound",
    title: "u²/(2 + 2u/3) is at most h(u)",
    method: "Both functions, for u from 10⁻⁸ to 10⁸.",
    control: "u/3 in place of 2u/3.",
    gather: |trial| {
        for u in (-32..=32).map(|i| 10.0_f64.powf(f64::from(i) / 4.0)) {
            let lower = trial.stated_or_control(bernstein_h(u)?, u * u / (2.0 + u / 3.0));
            let name = if u < 1.0 { "u < 1" } else { "u ≥ 1" };
            trial.case(name).at("u", u).at_most(lower, bennett_h(u)?)?;
        }
        Ok(())
    },
};

pub const BERNSTEIN_TAIL: Check = Check {
    id: "claim-1.3.2-bernstein-tail",
    title: "Bernstein's tail bound",
    method: "Exact binomial tails, and Bennett's bound on the same instances.",
    control: "The term t/3 dropped, which leaves a Gaussian tail.",
    gather: |trial| {
        for Excess { name, n, p, t } in excesses() {
            let variance = p * (1.0 - p);
            let bound = trial.stated_or_control(
                bernstein_tail(n, variance, t)?,
                sub_gaussian_tail(variance / n as f64, t)?,
            );
            trial.case(name).at("t", t).at_most(frequency_tail(n, p, t)?, bound)?;
            let step = trial.step("Bennett ≤ Bernstein").at("n", n as f64).at("t", t);
            step.at_most(bennett_tail(n, variance, t)?, bound)?;
        }
        trial.reaches("Binomial(1, 0.5)", 0.6)
    },
};

pub const BERNSTEIN_DEVIATION: Check = Check {
    id: "eq-1.9",
    title: "Bernstein's deviation",
    method: "Exact tails for coins worth 0 or 3, at each L that puts the threshold on an outcome.",
    control: "The term 2BL/(3n) dropped.",
    gather: |trial| {
        let (worth, is_control) = (3.0, trial.is_control());
        for Excess { name, n, p, t } in excesses() {
            let (variance, ceiling) = (worth * worth * p * (1.0 - p), worth * (1.0 - p));
            let deviation = |level| match is_control {
                false => bernstein_deviation(n, variance, ceiling, level),
                true => mean_deviation(n, variance, level),
            };
            let (level, _) = bracket(0.0, 700.0, |level| Ok(deviation(level)? > worth * t))?;
            let tail = frequency_tail(n, p, deviation(level)? / worth)?;
            trial.case(name).at("L", level).at_most(tail, (-level).exp())?;
            let t = deviation(level)? / ceiling;
            let bound = bernstein_tail(n, variance / (ceiling * ceiling), t)?;
            let step = trial.step("tail bound at the threshold").at("n", n as f64).at("L", level);
            step.at_most(bound, (-level).exp())?;
        }
        trial.reaches("Binomial(1, 0.5)", 0.6)
    },
};
