//! The size of an n × p matrix E of independent noise, and of its Gram matrix EEᵀ.

use nalgebra::DMatrix;

use crate::concentration::mean_of_squares_deviation;
use crate::error::Result;
use crate::linalg::singular_values;
use crate::require;

/// Theorem 6.8 with ξ = L: 4σ²√(p(6n + 2L)) + (48n + 16L)σ². If the entries of E are independent
/// N(0, σ²), then ‖EEᵀ − pσ²I‖_op exceeds this with probability at most e^(−L).
///
/// # Errors
/// If `n` or `p` is 0, if `sigma` or `level` is negative or not finite, or on overflow.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(gram_deviation(1, 2, 1.0, 1.0)?, 80.0); // 4 · 4 + 64
/// # Ok::<(), Error>(())
/// ```
pub fn gram_deviation(n: usize, p: usize, sigma: f64, level: f64) -> Result<f64> {
    let (n, p) = dimensions(n, p, sigma, level)?;
    let standard = 4.0 * (p * (6.0 * n + 2.0 * level)).sqrt() + 48.0 * n + 16.0 * level;
    require::representable("the deviation", standard * sigma * sigma)
}

/// Corollary 6.9 with ξ = L: σ(√p + 7√(n + L)). If the entries of E are independent N(0, σ²), then
/// ‖E‖_op exceeds this with probability at most e^(−L).
///
/// Since ‖Eᵀ‖_op = ‖E‖_op, `n` and `p` may be swapped; the smaller is best placed first.
///
/// # Errors
/// As [`gram_deviation`].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(gaussian_norm_bound(3, 100, 0.5, 1.0)?, 12.0); // (10 + 7 · 2)/2
/// # Ok::<(), Error>(())
/// ```
pub fn gaussian_norm_bound(n: usize, p: usize, sigma: f64, level: f64) -> Result<f64> {
    let (n, p) = dimensions(n, p, sigma, level)?;
    require::representable("the bound", sigma * (p.sqrt() + 7.0 * (n + level).sqrt()))
}

/// σ(√p + √n), the typical size of ‖E‖_op when n and p are large: the upper edge of the
/// [Marchenko-Pastur law](super::MarchenkoPastur). It is no bound, and is sometimes exceeded.
///
/// # Errors
/// As [`gram_deviation`].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(gaussian_norm_edge(4, 100, 0.5)?, 6.0); // (10 + 2)/2
/// # Ok::<(), Error>(())
/// ```
pub fn gaussian_norm_edge(n: usize, p: usize, sigma: f64) -> Result<f64> {
    let (n, p) = dimensions(n, p, sigma, 0.0)?;
    require::representable("the edge", sigma * (p.sqrt() + n.sqrt()))
}

/// 32σ² max(√(p(3n + L)), 3n + L). If the entries of E are independent, in subG(σ²) and of one
/// variance v, then ‖EEᵀ − pvI‖_op exceeds this with probability at most e^(−L).
///
/// # Errors
/// As [`gram_deviation`].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(sub_gaussian_gram_deviation(1, 16, 1.0, 1.0)?, 256.0); // 32 · √(16 · 4)
/// # Ok::<(), Error>(())
/// ```
pub fn sub_gaussian_gram_deviation(n: usize, p: usize, sigma: f64, level: f64) -> Result<f64> {
    let (rows, columns) = dimensions(n, p, sigma, level)?;
    let one_direction = columns * mean_of_squares_deviation(p, 1.0, 3.0 * rows + level)?;
    require::representable("the deviation", 2.0 * one_direction * sigma * sigma)
}

/// The left side of Theorem 6.8: ‖EEᵀ − pσ²I‖_op. It is read from the singular values of E, in
/// O(np · min(n, p)) operations.
///
/// # Errors
/// If E is empty or has an entry that is not finite, if `sigma` is negative or not finite, or on
/// overflow.
///
/// ```
/// # use mathia::prelude::*;
/// // EEᵀ has the diagonal (9, 1), and pσ² = 3.
/// assert_eq!(rounded(gram_error(&dmatrix![3.0, 0.0, 0.0; 0.0, 1.0, 0.0], 1.0)?), "6");
/// # Ok::<(), Error>(())
/// ```
pub fn gram_error(e: &DMatrix<f64>, sigma: f64) -> Result<f64> {
    require::non_negative("the noise level σ", sigma)?;
    let (values, (n, p)) = (singular_values(e)?, e.shape());
    // With more rows than columns, EEᵀ also has the eigenvalue 0.
    let extremes = [values[0], if n > p { 0.0 } else { values[n - 1] }];
    let centre = sigma * (p as f64).sqrt();
    let [top, bottom] = extremes.map(|value| (value - centre).abs() * (value + centre));
    require::representable("the norm of the Gram matrix", top.max(bottom))
}

/// log N + L. The largest of N exponential variables of mean 1, independent or not, exceeds this
/// with probability at most e^(−L).
///
/// # Errors
/// If `count` is below 1, `level` is negative, or either is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(union_level(1.0, 3.0)?, 3.0);
/// assert_eq!(rounded(union_level(18.0, 0.0)?), "2.890");
/// # Ok::<(), Error>(())
/// ```
pub fn union_level(count: f64, level: f64) -> Result<f64> {
    let is_count = count >= 1.0 && count.is_finite();
    require::that(is_count, "the number of variables N", "finite and at least 1", count)?;
    require::non_negative("the level L", level)?;
    Ok(count.ln() + level)
}

fn dimensions(n: usize, p: usize, sigma: f64, level: f64) -> Result<(f64, f64)> {
    require::at_least("the number of rows n", n, 1)?;
    require::at_least("the number of columns p", p, 1)?;
    require::non_negative("the noise level σ", sigma)?;
    require::non_negative("the level L", level)?;
    Ok((n as f64, p as f64))
}
