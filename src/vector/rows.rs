//! Reading the rows of a matrix that is stored by columns.

use std::slice::from_ref;

use pulp::bytemuck::cast_slice;
use pulp::{Arch, Simd, WithSimd};

use super::distances::{Lanes, WIDTH};
use super::prefetch;

/// The side of the squares that are turned in registers.
const SIDE: usize = 4;

/// How many rows of this length to copy at a time: few enough to stay in the second-level cache,
/// and enough that each column is read in long runs.
pub(crate) fn rows_in_cache(length: usize) -> usize {
    // Very long rows settle for the third level, since each visit to a column has a fixed cost.
    let fewest = (524_288 / length).clamp(1, 32);
    (32_768 / length).max(fewest).next_multiple_of(2 * SIDE)
}

/// Fills `rows`, end to end, with the rows from `first` on of a matrix whose `columns` are end to
/// end and of the given `height`.
#[inline(always)]
pub(crate) fn copy_rows(columns: &[f64], height: usize, first: usize, rows: &mut [f64]) {
    Arch::new().dispatch(CopyRows { columns, height, first, rows });
}

/// Adds each point of a block to the row of `sums` that its label names. Rows are end to end.
#[inline(always)]
pub(crate) fn add_to_rows(block: &[Lanes], labels: &[u64; WIDTH], sums: &mut [f64]) {
    Arch::new().dispatch(AddToRows(block, labels, sums));
}

struct CopyRows<'a> {
    columns: &'a [f64],
    height: usize,
    first: usize,
    rows: &'a mut [f64],
}

impl WithSimd for CopyRows<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { columns, height, first, rows } = self;
        let p = columns.len() / height;
        let count = rows.len() / p;
        let column = |j: usize| &columns[j * height + first..][..count];
        let vectors = |j: usize| S::as_simd_f64s(column(j)).0;
        let squares = if S::F64_LANES == SIDE { p / SIDE } else { 0 };
        for j in (0..squares).map(|square| square * SIDE) {
            let [a, b, c, d] = [vectors(j), vectors(j + 1), vectors(j + 2), vectors(j + 3)];
            let mut place = j;
            for (((a, b), c), d) in a.iter().zip(b).zip(c).zip(d) {
                for source in [a, b, c, d] {
                    // The same rows of the next four columns.
                    prefetch(cast_slice(from_ref(source)), SIDE * height);
                }
                for vector in simd.deinterleave_shfl_f64s([*a, *b, *c, *d]) {
                    S::as_mut_simd_f64s(&mut rows[place..place.wrapping_add(SIDE)]).0[0] = vector;
                    place = place.wrapping_add(p);
                }
            }
        }
        let done = count - count % SIDE;
        for j in if done == count { squares * SIDE } else { 0 }..p {
            let from = if j < squares * SIDE { done } else { 0 };
            let targets = rows[from * p..].chunks_exact_mut(p);
            targets.zip(&column(j)[from..]).for_each(|(row, &entry)| row[j] = entry);
        }
    }
}

struct AddToRows<'a>(&'a [Lanes], &'a [u64; WIDTH], &'a mut [f64]);

impl WithSimd for AddToRows<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self(block, labels, sums) = self;
        let p = block.len();
        let squares = if S::F64_LANES == SIDE { block.as_chunks::<SIDE>().0 } else { &[] };
        let (done, rest) = (squares.len() * SIDE, &block[squares.len() * SIDE..]);
        for (band, labels) in labels.as_chunks::<SIDE>().0.iter().enumerate() {
            let start = |i: usize| labels[i] as usize * p;
            let mut places = [start(0), start(1), start(2), start(3)];
            for square in squares {
                let vector = |k: usize| S::as_simd_f64s(&square[k]).0[band];
                let rows =
                    simd.deinterleave_shfl_f64s([vector(0), vector(1), vector(2), vector(3)]);
                for i in 0..SIDE {
                    let end = places[i].wrapping_add(SIDE);
                    let sum = &mut S::as_mut_simd_f64s(&mut sums[places[i]..end]).0[0];
                    (*sum, places[i]) = (simd.add_f64s(*sum, rows[i]), end);
                }
            }
            for (j, lanes) in (done..).zip(rest) {
                for i in 0..SIDE {
                    sums[start(i) + j] += lanes[band * SIDE + i];
                }
            }
        }
    }
}
