//! Checks of the distances between eigenspaces.

use nalgebra::{DMatrix, dmatrix};

use crate::check::{Check, Computed, evenly};
use crate::error::Result;
use crate::linalg::{gram_of_rows, transposed_product};
use crate::matrix_analysis::{operator_norm, random_orthonormal};
use crate::perturbation::{
    davis_kahan_bound, davis_kahan_mixed_bound, eigenspace_distance, leading_eigenvector_bound,
    shifted_norm, subspace_distance, symmetric_noise, symmetric_with_gap,
};
use crate::random::Generator;

fn line(angle: f64) -> DMatrix<f64> {
    dmatrix![angle.cos(); angle.sin()]
}

fn projector(frame: &DMatrix<f64>) -> DMatrix<f64> {
    gram_of_rows(frame)
}

type Instance = (&'static str, DMatrix<f64>, DMatrix<f64>, usize);

/// Pairs of symmetric matrices, each with a dimension r.
fn instances(rng: &mut Generator) -> Result<Vec<Instance>> {
    let mut instances = Vec::new();
    for (n, r) in [(2, 1), (6, 1), (6, 3), (20, 1), (20, 19)] {
        for size in [1e-3, 0.1, 0.5, 2.0] {
            let a = symmetric_with_gap(n, r, 1.0, rng)?;
            instances.push(("random noise", a.clone(), a + symmetric_noise(n, size, rng)?, r));
        }
    }
    let a = projector(&line(0.0));
    for angle in [0.3, 0.01, 1.5] {
        instances.push(("projectors on two lines", a.clone(), projector(&line(angle)), 1));
    }
    // Only here is (6.2) attained with r > 1, so only here would a lost √r show.
    let twice = |m: &DMatrix<f64>| DMatrix::<f64>::identity(2, 2).kronecker(m);
    instances.push(("projectors on two planes", twice(&a), twice(&projector(&line(0.3))), 2));
    instances.push(("eigenvalues that just cross", a, dmatrix![0.499, 0.0; 0.0, 0.501], 1));
    Ok(instances)
}

pub const PROJECTORS: Check = Check {
    id: "lemma-6.3",
    title: "The distance between two projectors",
    method: "Each side from its definition, on random bases; and two lines at angles down to 1e-15.",
    control: "The identity without its factor 2.",
    gather: |trial| {
        let factor = trial.stated_or_control(2.0, 1.0);
        for (n, r) in [(2, 1), (7, 3), (7, 6), (30, 5)] {
            let u = random_orthonormal(n, n, trial.rng())?;
            let v = random_orthonormal(n, n, trial.rng())?;
            let first = |basis: &DMatrix<f64>| basis.columns(0, r).into_owned();
            let apart = (projector(&first(&u)) - projector(&first(&v))).norm_squared();
            let cosines = transposed_product(&u, &v);
            for (name, square) in [
                ("the block U₋ᵣᵀVᵣ", cosines.view((r, 0), (n - r, r)).norm_squared()),
                ("the block V₋ᵣᵀUᵣ", cosines.view((0, r), (r, n - r)).norm_squared()),
                ("subspace_distance", subspace_distance(&first(&u), &first(&v))?.powi(2)),
            ] {
                let case = trial.case(name).at("n", n as f64).at("r", r as f64);
                case.equals(Computed::new(apart, n, r as f64), factor * square)?;
            }
        }
        for angle in [1e-15, 1e-9, 1e-3, 1.0] {
            let distance = subspace_distance(&line(0.0), &line(angle))?;
            trial.step("two lines: the sine").at("angle", angle).equals(distance, angle.sin())?;
        }
        Ok(())
    },
};

pub const DAVIS_KAHAN: Check = Check {
    id: "theorem-6.4",
    title: "The Davis-Kahan bounds",
    method: "Both sides from spectral decompositions, on random pairs and on the tight ones.",
    control: "(6.3) without its factor 2.",
    gather: |trial| {
        let share = trial.stated_or_control(1.0, 0.5);
        for (name, a, b, r) in instances(trial.rng())? {
            let distance = Computed::new(eigenspace_distance(&a, &b, r)?, a.nrows(), 1.0);
            let (mixed, plain) =
                (davis_kahan_mixed_bound(&a, &b, r)?, davis_kahan_bound(&a, &b, r)?);
            trial.case(format_args!("(6.2), {name}")).at_most(distance, mixed)?;
            trial.case(format_args!("(6.3), {name}")).at_most(distance, share * plain)?;
            trial.step("(6.2) is below (6.3)").at_most(Computed::sum(mixed, a.nrows()), plain)?;
            // No sine exceeds 1, so only these pairs tell the bounds from that constant.
            if name.starts_with("projectors") {
                trial.step("projectors attain (6.2)").equals(distance, mixed)?;
                trial.step("projectors reach half of (6.3)").equals(distance, plain / 2.0)?;
            }
        }
        Ok(())
    },
};

pub const LEADING_EIGENVECTOR: Check = Check {
    id: "corollary-6.5",
    title: "The angle between leading eigenvectors",
    method: "The pairs of Theorem 6.4 with r = 1, after adding 100 I to B.",
    control: "The bound without its factor 2.",
    gather: |trial| {
        let share = trial.stated_or_control(1.0, 0.5);
        for (name, a, b, _) in instances(trial.rng())?.into_iter().filter(|case| case.3 == 1) {
            let n = a.nrows();
            let shifted = &b + DMatrix::identity(n, n) * 100.0;
            let sine = Computed::new(eigenspace_distance(&a, &shifted, 1)?, n, 100.0);
            let bound = leading_eigenvector_bound(&a, &shifted)?;
            trial.case(name).at_most(sine, share * bound)?;
            let unshifted = leading_eigenvector_bound(&a, &b)?;
            trial.step("the shift is free").equals(Computed::new(bound, n, 100.0), unshifted)?;
            if name.starts_with("projectors") {
                trial.step("projectors reach half of the bound").equals(sine, bound / 2.0)?;
            }
        }
        let m = symmetric_with_gap(5, 2, 3.0, trial.rng())?;
        // Its eigenvalues run from −1 to 4.
        let centred = Computed::sum(operator_norm(&(&m - DMatrix::identity(5, 5) * 1.5))?, 5);
        trial.step("centring the spectrum attains it").equals(centred, shifted_norm(&m)?)?;
        for shift in evenly(-4.0, 1.0, 11) {
            let norm = Computed::sum(operator_norm(&(&m + DMatrix::identity(5, 5) * shift))?, 5);
            trial.step("no shift does better").at("λ", shift).at_most(shifted_norm(&m)?, norm)?;
        }
        Ok(())
    },
};
