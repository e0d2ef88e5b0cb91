//! Points stored sixteen abreast, so that one vector instruction serves several distances.

use nalgebra::DMatrix;

use super::Distance;
use super::lanes::{Lanes, WIDTH, distances};
use crate::error::Result;
use crate::require;
use crate::special::largest_size;

/// The rows of a matrix, times `scale`. The last block is padded.
pub(super) struct Blocks {
    lanes: Vec<Lanes>,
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
        let mut lanes = Vec::with_capacity(count.div_ceil(WIDTH) * dimension);
        for first in (0..count).step_by(WIDTH) {
            lanes.extend(x.as_slice().chunks(count).map(|column| {
                let mut lanes = Lanes::default();
                lanes.0.iter_mut().zip(&column[first..]).for_each(|(to, x)| *to = x * scale);
                lanes
            }));
        }
        Ok(Self { lanes, count, dimension, scale })
    }

    /// The block that holds the points from `WIDTH · index` on.
    #[inline(always)]
    pub fn block(&self, index: usize) -> &[Lanes] {
        &self.lanes[index * self.dimension..][..self.dimension]
    }

    #[inline(always)]
    pub fn point(&self, i: usize) -> impl Iterator<Item = f64> {
        self.block(i / WIDTH).iter().map(move |lanes| lanes.0[i % WIDTH])
    }

    /// Takes point `i` out, and puts the last one in its place.
    pub fn swap_remove(&mut self, i: usize) -> Vec<f64> {
        let (point, p) = (self.point(i).collect(), self.dimension);
        self.count -= 1;
        for j in 0..p {
            let last = self.lanes[self.count / WIDTH * p + j].0[self.count % WIDTH];
            self.lanes[i / WIDTH * p + j].0[i % WIDTH] = last;
        }
        point
    }

    /// The distance from `point` to each of the points.
    pub fn distances(&self, point: &[f64], distance: Distance) -> Vec<f64> {
        let mut all = vec![0.0; self.count.next_multiple_of(WIDTH)];
        for (index, gaps) in all.as_chunks_mut().0.iter_mut().enumerate() {
            *gaps = distances(self.block(index), point.iter().copied(), distance);
        }
        all.truncate(self.count);
        all
    }
}
