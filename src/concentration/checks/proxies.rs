//! Checks of the rules that give variance proxies.

use super::instances::{centred_laws, tilts};
use crate::check::{Check, Computed, evenly};
use crate::concentration::{
    FiniteLaw, bernoulli_proxy, bounded_proxy, gaussian_log_mgf, weighted_sum_proxy,
};
use crate::quadrature::integrate;
use crate::tails::gaussian_density;

pub const GAUSSIAN_MGF: Check = Check {
    id: "claim-1.1-gaussian-mgf",
    title: "The Gaussian MGF",
    method: "The defining integral, by quadrature, against the closed form.",
    control: "The formula with σ in place of σ².",
    gather: |trial| {
        for sigma in [0.5_f64, 2.0] {
            let variance = trial.stated_or_control(sigma * sigma, sigma);
            for s in [1.0, -0.25, 2.0] {
                let integrand = |x: f64| Ok((s * x).exp() * gaussian_density(x / sigma)? / sigma);
                let mgf = integrate(-16.0 * sigma..=16.0 * sigma, integrand)?;
                let formula = gaussian_log_mgf(variance, s)?.exp();
                trial.case(format_args!("σ = {sigma}")).at("s", s).equals(mgf, formula)?;
            }
        }
        Ok(())
    },
};

pub const SYMMETRY_AND_SCALING: Check = Check {
    id: "claim-1.2.1-symmetry-scaling",
    title: "The proxy of cX is c² times that of X",
    method: "The optimal proxy of each law, searched for before and after scaling.",
    control: "The factor |c| in place of c².",
    gather: |trial| {
        for (name, law) in centred_laws(trial.rng())? {
            let proxy = law.optimal_proxy();
            for c in [-3.0_f64, -1.0, 0.2] {
                let found = Computed::sum(law.scaled(c)?.optimal_proxy(), law.atoms().len());
                let factor = trial.stated_or_control(c * c, c.abs());
                trial.case(name).at("c", c).equals(found, factor * proxy)?;
            }
        }
        Ok(())
    },
};

pub const HOEFFDING_LEMMA: Check = Check {
    id: "lemma-1.1",
    title: "Hoeffding's lemma",
    method: "The exact log-MGF of finite laws against s²(b − a)²/8.",
    control: "The variance in place of (b − a)²/4.",
    gather: |trial| {
        for (name, law) in centred_laws(trial.rng())? {
            let proxy = trial.stated_or_control(bounded_proxy(law.width())?, law.variance());
            for s in tilts() {
                let log_mgf = Computed::sum(law.log_mgf(s)?, law.atoms().len());
                trial.case(name).at("s", s).at_most(log_mgf, gaussian_log_mgf(proxy, s)?)?;
                let curvature = Computed::sum(law.tilted(s)?.variance(), law.atoms().len());
                trial.step("tilted variance").at("s", s).at_most(curvature, proxy)?;
            }
        }
        trial.reaches("fair coin", 0.99)
    },
};

pub const BERNOULLI_PROXY: Check = Check {
    id: "claim-1.2.1-bernoulli-proxy",
    title: "A Bernoulli's optimal proxy lies between p(1 − p) and 1/4",
    method: "The closed form, against both ends and against a search over s.",
    control: "The optimal proxy is the variance p(1 − p).",
    gather: |trial| {
        for p in [0.01, 1e-6].into_iter().chain(evenly(0.05, 0.95, 19)) {
            let law = FiniteLaw::bernoulli(p)?;
            let proxy = trial.stated_or_control(bernoulli_proxy(p)?, law.variance());
            trial.case("variance ≤ proxy").at("p", p).at_most(law.variance(), proxy)?;
            trial.case("proxy ≤ 1/4").at("p", p).at_most(proxy, bounded_proxy(1.0)?)?;
            trial.case("search = formula").at("p", p).equals(law.optimal_proxy(), proxy)?;
        }
        Ok(())
    },
};

pub const WEIGHTED_SUM: Check = Check {
    id: "lemma-1.2",
    title: "Proxies of independent variables add",
    method: "The log-MGF of a weighted sum of four copies, by listing its outcomes.",
    control: "Independence dropped: the four copies are one and the same variable.",
    gather: |trial| {
        let weights = [0.5, 1.0, -0.25, 2.0];
        for (name, law) in centred_laws(trial.rng())? {
            let proxy = weighted_sum_proxy(&weights, law.optimal_proxy())?;
            let sum = trial
                .stated_or_control(law.weighted_sum(&weights)?, law.scaled(weights.iter().sum())?);
            for s in tilts() {
                let log_mgf = Computed::sum(sum.log_mgf(s)?, sum.atoms().len());
                trial.case(name).at("s", s).at_most(log_mgf, gaussian_log_mgf(proxy, s)?)?;
            }
        }
        Ok(())
    },
};

pub const VARIANCE_AND_WIDTH: Check = Check {
    id: "claim-1.3.2-variance-range",
    title: "A range of length B allows a variance of B²/4",
    method: "The exact variance of finite laws.",
    control: "B²/8 in place of B²/4.",
    gather: |trial| {
        let share = trial.stated_or_control(1.0, 0.5);
        for (name, law) in centred_laws(trial.rng())? {
            let variance = Computed::sum(law.variance(), law.atoms().len());
            let bound = share * bounded_proxy(law.width())?;
            trial.case(name).at("B", law.width()).at_most(variance, bound)?;
        }
        Ok(())
    },
};
