//! One triangle of a distance matrix, in square tiles.
//!
//! Reading down a column of a triangle stored by rows would touch a new page of memory at every
//! step. In tiles it does so once in sixteen.

use std::ops::{Index, IndexMut};

use super::Distance;
use super::blocks::Blocks;
use super::lanes::{WIDTH, distances};
use crate::threads;

const TILE: usize = WIDTH * WIDTH;
const TILES_PER_TASK: usize = 64;

pub(super) struct Triangle {
    entries: Vec<f64>,
    /// Where each row starts.
    starts: Vec<usize>,
    pub count: usize,
}

impl Triangle {
    pub fn of(points: &Blocks, distance: Distance) -> Self {
        let mut entries = vec![0.0; tiles_above(points.count.div_ceil(WIDTH)) * TILE];
        threads::fill_pieces(&mut entries, TILES_PER_TASK * TILE, |task, piece| {
            for (index, tile) in (task * TILES_PER_TASK..).zip(piece.chunks_mut(TILE)) {
                let band = ((8 * index + 1).isqrt() - 1) / 2;
                let block = points.block(index - tiles_above(band));
                for (i, row) in (band * WIDTH..).zip(tile.as_chunks_mut().0) {
                    *row = distances(block, points.point(i), distance);
                }
            }
        });
        let start = |i: usize| tiles_above(i / WIDTH) * TILE + i % WIDTH * WIDTH;
        Self { entries, starts: (0..points.count).map(start).collect(), count: points.count }
    }

    /// The first of the sorted `candidates`, other than `a`, that is nearest to `a`.
    pub fn nearest(&self, a: usize, candidates: &[usize]) -> usize {
        let (before, after) = candidates.split_at(candidates.partition_point(|&b| b < a));
        let (row, column) = (&self.entries[self.starts[a]..], &self.entries[across(a)..]);
        // Gathering in short loops, before any comparison, lets many reads from memory overlap.
        let mut gaps = Vec::with_capacity(candidates.len());
        gaps.extend(before.iter().map(|&b| row[across(b)]));
        gaps.extend(after.iter().map(|&b| column[self.starts[b]]));
        let mut best = (a, f64::INFINITY);
        for (gap, &b) in gaps.into_iter().zip(candidates) {
            if gap < best.1 && b != a {
                best = (b, gap);
            }
        }
        best.0
    }

    #[inline(always)]
    fn position(&self, (a, b): (usize, usize)) -> usize {
        self.starts[a.max(b)] + across(a.min(b))
    }
}

fn tiles_above(band: usize) -> usize {
    band * (band + 1) / 2
}

/// How far column `j` is from the start of a row.
#[inline(always)]
fn across(j: usize) -> usize {
    j / WIDTH * TILE + j % WIDTH
}

impl Index<(usize, usize)> for Triangle {
    type Output = f64;

    #[inline(always)]
    fn index(&self, pair: (usize, usize)) -> &f64 {
        &self.entries[self.position(pair)]
    }
}

impl IndexMut<(usize, usize)> for Triangle {
    #[inline(always)]
    fn index_mut(&mut self, pair: (usize, usize)) -> &mut f64 {
        let position = self.position(pair);
        &mut self.entries[position]
    }
}
