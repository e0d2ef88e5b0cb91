//! Reading in order the rows of a matrix that is stored by columns.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use super::Loss;
use super::risk::require_outcomes;
use crate::error::Result;
use crate::require;
use crate::vector::{Buffer, all_finite, copy_rows, rows_in_cache};

/// Transposes and vets a block of rows at a time, so that the data crosses memory only once.
pub(super) struct Rows<'a> {
    x: &'a DMatrix<f64>,
    held: Range<usize>,
    block: Buffer,
}

impl<'a> Rows<'a> {
    pub fn of(x: &'a DMatrix<f64>, y: &DVector<f64>, loss: &impl Loss) -> Result<Self> {
        // A pass never asks for the last row, which would otherwise go unvetted.
        if x.is_empty() || x.row(x.nrows() - 1).iter().any(|entry| !entry.is_finite()) {
            require::matrix("the data", x)?;
        }
        require_outcomes(y, x.nrows(), loss)?;
        let rows = rows_in_cache(x.ncols()).min(x.nrows());
        Ok(Self { x, held: 0..0, block: Buffer::zeros(rows * x.ncols()) })
    }

    #[inline(always)]
    pub fn get(&mut self, row: usize) -> Result<&[f64]> {
        if !self.held.contains(&row) {
            self.load_from(row)?;
        }
        Ok(&self.block[(row - self.held.start) * self.x.ncols()..][..self.x.ncols()])
    }

    fn load_from(&mut self, first: usize) -> Result<()> {
        let (n, p) = self.x.shape();
        let count = (self.block.len() / p).min(n - first);
        let block = &mut self.block[..count * p];
        copy_rows(self.x.as_slice(), n, first, block);
        self.held = first..first + count;
        if all_finite(block) {
            return Ok(());
        }
        require::matrix("the data", self.x)
    }
}
