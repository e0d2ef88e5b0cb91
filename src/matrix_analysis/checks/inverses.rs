//! Checks of the pseudo-inverse and of the ridge fit.

use nalgebra::{DMatrix, DVector, dmatrix, dvector};

use super::instances::{Instance, computed, instances, same};
use crate::check::{Check, Computed};
use crate::error::Result;
use crate::linalg::{Eigen, Svd, ridge, ridge_shrinkage};
use crate::matrix_analysis::symmetric_with_eigenvalues;

pub const PENROSE: Check = Check {
    id: "claim-5.4.1-penrose",
    title: "The four conditions of Penrose",
    method: "The four identities on tall, wide and rank-deficient matrices; then the diagonal, \
             symmetric, invertible and rank-one cases against their own formulas.",
    control: "Another solver of Ax = y, A⁺ + (I − A⁺A)Z, is taken for the pseudo-inverse.",
    gather: |trial| {
        for Instance { a, .. } in instances(trial.rng())? {
            let (mut b, (n, p)) = (Svd::of(&a)?.pseudo_inverse(), a.shape());
            if trial.is_control() {
                b += (DMatrix::identity(p, p) - &b * &a) * DMatrix::repeat(p, n, 1.0);
            }
            let (ab, ba) = (&a * &b, &b * &a);
            same(trial, "AA⁺A = A", &(&ab * &a), &a)?;
            same(trial, "A⁺AA⁺ = A⁺", &(&ba * &b), &b)?;
            same(trial, "AA⁺ is symmetric", &ab.transpose(), &ab)?;
            same(trial, "A⁺A is symmetric", &ba.transpose(), &ba)?;
        }
        let diagonal = |values: DVector<f64>| DMatrix::from_diagonal(&values);
        let values = [4.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -2.0];
        let symmetric = symmetric_with_eigenvalues(&values, trial.rng())?;
        let u = Eigen::of_symmetric(&symmetric)?.vectors().clone();
        let inverted = DVector::from_row_slice(&values).map(|x| if x == 0.0 { x } else { 1.0 / x });
        let rank_one = dmatrix![1.0, 2.0; 2.0, 4.0; 3.0, 6.0];
        for (name, a, known) in [
            ("diagonal", diagonal(dvector![2.0, 0.0, -4.0]), diagonal(dvector![0.5, 0.0, -0.25])),
            ("symmetric", symmetric, &u * diagonal(inverted) * u.transpose()),
            ("invertible", dmatrix![2.0, 1.0; 5.0, 3.0], dmatrix![3.0, -1.0; -5.0, 2.0]),
            ("rank one", rank_one.clone(), rank_one.transpose() / 70.0),
        ] {
            same(trial, name, &Svd::of(&a)?.pseudo_inverse(), &known)?;
        }
        Ok(())
    },
};

pub const PROJECTORS: Check = Check {
    id: "claim-5.4.1-projectors",
    title: "A⁺A and AA⁺ are orthogonal projectors",
    method: "A symmetric idempotent matrix of trace r that fixes r independent vectors is the \
             projector on their span. Each property is tested, for A and for Aᵀ.",
    control: "A⁺A and AA⁺ fix every vector, as they do when A is invertible.",
    gather: |trial| {
        for Instance { a, values, .. } in instances(trial.rng())? {
            let b = Svd::of(&a)?.pseudo_inverse();
            for (name, p, fixed) in [("A⁺A", &b * &a, a.transpose()), ("AA⁺", &a * &b, a.clone())]
            {
                let fixed = trial.stated_or_control(fixed, DMatrix::identity(p.nrows(), p.nrows()));
                same(trial, &format!("{name}: P = PᵀP"), &p.tr_mul(&p), &p)?;
                same(trial, &format!("{name}: P fixes its subspace"), &(&p * &fixed), &fixed)?;
                let trace = trial.case(format_args!("{name}: Tr P = r"));
                trace.equals(computed(p.trace(), 0.0), values.len() as f64)?;
            }
        }
        Ok(())
    },
};

pub const SHRINKAGE: Check = Check {
    id: "eq-5.8",
    title: "The ridge fit shrinks each singular direction",
    method: "The formula against the library's estimator, and against a direct solution of \
             (XᵀX + λI)β = XᵀY, on tall, wide and rank-deficient matrices.",
    control: "The factor σₖ/(σₖ + λ), which compares σₖ with λ.",
    gather: |trial| {
        for Instance { a: x, values, .. } in instances(trial.rng())? {
            let svd = Svd::of(&x)?;
            let y = trial.rng().gaussian_vector(x.nrows());
            for lambda in [0.5, 4.0, 100.0] {
                let mut formula = DVector::zeros(y.len());
                for (u, &sigma) in svd.left().column_iter().zip(values) {
                    let sigma = trial.stated_or_control(sigma, sigma.sqrt());
                    formula += u * u.dot(&y) * ridge_shrinkage(sigma, lambda)?;
                }
                // Solving the normal equations multiplies rounding by their condition number.
                let magnitude = y.norm() * (1.0 + values[0].powi(2) / lambda);
                for (name, beta) in [
                    ("the library's fit", ridge(&x, &y, lambda)?),
                    ("the direct fit", normal_equations(&x, &y, lambda)?),
                ] {
                    for (&fit, &claimed) in (&x * beta).iter().zip(&formula) {
                        let fit = Computed::new(fit, y.len(), magnitude);
                        trial.case(name).at("λ", lambda).equals(fit, claimed)?;
                    }
                }
            }
        }
        Ok(())
    },
};

fn normal_equations(x: &DMatrix<f64>, y: &DVector<f64>, lambda: f64) -> Result<DVector<f64>> {
    let system = x.tr_mul(x) + DMatrix::identity(x.ncols(), x.ncols()) * lambda;
    let eigen = Eigen::of_symmetric(&system)?;
    Ok(eigen.vectors() * eigen.vectors().tr_mul(&x.tr_mul(y)).component_div(eigen.values()))
}
