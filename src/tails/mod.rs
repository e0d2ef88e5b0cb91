//! Exact tail probabilities, accurate however far out they are.
//!
//! A tail of 10⁻²⁰ cannot be had as one minus a distribution function, and checking a
//! concentration bound needs just such tails. Every "tail" here is P(X ≥ x), the end included.

mod confidence;
mod continuous;
mod counts;

pub use confidence::{clopper_pearson_lower, clopper_pearson_upper};
pub use continuous::{chi_square_tail, gaussian_density, gaussian_tail};
pub use counts::{
    binomial_lower_tail, binomial_mass, binomial_tail, frequency_tail, log_poisson_tail,
    poisson_mass, poisson_tail,
};
