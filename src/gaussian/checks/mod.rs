//! The checks of Appendix A.

mod conditioning;
mod vectors;

use nalgebra::{DMatrix, DVector};

use crate::check::{Computed, Trial};
use crate::error::Result;
use crate::gaussian::{GaussianVector, gaussian_matrix};
use crate::random::Generator;

pub(crate) const CHECKS: &[crate::check::Check] = &[
    vectors::CHARACTERISTIC_FUNCTION,
    vectors::AFFINE_IMAGE,
    vectors::INDEPENDENT_PROJECTIONS,
    vectors::CHI_SQUARE_MEAN,
    vectors::PROJECTED_NORM,
    conditioning::SCHUR_COMPLEMENT,
    conditioning::CONDITIONAL_LAW,
    conditioning::REGRESSION,
    conditioning::PARTIAL_CORRELATION,
];

fn random_vector(d: usize, rng: &mut Generator) -> Result<DVector<f64>> {
    Ok(gaussian_matrix(d, 1, rng)?.column(0).into_owned())
}

/// A law whose covariance has its eigenvalues between 1 and 4, so that inverting it is harmless.
fn random_law(d: usize, rng: &mut Generator) -> Result<GaussianVector> {
    let factor = gaussian_matrix(d, d, rng)?.normalize();
    let covariance = DMatrix::identity(d, d) + 3.0 * &factor * factor.transpose();
    GaussianVector::new(&random_vector(d, rng)?, &covariance)
}

/// Compares two lists, entry by entry, that took about `size` operations on terms near 1 or above.
fn compare(
    trial: &mut Trial,
    name: &str,
    size: usize,
    found: &[f64],
    claimed: &[f64],
) -> Result<()> {
    let magnitude = crate::special::largest_size(claimed).max(1.0);
    let mut pairs = found.iter().zip(claimed);
    pairs.try_for_each(|(&a, &b)| trial.case(name).equals(Computed::new(a, size, magnitude), b))
}
