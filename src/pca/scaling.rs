//! Centring and scaling the columns.

use nalgebra::DMatrix;

use crate::error::{Error, Result};
use crate::linalg::Observations;
use crate::special::{largest_size, norm};
use crate::summary::mean;
use crate::vector::vectorised;
use crate::{require, threads};

const ENTRIES_PER_TASK: usize = 1 << 16;

/// What is done to each column before a PCA.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scaling {
    /// Nothing: the best subspace passes through the origin.
    Raw,
    /// The column's mean is subtracted. For variables that share a unit.
    Centred,
    /// The column is centred, then divided by its norm, so that XᵀX is the correlation matrix.
    ///
    /// R and scikit-learn divide by a standard deviation, which gives the same axes, and
    /// components √(n − 1) or √n times larger.
    UnitNorm,
}

/// The matrix with each column centred and scaled as asked. Costs O(np).
///
/// # Errors
/// If the matrix is empty or has an entry that is not finite, or if a column to be scaled is
/// constant up to rounding.
///
/// ```
/// # use mathia::prelude::*;
/// let x = dmatrix![1.0; 1.0; 5.0; 5.0];
/// assert_eq!(standardise(&x, Scaling::Centred)?, dmatrix![-2.0; -2.0; 2.0; 2.0]);
/// assert_eq!(standardise(&x, Scaling::UnitNorm)?, dmatrix![-0.5; -0.5; 0.5; 0.5]);
/// # Ok::<(), Error>(())
/// ```
pub fn standardise(x: &impl Observations, scaling: Scaling) -> Result<DMatrix<f64>> {
    Ok(standardise_with_units(x, scaling)?.0)
}

/// The standardised matrix, and what was done to each of its columns.
pub(super) fn standardise_with_units(
    x: &impl Observations,
    scaling: Scaling,
) -> Result<(DMatrix<f64>, Vec<Unit>)> {
    let (source, names, (n, p)) = (x.matrix().as_slice(), x.column_names(), x.matrix().shape());
    // Each column is vetted once it is in the cache, and the whole only to name a fault.
    let vet = || require::matrix("the data", x.matrix());
    if source.is_empty() {
        vet()?;
    }
    require::length("the column names", names.len(), p)?;
    let (mut data, columns_per_task) = (vec![0.0; source.len()], ENTRIES_PER_TASK.div_ceil(n));
    let units = threads::fill_pieces(&mut data, columns_per_task * n, |task, piece| {
        let columns = (task * columns_per_task..).zip(piece.chunks_mut(n));
        let units = columns.map(|(a, column)| {
            column.copy_from_slice(&source[a * n..][..n]);
            vectorised(
                #[inline(always)]
                || standardise_column(column, &names[a], scaling),
            )
        });
        units.collect::<Vec<_>>()
    });
    let units = units.into_iter().flatten().collect::<Result<_>>();
    Ok((DMatrix::from_vec(n, p, data), units.or_else(|error| vet().and(Err(error)))?))
}

#[inline(always)]
fn standardise_column(column: &mut [f64], name: &str, scaling: Scaling) -> Result<Unit> {
    let mut unit = Unit { centre: 0.0, remainder: 0.0, scale: 1.0, blur: 0.0 };
    if scaling == Scaling::Raw {
        return require::sample(name, column).map(|()| unit);
    }
    let overflow =
        || Error::Numerical(format!("column {name:?} is too large for double precision"));
    unit.blur = 2.0 * f64::EPSILON * largest_size(column);
    unit.centre = subtract_mean(column).map_err(|_| overflow())?;
    // Far from 0, the first mean is rounded coarsely. A second pass removes what it left.
    unit.remainder = subtract_mean(column).map_err(|_| overflow())?;
    if scaling == Scaling::UnitNorm {
        if largest_size(column) <= unit.blur {
            let subject = format!("column {name:?}, to be given unit norm,");
            return Err(Error::invalid(subject, "variable", "constant"));
        }
        unit.scale = Some(norm(column)).filter(|norm| norm.is_finite()).ok_or_else(overflow)?;
        column.iter_mut().for_each(|x| *x /= unit.scale);
    }
    Ok(unit)
}

#[inline(always)]
fn subtract_mean(column: &mut [f64]) -> Result<f64> {
    let mean = mean(column)?;
    column.iter_mut().for_each(|x| *x -= mean);
    Ok(mean)
}

/// The change of origin and unit that standardises one variable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Unit {
    centre: f64,
    remainder: f64,
    scale: f64,
    /// The distance from the centre that rounding alone can explain.
    blur: f64,
}

impl Unit {
    pub fn apply(&self, original: f64) -> f64 {
        (original - self.centre - self.remainder) / self.scale
    }

    pub fn undo(&self, standardised: f64) -> f64 {
        standardised * self.scale + self.remainder + self.centre
    }

    pub fn is_at_centre(&self, standardised: f64) -> bool {
        standardised.abs() * self.scale <= self.blur
    }
}
