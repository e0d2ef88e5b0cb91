//! How much of the data's variance the axes keep.
//!
//! As in the book, a variance is a sum of squares, not divided by n.

use nalgebra::DVector;

use super::Pca;
use crate::display::{Table, show_as_table};
use crate::error::Result;
use crate::linalg::singular_values;
use crate::require;

impl Pca {
    /// The squared Frobenius norm ‖X‖², which is the sum of all the σₖ², kept or not.
    ///
    /// # Errors
    /// If it overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let pca = Pca::fit(&dmatrix![4.0, 0.0; 0.0, 3.0], 1, Scaling::Raw)?;
    /// assert_eq!(pca.total_variance()?, 25.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn total_variance(&self) -> Result<f64> {
        require::representable("the total variance", self.norm.powi(2))
    }

    /// The share σₖ²/‖X‖² of the variance that each of the d axes keeps.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let pca = Pca::fit(&dmatrix![4.0, 0.0; 0.0, 3.0], 1, Scaling::Raw)?;
    /// assert!((pca.explained_variance()[0] - 16.0 / 25.0).abs() < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn explained_variance(&self) -> DVector<f64> {
        self.singular_values().map(|value| (value / self.norm).powi(2).min(1.0))
    }

    /// All min(n, p) squared singular values σ₁² ≥ σ₂² ≥ … of X, those left out included.
    /// Costs O(np · min(n, p)).
    ///
    /// # Errors
    /// If they overflow.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let pca = Pca::fit(&dmatrix![4.0, 0.0; 0.0, 3.0], 1, Scaling::Raw)?;
    /// assert!((pca.spectrum()? - dvector![16.0, 9.0]).norm() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn spectrum(&self) -> Result<DVector<f64>> {
        self.total_variance()?;
        Ok(singular_values(self.standardised())?.map(|value| value * value))
    }

    fn variance_table(&self) -> Table {
        let (shares, mut so_far) = (self.explained_variance(), 0.0);
        let rows =
            self.singular_values().iter().zip(&shares).enumerate().map(|(k, (value, &share))| {
                so_far += share;
                (k + 1, value * value, share, so_far)
            });
        Table::from_rows(["axis k", "σₖ²", "share of variance", "cumulated"], rows)
    }
}

show_as_table!(Pca, |pca| pca.variance_table());
