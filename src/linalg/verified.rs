//! Decompositions by the quick route, redone by the careful one when the answer is not right.
//!
//! In faer 0.24, divide and conquer can leave tied singular values out of order or right to five
//! digits only, and the QR factorisation of n rows drops what is below 16 n ε in a column.

use nalgebra::{DMatrix, DVector};

use super::backend::{self, Route};
use crate::error::Result;
use crate::random::seeded;

/// Up to this many entries, the quick route saves less than its verification costs.
const SMALL: usize = 1024;

/// Singular values in decreasing order, then their left and their right vectors.
pub(super) type Terms = (DVector<f64>, DMatrix<f64>, DMatrix<f64>);

/// The thin SVD.
pub(super) fn svd(a: &DMatrix<f64>) -> Result<Terms> {
    let (n, p) = a.shape();
    let (mut left, mut right) = (DMatrix::zeros(n, n.min(p)), DMatrix::zeros(p, n.min(p)));
    let mut values = quick_or_careful(a, |route| {
        let values = converged_svd(a, Some((&mut left, &mut right)), route)?;
        let is_right = route == Route::Careful || decomposes(a, &values, &left, &right);
        Ok((values, is_right))
    })?;
    sort_terms(&mut values, &mut [&mut left, &mut right]);
    Ok((values, left, right))
}

/// The singular values in decreasing order.
pub(super) fn singular_values(a: &DMatrix<f64>) -> Result<DVector<f64>> {
    let (n, p) = a.shape();
    quick_or_careful(a, |route| {
        let values = converged_svd(a, None, route)?;
        // Whenever the QR factorisation drops something, it leaves a matrix of deficient rank.
        let is_right = n == p || rank(&values, n, p) == values.len();
        Ok((values, is_right))
    })
}

/// The eigenvalues in decreasing order, and their vectors.
pub(super) fn symmetric_eigen(a: &DMatrix<f64>) -> Result<(DVector<f64>, DMatrix<f64>)> {
    let (mut values, mut vectors) = quick_or_careful(a, |route| {
        let mut vectors = DMatrix::zeros(a.nrows(), a.nrows());
        let values = backend::symmetric_eigen(a, Some(&mut vectors), route)?;
        let is_right = route == Route::Careful || decomposes(a, &values, &vectors, &vectors);
        Ok(((values, vectors), is_right))
    })?;
    sort_terms(&mut values, &mut [&mut vectors]);
    Ok((values, vectors))
}

/// How many singular values of an n × p matrix exceed what rounding alone can give.
pub(super) fn rank(values: &DVector<f64>, n: usize, p: usize) -> usize {
    let floor = n.max(p) as f64 * f64::EPSILON * values.max();
    values.iter().filter(|&&value| value > floor).count()
}

/// Where values are tied to the last bit, the QR iterations now and then fail to settle. A
/// multiple of the matrix is rounded differently, and so has a fresh chance.
fn converged_svd(
    a: &DMatrix<f64>,
    mut vectors: Option<(&mut DMatrix<f64>, &mut DMatrix<f64>)>,
    route: Route,
) -> Result<DVector<f64>> {
    let mut attempt = |a: &DMatrix<f64>| {
        backend::svd(a, vectors.as_mut().map(|(u, v)| (&mut **u, &mut **v)), route)
    };
    let first = attempt(a);
    [0.7, 0.9, 1.1]
        .into_iter()
        .fold(first, |so_far, factor| so_far.or_else(|_| Ok(attempt(&(a * factor))? / factor)))
}

fn quick_or_careful<T>(
    a: &DMatrix<f64>,
    mut run: impl FnMut(Route) -> Result<(T, bool)>,
) -> Result<T> {
    if a.len() > SMALL
        && let Ok((answer, true)) = run(Route::Quick)
    {
        return Ok(answer);
    }
    Ok(run(Route::Careful)?.0)
}

/// Whether A = U diag(values) Vᵀ with orthonormal U and V, judged in O(np) by what both sides do
/// to a Gaussian vector x: for any error E, the norm of Ex is about that of E.
fn decomposes(a: &DMatrix<f64>, values: &DVector<f64>, u: &DMatrix<f64>, v: &DMatrix<f64>) -> bool {
    let allowed = 16.0 * f64::EPSILON * (values.len() as f64).sqrt();
    let x = seeded(0).gaussian_vector(a.ncols());
    let y = x.rows(0, values.len()).into_owned();
    let is_orthonormal = |q: &DMatrix<f64>| (q.tr_mul(&(q * &y)) - &y).norm() <= allowed * y.norm();
    let error = (a * &x - u * v.tr_mul(&x).component_mul(values)).norm();
    error <= allowed * values.norm() && is_orthonormal(u) && is_orthonormal(v)
}

/// Puts the values in decreasing order, and the columns of each factor in the same order.
fn sort_terms(values: &mut DVector<f64>, factors: &mut [&mut DMatrix<f64>]) {
    for k in 0..values.len() {
        let largest = k + values.rows_range(k..).imax();
        if largest != k {
            values.swap_rows(k, largest);
            factors.iter_mut().for_each(|factor| factor.swap_columns(k, largest));
        }
    }
}
