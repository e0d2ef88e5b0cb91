//! The estimator (8.12) of the squared lengths of the noise vectors, and Proposition 8.6.

use nalgebra::DMatrix;

use super::blocks::safe_scale;
use crate::error::Result;
use crate::linalg::{Observations, product};
use crate::special::largest_size;
use crate::vector::vectorised;
use crate::{require, threads};

/// The inner products of this many rows take 800 MB.
pub(super) const MOST_ROWS: usize = 10_000;

/// The diagonal of Γ̂ in (8.12): Γ̂ᵢᵢ = ⟨Xᵢ − Xⱼ, Xᵢ⟩, where j is the [partner](gamma_partners) of i.
/// An entry may be negative.
///
/// # Errors
/// As [`gamma_partners`], or if an entry overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(gamma_hat(&dmatrix![1.0; 2.0; 10.0; 13.0])?, [-1.0, 2.0, -30.0, 39.0]);
/// # Ok::<(), Error>(())
/// ```
pub fn gamma_hat(x: &impl Observations) -> Result<Vec<f64>> {
    let (partners, x) = (gamma_partners(x)?, x.matrix());
    let entry = |(i, j)| require::representable("Γ̂", (x.row(i) - x.row(j)).dot(&x.row(i)));
    partners.into_iter().enumerate().map(entry).collect()
}

/// For each row i, the first j ≠ i that minimises the largest |⟨Xᵢ − Xⱼ, Xₖ⟩| over k ≠ i, j.
///
/// Costs O(n²p + n³) at worst, on all cores, and 8n² bytes.
///
/// # Errors
/// If `x` is not finite, or does not have between 2 and 10,000 rows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(gamma_partners(&dmatrix![1.0; 2.0; 10.0; 13.0])?, [1, 0, 3, 2]);
/// # Ok::<(), Error>(())
/// ```
pub fn gamma_partners(x: &impl Observations) -> Result<Vec<usize>> {
    let (products, n) = (products_off_diagonal(x.matrix())?, x.matrix().nrows());
    let column = |i: usize| &products.as_slice()[i * n..][..n];
    threads::try_map(n, |i| {
        let (mut partner, mut least) = (i, f64::INFINITY);
        for j in (0..n).filter(|&j| j != i) {
            if let Some(gap) = largest_gap_below(least, column(i), column(j)) {
                (partner, least) = (j, gap);
            }
        }
        Ok(partner)
    })
}

/// Entry (k, i) is a fixed multiple of ⟨Xᵢ − X₁, Xₖ⟩. Taking X₁ off changes no difference of
/// columns, and keeps a large common offset from cancelling in them. The diagonal is NaN, which
/// takes k = i and k = j out of every maximum.
fn products_off_diagonal(x: &DMatrix<f64>) -> Result<DMatrix<f64>> {
    require::matrix("the data", x)?;
    require::count_in("the number of rows", x.nrows(), 2..=MOST_ROWS)?;
    let x = x * safe_scale(largest_size(x.as_slice()));
    let shifted = DMatrix::from_fn(x.ncols(), x.nrows(), |j, i| x[(i, j)] - x[(0, j)]);
    let mut products = product(&x, &shifted);
    products.fill_diagonal(f64::NAN);
    Ok(products)
}

/// The largest |aₖ − bₖ| that is not NaN, or nothing as soon as one reaches `limit`.
fn largest_gap_below(limit: f64, a: &[f64], b: &[f64]) -> Option<f64> {
    let gap = |(a, b): (&f64, &f64)| (a - b).abs();
    let reaches = vectorised(
        #[inline(always)]
        || {
            let mut batches = a.chunks(64).zip(b.chunks(64));
            batches.any(|(a, b)| a.iter().zip(b).fold(false, |any, ab| any | (gap(ab) >= limit)))
        },
    );
    (!reaches).then(|| a.iter().zip(b).map(gap).fold(0.0, f64::max))
}

/// The bound of Proposition 8.6, which the error of [`gamma_hat`] exceeds with probability at most
/// 2e^(−L):
///
/// 6 ‖Θ‖₂∞ √(‖Σ‖op (3 log n + L)) + 10 max{‖Σ‖F √(2 log n + L), ‖Σ‖op (4 log n + 2L)}.
///
/// The three norms are the largest, over the groups, of ‖θₖ‖ and of the operator and Frobenius norms
/// of the covariance.
///
/// # Errors
/// If `n` is below 2, another argument is negative or not finite, or the bound overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert!((gamma_hat_bound(2, 0.0, 1.0, 1.0, 0.0)? - 40.0 * 2f64.ln()).abs() < 1e-13);
/// # Ok::<(), Error>(())
/// ```
pub fn gamma_hat_bound(
    n: usize,
    mean_norm: f64,
    operator_norm: f64,
    frobenius_norm: f64,
    level: f64,
) -> Result<f64> {
    require::at_least("the number of rows n", n, 2)?;
    require::non_negative("the norm of the means", mean_norm)?;
    require::non_negative("the operator norm", operator_norm)?;
    require::non_negative("the Frobenius norm", frobenius_norm)?;
    require::non_negative("the level L", level)?;
    let log = (n as f64).ln();
    let (pairs, triples) = (2.0 * log + level, 3.0 * log + level);
    let cross = 6.0 * mean_norm * operator_norm.sqrt() * triples.sqrt();
    let noise = 10.0 * (frobenius_norm * pairs.sqrt()).max(2.0 * operator_norm * pairs);
    require::representable("the bound", cross + noise)
}
