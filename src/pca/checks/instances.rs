//! The matrices on which the checks of this chapter run.

use nalgebra::{DMatrix, dmatrix};
use rand_distr::StandardNormal;

use crate::check::{Computed, Trial};
use crate::error::Result;
use crate::gaussian::gaussian_matrix;
use crate::linalg::singular_values;
use crate::matrix_analysis::{matrix_with_singular_values, operator_norm};
use crate::pca::{Pca, Scaling};
use crate::random::Generator;

/// A PCA of each test matrix for each possible d.
pub(super) fn fitted(trial: &mut Trial) -> Result<Vec<(&'static str, Pca)>> {
    let mut gaussian = |n, p| DMatrix::from_vec(n, p, trial.rng().draws(StandardNormal, n * p));
    let matrices = [
        ("25 × 7", gaussian(25, 7), Scaling::UnitNorm),
        ("5 × 12", gaussian(5, 12), Scaling::Centred),
        ("rank 2", gaussian(9, 2) * gaussian(2, 6), Scaling::Raw),
        ("tied σₖ", DMatrix::identity(6, 6) * 3.0, Scaling::Centred),
    ];
    let mut instances = Vec::new();
    for (name, x, scaling) in matrices {
        for d in 1..=x.nrows().min(x.ncols()) {
            instances.push((name, Pca::fit(&x, d, scaling)?));
        }
    }
    Ok(instances)
}

/// A signal B, its singular values, and the data X = B + E.
pub(super) struct Noisy {
    pub name: &'static str,
    pub b: DMatrix<f64>,
    pub signal: Vec<f64>,
    pub e: DMatrix<f64>,
    /// The operator norm of E.
    pub noise: f64,
    pub x: DMatrix<f64>,
}

impl Noisy {
    pub fn new(name: &'static str, b: DMatrix<f64>, e: DMatrix<f64>) -> Result<Self> {
        let (signal, noise) = (singular_values(&b)?.as_slice().to_vec(), operator_norm(&e)?);
        Ok(Self { name, x: &b + &e, b, signal, e, noise })
    }

    /// A 2 × 2 signal whose larger value the noise lowers by 1, and whose smaller one it raises.
    pub fn opposed(name: &'static str, first: f64, second: f64) -> Result<Self> {
        Self::new(name, dmatrix![first, 0.0; 0.0, second], dmatrix![-1.0, 0.0; 0.0, 1.0])
    }

    /// Signals of several strengths and ranks, under Gaussian noise.
    pub fn random(rng: &mut Generator) -> Result<Vec<Self>> {
        let spectra: [&[f64]; 4] =
            [&[0.0], &[3.0], &[40.0, 12.0, 5.0], &[30.0, 25.0, 9.0, 6.0, 2.0, 1.0]];
        let mut instances = Vec::new();
        for (n, p) in [(6, 9), (12, 6)] {
            for values in spectra {
                let b = matrix_with_singular_values(n, p, values, rng)?;
                instances.push(Self::new("Gaussian noise", b, gaussian_matrix(n, p, rng)?)?);
            }
        }
        Ok(instances)
    }

    /// A sum of squares made from this instance's matrices.
    pub fn computed(&self, value: f64) -> Computed {
        let size = self.x.nrows().max(self.x.ncols());
        Computed::new(value, size, self.b.norm_squared() + self.e.norm_squared())
    }

    /// The squared distance from an estimate to B.
    pub fn error_of(&self, estimate: &DMatrix<f64>) -> Computed {
        self.computed((estimate - &self.b).norm_squared())
    }
}
