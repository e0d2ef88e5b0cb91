//! How faithfully the axes show each observation and each variable.

use nalgebra::{DMatrix, DVector};

use super::Pca;
use crate::display::{grid, show_as_table};
use crate::error::Result;
use crate::linalg::Observations;
use crate::require;
use crate::special::norm;
use crate::units::Unit;

/// For each of some named vectors, the norm of its projection divided by its own norm.
///
/// This is the cosine of its angle with the subspace: a ratio of norms, not of their squares. A
/// vector that is zero up to rounding, such as an observation at the mean, has no ratio.
#[derive(Clone, Debug, PartialEq)]
pub struct Quality {
    names: Vec<String>,
    ratios: Vec<Option<f64>>,
}

impl Quality {
    /// The ratios, each between 0 and 1, in the order of the data.
    pub fn ratios(&self) -> &[Option<f64>] {
        &self.ratios
    }

    /// The names that go with the ratios.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Only those whose ratio is below `threshold`, for which 0.8 is a usual choice.
    ///
    /// # Errors
    /// If `threshold` is NaN.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let pca = Pca::fit(&dmatrix![4.0, 0.0; 0.0, 3.0], 1, Scaling::Raw)?;
    /// assert_eq!(pca.quality_of_observations().below(0.8)?.names(), ["2"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn below(&self, threshold: f64) -> Result<Self> {
        require::number("the threshold", threshold)?;
        let all = self.names.iter().cloned().zip(self.ratios.iter().copied());
        let (names, ratios) = all.filter(|(_, ratio)| ratio.is_some_and(|r| r < threshold)).unzip();
        Ok(Self { names, ratios })
    }
}

show_as_table!(Quality, |quality| grid(
    (quality.names.len(), 1),
    |i| (&quality.names[i]).into(),
    |_| "quality".to_owned(),
    |i, _| quality.ratios[i].into(),
)
.with_corner(""));

impl Pca {
    /// The ratio ‖c(i)‖/‖Xᵢ‖ for each observation i. Costs O(np).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // The axis is horizontal, and the last point is the mean.
    /// let x = dmatrix![4.0, 3.0; 4.0, -3.0; -4.0, 3.0; -4.0, -3.0; 0.0, 0.0];
    /// let quality = Pca::fit(&x, 1, Scaling::Centred)?.quality_of_observations();
    /// assert!((quality.ratios()[0].unwrap() - 4.0 / 5.0).abs() < 1e-15);
    /// assert_eq!(quality.ratios()[4], None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn quality_of_observations(&self) -> Quality {
        let x = self.standardised();
        let ratio = |i: usize| {
            let is_zero = x.row(i).iter().zip(&self.units).all(|(&x, unit)| unit.is_at_centre(x));
            (!is_zero).then(|| (row_norm(self.components(), i) / row_norm(x, i)).min(1.0))
        };
        Quality { names: self.data.row_names(), ratios: (0..x.nrows()).map(ratio).collect() }
    }

    /// The ratio ‖(σₖ vₖ(a))ₖ‖/‖X_{:a}‖ for each variable a. Costs O(npd).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // Two columns of norm 5, at the same angle on either side of u₁ = (1, 0).
    /// let quality = Pca::fit(&dmatrix![4.0, 4.0; 3.0, -3.0], 1, Scaling::Raw)?.quality_of_variables();
    /// assert!(quality.ratios().iter().all(|ratio| (ratio.unwrap() - 0.8).abs() < 1e-15));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn quality_of_variables(&self) -> Quality {
        let cosines = self.cosines().into_iter();
        let ratios = cosines.map(|cosines| Some(norm(&cosines?).min(1.0))).collect();
        Quality { names: self.data.column_names(), ratios }
    }

    /// For each variable that is not zero, the cosines of its angles with u₁, …, u_d.
    pub(super) fn cosines(&self) -> Vec<Option<Vec<f64>>> {
        let x = self.standardised();
        let columns = x.as_slice().chunks(x.nrows()).zip(&self.units);
        let cosines = |(column, unit): (&[f64], &Unit)| {
            if column.iter().all(|&x| unit.is_at_centre(x)) {
                return None;
            }
            // σₖ vₖ(a) is only known to within ε σ₁, which may exceed all of a small column.
            let direction = DVector::from_column_slice(column) / norm(column);
            Some(self.svd.left().tr_mul(&direction).as_slice().to_vec())
        };
        columns.map(cosines).collect()
    }
}

fn row_norm(matrix: &DMatrix<f64>, i: usize) -> f64 {
    norm(matrix.row(i).transpose().as_slice())
}
