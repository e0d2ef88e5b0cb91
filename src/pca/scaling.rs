//! Centring and scaling the columns.

use nalgebra::DMatrix;

use crate::error::Result;
use crate::linalg::Observations;
use crate::units::Unit;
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
    match scaling {
        Scaling::Raw => require::sample(name, column).map(|()| Unit::ORIGINAL),
        Scaling::Centred => Unit::centre(column, name),
        Scaling::UnitNorm => Unit::normalise(column, name, 1.0),
    }
}
