//! The matrices that the checks share, and the comparison of two matrices.

use nalgebra::DMatrix;
use rand::RngExt;

use crate::check::{Computed, Trial};
use crate::error::Result;
use crate::linalg::singular_values;
use crate::matrix_analysis::matrix_with_singular_values;
use crate::random::Generator;

/// No test matrix has more rows or columns than this.
const SIZE: usize = 12;

/// A matrix whose positive singular values are known, in decreasing order.
pub struct Instance {
    pub name: &'static str,
    pub a: DMatrix<f64>,
    pub values: &'static [f64],
}

pub fn instances(rng: &mut Generator) -> Result<Vec<Instance>> {
    let recipes: [(_, _, _, &[f64]); 4] = [
        ("tall", 9, 4, &[7.0, 4.0, 2.0, 0.5]),
        ("wide", 4, 9, &[3.0, 2.5, 1.0, 0.25]),
        ("rank 2", 12, 6, &[5.0, 2.0]),
        ("equal σₖ", 8, 10, &[1.5, 1.5, 1.5]),
    ];
    let build = |(name, n, p, values)| {
        Ok(Instance { name, a: matrix_with_singular_values(n, p, values, rng)?, values })
    };
    recipes.into_iter().map(build).collect()
}

/// Entries from −3 to 3, on which sums and products are exact.
pub fn integers(n: usize, p: usize, rng: &mut Generator) -> DMatrix<f64> {
    DMatrix::from_fn(n, p, |_, _| f64::from(rng.random_range(-3..=3)))
}

/// σₖ(A), counted from 1, and 0 beyond the last.
pub fn sigma(a: &DMatrix<f64>, k: usize) -> Result<f64> {
    Ok(singular_values(a)?.get(k - 1).copied().unwrap_or(0.0))
}

/// A number that came out of a decomposition or a product of test matrices.
pub fn computed(value: f64, magnitude: f64) -> Computed {
    Computed::new(value, SIZE, magnitude)
}

/// Compares two matrices entry by entry.
pub fn same(
    trial: &mut Trial,
    name: &str,
    observed: &DMatrix<f64>,
    claimed: &DMatrix<f64>,
) -> Result<()> {
    let magnitude = observed.norm().max(claimed.norm());
    observed.iter().zip(claimed).try_for_each(|(&observed, &claimed)| {
        trial.case(name).equals(computed(observed, magnitude), claimed)
    })
}

/// Tests that the columns of `q` are orthonormal.
pub fn orthonormal(trial: &mut Trial, name: &str, q: &DMatrix<f64>) -> Result<()> {
    same(trial, name, &q.tr_mul(q), &DMatrix::identity(q.ncols(), q.ncols()))
}
