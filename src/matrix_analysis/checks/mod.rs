//! The checks of Chapter 5.

mod exact;
mod instances;
mod inverses;
mod low_rank;
mod norms;
mod spectral;
mod svd;

pub(crate) const CHECKS: &[crate::check::Check] = &[
    spectral::SPECTRAL_THEOREM,
    spectral::SEMIDEFINITE,
    svd::KERNEL_AND_ROWS,
    svd::GRAM_RANGE,
    svd::EXISTENCE,
    svd::MIN_MAX,
    norms::FROBENIUS,
    norms::MOVING_A_FACTOR,
    norms::OPERATOR,
    norms::KY_FAN,
    norms::THREE_INEQUALITIES,
    low_rank::PRODUCTS,
    low_rank::CAUCHY_SCHWARZ,
    low_rank::ECKART_YOUNG,
    inverses::PENROSE,
    inverses::PROJECTORS,
    inverses::SHRINKAGE,
];
