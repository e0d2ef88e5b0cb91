//! Distances between subspaces, accurate at tiny angles.

use nalgebra::{DMatrix, DVector};

use crate::error::Result;
use crate::linalg::{Eigen, gram, product, transposed_product};
use crate::matrix_analysis::frobenius_norm;
use crate::require;
use crate::rounding::allowance;
use crate::special::norm;

/// The distance ‖U₋ᵣᵀVᵣ‖_F between the spans of two n × r matrices with orthonormal columns.
///
/// It lies between 0 and √r, and is the sine of the angle if r = 1. By Lemma 6.3, the projectors on
/// the spans are √2 times as far apart in Frobenius norm. The absolute error is a small multiple of
/// 10⁻¹⁶, however close the spans are. Costs O(nr²).
///
/// # Errors
/// If the shapes differ, or a matrix is empty or its columns are not orthonormal up to rounding.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(subspace_distance(&dmatrix![1.0; 0.0], &dmatrix![0.8; 0.6])?, 0.6);
/// assert_eq!(subspace_distance(&dmatrix![1.0; 0.0], &dmatrix![1.0; 1e-20])?, 1e-20);
/// # Ok::<(), Error>(())
/// ```
pub fn subspace_distance(u: &DMatrix<f64>, v: &DMatrix<f64>) -> Result<f64> {
    require::matrix_pair(u, v)?;
    require_orthonormal("the first matrix", u)?;
    require_orthonormal("the second matrix", v)?;
    let inside = product(u, &transposed_product(u, v));
    frobenius_norm(&(v - inside))
}

/// The sine of the angle between two vectors, whatever their lengths and signs. For unit vectors it
/// is √(1 − ⟨u, v⟩²), computed as a [`subspace_distance`].
///
/// # Errors
/// If the lengths differ, or a vector is empty, is 0 or has an entry that is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(sine_between(&dvector![2.0, 0.0], &dvector![-4.0, 3.0])?), "0.6");
/// # Ok::<(), Error>(())
/// ```
pub fn sine_between(u: &DVector<f64>, v: &DVector<f64>) -> Result<f64> {
    require::length("the second vector", v.len(), u.len())?;
    let unit = |name: &str, x: &DVector<f64>| -> Result<DMatrix<f64>> {
        require::sample(name, x.as_slice())?;
        require::positive(format_args!("the norm of {name}"), x.amax())?;
        let scaled = DMatrix::from_column_slice(x.len(), 1, x.as_slice()) / x.amax();
        Ok(&scaled / norm(scaled.as_slice()))
    };
    Ok(subspace_distance(&unit("u", u)?, &unit("v", v)?)?.min(1.0))
}

/// The n × r matrix of eigenvectors for the r largest eigenvalues of a symmetric matrix, ordered
/// with their signs. If λᵣ = λᵣ₊₁, its span is one of several. Costs O(n³).
///
/// # Errors
/// As [`Eigen::of_symmetric`], or if `r` is not between 1 and n.
///
/// ```
/// # use mathia::prelude::*;
/// let first = leading_eigenvectors(&dmatrix![-5.0, 0.0; 0.0, 1.0], 1)?;
/// assert!((first - dmatrix![0.0; 1.0]).norm() < 1e-15);
/// # Ok::<(), Error>(())
/// ```
pub fn leading_eigenvectors(a: &DMatrix<f64>, r: usize) -> Result<DMatrix<f64>> {
    let eigen = Eigen::of_symmetric(a)?;
    require::count_in("the dimension r", r, 1..=a.nrows())?;
    Ok(eigen.vectors().columns(0, r).into())
}

/// The left side of Theorem 6.4: the [`subspace_distance`] between the r
/// [leading eigenvectors](leading_eigenvectors) of two symmetric matrices. Costs O(n³).
///
/// # Errors
/// As [`leading_eigenvectors`], or if the shapes differ.
///
/// ```
/// # use mathia::prelude::*;
/// let (a, b) = (dmatrix![1.0, 0.0; 0.0, 0.0], dmatrix![1.0, 1.0; 1.0, 1.0]);
/// assert_eq!(rounded(eigenspace_distance(&a, &b, 1)?), "0.7071"); // sin 45°
/// # Ok::<(), Error>(())
/// ```
pub fn eigenspace_distance(a: &DMatrix<f64>, b: &DMatrix<f64>, r: usize) -> Result<f64> {
    require::matrix_pair(a, b)?;
    subspace_distance(&leading_eigenvectors(a, r)?, &leading_eigenvectors(b, r)?)
}

fn require_orthonormal(name: &str, u: &DMatrix<f64>) -> Result<()> {
    let (n, r) = u.shape();
    require::count_in("the number of orthonormal columns", r, 1..=n)?;
    let defect = (gram(u) - DMatrix::identity(r, r)).norm();
    require::that(
        defect <= allowance(n, r as f64),
        format_args!("‖UᵀU − I‖ for {name} U"),
        "0, as for orthonormal columns",
        defect,
    )
}
