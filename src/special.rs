//! Functions whose textbook formula cancels or overflows, computed so that it does not.

pub(crate) use crate::vector::largest_size;
use crate::vector::sum_of_squares;

/// Below this size of argument the series are used. Above it, the formulas lose at most a digit.
const SMALL: f64 = 0.25;

/// (1 + u) log(1 + u) − u, for u ≥ −1.
pub(crate) fn entropy_gap(u: f64) -> f64 {
    if u.abs() < SMALL {
        // Σ (−u)ᵏ / (k (k − 1)) over k ≥ 2, by Horner's rule.
        u * u * (2..30).rev().fold(0.0, |rest, k| 1.0 / f64::from(k * (k - 1)) - u * rest)
    } else if u == -1.0 {
        1.0
    } else {
        (1.0 + u) * u.ln_1p() - u
    }
}

/// eˣ − 1 − x.
pub(crate) fn exp_gap(x: f64) -> f64 {
    if x.abs() < SMALL {
        // Σ xᵏ / k! over k ≥ 2, by Horner's rule.
        x * x / 2.0 * (3..16).rev().fold(1.0, |rest, k| 1.0 + x / f64::from(k) * rest)
    } else {
        x.exp_m1() - x
    }
}

/// The Euclidean norm, which neither overflows nor underflows on the way.
pub(crate) fn norm(values: &[f64]) -> f64 {
    let squares = sum_of_squares(values);
    // In this range nothing has overflowed, and what has underflowed is far below the last digit.
    if (1e-270..f64::INFINITY).contains(&squares) {
        return squares.sqrt();
    }
    let largest = largest_size(values);
    if largest == 0.0 {
        return 0.0;
    }
    largest * crate::summary::pairwise_sum(values, |x| (x / largest).powi(2)).sqrt()
}
