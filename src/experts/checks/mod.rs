//! The checks of Chapter 3.

mod bregman;
mod entropy;
mod instances;
mod mirror;
mod projected;
mod square_loss;
mod weights;

pub(crate) const CHECKS: &[crate::check::Check] = &[
    projected::DIAMETER,
    projected::REGRET,
    projected::JENSEN,
    projected::BEST_IS_A_VERTEX,
    projected::LINEAR_REGRET,
    weights::CLOSED_FORM,
    weights::LINEAR_REGRET,
    weights::ONE_ROUND,
    weights::BEST_EXPERT,
    weights::LOWER_BOUND,
    square_loss::FAST_RATE,
    square_loss::EXP_CONCAVITY,
    square_loss::SMALL_STEP,
    weights::BEST_MIXTURE,
    mirror::PROXIMAL_STEP,
    bregman::NON_NEGATIVE,
    mirror::TWO_STEPS,
    bregman::BOUNDARY,
    bregman::THREE_POINTS,
    bregman::PROJECTION,
    mirror::REGRET,
    mirror::ONE_STEP,
    entropy::DIVERGENCE,
    entropy::PROJECTION,
    entropy::SAME_STRATEGY,
    entropy::PINSKER,
    entropy::RADIUS,
    entropy::SAME_BOUND,
];
