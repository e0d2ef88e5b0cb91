//! The checks of Chapter 8.

mod gamma;
mod partitions;
mod recovery;
mod structure;

pub(crate) const CHECKS: &[crate::check::Check] = &[
    structure::MATRIX_FORM,
    partitions::NESTED,
    structure::SINGULAR_ROWS,
    structure::EXPECTED_GRAM,
    recovery::RECOVERY,
    recovery::SIGNS,
    recovery::ERROR_TO_NORM,
    recovery::GRAM_NOISE,
    recovery::CROSS_TERM,
    partitions::GROWTH,
    partitions::SEPARATION,
    gamma::PARTNER_IDENTITY,
    gamma::ESTIMATOR,
];
