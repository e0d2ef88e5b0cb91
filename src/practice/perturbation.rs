//! The exercises of Chapter 6.

use nalgebra::{dmatrix, dvector};

use super::Matrix;
use super::inputs::{drawn, symmetric};
use super::marking::{Exercise, Grade};
use crate::error::Result;
use crate::linalg::{Eigen, singular_values};
use crate::matrix_analysis::operator_norm;
use crate::perturbation::{davis_kahan_bound, eigengap, eigenspace_distance, leading_eigenvectors};

type Pair = (Matrix, Matrix, usize);

fn diagonal(x: f64, y: f64, z: f64) -> Matrix {
    Matrix::from_diagonal(&dvector![x, y, z])
}

fn random_pairs() -> Vec<Pair> {
    let sizes = [(2, 1), (3, 1), (3, 2), (4, 2), (4, 3), (5, 2), (6, 3), (6, 5)];
    drawn(sizes, |(n, r), rng| (symmetric(n, rng), symmetric(n, rng), r))
}

/// Grades `answer(a, b, r)` against [`eigenspace_distance`], down to an angle of 10⁻⁹. Both
/// matrices have a gap after their first r eigenvalues.
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_eigenspace_distance(|a, b, r| {
///     Ok((leading_eigenvectors(a, r)? - leading_eigenvectors(b, r)?).norm())
/// })?;
/// assert!(grade.slips()[0].contains("entry by entry"));
/// # Ok::<(), Error>(())
/// ```
pub fn grade_eigenspace_distance(
    answer: fn(&Matrix, &Matrix, usize) -> Result<f64>,
) -> Result<Grade> {
    const FROM_COSINES: &str = "A small sine is computed from its cosine, which rounds to 1. \
                                Subtract vectors, not squares.";
    let distance = |(a, b, r): &Pair| eigenspace_distance(a, b, *r);
    let axes = dmatrix![2.0, 0.0; 0.0, 1.0];
    Exercise::<Pair>::new(&["a", "b", "r"], distance)
        .inputs([
            (axes.clone(), dmatrix![1.0, 0.0; 0.0, 2.0], 1),
            (axes.clone(), dmatrix![16.0, 12.0; 12.0, 9.0], 1),
            (diagonal(4.0, 3.0, 1.0), dmatrix![3.0, 0.0, 0.0; 0.0, 1.0, 1.0; 0.0, 1.0, 1.0], 2),
        ])
        .inputs(random_pairs())
        .hard(FROM_COSINES, (axes, dmatrix![2.0, 1e-9; 1e-9, 1.0], 1))
        .hard(
            FROM_COSINES,
            (diagonal(3.0, 3.0, 1.0), dmatrix![3.0, 1.0, 0.0; 1.0, 4.0, 0.0; 0.0, 0.0, 1.0], 2),
        )
        .slip(
            "You compare the two bases entry by entry. Compare their spans, which do not depend \
             on signs or on the choice of a basis.",
            |pair| of_bases(pair, |u, v| Ok((u - v).norm())),
        )
        .slip(
            "You compare each vₖ with uₖ alone. Project it on the span of all r eigenvectors.",
            |pair| {
                of_bases(pair, |u, v| {
                    Ok(u.tr_mul(v).diagonal().map(|cosine| 1.0 - cosine * cosine).sum().sqrt())
                })
            },
        )
        .slip("This measures the part of V inside the span of U, not what sticks out.", |pair| {
            of_bases(pair, |u, v| Ok(u.tr_mul(v).norm()))
        })
        .slip("This is the operator norm. The theorem takes the Frobenius norm.", |pair| {
            of_bases(pair, |u, v| operator_norm(&(v - u * u.tr_mul(v))))
        })
        .slip(
            "This is the distance between the projectors, which is √2 times larger (Lemma 6.3).",
            move |pair| Ok(2_f64.sqrt() * distance(pair)?),
        )
        .slip("This is the square of the distance.", move |pair| Ok(distance(pair)?.powi(2)))
        .slip(
            "You take the eigenvectors of the smallest eigenvalues. Eigen puts the largest first.",
            |(a, b, r)| eigenspace_distance(&-a, &-b, *r),
        )
        .slip(
            "You take singular vectors, which go by |λ|. The eigenvalues are ranked with their \
             signs.",
            |(a, b, r)| eigenspace_distance(&(a * a), &(b * b), *r),
        )
        .grade(|(a, b, r)| answer(a, b, *r))
}

fn of_bases((a, b, r): &Pair, measure: fn(&Matrix, &Matrix) -> Result<f64>) -> Result<f64> {
    measure(&leading_eigenvectors(a, *r)?, &leading_eigenvectors(b, *r)?)
}

/// Grades `answer(a, b, r)` against [`davis_kahan_bound`], the right side of (6.3).
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_davis_kahan(|a, b, r| davis_kahan_bound(b, a, r))?;
/// assert!(grade.slips()[0].contains("gap of B"));
/// # Ok::<(), Error>(())
/// ```
pub fn grade_davis_kahan(answer: fn(&Matrix, &Matrix, usize) -> Result<f64>) -> Result<Grade> {
    let bound = |(a, b, r): &Pair| davis_kahan_bound(a, b, *r);
    Exercise::<Pair>::new(&["a", "b", "r"], bound)
        .inputs([
            (dmatrix![5.0, 0.0; 0.0, 1.0], dmatrix![5.0, 1.0; 1.0, 1.0], 1),
            (diagonal(7.0, 3.0, 2.0), diagonal(8.0, 3.0, 2.0), 1),
            (diagonal(7.0, 6.0, 2.0), diagonal(8.0, 6.0, 2.0), 2),
            (diagonal(6.0, 6.0, -2.0), diagonal(7.0, 5.0, -1.0), 2),
        ])
        .inputs(random_pairs())
        .slip("The factor 2 is missing.", move |pair| Ok(bound(pair)? / 2.0))
        .slip("You divide by the gap of B. Here it is that of A.", |(a, b, r)| {
            davis_kahan_bound(b, a, *r)
        })
        .slip(
            "The gap is one place too low. Positions count from 0, so λᵣ is values()[r - 1].",
            move |pair @ (a, _, r)| Ok(bound(pair)? * eigengap(a, *r)? / eigengap(a, r + 1)?),
        )
        .slip(
            "The gap is between singular values, which have lost the signs of the eigenvalues.",
            move |pair @ (a, _, r)| {
                let sigma = singular_values(a)?;
                Ok(bound(pair)? * eigengap(a, *r)? / (sigma[r - 1] - sigma[*r]))
            },
        )
        .slip("You take the larger of the two norms. The sign ∧ means the smaller.", |pair| {
            with_numerator(pair, |e, root| Ok((root * operator_norm(e)?).max(e.norm())))
        })
        .slip("The operator norm is not multiplied by √r.", |pair| {
            with_numerator(pair, |e, _| operator_norm(e))
        })
        .slip(
            "Only the Frobenius norm counts in your numerator. That is what norm() gives; the \
             other is operator_norm.",
            |pair| with_numerator(pair, |e, _| Ok(e.norm())),
        )
        .slip(SIGNED_NORM, |pair| with_numerator(pair, signed_numerator))
        .slip(SIGNED_NORM, |pair| with_numerator(pair, |e, root| signed_numerator(&-e, root)))
        .grade(|(a, b, r)| answer(a, b, *r))
}

const SIGNED_NORM: &str = "You take the largest eigenvalue of the perturbation for its operator \
                           norm. A negative one may be larger in size.";

fn signed_numerator(e: &Matrix, root: f64) -> Result<f64> {
    Ok((root * Eigen::of_symmetric(e)?.values()[0]).min(e.norm()))
}

/// The bound with `numerator(A − B, √r)` in place of the smaller of the two norms.
fn with_numerator((a, b, r): &Pair, numerator: fn(&Matrix, f64) -> Result<f64>) -> Result<f64> {
    Ok(2.0 * numerator(&(a - b), (*r as f64).sqrt())? / eigengap(a, *r)?)
}
