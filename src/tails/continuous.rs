//! Gaussian and chi-square tails.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use crate::error::Result;
use crate::require;

/// Up to here the chi-square tail keeps nine digits.
const MOST_DEGREES: usize = 1_000_000;

/// The density e^(−z²/2)/√(2π) of N(0, 1).
///
/// # Errors
/// If `z` is NaN.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(gaussian_density(0.0)?), "0.3989"); // 1/√(2π)
/// # Ok::<(), Error>(())
/// ```
pub fn gaussian_density(z: f64) -> Result<f64> {
    require::number("z", z)?;
    Ok((-z * z / 2.0).exp() / TAU.sqrt())
}

/// P(Z ≥ z) for Z of law N(0, 1), to about thirteen digits until it underflows near z = 38.
///
/// # Errors
/// If `z` is NaN.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(gaussian_tail(0.0)?, 0.5);
/// assert_eq!(rounded(gaussian_tail(10.0)?), "7.620e-24");
/// # Ok::<(), Error>(())
/// ```
pub fn gaussian_tail(z: f64) -> Result<f64> {
    require::number("z", z)?;
    Ok(libm::erfc(z * FRAC_1_SQRT_2) / 2.0)
}

/// P(Z₁² + … + Zₙ² ≥ x) for n independent N(0, 1) variables.
///
/// # Errors
/// If `n` is 0 or above a million, or if `x` is NaN.
///
/// ```
/// # use mathia::prelude::*;
/// // With two degrees of freedom the tail is e^(−x/2).
/// assert!((chi_square_tail(2, 6.0)? - (-3.0_f64).exp()).abs() < 1e-15);
/// # Ok::<(), Error>(())
/// ```
pub fn chi_square_tail(n: usize, x: f64) -> Result<f64> {
    require::count_in("the degrees of freedom n", n, 1..=MOST_DEGREES)?;
    require::number("x", x)?;
    Ok(match x / 2.0 {
        ..=0.0 => 1.0,
        // The tail has long since underflowed, and statrs would overflow on its way to 0.
        half if half > 10.0 * MOST_DEGREES as f64 => 0.0,
        // statrs rounds arguments below 1e-15 to 0, which only one degree of freedom can feel.
        _ if n == 1 => 2.0 * gaussian_tail(x.sqrt())?,
        half => statrs::function::gamma::gamma_ur(n as f64 / 2.0, half),
    })
}
