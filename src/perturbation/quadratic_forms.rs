//! The Hanson-Wright inequalities, for quadratic forms of random vectors.
//!
//! They see a matrix only through its Frobenius and operator norms, so the functions take those.

use nalgebra::DMatrix;

use crate::error::Result;
use crate::gaussian::chi_square_density;
use crate::quadrature::{Integral, integrate};
use crate::require;
use crate::rounding::allowance;
use crate::special::exp_gap;
use crate::tails::gaussian_tail;

/// Inequality (6.9): max(√(8L) ‖S‖_F, 8L ‖S‖_op). For a symmetric S and a standard Gaussian vector
/// ε, the form εᵀSε exceeds Tr S by more than this with probability at most e^(−L).
///
/// # Errors
/// If an argument is negative or not finite, if `operator` is above `frobenius`, or on overflow.
///
/// ```
/// # use mathia::prelude::*;
/// // The identity in dimension 100.
/// assert_eq!(hanson_wright_deviation(10.0, 1.0, 2.0)?, 40.0);
/// assert_eq!(hanson_wright_deviation(10.0, 1.0, 50.0)?, 400.0);
/// # Ok::<(), Error>(())
/// ```
pub fn hanson_wright_deviation(frobenius: f64, operator: f64, level: f64) -> Result<f64> {
    two_regimes(8.0, frobenius, operator, level)
}

/// Inequality (6.10): max(√(4L) ‖A‖_F, 4L ‖A‖_op). For independent standard Gaussian vectors, εᵀAε′
/// exceeds this with probability at most e^(−L).
///
/// # Errors
/// As [`hanson_wright_deviation`].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(cross_product_deviation(10.0, 1.0, 4.0)?, 40.0);
/// assert_eq!(cross_product_deviation(10.0, 1.0, 50.0)?, 200.0);
/// # Ok::<(), Error>(())
/// ```
pub fn cross_product_deviation(frobenius: f64, operator: f64, level: f64) -> Result<f64> {
    two_regimes(4.0, frobenius, operator, level)
}

/// 32 max(√L ‖S‖_F, L ‖S‖_op). For a symmetric S and a vector ε of independent entries in subG(1),
/// the form εᵀSε exceeds its mean by more than this with probability at most 2e^(−L).
///
/// # Errors
/// As [`hanson_wright_deviation`].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(sub_gaussian_form_deviation(10.0, 1.0, 4.0)?, 640.0);
/// # Ok::<(), Error>(())
/// ```
pub fn sub_gaussian_form_deviation(frobenius: f64, operator: f64, level: f64) -> Result<f64> {
    require::representable("the deviation", 32.0 * two_regimes(1.0, frobenius, operator, level)?)
}

fn two_regimes(constant: f64, frobenius: f64, operator: f64, level: f64) -> Result<f64> {
    require::non_negative("the Frobenius norm", frobenius)?;
    require::non_negative("the operator norm", operator)?;
    require::non_negative("the level L", level)?;
    // The two norms of a matrix of rank one are equal, and computed differently.
    let is_ordered = operator <= frobenius + allowance(1000, frobenius);
    let expected = format_args!("at most the Frobenius norm, {frobenius:?}");
    require::that(is_ordered, "the operator norm", expected, operator)?;
    let scaled = require::representable("the level L", constant * level)?;
    require::representable("the deviation", f64::max(scaled.sqrt() * frobenius, scaled * operator))
}

/// The exact P(⟨ε, ε′⟩ ≥ t) for independent standard Gaussian vectors in ℝᵖ.
///
/// Given ‖ε‖ = x the product has law N(0, x²), so this is one integral over the law of ‖ε‖.
///
/// # Errors
/// If `p` is not between 1 and 10,000, or `t` is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// // In the plane the tail is e^(−t)/2.
/// assert!((cross_product_tail(2, 3.0)?.value - (-3.0_f64).exp() / 2.0).abs() < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub fn cross_product_tail(p: usize, t: f64) -> Result<Integral> {
    require::count_in("the dimension p", p, 1..=10_000)?;
    require::finite("the threshold t", t)?;
    // The density of ‖ε‖ underflows further than this from √p.
    const REACH: f64 = 40.0;
    let centre = (p as f64).sqrt();
    integrate((centre - REACH).max(0.0)..=centre + REACH, |x| {
        Ok(2.0 * x * chi_square_density(p, x * x)? * gaussian_tail(t / x)?)
    })
}

/// The exact log E exp(s(Z² − 1)) = −s − ½ log(1 − 2s), for Z of law N(0, 1).
///
/// # Errors
/// If `s` is not finite, is at least ½, or is so far below 0 that 2s overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(centred_square_log_mgf(0.25)?), "0.09657"); // (log 2)/2 − 1/4
/// # Ok::<(), Error>(())
/// ```
pub fn centred_square_log_mgf(s: f64) -> Result<f64> {
    require::that(s.is_finite() && s < 0.5, "s", "finite and below 1/2", s)?;
    // With 1 − 2s = eˣ the value is (eˣ − 1 − x)/2, which does not cancel near 0.
    require::representable("the log-MGF", exp_gap((-2.0 * s).ln_1p()) / 2.0)
}

/// Lemma 6.7: log E exp(s(Z² − 1)) ≤ 2s², provided |s| ≤ ¼.
///
/// # Errors
/// If `s` is outside that range.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(centred_square_log_mgf_bound(0.25)?, 0.125);
/// assert!(centred_square_log_mgf_bound(0.3).is_err());
/// # Ok::<(), Error>(())
/// ```
pub fn centred_square_log_mgf_bound(s: f64) -> Result<f64> {
    require::that(s.abs() <= 0.25, "s", "between −1/4 and 1/4", s)?;
    Ok(2.0 * s * s)
}

/// The symmetric matrix S with the blocks A/2 and Aᵀ/2 off its diagonal, so that xᵀAy = zᵀSz when z
/// stacks x on y. Its eigenvalues are ±σₖ(A)/2, and zeros.
///
/// # Errors
/// If A is empty or has an entry that is not finite, or if S would have more than 10⁸ entries.
///
/// ```
/// # use mathia::prelude::*;
/// let s = symmetric_dilation(&dmatrix![2.0, 6.0])?;
/// assert_eq!(s, dmatrix![0.0, 1.0, 3.0; 1.0, 0.0, 0.0; 3.0, 0.0, 0.0]);
/// # Ok::<(), Error>(())
/// ```
pub fn symmetric_dilation(a: &DMatrix<f64>) -> Result<DMatrix<f64>> {
    require::matrix("the matrix", a)?;
    let (n, p) = a.shape();
    require::shape(n + p, n + p)?;
    let mut s = DMatrix::zeros(n + p, n + p);
    s.view_mut((0, n), (n, p)).copy_from(&(a / 2.0));
    s.fill_lower_triangle_with_upper_triangle();
    Ok(s)
}
