//! The checks of Chapter 6.

mod eigenspaces;
mod gram;
mod marchenko_pastur;
mod nets;
mod quadratic_forms;
mod truth;
mod weyl;

pub(crate) const CHECKS: &[crate::check::Check] = &[
    weyl::WEYL,
    weyl::TWO_INDICES,
    eigenspaces::PROJECTORS,
    eigenspaces::DAVIS_KAHAN,
    eigenspaces::LEADING_EIGENVECTOR,
    quadratic_forms::CENTRED_SQUARE,
    quadratic_forms::DILATION,
    quadratic_forms::HANSON_WRIGHT,
    quadratic_forms::EXPONENTIAL_FORM,
    gram::MEAN,
    nets::SYMMETRIC_NORM,
    nets::NORM_FROM_A_NET,
    nets::SIZE,
    nets::MAXIMUM_OF_EXPONENTIALS,
    gram::CONCENTRATION,
    gram::OPERATOR_NORM,
    gram::SUB_GAUSSIAN,
    marchenko_pastur::LIMIT_LAW,
];
