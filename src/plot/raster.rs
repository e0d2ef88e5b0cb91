//! Matrices as pictures: a few dozen shades, each drawn as runs of cells.

use nalgebra::DMatrix;

use super::canvas::Canvas;
use super::geometry::{Point, Rect, X, Y};
use super::palette::Ink;
use crate::display::rounded;
use crate::error::Result;
use crate::require;

/// The shades run from 0 to this. It is a multiple of 4, so the key shows true ones.
const DARKEST: u8 = 32;
/// Larger matrices are averaged over square blocks.
const MOST_CELLS: f64 = 160.0 * 160.0;

type Rgb = [u8; 3];
const GREYS: &[Rgb] = &[[255, 255, 255], [0, 0, 0]];
const REDS: &[Rgb] = &[[255, 255, 255], [240, 150, 100], [150, 30, 20]];
const BLUES_AND_REDS: &[Rgb] = &[[10, 70, 140], [110, 175, 220], REDS[0], REDS[1], REDS[2]];

#[derive(Clone, Debug)]
pub(super) struct Raster {
    shades: DMatrix<u8>,
    ramp: &'static [Rgb],
    /// The entries that get the first and the last shade.
    ends: [f64; 2],
    /// The numbers of columns and rows of the matrix.
    pub size: Point,
    /// The side of the block of entries that a cell stands for.
    pub block: usize,
}

impl Raster {
    pub fn grey(matrix: &DMatrix<f64>) -> Result<Self> {
        require::matrix("the image", matrix)?;
        Ok(Self::new(matrix, GREYS, [matrix.min(), matrix.max()]))
    }

    pub fn heat(matrix: &DMatrix<f64>) -> Result<Self> {
        require::matrix("the heat map", matrix)?;
        // Two digits, rounded up, keep the numbers of the key short.
        let unit = 10f64.powf(matrix.amax().log10().floor() - 1.0);
        let most = Some((matrix.amax() / unit - 1e-9).ceil() * unit).filter(|v| v.is_normal());
        let most = most.unwrap_or(matrix.amax().max(1.0));
        Ok(match matrix.min() < -crate::rounding::allowance(matrix.len(), most) {
            true => Self::new(matrix, BLUES_AND_REDS, [-most, most]),
            false => Self::new(matrix, REDS, [0.0, most]),
        })
    }

    fn new(matrix: &DMatrix<f64>, ramp: &'static [Rgb], ends: [f64; 2]) -> Self {
        let (rows, columns) = matrix.shape();
        let block = (matrix.len() as f64 / MOST_CELLS).sqrt().ceil() as usize;
        let shades = DMatrix::from_fn(rows.div_ceil(block), columns.div_ceil(block), |i, j| {
            let (i, j) = (i * block, j * block);
            let cells = matrix.view((i, j), (block.min(rows - i), block.min(columns - j)));
            let total: f64 = cells.iter().map(|&v| super::scale::fraction(ends, v)).sum();
            // A constant image gives NaN, which the cast turns into white.
            (total / cells.len() as f64 * f64::from(DARKEST)).round() as u8
        });
        Self { shades, ramp, ends, size: [columns as f64, rows as f64], block }
    }

    /// Five shades and the entries that they stand for. Grey images have no key.
    pub fn key(&self) -> Vec<(String, Ink)> {
        let entry = |quarter: u8| {
            let value = super::scale::interpolate(self.ends, f64::from(quarter) / 4.0);
            (rounded(value).replace('-', "−"), self.ink(quarter * DARKEST / 4))
        };
        if self.ramp == GREYS { Vec::new() } else { (0..=4).map(entry).collect() }
    }

    fn ink(&self, shade: u8) -> Ink {
        let position = f64::from(shade) / f64::from(DARKEST) * (self.ramp.len() - 1) as f64;
        let (below, above) = (self.ramp[position as usize], self.ramp[position.ceil() as usize]);
        let mix = |i: usize| [below[i], above[i]].map(f64::from);
        Ink::Fixed([0, 1, 2].map(|i| super::scale::interpolate(mix(i), position.fract()) as u8))
    }

    /// A background of any other shade would show as a hairline around the picture.
    fn commonest_on_rim(&self) -> u8 {
        let (rows, columns) = self.shades.shape();
        let mut counts = [0; DARKEST as usize + 1];
        for (i, j) in ((0..rows).flat_map(|i| [(i, 0), (i, columns - 1)]))
            .chain((0..columns).flat_map(|j| [(0, j), (rows - 1, j)]))
        {
            counts[usize::from(self.shades[(i, j)])] += 1;
        }
        (0..=DARKEST).max_by_key(|&shade| counts[usize::from(shade)]).unwrap_or(0)
    }

    /// Draws the part within `frame` of the picture that fills `whole`.
    pub fn draw(&self, canvas: &mut Canvas, whole: Rect, frame: Rect) {
        let Some(visible) = whole.intersection(&frame) else { return };
        let mut runs = vec![Vec::new(); usize::from(DARKEST) + 1];
        for (row, shades) in
            self.shades.transpose().as_slice().chunks(self.shades.ncols()).enumerate()
        {
            let mut column = 0;
            for run in shades.chunk_by(|a, b| a == b) {
                runs[usize::from(run[0])].push([column, row, run.len()]);
                column += run.len();
            }
        }
        // A background hides any seam between cells.
        let background = self.commonest_on_rim();
        canvas.rectangles(self.ink(background), 1.0, &[visible]);
        runs[usize::from(background)].clear();
        let in_cells = |point: Point| {
            [X, Y].map(|i| {
                (point[i] - whole.low[i]) / whole.size()[i] * self.size[i] / self.block as f64
            })
        };
        let window = Rect::spanning(in_cells(visible.low), in_cells(visible.high));
        canvas.cells(visible, window, (0..=DARKEST).map(|shade| self.ink(shade)).zip(runs));
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::dmatrix;

    use super::*;

    #[test]
    fn the_background_is_the_shade_of_the_rim_however_much_ink_lies_inside() {
        let is_inside = |k: usize| (1..9).contains(&k);
        let blot = DMatrix::from_fn(10, 10, |i, j| f64::from(is_inside(i) && is_inside(j)));
        assert_eq!(Raster::grey(&blot).unwrap().commonest_on_rim(), 0);
    }

    #[test]
    fn greys_span_the_entries_and_heat_is_white_at_zero() {
        let matrix = dmatrix![-1.0, 0.0, 3.0];
        assert_eq!(Raster::grey(&matrix).unwrap().shades, dmatrix![0, 8, 32]);
        let heat = Raster::heat(&matrix).unwrap();
        assert_eq!(heat.ink(heat.shades[1]), Ink::Fixed([255; 3]));
        assert_eq!(heat.key()[0].0, "−3");
    }
}
