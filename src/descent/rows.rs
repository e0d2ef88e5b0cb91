//! Reading in order the rows of a matrix that is stored by columns.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use super::Loss;
use super::risk::require_outcomes;
use crate::error::Result;
use crate::require;

/// The numbers in a block: it must stay in the second-level cache.
const BLOCK: usize = 32_768;

/// Transposes and vets a block of rows at a time, so that the data crosses memory only once.
pub(super) struct Rows<'a> {
    x: &'a DMatrix<f64>,
    held: Range<usize>,
    block: Vec<f64>,
}

impl<'a> Rows<'a> {
    pub fn of(x: &'a DMatrix<f64>, y: &DVector<f64>, loss: &impl Loss) -> Result<Self> {
        // A pass never asks for the last row, which would otherwise go unvetted.
        if x.is_empty() || x.row(x.nrows() - 1).iter().any(|entry| !entry.is_finite()) {
            require::matrix("the data", x)?;
        }
        require_outcomes(y, x.nrows(), loss)?;
        let rows = (BLOCK / x.ncols()).max(8).min(x.nrows());
        Ok(Self { x, held: 0..0, block: vec![0.0; rows * x.ncols()] })
    }

    #[inline(always)]
    pub fn get(&mut self, row: usize) -> Result<&[f64]> {
        if !self.held.contains(&row) {
            self.load_from(row)?;
        }
        Ok(&self.block[(row - self.held.start) * self.x.ncols()..][..self.x.ncols()])
    }

    #[inline(always)]
    fn load_from(&mut self, first: usize) -> Result<()> {
        const WIDE: usize = 4;
        let (n, p) = self.x.shape();
        let count = (self.block.len() / p).min(n - first);
        let block = &mut self.block[..count * p];
        let column = |j: usize| &self.x.as_slice()[j * n + first..][..count];
        for j in (0..p - p % WIDE).step_by(WIDE) {
            let columns: [&[f64]; WIDE] = std::array::from_fn(|k| column(j + k));
            for (i, row) in (0..count).zip(block.chunks_exact_mut(p)) {
                row[j..j + WIDE].copy_from_slice(&columns.map(|column| column[i]));
            }
        }
        for j in p - p % WIDE..p {
            block.chunks_exact_mut(p).zip(column(j)).for_each(|(row, &entry)| row[j] = entry);
        }
        self.held = first..first + count;
        if block.iter().fold(true, |all, entry| all & entry.is_finite()) {
            return Ok(());
        }
        require::matrix("the data", self.x)
    }
}
