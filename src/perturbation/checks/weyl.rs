//! Checks of Weyl's inequalities.

use nalgebra::{DMatrix, dvector};

use crate::check::{Check, Computed};
use crate::error::Result;
use crate::gaussian::gaussian_matrix;
use crate::linalg::{Svd, product, product_transposed, singular_values};
use crate::perturbation::{generalised_weyl_bound, weyl_bound};
use crate::random::Generator;

type Pair = (&'static str, DMatrix<f64>, DMatrix<f64>);

fn pairs(rng: &mut Generator) -> Result<Vec<Pair>> {
    let mut pairs = Vec::new();
    for (n, p) in [(2, 2), (5, 3), (4, 9), (20, 20)] {
        let b = gaussian_matrix(n, p, rng)?;
        let svd = Svd::of(&b)?;
        let aligned = product_transposed(svd.left(), svd.right()) / 2.0;
        let rank_one = product(&gaussian_matrix(n, 1, rng)?, &gaussian_matrix(1, p, rng)?);
        pairs.push(("Gaussian noise", &b + gaussian_matrix(n, p, rng)? / 2.0, b.clone()));
        pairs.push(("noise of rank one", &b + rank_one, b.clone()));
        pairs.push(("noise along the singular vectors", b.clone(), &b + aligned));
    }
    let [a, b] = [dvector![1.0, 0.0, 0.0], dvector![1.0, 1.0, 0.0]];
    pairs.push((
        "diag(1, 0, 0) and diag(1, 1, 0)",
        DMatrix::from_diagonal(&a),
        DMatrix::from_diagonal(&b),
    ));
    Ok(pairs)
}

pub const WEYL: Check = Check {
    id: "theorem-6.1",
    title: "Weyl's inequality",
    method: "Every singular value of pairs of matrices, from 2 × 2 to 20 × 20.",
    control: "σₖ(A − B) in place of σ₁(A − B).",
    gather: |trial| {
        for (name, a, b) in pairs(trial.rng())? {
            let (of_a, of_b) = (singular_values(&a)?, singular_values(&b)?);
            let (stated, of_change) = (weyl_bound(&a, &b)?, singular_values(&(&a - &b))?);
            for k in 0..of_a.len() {
                let shift = Computed::new((of_a[k] - of_b[k]).abs(), of_a.len(), of_a[0] + of_b[0]);
                let bound = trial.stated_or_control(stated, of_change[k]);
                trial.case(name).at("k", k as f64 + 1.0).at_most(shift, bound)?;
            }
        }
        trial.reaches("diag(1, 0, 0) and diag(1, 1, 0)", 1.0)
    },
};

pub const TWO_INDICES: Check = Check {
    id: "theorem-6.2",
    title: "Weyl's inequalities with two indices",
    method: "Every allowed pair of indices, on pairs of matrices from 2 × 2 to 20 × 20.",
    control: "max(i, j) in place of i + j − 1, as if each σₖ obeyed the triangle inequality.",
    gather: |trial| {
        for (name, a, b) in pairs(trial.rng())? {
            let values = singular_values(&b)?;
            let (count, scale) = (values.len(), a.norm() + b.norm());
            for (i, j) in (1..=count).flat_map(|i| (1..=count + 1 - i).map(move |j| (i, j))) {
                let k = trial.stated_or_control(i + j - 1, i.max(j));
                let bound = generalised_weyl_bound(&a, &b, i, j)?;
                let case = trial.case(name).at("i", i as f64).at("j", j as f64);
                case.at_most(Computed::new(values[k - 1], count, scale), bound)?;
            }
        }
        trial.reaches("diag(1, 0, 0) and diag(1, 1, 0)", 1.0)
    },
};
