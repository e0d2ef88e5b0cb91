//! The checks of Chapter 7.

mod denoising;
mod instances;
mod interpreting;
mod selection;
mod subspace;

pub(crate) const CHECKS: &[crate::check::Check] = &[
    subspace::BEST_SUBSPACE,
    subspace::ORTHOGONAL_COMPONENTS,
    interpreting::PROJECTION_FORMULAS,
    interpreting::UNEXPLAINED_VARIANCE,
    denoising::CROSS_TERM,
    denoising::BASIC_INEQUALITY,
    denoising::TRUNCATED_SVD,
    denoising::GAUSSIAN_NOISE,
    denoising::RAW_DATA,
    selection::ORACLE_DIMENSION,
    selection::OBSERVABLE_BOUND,
    selection::SELECTED_DIMENSION,
    selection::GAUSSIAN_SELECTION,
];
