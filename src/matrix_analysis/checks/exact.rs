//! Ranks and kernels of small integer matrices, with no rounding at all.

use nalgebra::DMatrix;

/// Gauss-Jordan elimination in Bareiss's form, whose divisions are all exact. Gives the reduced
/// rows, in which all the pivots are equal, and the column of each pivot.
fn eliminate(a: &DMatrix<f64>) -> (DMatrix<i128>, Vec<usize>) {
    let mut rows = a.map(|x| x as i128);
    let (mut pivots, mut previous) = (Vec::new(), 1);
    for j in 0..a.ncols() {
        let top = pivots.len();
        let Some(found) = (top..a.nrows()).find(|&i| rows[(i, j)] != 0) else { continue };
        rows.swap_rows(top, found);
        let pivot = rows[(top, j)];
        for i in (0..a.nrows()).filter(|&i| i != top) {
            let cleared = (rows.row(i) * pivot - rows.row(top) * rows[(i, j)]) / previous;
            rows.set_row(i, &cleared);
        }
        previous = pivot;
        pivots.push(j);
    }
    (rows, pivots)
}

pub fn rank(a: &DMatrix<f64>) -> usize {
    eliminate(a).1.len()
}

/// A basis of the kernel, in integer columns.
pub fn kernel(a: &DMatrix<f64>) -> DMatrix<f64> {
    let (rows, pivots) = eliminate(a);
    let free: Vec<_> = (0..a.ncols()).filter(|j| !pivots.contains(j)).collect();
    let pivot = pivots.first().map_or(1, |&j| rows[(0, j)]);
    DMatrix::from_fn(a.ncols(), free.len(), |j, k| match pivots.binary_search(&j) {
        Ok(i) => -rows[(i, free[k])] as f64,
        Err(_) if j == free[k] => pivot as f64,
        Err(_) => 0.0,
    })
}

/// The columns of `a`, then those of `b`.
pub fn side_by_side(a: &DMatrix<f64>, b: &DMatrix<f64>) -> DMatrix<f64> {
    DMatrix::from_iterator(a.nrows(), a.ncols() + b.ncols(), a.iter().chain(b).copied())
}
