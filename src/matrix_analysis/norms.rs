//! The norms that depend on a matrix through its singular values alone.

use nalgebra::DMatrix;

use crate::error::Result;
use crate::linalg::singular_values;
use crate::require;
use crate::special::norm;
use crate::vector::dot;

/// The Frobenius product ⟨A, B⟩_F = Σᵢⱼ Aᵢⱼ Bᵢⱼ of two n × p matrices. Costs O(np).
///
/// # Errors
/// If a matrix is empty or has an entry that is not finite, if the shapes differ, or on overflow.
///
/// ```
/// # use mathia::prelude::*;
/// let a = dmatrix![1.0, 2.0; 3.0, 4.0];
/// assert_eq!(frobenius_product(&a, &DMatrix::identity(2, 2))?, 5.0);
/// # Ok::<(), Error>(())
/// ```
pub fn frobenius_product(a: &DMatrix<f64>, b: &DMatrix<f64>) -> Result<f64> {
    require::matrix_pair(a, b)?;
    require::representable("the Frobenius product", dot(a.as_slice(), b.as_slice()))
}

/// The Frobenius norm ‖A‖_F = (Σᵢⱼ Aᵢⱼ²)^½ = (Σₖ σₖ²)^½. Costs O(np).
///
/// # Errors
/// If the matrix is empty, has an entry that is not finite, or has a norm that overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(frobenius_norm(&dmatrix![3.0, 0.0; 0.0, -4.0])?, 5.0);
/// # Ok::<(), Error>(())
/// ```
pub fn frobenius_norm(a: &DMatrix<f64>) -> Result<f64> {
    require::matrix("the matrix", a)?;
    require::representable("the norm of the matrix", norm(a.as_slice()))
}

/// The operator norm ‖A‖_op = max ‖Ax‖ over unit vectors x, which is σ₁.
/// Costs O(np · min(n, p)).
///
/// # Errors
/// As [`frobenius_norm`].
///
/// ```
/// # use mathia::prelude::*;
/// assert!((operator_norm(&dmatrix![3.0, 0.0; 0.0, -4.0])? - 4.0).abs() < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub fn operator_norm(a: &DMatrix<f64>) -> Result<f64> {
    Ok(singular_values(a)?[0])
}

/// The nuclear norm ‖A‖_* = Σₖ σₖ. Costs O(np · min(n, p)).
///
/// # Errors
/// As [`frobenius_norm`].
///
/// ```
/// # use mathia::prelude::*;
/// assert!((nuclear_norm(&dmatrix![3.0, 0.0; 0.0, -4.0])? - 7.0).abs() < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub fn nuclear_norm(a: &DMatrix<f64>) -> Result<f64> {
    require::representable("the norm of the matrix", singular_values(a)?.sum())
}

/// The Ky Fan norm ‖A‖_(p,q) = (σ₁ᵖ + … + σ_qᵖ)^(1/p) of (5.4), at the cost of [`operator_norm`].
///
/// `q` may exceed the number of singular values, and `p` may be infinite, which gives σ₁.
///
/// # Errors
/// As [`frobenius_norm`], or if `p` or `q` is below 1.
///
/// ```
/// # use mathia::prelude::*;
/// let a = DMatrix::from_diagonal(&dvector![3.0, 1.0, -4.0]);
/// assert!((ky_fan_norm(&a, 2.0, 2)? - 5.0).abs() < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub fn ky_fan_norm(a: &DMatrix<f64>, p: f64, q: usize) -> Result<f64> {
    require::that(p >= 1.0, "the exponent p", "at least 1", p)?;
    require::at_least("the number of terms q", q, 1)?;
    let values = singular_values(a)?;
    let largest = values[0];
    if largest == 0.0 {
        return Ok(0.0);
    }
    let sum: f64 = values.iter().take(q).map(|s| (s / largest).powf(p)).sum();
    require::representable("the norm of the matrix", largest * sum.powf(1.0 / p))
}
