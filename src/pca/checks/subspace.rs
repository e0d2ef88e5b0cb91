//! Checks that the SVD solves the problem of PCA.

use nalgebra::DMatrix;

use super::instances::fitted;
use crate::check::{Check, Computed};
use crate::gaussian::{gaussian_matrix, projector_on_span};
use crate::linalg::singular_values;
use crate::matrix_analysis::random_orthonormal;

pub(super) const BEST_SUBSPACE: Check = Check {
    id: "theorem-7.1",
    title: "The first axes span a best subspace",
    method: "Summed squared distances, for every d: against the formula, and against subspaces \
             that are tilted a little or a lot.",
    control: "The d coordinates of largest norm span a best subspace.",
    gather: |trial| {
        for (name, pca) in fitted(trial)? {
            let (x, d) = (pca.standardised(), pca.dimension());
            let (size, energy) = (x.nrows().max(x.ncols()), x.norm_squared());
            let axes = trial.stated_or_control(pca.axes().clone(), longest_coordinates(x, d));
            let distances = |basis: &DMatrix<f64>| {
                let squares = (x - x * projector_on_span(basis)?).norm_squared();
                Ok(Computed::new(squares, size, energy))
            };
            let left_out =
                singular_values(x)?.iter().skip(d).map(|value| value * value).sum::<f64>();
            trial.case(name).at("d", d as f64).equals(distances(&axes)?, left_out)?;
            for tilt in [0.001, 0.1, 10.0] {
                let tilted = &axes + gaussian_matrix(x.ncols(), d, trial.rng())? * tilt;
                let case =
                    trial.case("against a tilted subspace").at("d", d as f64).at("tilt", tilt);
                case.at_most(distances(&axes)?, distances(&tilted)?)?;
            }
            let gap = Computed::new((x * &axes - pca.components()).norm(), size, x.norm());
            trial.case("coordinates − σₖuₖ").at("d", d as f64).equals(gap, 0.0)?;
        }
        Ok(())
    },
};

pub(super) const ORTHOGONAL_COMPONENTS: Check = Check {
    id: "claim-7.1.1-orthogonal-components",
    title: "The principal components are orthogonal",
    method: "The distance from CᵀC, where C = XV, to the diagonal matrix of the σₖ².",
    control: "Any other orthonormal basis of the same subspace does as well.",
    gather: |trial| {
        for (name, pca) in fitted(trial)? {
            let (x, d) = (pca.standardised(), pca.dimension());
            let turned = pca.axes() * random_orthonormal(d, d, trial.rng())?;
            let c = x * trial.stated_or_control(pca.axes(), &turned);
            let squares = DMatrix::from_diagonal(&pca.singular_values().map(|value| value * value));
            let gap = (c.tr_mul(&c) - squares).norm();
            let gap = Computed::new(gap, x.nrows().max(x.ncols()), x.norm_squared());
            trial.case(name).at("d", d as f64).equals(gap, 0.0)?;
        }
        Ok(())
    },
};

fn longest_coordinates(x: &DMatrix<f64>, d: usize) -> DMatrix<f64> {
    let mut order: Vec<usize> = (0..x.ncols()).collect();
    order.sort_by(|&a, &b| x.column(b).norm().total_cmp(&x.column(a).norm()));
    DMatrix::identity(x.ncols(), x.ncols()).select_columns(&order[..d])
}
