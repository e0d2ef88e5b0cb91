//! The checks of Chapter 1.

mod bernstein;
mod instances;
mod limits;
mod maxima;
mod median_of_means;
mod proxies;
mod squares;
mod sums;

pub(crate) const CHECKS: &[crate::check::Check] = &[
    proxies::GAUSSIAN_MGF,
    proxies::SYMMETRY_AND_SCALING,
    proxies::HOEFFDING_LEMMA,
    proxies::BERNOULLI_PROXY,
    proxies::WEIGHTED_SUM,
    sums::ONE_VARIABLE,
    sums::WEIGHTED_SUM,
    sums::MEAN,
    sums::HOEFFDING,
    maxima::MAXIMUM,
    squares::MOMENTS,
    squares::TAILS_GIVE_A_PROXY,
    squares::SUM_OF_SQUARES,
    squares::MEAN_OF_SQUARES,
    limits::CENTRAL_LIMIT,
    median_of_means::MEAN_IS_NOT_ENOUGH,
    median_of_means::MEDIAN_OF_MEANS,
    sums::COMMON_WIDTH,
    limits::BERNOULLI_LIMIT,
    proxies::VARIANCE_AND_WIDTH,
    limits::POISSON_LIMIT,
    limits::POISSON_TAIL,
    bernstein::BENNETT,
    bernstein::H_LOWER_BOUND,
    bernstein::BERNSTEIN_TAIL,
    bernstein::BERNSTEIN_DEVIATION,
];
