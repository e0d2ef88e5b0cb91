//! Checks of the spectral theorem and of its reading for quadratic forms.

use std::f64::consts::PI;

use nalgebra::{DMatrix, dmatrix};

use super::instances::{computed, orthonormal, same};
use crate::check::Check;
use crate::linalg::Eigen;
use crate::matrix_analysis::{random_orthonormal, symmetric_with_eigenvalues};

pub const SPECTRAL_THEOREM: Check = Check {
    id: "theorem-5.1",
    title: "The spectral theorem",
    method: "Matrices with known eigenvalues, some repeated, zero or negative, are decomposed and \
             rebuilt. The second-difference matrix has the eigenvalues 2 − 2 cos(kπ/(n + 1)).",
    control: "The factors in the other order: A = UᵀDU.",
    gather: |trial| {
        let chosen = vec![5.0, 2.0, 2.0, 0.0, -1.0, -7.0];
        let differences = DMatrix::from_fn(10, 10, |i, j| [2.0, -1.0, 0.0][i.abs_diff(j).min(2)]);
        let cosines = (1..=10).rev().map(|k| 2.0 - 2.0 * (f64::from(k) * PI / 11.0).cos());
        for (name, a, known) in [
            ("λₖ, second differences", differences, cosines.collect()),
            ("λₖ, chosen in advance", symmetric_with_eigenvalues(&chosen, trial.rng())?, chosen),
        ] {
            let eigen = Eigen::of_symmetric(&a)?;
            for (k, (&found, known)) in (1..).zip(eigen.values().iter().zip(known)) {
                trial.case(name).at("k", f64::from(k)).equals(computed(found, a.norm()), known)?;
            }
            let u = trial.stated_or_control(eigen.vectors().clone(), eigen.vectors().transpose());
            let rebuilt = &u * DMatrix::from_diagonal(eigen.values()) * u.transpose();
            same(trial, "UDUᵀ = A", &rebuilt, &a)?;
            orthonormal(trial, "UᵀU = I", &u)?;
        }
        Ok(())
    },
};

pub const SEMIDEFINITE: Check = Check {
    id: "claim-5.1-psd",
    title: "A quadratic form is as positive as its least eigenvalue",
    method: "The form is evaluated at random unit vectors and at the last eigenvector, for a \
             singular Gram matrix and for an indefinite matrix with positive entries.",
    control: "The least diagonal entry in place of the least eigenvalue.",
    gather: |trial| {
        let b = random_orthonormal(6, 3, trial.rng())?;
        let gram = &b * b.transpose();
        let least = Eigen::of_symmetric(&gram)?.values().min();
        trial.case("λₙ = 0 for a singular Gram matrix").equals(computed(least, 1.0), 0.0)?;
        for a in [dmatrix![1.0, 2.0; 2.0, 1.0], gram] {
            let (eigen, n) = (Eigen::of_symmetric(&a)?, a.nrows());
            let least = trial.stated_or_control(eigen.values()[n - 1], a.diagonal().min());
            let form = |x: &DMatrix<f64>| computed(x.dot(&(&a * x)), a.norm());
            let last = eigen.vectors().columns(n - 1, 1).into();
            trial.case("uₙᵀAuₙ = λₙ").equals(form(&last), least)?;
            for _ in 0..50 {
                let x = random_orthonormal(n, 1, trial.rng())?;
                let squares = eigen.vectors().tr_mul(&x).map(|c| c * c);
                let sum = eigen.values().dot(&squares.column(0));
                trial.case("xᵀAx = Σ λₖ ⟨x, uₖ⟩²").equals(form(&x), sum)?;
            }
        }
        Ok(())
    },
};
