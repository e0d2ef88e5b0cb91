//! Exact laws that several checks set beside the bounds.

use nalgebra::DMatrix;

use crate::error::Result;
use crate::search::bracket;
use crate::tails::chi_square_tail;

/// The least t ≥ 0 whose `tail` is at most e^(−level): the best threshold that a bound could give.
pub fn true_deviation(level: f64, tail: impl Fn(f64) -> Result<f64>) -> Result<f64> {
    Ok(bracket(0.0, 1e9, |t| Ok(tail(t)? <= (-level).exp()))?.1)
}

/// P(χ²ₚ − p ≥ t).
pub fn excess_tail(p: usize, t: f64) -> Result<f64> {
    chi_square_tail(p, p as f64 + t)
}

/// P(p − χ²ₚ ≥ t), which has few digits left below 10⁻¹⁰.
pub fn shortfall_tail(p: usize, t: f64) -> Result<f64> {
    Ok(1.0 - chi_square_tail(p, p as f64 - t)?)
}

/// Every n × p matrix of signs.
pub fn sign_matrices(n: usize, p: usize) -> Vec<DMatrix<f64>> {
    let sign = |bits: usize, place: usize| if bits >> place & 1 == 1 { 1.0 } else { -1.0 };
    (0..1 << (n * p)).map(|bits| DMatrix::from_fn(n, p, |i, j| sign(bits, i * p + j))).collect()
}
