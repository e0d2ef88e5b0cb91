//! Random inputs, with few enough digits to be read and typed again.

use rand::RngExt;

use super::{Matrix, Vector};
use crate::random::{Generator, seeded};

/// One input for each size, the same at every grading.
pub(super) fn drawn<S, I>(
    sizes: impl IntoIterator<Item = S>,
    mut draw: impl FnMut(S, &mut Generator) -> I,
) -> Vec<I> {
    let mut rng = seeded(1);
    sizes.into_iter().map(|size| draw(size, &mut rng)).collect()
}

/// Entries between −2 and 2, with three decimals.
pub(super) fn matrix(rows: usize, columns: usize, rng: &mut Generator) -> Matrix {
    Matrix::from_fn(rows, columns, |_, _| f64::from(rng.random_range(-2000..=2000)) / 1000.0)
}

pub(super) fn vector(length: usize, rng: &mut Generator) -> Vector {
    matrix(length, 1, rng).column(0).into()
}

pub(super) fn list(length: usize, rng: &mut Generator) -> Vec<f64> {
    vector(length, rng).as_slice().to_vec()
}

pub(super) fn symmetric(n: usize, rng: &mut Generator) -> Matrix {
    let mut a = matrix(n, n, rng);
    a.fill_lower_triangle_with_upper_triangle();
    a
}
