//! One triangle of a distance matrix, in square tiles.
//!
//! Reading down a column of a triangle stored by rows would touch a new page of memory at every
//! step. In tiles it does so once in sixteen.

use std::ops::{Index, IndexMut};

use super::Distance;
use super::blocks::{Blocks, WIDTH, distances};
use crate::threads;
use crate::vector::vectorised;

const TILE: usize = WIDTH * WIDTH;
const TILES_PER_TASK: usize = 64;

pub(super) struct Triangle {
    entries: Vec<f64>,
    pub count: usize,
}

impl Triangle {
    pub fn of(points: &Blocks, distance: Distance) -> Self {
        let mut entries = vec![0.0; tiles_above(points.count.div_ceil(WIDTH)) * TILE];
        threads::fill_pieces(&mut entries, TILES_PER_TASK * TILE, |task, piece| {
            vectorised(
                #[inline(always)]
                || {
                    for (index, tile) in (task * TILES_PER_TASK..).zip(piece.chunks_mut(TILE)) {
                        let band = ((8 * index + 1).isqrt() - 1) / 2;
                        let block = points.block(index - tiles_above(band));
                        for (i, row) in (band * WIDTH..).zip(tile.as_chunks_mut().0) {
                            *row = distances(block, points.point(i), distance);
                        }
                    }
                },
            );
        });
        Self { entries, count: points.count }
    }

    /// The first of `candidates`, other than `a`, that is nearest to `a`.
    pub fn nearest(&self, a: usize, candidates: &[usize]) -> usize {
        let mut best = (a, f64::INFINITY);
        // Gathering a batch before comparing lets its reads from memory overlap.
        let mut gaps = [0.0; 256];
        for batch in candidates.chunks(gaps.len()) {
            gaps.iter_mut().zip(batch).for_each(|(gap, &b)| *gap = self[(a, b)]);
            for (&gap, &b) in gaps.iter().zip(batch) {
                if gap < best.1 && b != a {
                    best = (b, gap);
                }
            }
        }
        best.0
    }
}

fn tiles_above(band: usize) -> usize {
    band.wrapping_mul(band.wrapping_add(1)) / 2
}

#[inline(always)]
fn position((a, b): (usize, usize)) -> usize {
    let (i, j) = (a.max(b), a.min(b));
    // The number of points is limited, so nothing wraps, and overflow checks would only cost time.
    tiles_above(i / WIDTH).wrapping_add(j / WIDTH).wrapping_mul(TILE)
        | (i % WIDTH * WIDTH)
        | (j % WIDTH)
}

impl Index<(usize, usize)> for Triangle {
    type Output = f64;

    #[inline(always)]
    fn index(&self, pair: (usize, usize)) -> &f64 {
        &self.entries[position(pair)]
    }
}

impl IndexMut<(usize, usize)> for Triangle {
    #[inline(always)]
    fn index_mut(&mut self, pair: (usize, usize)) -> &mut f64 {
        &mut self.entries[position(pair)]
    }
}
