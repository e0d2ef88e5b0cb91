//! Chapter 1: sub-Gaussian variables and concentration.
//!
//! Each bound is a function. One named `…_tail` takes a deviation t and bounds its probability.
//! One named `…_deviation` takes a level L and gives the deviation whose probability is at most
//! e^(−L). A *proxy* is always σ², never σ. [`FiniteLaw`] computes the truth to set beside them.
//!
//! ```
//! use mathia::prelude::*;
//!
//! // 70 heads or more in 100 flips of a fair coin.
//! let truth = frequency_tail(100, 0.5, 0.2)?;
//! let bound = hoeffding_tail(&[1.0; 100], 0.2)?;
//! assert_eq!((rounded(truth), rounded(bound)), ("3.925e-5".into(), "3.355e-4".into()));
//! # Ok::<(), Error>(())
//! ```

mod bernstein;
pub(crate) mod checks;
mod finite_law;
mod maxima;
mod median_of_means;
mod proxies;
mod squares;
mod sums;
mod transform;

pub use bernstein::{
    bennett_h, bennett_psi, bennett_tail, bernstein_deviation, bernstein_h, bernstein_tail,
};

pub use finite_law::FiniteLaw;
pub use maxima::{
    gaussian_maximum_mean, gaussian_maximum_tail, maximum_deviation, maximum_mean_bound,
};
pub use median_of_means::{median_of_means, median_of_means_deviation, median_of_means_risk};
pub use proxies::{
    bernoulli_proxy, bounded_proxy, dependent_sum_proxy, gaussian_log_mgf, proxy_from_tails,
    weighted_sum_proxy,
};
pub use squares::{
    even_moment_bound, mean_of_squares_deviation, square_mgf_bound, sum_of_squares_exponent,
    sum_of_squares_tail,
};
pub use sums::{
    chebyshev_tail, hoeffding_deviation, hoeffding_tail, mean_deviation, sub_gaussian_tail,
    weighted_sum_tail,
};
