//! The series that show a function of two variables, or a matrix.

use std::fmt::Display;
use std::ops::RangeInclusive;

use nalgebra::DMatrix;

use super::builder::Plot;
use super::contour::Grid;
use super::coordinate::{ContourLevels, Coordinate, ends};
use super::geometry::{X, Y};
use super::raster::Raster;
use super::series::Shape;
use crate::error::Result;

impl Plot {
    /// Level lines of a function of `(x, y)`, traced on a grid of 120 × 120 cells.
    ///
    /// `levels` is a list of values, or a number of lines to space evenly around a minimum.
    /// Where the function is not finite, nothing is drawn.
    pub fn contours<V: Coordinate>(
        self,
        name: impl Display,
        x_range: RangeInclusive<impl Coordinate>,
        y_range: RangeInclusive<impl Coordinate>,
        levels: impl ContourLevels,
        mut function: impl FnMut(f64, f64) -> V,
    ) -> Self {
        let trace = || -> Result<Shape> {
            let x = ends("the x range of contours", x_range)?;
            let y = ends("the y range of contours", y_range)?;
            let grid = Grid::sample([x, y], |at| function(at[X], at[Y]).into_coordinate())?;
            let levels = levels.levels_among(&grid.sorted_values()?)?;
            let lines = levels.into_iter().flat_map(|level| grid.level_lines(level)).collect();
            Ok(Shape::Contours { lines, corners: [[x[0], y[0]], [x[1], y[1]]] })
        };
        self.add(&name, trace())
    }

    /// A matrix in grey levels, from white at its least entry to black at its greatest.
    ///
    /// Its cells are square and lie as they are printed: the one in row i and column j, counted
    /// from 1, is at (j, i), on a vertical axis that points down.
    pub fn image(self, matrix: &DMatrix<f64>) -> Self {
        self.equal_axes().add(&"", Raster::grey(matrix).map(Shape::Image))
    }

    /// A matrix in colours, laid out as by [`image`](Self::image), with a key.
    /// Zero is white, positive entries are red and negative ones blue.
    pub fn heat_map(self, matrix: &DMatrix<f64>) -> Self {
        self.equal_axes().add(&"", Raster::heat(matrix).map(Shape::Image))
    }
}
