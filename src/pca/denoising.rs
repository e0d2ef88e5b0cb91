//! Recovering a signal B of low rank from X = B + E: the bounds, and the choice of the rank.
//!
//! The estimator B̂_d is [`best_low_rank`]. A `signal` is the list of B's singular values, in
//! decreasing order, and `noise` is the operator norm of E or any number above it.

use nalgebra::{DMatrix, DVector};

use crate::error::Result;
use crate::linalg::singular_values;
use crate::matrix_analysis::best_low_rank;
use crate::require;

/// Theorem 7.2: ‖B̂_d − B‖² ≤ 9 (d · noise² + Σ_{k>d} σₖ²), in the Frobenius norm.
///
/// With a `noise` from Corollary 6.9, this is Corollary 7.3.
///
/// # Errors
/// If `signal` is not a decreasing list of finite numbers that are at least 0, if `noise` is
/// negative or not finite, or if the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(denoising_bound(&[10.0, 3.0], 2.0, 1)?, 9.0 * (4.0 + 9.0));
/// # Ok::<(), Error>(())
/// ```
pub fn denoising_bound(signal: &[f64], noise: f64, d: usize) -> Result<f64> {
    require_spectrum("signal", signal)?;
    require::non_negative("the norm of the noise", noise)?;
    let left_out: f64 = signal.iter().skip(d).map(|value| value * value).sum();
    require::representable("the bound", 9.0 * (d as f64 * noise * noise + left_out))
}

/// The bound of Theorem 7.2 in terms of the singular values σ̂ₖ of X:
/// 9 (‖B‖² + Σ_{k≤d} (noise² − (σ̂ₖ − noise)₊²)), where `energy` is ‖B‖².
///
/// # Errors
/// As [`denoising_bound`], and if `energy` is negative or not finite, or `d` exceeds the number of
/// values.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(observable_denoising_bound(&[12.0, 3.0], 109.0, 2.0, 1)?, 9.0 * (109.0 + 4.0 - 100.0));
/// # Ok::<(), Error>(())
/// ```
pub fn observable_denoising_bound(
    observed: &[f64],
    energy: f64,
    noise: f64,
    d: usize,
) -> Result<f64> {
    require_spectrum("observed", observed)?;
    require::non_negative("the energy of the signal", energy)?;
    require::non_negative("the norm of the noise", noise)?;
    require::count_in("the dimension d", d, 0..=observed.len())?;
    let terms = observed[..d].iter().map(|value| noise * noise - (value - noise).max(0.0).powi(2));
    require::representable("the bound", 9.0 * (energy + terms.sum::<f64>()))
}

/// The largest k with σₖ ≥ `threshold`, or 0 if there is none: the rule of (7.11) and (7.12).
///
/// # Errors
/// If `values` is not a decreasing list of finite numbers that are at least 0, or `threshold` is
/// not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(select_dimension(&[5.0, 2.0, 1.0], 2.0)?, 2);
/// assert_eq!(select_dimension(&[5.0, 2.0, 1.0], 6.0)?, 0);
/// # Ok::<(), Error>(())
/// ```
pub fn select_dimension(values: &[f64], threshold: f64) -> Result<usize> {
    require_spectrum("values", values)?;
    require::positive("the threshold", threshold)?;
    Ok(values.iter().take_while(|&&value| value >= threshold).count())
}

/// The estimator of Corollary 7.5: the terms of the SVD of X whose value is at least twice `noise`.
/// Costs O(np · min(n, p)).
///
/// # Errors
/// If `x` is empty or has an entry that is not finite, or `noise` is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// let cleaned = denoise(&dmatrix![5.0, 0.0; 0.0, 1.5], 1.0)?;
/// assert!(Residual::between(&cleaned, &dmatrix![5.0, 0.0; 0.0, 0.0])?.is_rounding());
/// # Ok::<(), Error>(())
/// ```
pub fn denoise(x: &DMatrix<f64>, noise: f64) -> Result<DMatrix<f64>> {
    require::positive("the norm of the noise", noise)?;
    let d = select_dimension(singular_values(x)?.as_slice(), 2.0 * noise)?;
    best_low_rank(x, d)
}

/// Corollary 7.5: the squared error of [`denoise`] is at most 81 Σₖ min(σₖ², noise²), which is nine
/// times the least value of [`denoising_bound`].
///
/// # Errors
/// As [`denoising_bound`].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(selection_bound(&[10.0, 1.0], 2.0)?, 81.0 * (4.0 + 1.0));
/// # Ok::<(), Error>(())
/// ```
pub fn selection_bound(signal: &[f64], noise: f64) -> Result<f64> {
    require_spectrum("signal", signal)?;
    require::non_negative("the norm of the noise", noise)?;
    let oracle: f64 = signal.iter().map(|value| value.min(noise).powi(2)).sum();
    require::representable("the bound", 81.0 * oracle)
}

/// npσ²: the expected squared error of the raw data, if the entries of E have variance σ² and mean 0.
///
/// # Errors
/// If `sigma` is negative or not finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(raw_data_error(10, 3, 2.0)?, 120.0);
/// # Ok::<(), Error>(())
/// ```
pub fn raw_data_error(n: usize, p: usize, sigma: f64) -> Result<f64> {
    require::non_negative("σ", sigma)?;
    require::representable("npσ²", n as f64 * p as f64 * sigma * sigma)
}

/// Lemma 7.4: a‖x‖² + ‖y‖²/a, which is at least 2⟨x, y⟩. Add ‖x‖² + ‖y‖² to bound ‖x + y‖².
///
/// # Errors
/// If `a` is not positive and finite, the vectors are empty, differ in length or have an entry that
/// is not finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(cross_term_bound(&dvector![1.0], &dvector![2.0], 2.0)?, 4.0);
/// # Ok::<(), Error>(())
/// ```
pub fn cross_term_bound(x: &DVector<f64>, y: &DVector<f64>, a: f64) -> Result<f64> {
    require::sample("x", x.as_slice())?;
    require::sample("y", y.as_slice())?;
    require::length("y", y.len(), x.len())?;
    require::positive("the weight a", a)?;
    require::representable("the bound", a * x.norm_squared() + y.norm_squared() / a)
}

fn require_spectrum(name: &str, values: &[f64]) -> Result<()> {
    let mut before = f64::MAX;
    for (k, &value) in values.iter().enumerate() {
        require::non_negative(format_args!("{name}[{k}]"), value)?;
        require::that(
            value <= before,
            format_args!("{name}[{k}]"),
            "at most the value before it",
            value,
        )?;
        before = value;
    }
    Ok(())
}
