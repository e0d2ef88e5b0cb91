//! Spectral clustering: reduce the dimension, then cluster.

use nalgebra::{DMatrix, DVector};

use super::blocks::safe_scale;
use super::gamma::MOST_ROWS;
use super::labels::in_order_of_appearance;
use super::{gamma_hat, k_means};
use crate::display::{Entry, matrix_table, show_as_table};
use crate::error::Result;
use crate::linalg::{Eigen, Observations, Svd, gram_of_rows};
use crate::random::Generator;
use crate::require;
use crate::special::largest_size;

/// At most K new coordinates for each row, on which any clustering procedure can be run.
#[derive(Clone, Debug, PartialEq)]
pub struct SpectralEmbedding {
    vectors: DMatrix<f64>,
    lengths: DVector<f64>,
}

impl SpectralEmbedding {
    /// From the first K terms of the SVD of `x`, which is not centred. If its rank is below K, only
    /// that many terms are kept, since the other vectors are arbitrary.
    ///
    /// # Errors
    /// If `x` is empty or not finite, or `groups` is not between 1 and n.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let embedding = SpectralEmbedding::of(&dmatrix![3.0, 0.0; 4.0, 0.0], 2)?;
    /// assert!((embedding.vectors() - dmatrix![0.6; 0.8]).norm() < 1e-14);
    /// assert!((embedding.components() - dmatrix![3.0; 4.0]).norm() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn of(x: &impl Observations, groups: usize) -> Result<Self> {
        let x = x.matrix();
        require_groups(x, groups)?;
        let svd = Svd::leading(x, groups.min(x.ncols()))?;
        let kept = svd.rank().max(1);
        let (vectors, lengths) = (svd.left().columns(0, kept), svd.values().rows(0, kept));
        Ok(Self { vectors: vectors.into(), lengths: lengths.into() })
    }

    /// From the K largest eigenvalues λ̂ₖ of XXᵀ − Γ̂, where `gamma` is the diagonal of Γ̂. They are
    /// ordered with their signs, and a negative one gives a component of 0. Costs O(n²p + n³).
    ///
    /// # Errors
    /// As [`Self::of`], or if there are more than 10,000 rows or not one finite `gamma` for each.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // XXᵀ − Γ̂ = diag(−1, 4).
    /// let embedding = SpectralEmbedding::debiased(&dmatrix![3.0, 0.0; 0.0, 2.0], 2, &[10.0, 0.0])?;
    /// assert!((embedding.components() - dmatrix![0.0, 0.0; 2.0, 0.0]).norm() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn debiased(
        x: &impl Observations,
        groups: usize,
        gamma: &[f64], // the diagonal to take from XXᵀ
    ) -> Result<Self> {
        let (gram, scale) = debiased_gram(x.matrix(), groups, gamma)?;
        let eigen = Eigen::of_symmetric(&gram)?;
        let largest = eigen.values().rows(0, groups);
        let lengths = largest.map(|d| d.max(0.0).sqrt() / scale);
        require::representable("the norm of the data", lengths[0])?;
        Ok(Self { vectors: eigen.vectors().columns(0, groups).into(), lengths })
    }

    /// The matrix Û, whose columns ûₖ have norm 1.
    pub fn vectors(&self) -> &DMatrix<f64> {
        &self.vectors
    }

    /// The matrix Ĉ, whose columns are σ̂ₖûₖ, or √λ̂ₖ ûₖ after debiasing. [`Self::of`] has an example.
    pub fn components(&self) -> DMatrix<f64> {
        self.vectors.map_with_location(|_, k, u| u * self.lengths[k])
    }
}

show_as_table!(SpectralEmbedding, |embedding| matrix_table(
    &embedding.components(),
    |i| Entry::from(i + 1),
    |k| format!("component {}", k + 1)
));

fn require_groups(x: &DMatrix<f64>, groups: usize) -> Result<()> {
    require::matrix("the data", x)?;
    require::count_in("the number of groups K", groups, 1..=x.nrows())
}

/// XXᵀ − Γ̂ times the square of a safe scale, and that scale.
fn debiased_gram(x: &DMatrix<f64>, groups: usize, gamma: &[f64]) -> Result<(DMatrix<f64>, f64)> {
    require_groups(x, groups)?;
    require::count_in("the number of rows", x.nrows(), 1..=MOST_ROWS)?;
    require::length("gamma", gamma.len(), x.nrows())?;
    require::sample("gamma", gamma)?;
    let scale = safe_scale(largest_size(x.as_slice()).max(largest_size(gamma).sqrt()));
    let x = x * scale;
    let mut gram = gram_of_rows(&x);
    gram.fill_upper_triangle_with_lower_triangle();
    gamma.iter().enumerate().for_each(|(i, gamma)| gram[(i, i)] -= gamma * scale * scale);
    Ok((gram, scale))
}

/// [`k_means`] on the first K principal components of `x`, which is not centred. Groups are numbered
/// in the order of their first rows.
///
/// # Errors
/// As [`SpectralEmbedding::of`] and [`k_means`].
///
/// ```
/// # use mathia::prelude::*;
/// let x = dmatrix![5.0, 0.0, 1.0; 0.0, 5.0, 0.0; 5.0, 0.0, 0.0; 0.0, 5.0, 1.0];
/// assert_eq!(spectral_clustering(&x, 2, &mut seeded(7))?, [0, 1, 0, 1]);
/// assert_eq!(singular_vector_clustering(&x, 2, &mut seeded(7))?, [0, 1, 0, 1]);
/// assert_eq!(debiased_spectral_clustering(&x, 2, &mut seeded(7))?, [0, 1, 0, 1]);
/// # Ok::<(), Error>(())
/// ```
pub fn spectral_clustering(
    x: &impl Observations,
    groups: usize,
    rng: &mut Generator,
) -> Result<Vec<usize>> {
    let components = SpectralEmbedding::of(x, groups)?.components();
    Ok(in_order_of_appearance(k_means(&components, groups, rng)?.labels()))
}

/// As [`spectral_clustering`], which has an example, but on the first K left singular vectors.
///
/// # Errors
/// As [`spectral_clustering`].
pub fn singular_vector_clustering(
    x: &impl Observations,
    groups: usize,
    rng: &mut Generator,
) -> Result<Vec<usize>> {
    let embedding = SpectralEmbedding::of(x, groups)?;
    let clusters = k_means(embedding.vectors(), groups, rng)?;
    Ok(in_order_of_appearance(clusters.labels()))
}

/// As [`spectral_clustering`], which has an example, but on the components of XXᵀ − Γ̂, with Γ̂ from
/// [`gamma_hat`].
///
/// # Errors
/// As [`spectral_clustering`] and [`gamma_hat`].
pub fn debiased_spectral_clustering(
    x: &impl Observations,
    groups: usize,
    rng: &mut Generator,
) -> Result<Vec<usize>> {
    require_groups(x.matrix(), groups)?;
    // Γ̂ is made of squares, which the data's own unit might take out of range.
    let x = x.matrix() * safe_scale(largest_size(x.matrix().as_slice()));
    let components = SpectralEmbedding::debiased(&x, groups, &gamma_hat(&x)?)?.components();
    Ok(in_order_of_appearance(k_means(&components, groups, rng)?.labels()))
}

/// The two groups of (8.5): label 0 where the first left singular vector of `x` is positive or
/// zero, and 1 where it is negative.
///
/// The cut passes through the origin, so centre data whose two means are not opposite.
///
/// # Errors
/// If `x` is empty or not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(sign_clustering(&dmatrix![3.0, 1.0; -2.0, 0.0; 2.0, -1.0])?, [0, 1, 0]);
/// # Ok::<(), Error>(())
/// ```
pub fn sign_clustering(x: &impl Observations) -> Result<Vec<usize>> {
    let first = Svd::leading(x.matrix(), 1)?;
    Ok(first.left().iter().map(|&u| usize::from(u < 0.0)).collect())
}
