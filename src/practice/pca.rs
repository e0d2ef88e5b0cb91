//! The exercises of Chapter 7.

use nalgebra::dmatrix;

use super::Matrix;
use super::inputs::{drawn, matrix};
use super::marking::{Exercise, Grade};
use crate::error::Result;
use crate::pca::{Pca, Scaling, standardise};

const CANCELLATION: &str = "The data lie far from 0, where a sum of squares minus n times a \
                            squared mean loses every digit. Centre first, then square.";

/// Small integers, 10⁸ away from 0: the data are exact, but not their squares.
fn far_from_zero() -> Matrix {
    dmatrix![1.0, 0.0; 2.0, 3.0; 4.0, 1.0; 6.0, 7.0].add_scalar(1e8)
}

/// Grades `answer(x)` against [`standardise`] with [`Scaling::UnitNorm`]. No column is constant.
/// The [module's example](super) runs it.
pub fn grade_standardise(answer: fn(&Matrix) -> Result<Matrix>) -> Result<Grade> {
    let unit = |x: &Matrix| standardise(x, Scaling::UnitNorm);
    let centred = |x: &Matrix| standardise(x, Scaling::Centred);
    let sizes = [(3, 3), (2, 4), (5, 2), (10, 4)];
    Exercise::<(Matrix,)>::new(&["x"], move |(x,)| unit(x))
        .inputs([
            (dmatrix![1.0; 1.0; 5.0; 5.0],),
            (dmatrix![1.0, 0.0; 1.0, 0.0; 5.0, 0.0; 5.0, 4.0],),
        ])
        .inputs(drawn(sizes, |(n, p), rng| (matrix(n, p, rng),)))
        .hard(CANCELLATION, (far_from_zero(),))
        .hard(
            "This column is tiny, but not constant. A fixed threshold, or a small number added to \
             the norm, makes the answer depend on the unit.",
            (dmatrix![1e-20; 2e-20; 3e-20],),
        )
        .slip("The columns are scaled, but not centred.", |(x,)| Ok(over_norms(x, x, 1)))
        .slip("The columns are centred, but not scaled.", move |(x,)| centred(x))
        .slip("You divide by the norm that the column had before it was centred.", move |(x,)| {
            Ok(over_norms(&centred(x)?, x, 1))
        })
        .slip("You divide by the sum of the squares. The norm is its square root.", move |(x,)| {
            let x = centred(x)?;
            Ok(over_norms(&x, &x, 2))
        })
        .slip(
            "You divide by the standard deviation with n − 1, as R does. The norm is √(n − 1) \
             times larger.",
            move |(x,)| Ok(unit(x)? * (x.nrows() as f64 - 1.0).sqrt()),
        )
        .slip(
            "You divide by the standard deviation with n, as scikit-learn does. The norm is √n \
             times larger.",
            move |(x,)| Ok(unit(x)? * (x.nrows() as f64).sqrt()),
        )
        .slip("You standardise the rows. The variables are the columns.", move |(x,)| {
            Ok(unit(&x.transpose())?.transpose())
        })
        .grade(|(x,)| answer(x))
}

/// Each column of `x`, over a power of the norm of that column of `scales`.
fn over_norms(x: &Matrix, scales: &Matrix, power: i32) -> Matrix {
    x.map_with_location(|_, a, entry| entry / scales.column(a).norm().powi(power))
}

/// Grades `answer(x, d)` against [`Pca::components`] with [`Scaling::Centred`]. Each column may
/// have either sign, and no two singular values tie.
///
/// ```
/// # use mathia::prelude::*;
/// let mirrored = grade_components(|x, d| Ok(-Pca::fit(x, d, Scaling::Centred)?.components()))?;
/// assert_eq!(mirrored.progress(), Progress::Passed);
/// # Ok::<(), Error>(())
/// ```
pub fn grade_components(answer: fn(&Matrix, usize) -> Result<Matrix>) -> Result<Grade> {
    let fit = |(x, d): &(Matrix, usize)| Pca::fit(x, *d, Scaling::Centred);
    let components = |x: &Matrix, d, scaling| Ok(Pca::fit(x, d, scaling)?.components().clone());
    let sizes = [(4, 2, 2), (3, 5, 2), (5, 3, 1), (6, 4, 3), (12, 5, 2)];
    Exercise::<(Matrix, usize)>::new(&["x", "d"], move |(x, d)| components(x, *d, Scaling::Centred))
        .up_to_signs()
        .inputs([
            (dmatrix![1.0; 5.0], 1),
            (dmatrix![1.0, 1.0; 4.0, 5.0; 7.0, 9.0], 1),
            (dmatrix![1.0, 0.0; -1.0, 0.0; 0.0, 2.0; 0.0, -2.0], 2),
        ])
        .inputs(drawn(sizes, |(n, p, d), rng| (matrix(n, p, rng), d)))
        .hard(CANCELLATION, (far_from_zero(), 1))
        .slip("The data are not centred, so the first axis points at the cloud.", move |(x, d)| {
            components(x, *d, Scaling::Raw)
        })
        .slip("The columns are scaled to norm 1. Here they are only centred.", move |(x, d)| {
            components(x, *d, Scaling::UnitNorm)
        })
        .slip("The axes are right, but you project the rows before centring them.", move |input| {
            Ok(&input.0 * fit(input)?.axes())
        })
        .slip("These are the axes vₖ. The components are the σₖuₖ.", move |input| {
            Ok(fit(input)?.axes().clone())
        })
        .slip("These are the unit vectors uₖ. Multiply each by its σₖ.", move |input| {
            let pca = fit(input)?;
            Ok(over_norms(pca.components(), pca.components(), 1))
        })
        .slip("Each uₖ is multiplied by the eigenvalue σₖ², not by σₖ.", move |input| {
            let pca = fit(input)?;
            Ok(over_norms(pca.components(), pca.components(), -1))
        })
        .slip(
            "The mean of each row is subtracted. Subtract from each column its own mean.",
            move |(x, d)| {
                let across = standardise(&x.transpose(), Scaling::Centred)?.transpose();
                components(&across, *d, Scaling::Raw)
            },
        )
        .grade(|(x, d)| answer(x, *d))
}
