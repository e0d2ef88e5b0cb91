//! Random matrices whose spectrum is chosen and whose vectors are uniform.

use nalgebra::DMatrix;

use super::low_rank::sum_of_terms;
use crate::error::Result;
use crate::gaussian::gaussian_matrix;
use crate::linalg::{Svd, product_transposed};
use crate::random::Generator;
use crate::require;

/// A matrix with orthonormal columns, drawn from the uniform (Haar) law.
///
/// It is UVᵀ, where UΣVᵀ is the SVD of a Gaussian matrix: rotating that matrix rotates UVᵀ and
/// changes no law. Costs O(rows · columns²).
///
/// # Errors
/// If `columns` is not between 1 and `rows`, or as [`gaussian_matrix`].
///
/// ```
/// # use mathia::prelude::*;
/// let q = random_orthonormal(5, 2, &mut seeded(7))?;
/// assert!((q.transpose() * q - DMatrix::identity(2, 2)).norm() < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub fn random_orthonormal(
    rows: usize,
    columns: usize,
    rng: &mut Generator,
) -> Result<DMatrix<f64>> {
    require::shape(rows, columns)?;
    require::count_in("the number of orthonormal columns", columns, 1..=rows)?;
    let svd = Svd::of(&gaussian_matrix(rows, columns, rng)?)?;
    Ok(product_transposed(svd.left(), svd.right()))
}

/// The matrix Σₖ valuesₖ uₖ vₖᵀ, where (uₖ) and (vₖ) are independent
/// [uniform orthonormal families](random_orthonormal).
///
/// The values may come in any order. If there are fewer than min(rows, columns), the others are 0.
/// Costs O(rows · columns · values).
///
/// # Errors
/// If there is no value or more than min(rows, columns), if one is negative or not finite, or if
/// there would be more than 500 million entries.
///
/// ```
/// # use mathia::prelude::*;
/// let a = matrix_with_singular_values(5, 3, &[2.0, 7.0], &mut seeded(7))?;
/// assert!((singular_values(&a)? - dvector![7.0, 2.0, 0.0]).norm() < 1e-13);
/// # Ok::<(), Error>(())
/// ```
pub fn matrix_with_singular_values(
    rows: usize,
    columns: usize,
    values: &[f64],
    rng: &mut Generator,
) -> Result<DMatrix<f64>> {
    require::shape(rows, columns)?;
    require::count_in("the number of singular values", values.len(), 1..=rows.min(columns))?;
    for (k, &value) in values.iter().enumerate() {
        require::non_negative(format_args!("values[{k}]"), value)?;
    }
    let left = random_orthonormal(rows, values.len(), rng)?;
    let right = random_orthonormal(columns, values.len(), rng)?;
    Ok(sum_of_terms(values, &left, &right))
}

/// The n × n matrix Σₖ valuesₖ uₖ uₖᵀ, where (uₖ) is a
/// [uniform orthonormal basis](random_orthonormal). It is symmetric to the last bit.
///
/// The n values may come in any order. Costs O(n³).
///
/// # Errors
/// If there is no value, if one is not finite, or if there would be more than 500 million
/// entries.
///
/// ```
/// # use mathia::prelude::*;
/// let a = symmetric_with_eigenvalues(&[1.0, -4.0, 2.0], &mut seeded(7))?;
/// assert_eq!(a, a.transpose());
/// assert!((Eigen::of_symmetric(&a)?.values() - dvector![2.0, 1.0, -4.0]).norm() < 1e-13);
/// # Ok::<(), Error>(())
/// ```
pub fn symmetric_with_eigenvalues(values: &[f64], rng: &mut Generator) -> Result<DMatrix<f64>> {
    require::sample("values", values)?;
    let basis = random_orthonormal(values.len(), values.len(), rng)?;
    let mut matrix = sum_of_terms(values, &basis, &basis);
    matrix.fill_upper_triangle_with_lower_triangle();
    Ok(matrix)
}
