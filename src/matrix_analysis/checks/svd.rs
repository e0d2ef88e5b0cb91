//! Checks of the singular value decomposition, its two lemmas and its min-max formulas.

use nalgebra::{DMatrix, dmatrix};

use super::exact::{kernel, rank, side_by_side};
use super::instances::{Instance, computed, instances, integers, orthonormal, same, sigma};
use crate::check::Check;
use crate::linalg::{Eigen, Svd};
use crate::matrix_analysis::{random_orthonormal, stretch_on};
use crate::random::Generator;

/// Square integer matrices of deficient rank. The first one has its range equal to its kernel.
fn singular_integers(rng: &mut Generator) -> Vec<DMatrix<f64>> {
    let random = (1..=3).map(|rank| integers(6, rank, rng) * integers(rank, 6, rng));
    [dmatrix![2.0, -4.0; 1.0, -2.0]].into_iter().chain(random).collect()
}

pub const KERNEL_AND_ROWS: Check = Check {
    id: "lemma-5.3",
    title: "The kernel is the orthogonal complement of the rows",
    method: "Exact elimination on integer matrices of deficient rank gives a basis of the kernel.",
    control: "The range of A in place of the range of Aᵀ.",
    gather: |trial| {
        for a in singular_integers(trial.rng()) {
            let (kernel, p) = (kernel(&a), a.ncols() as f64);
            let span = trial.stated_or_control(a.transpose(), a.clone());
            let together = rank(&side_by_side(&kernel, &span)) as f64;
            trial.case("dimension of the sum = p").equals(together, p)?;
            let dimensions = (rank(&kernel) + Svd::of(&span)?.rank()) as f64;
            trial.case("sum of the dimensions = p").equals(dimensions, p)?;
            trial.case("largest inner product = 0").equals(span.tr_mul(&kernel).amax(), 0.0)?;
        }
        Ok(())
    },
};

pub const GRAM_RANGE: Check = Check {
    id: "claim-5.2-gram-range",
    title: "A and AAᵀ have the same range",
    method: "Exact ranks of integer matrices: two ranges agree if putting the matrices side by \
             side adds to neither rank.",
    control: "A² in place of AAᵀ.",
    gather: |trial| {
        for a in singular_integers(trial.rng()) {
            let gram = &a * trial.stated_or_control(a.transpose(), a.clone());
            let together = rank(&side_by_side(&a, &gram)) as f64;
            trial.case("rank [A, AAᵀ] = rank A").equals(together, Svd::of(&a)?.rank() as f64)?;
            trial.case("rank [A, AAᵀ] = rank AAᵀ").equals(together, rank(&gram) as f64)?;
        }
        Ok(())
    },
};

pub const EXISTENCE: Check = Check {
    id: "theorem-5.2",
    title: "The singular value decomposition",
    method: "Tall, wide, rank-deficient, tied and zero matrices with known singular values are \
             decomposed and rebuilt from their first r terms.",
    control: "The uⱼ and the vⱼ are any unit eigenvectors of AAᵀ and of AᵀA, found separately.",
    gather: |trial| {
        let zero = Instance { name: "zero", a: DMatrix::zeros(3, 2), values: &[] };
        for Instance { a, values, .. } in instances(trial.rng())?.into_iter().chain([zero]) {
            let (svd, r) = (Svd::of(&a)?, values.len());
            trial.case("the rank").equals(svd.rank() as f64, r as f64)?;
            let (left, right) = (&a * a.transpose(), a.tr_mul(&a));
            let (left, right) = (Eigen::of_symmetric(&left)?, Eigen::of_symmetric(&right)?);
            for (j, &known) in values.iter().enumerate() {
                trial.case("σⱼ").equals(computed(svd.values()[j], a.norm()), known)?;
                for gram in [&left, &right] {
                    let eigenvalue = computed(gram.values()[j], a.norm_squared());
                    trial.case("λⱼ(AAᵀ) = λⱼ(AᵀA) = σⱼ²").equals(eigenvalue, known * known)?;
                }
            }
            let u = trial.stated_or_control(svd.left(), left.vectors()).columns(0, r).into_owned();
            let v =
                trial.stated_or_control(svd.right(), right.vectors()).columns(0, r).into_owned();
            let d = DMatrix::from_diagonal(&svd.values().rows(0, r));
            same(trial, "Σ σⱼ uⱼ vⱼᵀ = A", &(&u * &d * v.transpose()), &a)?;
            same(trial, "Avⱼ = σⱼ uⱼ", &(&a * &v), &(&u * &d))?;
            same(trial, "Aᵀuⱼ = σⱼ vⱼ", &a.tr_mul(&u), &(&v * &d))?;
            orthonormal(trial, "UᵀU = I", &u)?;
            orthonormal(trial, "VᵀV = I", &v)?;
        }
        Ok(())
    },
};

pub const MIN_MAX: Check = Check {
    id: "theorem-5.4",
    title: "The max-min and min-max formulas",
    method: "The exact extreme stretches on the two best subspaces and on random ones, for every \
             k up to p, beyond the rank too.",
    control: "Codimension k in place of k − 1.",
    gather: |trial| {
        for Instance { a, .. } in instances(trial.rng())? {
            let p = a.ncols();
            // Zero rows change no stretch, and make the vⱼ a whole basis.
            let svd = Svd::of(&a.clone().resize_vertically(a.nrows().max(p), 0.0))?;
            for k in 1..=p {
                let (value, at) = (computed(sigma(&a, k)?, a.norm()), k as f64);
                let wide = p - trial.stated_or_control(k - 1, k.min(p - 1));
                let (least, _) = stretch_on(&a, &svd.right().columns(0, k).into())?;
                let (_, greatest) = stretch_on(&a, &svd.right().columns(p - wide, wide).into())?;
                trial.case("(5.2), on v₁, …, vₖ").at("k", at).at_most(least, value)?;
                trial.step("(5.2) is attained").at("k", at).equals(least, value)?;
                trial.step("(5.3) is attained").at("k", at).equals(greatest, value)?;
                for _ in 0..10 {
                    let (least, _) = stretch_on(&a, &random_orthonormal(p, k, trial.rng())?)?;
                    let (_, greatest) = stretch_on(&a, &random_orthonormal(p, wide, trial.rng())?)?;
                    trial.case("(5.2), random subspaces").at("k", at).at_most(least, value)?;
                    trial.case("(5.3), random subspaces").at("k", at).at_most(value, greatest)?;
                }
            }
        }
        Ok(())
    },
};
