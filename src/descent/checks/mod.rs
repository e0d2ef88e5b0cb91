//! The checks of Chapter 2.

mod deterministic;
mod flow;
mod instances;
mod projected;
mod risk;
mod stochastic;

pub(crate) const CHECKS: &[crate::check::Check] = &[
    risk::HARD_LOSS,
    flow::DISSIPATION,
    flow::AVERAGE,
    flow::ENDPOINT,
    deterministic::TANGENTS,
    deterministic::TELESCOPING,
    deterministic::ANY_STEP,
    deterministic::RATE,
    deterministic::UNTUNED_STEP,
    risk::UNBIASED_BATCH,
    stochastic::RATE,
    stochastic::ONE_PASS,
    stochastic::REGRET,
    projected::OBTUSE_ANGLE,
    projected::REGRET,
    projected::FIXED_FUNCTION,
];
