//! Checks of the formulas for the matrix norms, and of the inequalities between them.

use nalgebra::{DMatrix, dmatrix};

use super::instances::{Instance, computed, instances, integers};
use crate::check::Check;
use crate::linalg::{Svd, singular_values};
use crate::matrix_analysis::{
    frobenius_norm, frobenius_product, ky_fan_norm, nuclear_norm, operator_norm, random_orthonormal,
};

pub const FROBENIUS: Check = Check {
    id: "claim-5.3.1-frobenius",
    title: "Three formulas for the Frobenius norm",
    method: "Integer matrices, on which the sum of squares and the trace are exact.",
    control: "Tr(A²) in place of Tr(AᵀA), for a square matrix.",
    gather: |trial| {
        let fixed = dmatrix![3.0, 0.0; 4.0, 5.0];
        for a in [fixed, integers(7, 4, trial.rng()), integers(3, 9, trial.rng())] {
            let square = computed(frobenius_norm(&a)?.powi(2), 0.0);
            let first = if trial.is_control() && a.is_square() { a.clone() } else { a.transpose() };
            trial.case("Σ Aᵢⱼ²").equals(frobenius_product(&a, &a)?, square)?;
            trial.case("Tr(AᵀA)").equals((first * &a).trace(), square)?;
            trial.case("Σ σₖ²").equals(singular_values(&a)?.norm_squared(), square)?;
        }
        Ok(())
    },
};

pub const MOVING_A_FACTOR: Check = Check {
    id: "lemma-5.5",
    title: "Moving a factor across the Frobenius product",
    method: "Exact arithmetic on integer matrices, square or with three different dimensions.",
    control: "A square factor crosses without being transposed.",
    gather: |trial| {
        for (n, m, p) in [(3, 5, 7), (4, 4, 4)].repeat(10) {
            let [a, b, c] = [(n, m), (m, p), (n, p)].map(|(n, p)| integers(n, p, trial.rng()));
            let keeps = trial.is_control() && n == p;
            let moved = |m: &DMatrix<f64>| if keeps { m.clone() } else { m.transpose() };
            let product = frobenius_product(&(&a * &b), &c)?;
            trial.case("⟨A, CBᵀ⟩").equals(frobenius_product(&a, &(&c * moved(&b)))?, product)?;
            trial.case("⟨B, AᵀC⟩").equals(frobenius_product(&b, &(moved(&a) * &c))?, product)?;
            if a.is_square() {
                let with_identity = frobenius_product(&a, &DMatrix::identity(n, n))?;
                trial.case("⟨A, I⟩ = Tr A").equals(with_identity, a.trace())?;
            }
        }
        Ok(())
    },
};

pub const OPERATOR: Check = Check {
    id: "claim-5.3.1-operator-norm",
    title: "The operator norm is the largest singular value",
    method: "‖Ax‖ at v₁ and at random unit vectors, and the closed formula for 2 × 2 matrices.",
    control: "The length of the longest column in place of σ₁.",
    gather: |trial| {
        for Instance { a, .. } in instances(trial.rng())? {
            let longest = a.column_iter().map(|column| column.norm()).fold(0.0, f64::max);
            let norm = computed(trial.stated_or_control(operator_norm(&a)?, longest), 0.0);
            let at_first = (&a * Svd::of(&a)?.right().column(0)).norm();
            trial.case("x = v₁").at_most(at_first, norm)?;
            trial.step("the norm is attained").equals(at_first, norm)?;
            for _ in 0..50 {
                let x = random_orthonormal(a.ncols(), 1, trial.rng())?;
                trial.case("random x").at_most((&a * x).norm(), norm)?;
            }
        }
        for _ in 0..20 {
            let m = integers(2, 2, trial.rng());
            let [a, c, b, d] = [m[0], m[1], m[2], m[3]];
            let closed = ((a + d).hypot(b - c) + (a - d).hypot(b + c)) / 2.0;
            trial.case("2 × 2, closed formula").equals(operator_norm(&m)?, closed)?;
        }
        Ok(())
    },
};

pub const KY_FAN: Check = Check {
    id: "claim-5.3.1-ky-fan-frobenius",
    title: "The Ky Fan (2, q) norm is at most the Frobenius norm",
    method: "Matrices with known singular values, for every q.",
    control: "The exponent 1 in place of 2.",
    gather: |trial| {
        let p = trial.stated_or_control(2.0, 1.0);
        for Instance { name, a, values } in instances(trial.rng())? {
            let whole = frobenius_norm(&a)?;
            for q in 1..=a.ncols() {
                let part = ky_fan_norm(&a, p, q)?;
                trial.case(name).at("q", q as f64).at_most(computed(part, whole), whole)?;
                let gap = computed(whole * whole - part * part, whole * whole);
                let tail: f64 = values.iter().skip(q).map(|value| value * value).sum();
                trial.step("the squares differ by the tail").at("q", q as f64).equals(gap, tail)?;
            }
        }
        Ok(())
    },
};

pub const THREE_INEQUALITIES: Check = Check {
    id: "lemma-5.6",
    title: "Three inequalities between norms",
    method: "Each inequality on its case of equality and on integer matrices drawn at random.",
    control: "The Frobenius norm in place of the nuclear norm in the second inequality.",
    gather: |trial| {
        for Instance { a, values, .. } in instances(trial.rng())? {
            let (svd, r, (n, p)) = (Svd::of(&a)?, values.len(), a.shape());
            let (nuclear, frobenius) = (nuclear_norm(&a)?, frobenius_norm(&a)?);
            let bound = (svd.rank() as f64).sqrt() * frobenius;
            trial
                .case("1. four spectra, one of them flat")
                .at("rank", r as f64)
                .at_most(computed(nuclear, 0.0), bound)?;

            let aligned = svd.left().columns(0, r) * svd.right().columns(0, r).transpose();
            let random = integers(n, p, trial.rng());
            for (name, b) in [("2. B = Σ uₖvₖᵀ", aligned), ("2. random B", random)] {
                let bound = trial.stated_or_control(nuclear, frobenius) * operator_norm(&b)?;
                trial.case(name).at_most(frobenius_product(&a, &b)?, computed(bound, 0.0))?;
            }

            let aligned = svd.right().columns(0, 1) * dmatrix![1.0, -2.0, 2.0];
            let random = integers(p, 3, trial.rng());
            for (name, b) in [("3. B = v₁wᵀ", aligned), ("3. random B", random)] {
                let bound = operator_norm(&a)? * frobenius_norm(&b)?;
                trial.case(name).at_most(frobenius_norm(&(&a * b))?, computed(bound, 0.0))?;
            }
        }
        Ok(())
    },
};
