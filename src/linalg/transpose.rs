//! Data matrices turned so that each observation lies together in memory.

use nalgebra::DMatrix;

use crate::threads;

/// Few enough rows that their copy stays in the cache while each column is read into it.
const ROWS_AT_ONCE: usize = 32;
const ENTRIES_PER_TASK: usize = 1 << 16;

/// The transpose, in blocks and on all cores. nalgebra's own misses the cache on every entry.
pub(crate) fn transposed(a: &DMatrix<f64>) -> DMatrix<f64> {
    let (n, p) = a.shape();
    let mut entries = vec![0.0; a.len()];
    if !a.is_empty() {
        let rows_per_task = ENTRIES_PER_TASK.div_ceil(p).next_multiple_of(ROWS_AT_ONCE);
        threads::fill_pieces(&mut entries, rows_per_task * p, |task, piece| {
            let firsts = (task * rows_per_task..).step_by(ROWS_AT_ONCE);
            for (first, block) in firsts.zip(piece.chunks_mut(ROWS_AT_ONCE * p)) {
                for (j, column) in a.as_slice().chunks_exact(n).enumerate() {
                    let rows = block.chunks_exact_mut(p).zip(&column[first..]);
                    rows.for_each(|(row, &x)| row[j] = x);
                }
            }
        });
    }
    DMatrix::from_vec(p, n, entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_transpose_in_any_shape() {
        for (n, p) in [(0, 3), (3, 0), (1, 1), (33, 5), (5, 70_000), (70_001, 3), (2500, 100)] {
            let a = DMatrix::from_fn(n, p, |i, j| (i * p + j) as f64);
            assert!(transposed(&a) == a.transpose(), "{n} × {p}");
        }
    }
}
