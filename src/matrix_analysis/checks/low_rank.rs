//! Checks of the best low-rank approximation and of the two lemmas that lead to it.

use nalgebra::DMatrix;

use super::instances::{Instance, computed, instances, integers, sigma};
use crate::check::Check;
use crate::linalg::Svd;
use crate::matrix_analysis::{
    best_low_rank, frobenius_norm, frobenius_product, ky_fan_norm, low_rank_errors, operator_norm,
    random_orthonormal,
};

pub const PRODUCTS: Check = Check {
    id: "lemma-5.7",
    title: "The singular values of a product",
    method: "Every k, with B on either side: twice an orthogonal matrix, a matrix that shrinks \
             all directions but one, and an integer matrix with only three rows or columns.",
    control: "σₖ(B) in place of the operator norm of B.",
    gather: |trial| {
        for Instance { a, .. } in instances(trial.rng())? {
            for (formula, on_left) in [("(5.5)", true), ("(5.6)", false)] {
                let svd = Svd::of(&a)?;
                let second = if on_left { svd.left() } else { svd.right() }.columns(1, 1);
                let m = second.nrows();
                let lopsided = DMatrix::identity(m, m) * 0.1 + second * second.transpose() * 0.9;
                for (name, b) in [
                    ("B = 2Q", random_orthonormal(m, m, trial.rng())? * 2.0),
                    ("B spares one direction", lopsided),
                    ("random B", integers(3, m, trial.rng())),
                ] {
                    let product = if on_left { &b * &a } else { &a * b.transpose() };
                    for k in 1..=a.nrows().min(a.ncols()) {
                        let factor = trial.stated_or_control(operator_norm(&b)?, sigma(&b, k)?);
                        let bound = computed(factor * sigma(&a, k)?, a.norm() * b.norm());
                        let case = trial.case(format_args!("{formula}, {name}")).at("k", k as f64);
                        case.at_most(sigma(&product, k)?, bound)?;
                    }
                }
            }
        }
        Ok(())
    },
};

pub const CAUCHY_SCHWARZ: Check = Check {
    id: "lemma-5.8",
    title: "Cauchy-Schwarz in Ky Fan norms",
    method: "B is a multiple of the first q terms of A, or a random matrix of rank at most q.",
    control: "The operator norm of A in place of its Ky Fan norm, whatever the rank of B.",
    gather: |trial| {
        for Instance { a, values, .. } in instances(trial.rng())? {
            for q in 1..=values.len() {
                let random =
                    integers(a.nrows(), q, trial.rng()) * integers(q, a.ncols(), trial.rng());
                let aligned = best_low_rank(&a, q)? * 3.0;
                for (name, b) in [("B along the first q terms", aligned), ("random B", random)] {
                    let of_a = ky_fan_norm(&a, 2.0, trial.stated_or_control(q, 1))?;
                    let bound = computed(of_a * ky_fan_norm(&b, 2.0, q)?, 0.0);
                    trial
                        .case(name)
                        .at("q", q as f64)
                        .at_most(frobenius_product(&a, &b)?, bound)?;
                }
            }
        }
        Ok(())
    },
};

pub const ECKART_YOUNG: Check = Check {
    id: "theorem-5.9",
    title: "The best approximation of rank q",
    method: "The error of the truncated SVD against the known singular values, and against rivals \
             of rank q made by moving its two factors a little or a lot.",
    control: "The q longest columns span the best subspace.",
    gather: |trial| {
        for Instance { a, values, .. } in instances(trial.rng())? {
            let ((n, p), errors) = (a.shape(), low_rank_errors(&a)?);
            for q in 1..values.len() {
                let truncated = best_low_rank(&a, q)?;
                let best = trial.stated_or_control(truncated.clone(), on_longest_columns(&a, q)?);
                let (error, at) = (computed(frobenius_norm(&(&a - &best))?, a.norm()), q as f64);
                let tail = values[q..].iter().map(|value| value * value).sum::<f64>().sqrt();
                trial.case("the error is the tail").at("q", at).equals(error, tail)?;
                trial.case("the error is as foreseen").at("q", at).equals(error, errors[q])?;
                let in_operator_norm = computed(operator_norm(&(&a - &best))?, a.norm());
                let case = trial.case("the operator norm of the error").at("q", at);
                case.equals(in_operator_norm, values[q])?;
                // At a tie the processor picks the truncation, and so would pick the rivals too.
                if values[q - 1] == values[q] {
                    continue;
                }
                for (name, step) in [("near rivals", 1e-3), ("distant rivals", 0.1)].repeat(10) {
                    let mut moved =
                        |m| DMatrix::identity(m, m) + integers(m, m, trial.rng()) * step;
                    let rival = moved(n) * &truncated * moved(p);
                    trial.case(name).at("q", at).at_most(error, frobenius_norm(&(&a - rival))?)?;
                }
            }
        }
        Ok(())
    },
};

/// The projection of A on the span of its q longest columns.
fn on_longest_columns(a: &DMatrix<f64>, q: usize) -> crate::Result<DMatrix<f64>> {
    let mut order: Vec<_> = (0..a.ncols()).collect();
    order.sort_by(|&i, &j| a.column(j).norm().total_cmp(&a.column(i).norm()));
    let kept = a.select_columns(&order[..q]);
    Ok(&kept * Svd::of(&kept)?.pseudo_inverse() * a)
}
