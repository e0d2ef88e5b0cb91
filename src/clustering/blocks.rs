//! Points stored sixteen abreast, so that one vector instruction serves several distances.

use nalgebra::DMatrix;

use super::Distance;
use crate::error::Result;
use crate::vector::distances::{Lanes, WIDTH, distances};
use crate::vector::{Buffer, largest_size, rows_in_cache};
use crate::{require, threads};

/// The rows of a matrix, times `scale`. The last block is padded.
pub(super) struct Blocks {
    entries: Buffer,
    pub count: usize,
    pub dimension: usize,
    pub scale: f64,
}

/// A power of two, which changes no digit, that takes `largest` towards 2⁴⁰⁰. Sums of squares then
/// cannot overflow, and small differences have the most room before they underflow.
pub(super) fn safe_scale(largest: f64) -> f64 {
    libm::scalbn(1.0, (400 - libm::frexp(largest).1).min(1000))
}

impl Blocks {
    pub fn of(x: &DMatrix<f64>) -> Result<Self> {
        Self::reaching(x, 0.0)
    }

    /// With a scale that also suits other points, whose coordinates are as large as `reach`.
    pub fn reaching(x: &DMatrix<f64>, reach: f64) -> Result<Self> {
        require::matrix("the data", x)?;
        let (count, dimension) = x.shape();
        let scale = safe_scale(largest_size(x.as_slice()).max(reach));
        let mut entries = Buffer::zeros(count.next_multiple_of(WIDTH) * dimension);
        let rows = rows_in_cache(dimension).next_multiple_of(WIDTH);
        threads::fill_pieces(&mut entries, rows * dimension, |task, piece| {
            for (j, column) in x.as_slice().chunks(count).enumerate() {
                let blocks = piece.as_chunks_mut::<WIDTH>().0.chunks_exact_mut(dimension);
                for (block, source) in blocks.zip(column[task * rows..].chunks(WIDTH)) {
                    block[j].iter_mut().zip(source).for_each(|(to, x)| *to = x * scale);
                }
            }
        });
        Ok(Self { entries, count, dimension, scale })
    }

    /// The blocks of sixteen points, in order.
    #[inline(always)]
    pub fn iter(&self) -> std::slice::ChunksExact<'_, Lanes> {
        let lanes = self.count.div_ceil(WIDTH) * self.dimension;
        self.entries.as_chunks().0[..lanes].chunks_exact(self.dimension)
    }

    pub fn point(&self, i: usize) -> Vec<f64> {
        Vec::from_fn(self.dimension, |j| self.entries[self.position(i, j)])
    }

    /// Takes point `i` out, and puts the last one in its place.
    pub fn swap_remove(&mut self, i: usize) -> Vec<f64> {
        let point = self.point(i);
        self.count -= 1;
        for j in 0..self.dimension {
            let (to, from) = (self.position(i, j), self.position(self.count, j));
            self.entries[to] = self.entries[from];
        }
        point
    }

    /// The distance from `point` to each of the points.
    pub fn distances(&self, point: &[f64], distance: Distance) -> Vec<f64> {
        let gaps =
            self.iter().map(|block| distances(block, point, distance == Distance::Euclidean));
        let mut all = gaps.collect::<Vec<_>>().into_flattened();
        all.truncate(self.count);
        all
    }

    fn position(&self, i: usize, j: usize) -> usize {
        (i / WIDTH * self.dimension + j) * WIDTH + i % WIDTH
    }
}
