//! The checks of Chapter 4.

mod continuum;
mod divergence;
mod fixed_horizon;
mod horizon_free;
mod instances;
mod lower_bounds;
mod setting;

pub(crate) const CHECKS: &[crate::check::Check] = &[
    setting::EXPECTED_REWARD,
    setting::WALD,
    setting::REGRET,
    setting::GREEDY,
    fixed_horizon::INTERVAL,
    fixed_horizon::ANY_BONUS,
    fixed_horizon::PULL_CAP,
    fixed_horizon::LOGARITHMIC,
    horizon_free::ANY_BONUS,
    horizon_free::PULL_CAP,
    horizon_free::LOGARITHMIC,
    divergence::BERNOULLI,
    divergence::GAUSSIAN,
    divergence::EVENT,
    divergence::VARIABLE,
    lower_bounds::HISTORIES,
    lower_bounds::CHANGE_OF_MEASURE,
    lower_bounds::KL_FROM_BELOW,
    lower_bounds::ASYMPTOTIC,
    continuum::HOLDER,
];
