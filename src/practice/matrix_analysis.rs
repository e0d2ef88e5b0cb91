//! The exercises of Chapter 5.

use nalgebra::{dmatrix, dvector};

use super::inputs::{drawn, matrix, vector};
use super::marking::{Exercise, Grade};
use super::{Matrix, Vector};
use crate::error::Result;
use crate::linalg::{Svd, least_squares, ridge};
use crate::matrix_analysis::best_low_rank;
use crate::require;

const ROWS_OF_V: &str = "You read the vₖ in the rows of right(). It is V, not Vᵀ: they are its \
                         columns.";

/// Grades `answer(a, q)` against [`best_low_rank`]. Every input has a single nearest matrix.
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_low_rank(|a, q| best_low_rank(a, q + 1))?;
/// assert!(grade.slips()[0].contains("one term too many"));
/// # Ok::<(), Error>(())
/// ```
pub fn grade_low_rank(answer: fn(&Matrix, usize) -> Result<Matrix>) -> Result<Grade> {
    let sizes = [(3, 2, 1), (2, 4, 1), (3, 3, 2), (5, 4, 2), (4, 6, 3), (8, 5, 3)];
    Exercise::<(Matrix, usize)>::new(&["a", "q"], |(a, q)| best_low_rank(a, *q))
        .inputs([
            (dmatrix![3.0, 0.0; 0.0, 2.0], 1),
            (dmatrix![2.0, 1.0; 1.0, 2.0], 1),
            (dmatrix![1.0, 0.0; 0.0, -4.0; 0.0, 0.0], 1),
            (Matrix::from_diagonal(&dvector![2.0, 1.0, 2.0]), 2),
            (dmatrix![0.0, 3.0, 0.0; 0.0, 0.0, 2.0; 1.0, 0.0, 0.0], 1),
        ])
        .inputs(drawn(sizes, |(n, p, q), rng| (matrix(n, p, rng), q)))
        .hard("For q = 0 the sum is empty, and the answer is 0.", (dmatrix![2.0, 1.0; 1.0, 2.0], 0))
        .hard(
            "The SVD has only min(n, p) terms. If q is larger, keep them all.",
            (dmatrix![1.0, 2.0, 3.0; 4.0, 5.0, 6.0], 3),
        )
        .slip("You keep one term too many. The range 0..q has q of them.", |(a, q)| {
            best_low_rank(a, q + 1)
        })
        .slip(
            "You skip the largest term. Positions count from 0, so σ₁ is values()[0].",
            |(a, q)| Ok(best_low_rank(a, q + 1)? - best_low_rank(a, 1)?),
        )
        .slip("Only the last term is left. Add each term to the sum, with +=.", |(a, q)| {
            Ok(best_low_rank(a, *q)? - best_low_rank(a, q - 1)?)
        })
        .slip("The terms uₖvₖᵀ are not multiplied by σₖ.", |(a, q)| {
            let svd = Svd::of(a)?;
            Ok(svd.left().columns(0, *q) * svd.right().columns(0, *q).transpose())
        })
        .slip(ROWS_OF_V, |(a, q)| {
            let svd = Svd::of(a)?;
            let values = Matrix::from_diagonal(&svd.values().rows(0, *q));
            Ok(svd.left().columns(0, *q) * values * square_right(&svd)?.rows(0, *q))
        })
        .grade(|(a, q)| answer(a, *q))
}

/// V, if it has the shape of its transpose, so that the one can pass for the other.
fn square_right(svd: &Svd) -> Result<&Matrix> {
    require::length("a row of V", svd.right().ncols(), svd.right().nrows())?;
    Ok(svd.right())
}

/// Grades `answer(x, y, lambda)` against [`ridge`], down to λ = 0 on a matrix of low rank.
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_ridge(|x, y, _| least_squares(x, y))?;
/// assert!(grade.slips()[0].contains("λ is never used"));
/// # Ok::<(), Error>(())
/// ```
pub fn grade_ridge(answer: fn(&Matrix, &Vector, f64) -> Result<Vector>) -> Result<Grade> {
    const BEYOND_RANK: &str = "X has dependent columns, so one σₖ is 0 or mere rounding, and XᵀX \
                               has no inverse. Stop the sum at rank().";
    let sizes = [(3, 2, 0.5), (2, 4, 2.0), (4, 3, 0.0), (6, 4, 0.1), (10, 5, 30.0)];
    Exercise::<Regression>::new(&["x", "y", "lambda"], |(x, y, lambda)| ridge(x, y, *lambda))
        .inputs([
            (dmatrix![2.0], dvector![3.0], 2.0),
            (dmatrix![3.0, 0.0; 0.0, 1.0], dvector![10.0, 10.0], 1.0),
            (dmatrix![1.0; 2.0], dvector![2.0, 4.0], 3.0),
        ])
        .inputs(drawn(sizes, |(n, p, lambda), rng| (matrix(n, p, rng), vector(n, rng), lambda)))
        .hard(BEYOND_RANK, (dmatrix![1.0, 0.0; 0.0, 0.0], dvector![2.0, 1.0], 0.0))
        .hard(BEYOND_RANK, (dmatrix![1.0, 1.0; 2.0, 2.0; 3.0, 3.0], dvector![2.0, 4.0, 7.0], 0.0))
        .slip("λ is never used: this is least squares.", |(x, y, _)| least_squares(x, y))
        .slip("λ is squared. It is added to σₖ² as it is.", |(x, y, lambda)| {
            ridge(x, y, lambda * lambda)
        })
        .slip(
            "This is the fit Xβ, a sum of the uₖ. The coefficients are a sum of the vₖ.",
            |input| Ok(&input.0 * ridge(&input.0, &input.1, input.2)?),
        )
        .slip(
            "The factor σₖ²/(σₖ² + λ) is that of the fit (5.8). For the coefficients it is \
             σₖ/(σₖ² + λ).",
            |input| filtered(input, |sigma, lambda| sigma * sigma / (sigma * sigma + lambda)),
        )
        .slip("λ is added to σₖ. It belongs with σₖ², an eigenvalue of XᵀX.", |input| {
            filtered(input, |sigma, lambda| 1.0 / (sigma + lambda))
        })
        .slip("The square in the denominator σₖ² + λ is missing.", |input| {
            filtered(input, |sigma, lambda| sigma / (sigma + lambda))
        })
        .slip(ROWS_OF_V, |(x, y, lambda)| {
            let svd = Svd::of(x)?;
            let v = square_right(&svd)?;
            Ok(v.tr_mul(&v.tr_mul(&ridge(x, y, *lambda)?)))
        })
        .grade(|(x, y, lambda)| answer(x, y, *lambda))
}

type Regression = (Matrix, Vector, f64);

/// Σₖ gain(σₖ, λ) ⟨uₖ, y⟩ vₖ.
fn filtered((x, y, lambda): &Regression, gain: fn(f64, f64) -> f64) -> Result<Vector> {
    let svd = Svd::of(x)?;
    let gains = svd.values().map(|sigma| gain(sigma, *lambda));
    Ok(svd.right() * svd.left().tr_mul(y).component_mul(&gains))
}
