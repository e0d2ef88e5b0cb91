//! The law N(m, Σ), for any positive semidefinite Σ.

use std::f64::consts::TAU;

use nalgebra::{Complex, DMatrix, DVector};

use super::gaussian_matrix;
use crate::display::{Entry, matrix_table, show_as_table};
use crate::error::{Error, Result};
use crate::linalg::{Eigen, gram_of_rows, product, product_transposed, require_symmetric};
use crate::random::Generator;
use crate::rounding::allowance;
use crate::{require, special};

/// The Gaussian law N(m, Σ) on ℝᵈ. The covariance Σ may be singular.
///
/// The rank is read from the correlations, so it does not depend on the units of the coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct GaussianVector {
    mean: DVector<f64>,
    covariance: DMatrix<f64>,
    deviations: DVector<f64>,
    correlations: Eigen,
    rank: usize,
}

impl GaussianVector {
    /// The law N(m, Σ). Costs O(d³).
    ///
    /// # Errors
    /// If an entry is not finite, if the sizes differ or are 0, or if Σ is not symmetric and
    /// positive semidefinite up to rounding.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // Both coordinates move together, along a line.
    /// let law = GaussianVector::new(&dvector![0.0, 5.0], &dmatrix![1.0, 2.0; 2.0, 4.0])?;
    /// assert_eq!(law.rank(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(mean: &DVector<f64>, covariance: &DMatrix<f64>) -> Result<Self> {
        require::matrix("the covariance", covariance)?;
        require_symmetric(covariance)?;
        require::length("the mean", mean.len(), covariance.nrows())?;
        require::sample("mean", mean.as_slice())?;
        let mut covariance = covariance.clone();
        covariance.fill_upper_triangle_with_lower_triangle();
        for (j, &variance) in covariance.diagonal().iter().enumerate() {
            require::non_negative(format_args!("the variance of coordinate {j}"), variance)?;
        }
        let deviations = covariance.diagonal().map(f64::sqrt);
        let correlations = Eigen::of_symmetric(&correlations(&covariance, &deviations)?)?;
        let (values, d) = (correlations.values(), mean.len());
        let (floor, least) = (allowance(d, values[0]), values[d - 1]);
        require::that(
            least >= -floor,
            "the least eigenvalue of the correlations",
            "at least 0",
            least,
        )?;
        let rank = values.iter().filter(|&&value| value > floor).count();
        Ok(Self { mean: mean.clone(), covariance, deviations, correlations, rank })
    }

    /// The law N(0, Σ).
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(GaussianVector::centred(&DMatrix::identity(2, 2))?.mean(), &dvector![0.0, 0.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn centred(covariance: &DMatrix<f64>) -> Result<Self> {
        Self::new(&DVector::zeros(covariance.nrows()), covariance)
    }

    /// The mean m.
    pub fn mean(&self) -> &DVector<f64> {
        &self.mean
    }

    /// The covariance Σ.
    pub fn covariance(&self) -> &DMatrix<f64> {
        &self.covariance
    }

    /// The rank of Σ: the dimension of the affine subspace that holds every draw.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// `n` independent draws m + LZ, one a row, where LLᵀ = Σ and Z is standard. Costs O(nd² + d³).
    ///
    /// # Errors
    /// If `n` is 0, or too large for [`gaussian_matrix`].
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let law = GaussianVector::new(&dvector![0.0, 5.0], &dmatrix![1.0, 2.0; 2.0, 4.0])?;
    /// for y in law.sample(10, &mut seeded(7))?.row_iter() {
    ///     assert!((y[1] - (5.0 + 2.0 * y[0])).abs() < 1e-14);
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    pub fn sample(&self, n: usize, rng: &mut Generator) -> Result<DMatrix<f64>> {
        require::at_least("the number of draws", n, 1)?;
        let noise = gaussian_matrix(n, self.mean.len(), rng)?;
        let mut draws = product_transposed(&noise, &self.root());
        for (mut column, &mean) in draws.column_iter_mut().zip(&self.mean) {
            column.add_scalar_mut(mean);
        }
        Ok(draws)
    }

    /// The characteristic function (A.1), E exp(i⟨λ, Y⟩) = exp(i⟨λ, m⟩ − λᵀΣλ/2).
    ///
    /// # Errors
    /// If λ is not finite, has the wrong length, or makes the exponent overflow.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let law = GaussianVector::centred(&dmatrix![2.0])?;
    /// assert_eq!(law.characteristic(&dvector![1.0])?.re, (-1.0_f64).exp());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn characteristic(&self, lambda: &DVector<f64>) -> Result<Complex<f64>> {
        self.require_point("λ", lambda)?;
        let phase = require::representable("⟨λ, m⟩", lambda.dot(&self.mean))?;
        let variance = require::representable("λᵀΣλ", lambda.dot(&(&self.covariance * lambda)))?;
        Ok(Complex::new(phase.cos(), phase.sin()) * (-variance.max(0.0) / 2.0).exp())
    }

    /// The logarithm of the density at y: −((y − m)ᵀΣ⁻¹(y − m) + log det(2πΣ))/2. Costs O(d²).
    ///
    /// # Errors
    /// If Σ is singular, or if y is not finite, has the wrong length or makes the result overflow.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let law = GaussianVector::centred(&dmatrix![4.0])?;
    /// let drop = law.log_density(&dvector![0.0])? - law.log_density(&dvector![200.0])?;
    /// assert!((drop - 5000.0).abs() < 1e-11);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn log_density(&self, y: &DVector<f64>) -> Result<f64> {
        self.require_full_rank()?;
        self.require_point("y", y)?;
        let standardised = (y - &self.mean).component_div(&self.deviations);
        let rotated = self.correlations.vectors().tr_mul(&standardised);
        let axes = rotated.iter().zip(self.correlations.values());
        let exponent: f64 = axes.map(|(z, value)| z * z / value + (TAU * value).ln()).sum();
        let log_scale: f64 = self.deviations.iter().map(|deviation| deviation.ln()).sum();
        require::representable("the distance from y to the mean", -exponent / 2.0 - log_scale)
    }

    /// The density at y.
    ///
    /// # Errors
    /// As for [`log_density`](Self::log_density), or if the density overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let peak = GaussianVector::centred(&DMatrix::identity(2, 2))?.density(&dvector![0.0, 0.0])?;
    /// assert!((peak * std::f64::consts::TAU - 1.0).abs() < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn density(&self, y: &DVector<f64>) -> Result<f64> {
        require::representable("the density", self.log_density(y)?.exp())
    }

    /// The law N(Am + b, AΣAᵀ) of AY + b (Lemma A.1).
    ///
    /// # Errors
    /// If A or b is not finite, if the sizes do not match, or if the result overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let pair = GaussianVector::new(&dvector![1.0, 2.0], &dmatrix![1.0, 0.5; 0.5, 1.0])?;
    /// let sum = pair.affine(&dmatrix![1.0, 1.0], &dvector![10.0])?;
    /// assert_eq!(sum.mean()[0], 13.0);
    /// assert!((sum.covariance()[0] - 3.0).abs() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn affine(&self, a: &DMatrix<f64>, b: &DVector<f64>) -> Result<Self> {
        require::matrix("A", a)?;
        require::length("a row of A", a.ncols(), self.mean.len())?;
        require::length("b", b.len(), a.nrows())?;
        require::sample("b", b.as_slice())?;
        require::shape(a.nrows(), a.nrows())?;
        // Built from a root, the new covariance stays positive semidefinite under rounding.
        let mut root = product(a, &self.root());
        for (mut row, &scale) in root.row_iter_mut().zip(&(a.abs() * &self.deviations)) {
            require::representable("the covariance of AY", scale * scale)?;
            if row.amax() <= allowance(a.ncols(), scale) {
                row.fill(0.0);
            }
        }
        let mean = a * &self.mean + b;
        require::representable("the mean of AY + b", special::largest_size(mean.as_slice()))?;
        Self::new(&mean, &gram_of_rows(&root))
    }

    /// The precision matrix K = Σ⁻¹.
    ///
    /// # Errors
    /// If Σ is singular, or so small that its inverse overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let precision = GaussianVector::centred(&dmatrix![2.0, 1.0; 1.0, 1.0])?.precision()?;
    /// assert!((precision - dmatrix![1.0, -1.0; -1.0, 2.0]).norm() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn precision(&self) -> Result<DMatrix<f64>> {
        self.require_full_rank()?;
        let (inverse, scale) = (self.correlation_power(-1.0), &self.deviations);
        let mut precision = inverse.map_with_location(|a, b, entry| entry / scale[a] / scale[b]);
        precision.fill_upper_triangle_with_lower_triangle();
        require::representable("the precision matrix", precision.amax())?;
        Ok(precision)
    }

    /// A matrix L with LLᵀ = Σ that does not depend on a choice of eigenvectors.
    fn root(&self) -> DMatrix<f64> {
        self.correlation_power(0.5).map_with_location(|a, _, entry| self.deviations[a] * entry)
    }

    /// A power of the correlation matrix, taken on its range.
    fn correlation_power(&self, power: f64) -> DMatrix<f64> {
        let (values, vectors) = (self.correlations.values(), self.correlations.vectors());
        let weights = values
            .map_with_location(|k, _, value| if k < self.rank { value.powf(power) } else { 0.0 });
        let weighted = vectors.map_with_location(|_, k, entry| entry * weights[k]);
        product_transposed(&weighted, vectors)
    }

    fn require_point(&self, name: &str, point: &DVector<f64>) -> Result<()> {
        require::length(name, point.len(), self.mean.len())?;
        require::sample(name, point.as_slice())
    }

    fn require_full_rank(&self) -> Result<()> {
        let d = self.mean.len();
        if self.rank == d {
            return Ok(());
        }
        let found = format_args!("{d} × {d} of rank {}", self.rank);
        Err(Error::invalid("the covariance", "invertible", found))
    }
}

show_as_table!(GaussianVector, |law| {
    let d = law.mean.len();
    let mut entries = law.covariance.clone().insert_column(0, 0.0);
    entries.set_column(0, &law.mean);
    let header =
        |j: usize| if j == 0 { "mean".to_owned() } else { format!("covariance with {}", j - 1) };
    matrix_table(&entries, Entry::from, header).with_corner(&format!("rank {} of {d}", law.rank))
});

/// The correlation matrix, with zeros for the coordinates that are constant.
fn correlations(covariance: &DMatrix<f64>, deviations: &DVector<f64>) -> Result<DMatrix<f64>> {
    let d = deviations.len();
    let mut correlations = DMatrix::zeros(d, d);
    for (a, b) in (0..d).flat_map(|b| (b..d).map(move |a| (a, b))) {
        let (entry, most) = (covariance[(a, b)], deviations[a] * deviations[b]);
        require::that(
            entry.abs() <= most + allowance(d, most),
            format_args!("the covariance of coordinates {b} and {a}"),
            format_args!("at most {most:?} in size, the product of their standard deviations"),
            entry,
        )?;
        if entry != 0.0 {
            correlations[(a, b)] = entry / deviations[a] / deviations[b];
        }
    }
    correlations.fill_upper_triangle_with_lower_triangle();
    Ok(correlations)
}
