//! What some coordinates say about the others, read from the precision matrix K = Σ⁻¹.

use nalgebra::{DMatrix, DVector};

use super::GaussianVector;
use crate::error::{Error, Result};
use crate::require;

impl GaussianVector {
    /// The law of the other coordinates, in their order, once those in `observed` are known
    /// (Lemma A.4). Each observation is a pair (coordinate, value).
    ///
    /// With B the observed coordinates and A the others, it is
    /// N(m_A − (K_AA)⁻¹K_AB(x_B − m_B), (K_AA)⁻¹). Costs O(d³).
    ///
    /// # Errors
    /// If Σ is singular, if a value is not finite, if a coordinate is out of range or repeated, or
    /// if none is left.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // A random walk that is at 6 after two steps was near 3 after one.
    /// let first = GaussianVector::centred(&dmatrix![1.0, 1.0; 1.0, 2.0])?.given(&[(1, 6.0)])?;
    /// assert!((first.mean()[0] - 3.0).abs() < 1e-14);
    /// assert!((first.covariance()[0] - 0.5).abs() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn given(&self, observed: &[(usize, f64)]) -> Result<Self> {
        let hidden = self.unobserved(observed)?;
        let mut surprise = DVector::zeros(self.mean().len());
        for &(b, value) in observed {
            surprise[b] = value - self.mean()[b];
        }
        let rows = self.precision()?.select_rows(&hidden);
        let block = rows.select_columns(&hidden);
        let covariance = Self::centred(&block)?.precision()?; // inverts K_AA
        let shift = &covariance * (rows * surprise);
        Self::new(&(self.mean().select_rows(&hidden) - shift), &covariance)
    }

    /// The best prediction of coordinate `a` from the others (Corollary A.5): the coefficients
    /// −K_ab/K_aa, with 0 at `a`, and the variance 1/K_aa of its error.
    ///
    /// The coefficients apply to the centred coordinates. Costs O(d³).
    ///
    /// # Errors
    /// If Σ is singular, or `a` is out of range.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let walk = GaussianVector::centred(&dmatrix![1.0, 1.0; 1.0, 2.0])?;
    /// let (coefficients, variance) = walk.regression(0)?;
    /// assert!((coefficients - dvector![0.0, 0.5]).norm() < 1e-14 && (variance - 0.5).abs() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn regression(&self, a: usize) -> Result<(DVector<f64>, f64)> {
        require::count_in("the coordinate", a, 0..=self.mean().len() - 1)?;
        let k = self.precision()?;
        let mut coefficients = -k.column(a) / k[(a, a)];
        coefficients[a] = 0.0;
        Ok((coefficients, 1.0 / k[(a, a)]))
    }

    /// The correlation of each pair given all the other coordinates (Corollary A.6):
    /// −K_ab/√(K_aa K_bb), with 1 on the diagonal. Costs O(d³).
    ///
    /// # Errors
    /// If Σ is singular.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // Given the middle of a random walk, its two ends are independent.
    /// let walk = GaussianVector::centred(&dmatrix![1.0, 1.0, 1.0; 1.0, 2.0, 2.0; 1.0, 2.0, 3.0])?;
    /// let partial = walk.partial_correlations()?;
    /// assert!(partial[(0, 2)].abs() < 1e-14 && (partial[(0, 1)] - 0.5).abs() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn partial_correlations(&self) -> Result<DMatrix<f64>> {
        let k = self.precision()?;
        let roots = k.diagonal().map(f64::sqrt);
        let mut partial = -k.component_div(&(&roots * roots.transpose()));
        partial.fill_diagonal(1.0);
        Ok(partial)
    }

    fn unobserved(&self, observed: &[(usize, f64)]) -> Result<Vec<usize>> {
        let d = self.mean().len();
        let mut is_seen = vec![false; d];
        for &(b, value) in observed {
            require::count_in("an observed coordinate", b, 0..=d - 1)?;
            require::finite(format_args!("the value of coordinate {b}"), value)?;
            if std::mem::replace(&mut is_seen[b], true) {
                return Err(Error::invalid(
                    format_args!("coordinate {b}"),
                    "given once",
                    "repeated",
                ));
            }
        }
        require::count_in("the number of observed coordinates", observed.len(), 0..=d - 1)?;
        Ok((0..d).filter(|&a| !is_seen[a]).collect())
    }
}
