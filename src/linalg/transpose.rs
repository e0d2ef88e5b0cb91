//! Data matrices turned so that each observation lies together in memory.

use nalgebra::DMatrix;

use crate::error::Result;
use crate::vector::{Buffer, all_finite, copy_rows, rows_in_cache};
use crate::{require, threads};

/// The transpose, in blocks and on all cores. nalgebra's own misses the cache on every entry.
pub(crate) fn transposed(a: &DMatrix<f64>) -> DMatrix<f64> {
    let mut entries = vec![0.0; a.len()];
    write_rows(a, &mut entries);
    DMatrix::from_vec(a.ncols(), a.nrows(), entries)
}

/// The rows end to end, or the error of [`require::matrix`].
pub(crate) fn vetted_rows(name: &str, a: &DMatrix<f64>) -> Result<Buffer> {
    let mut entries = Buffer::zeros(a.len());
    if !write_rows(a, &mut entries) {
        require::matrix(name, a)?;
    }
    Ok(entries)
}

/// Whether there are entries and all are finite, which is quick to see while they are in the cache.
fn write_rows(a: &DMatrix<f64>, entries: &mut [f64]) -> bool {
    if a.is_empty() {
        return false;
    }
    let (n, p) = a.shape();
    let rows = rows_in_cache(p);
    let verdicts = threads::fill_pieces(entries, rows * p, |task, piece| {
        copy_rows(a.as_slice(), n, task * rows, piece);
        all_finite(piece)
    });
    !verdicts.contains(&false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_transpose_in_any_shape() {
        for (n, p) in
            [(0, 3), (3, 0), (1, 1), (33, 5), (6, 8), (8, 7), (5, 70_000), (70_001, 3), (2500, 100)]
        {
            let a = DMatrix::from_fn(n, p, |i, j| (i * p + j) as f64);
            assert!(transposed(&a) == a.transpose(), "{n} × {p}");
        }
    }
}
