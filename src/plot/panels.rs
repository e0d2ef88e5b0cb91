//! Plots in rows and columns, and the order in which a figure is put together.

use std::fmt::Display;

use super::axes::{draw_axes, draw_grid};
use super::builder::Plot;
use super::canvas::{Canvas, Font, WIDTH};
use super::extent::Extent;
use super::figure::Figure;
use super::geometry::{X, Y};
use super::layout::{Cell, Layout};
use super::legend::Legend;
use super::marks::{Caveats, Look, Painter};
use super::palette::{Ink, inks};
use super::text::{NOTE_SIZE, TITLE_SIZE, block_size, wrapped};
use crate::error::{Error, Result};
use crate::require;

/// Several plots in one figure, row by row.
///
/// A name keeps its colour from panel to panel, and a legend common to them is shown once.
///
/// ```
/// # use mathia::prelude::*;
/// let panel = |p: i32| Plot::new("x", "y").title(p).curve("power", 0.0..=1.0, |x| x.powi(p));
/// let figure = Panels::of([1, 2, 3, 4].map(panel)).columns(2).draw("Powers sag more and more.")?;
/// assert_eq!(figure.svg().matches(">power<").count(), 1);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "panels show nothing until `draw` is called"]
pub struct Panels {
    plots: Vec<Plot>,
    columns: usize,
}

impl Panels {
    /// Sets the plots in up to three columns, or in two if there are four.
    pub fn of(plots: impl IntoIterator<Item = Plot>) -> Self {
        let plots: Vec<Plot> = plots.into_iter().collect();
        Self { columns: if plots.len() == 4 { 2 } else { plots.len().min(3) }, plots }
    }

    /// Sets the number of columns, from 1 to 20.
    pub fn columns(self, columns: usize) -> Self {
        Self { columns, ..self }
    }

    /// Draws the figure. The alt text tells what it shows to a reader who cannot see it.
    ///
    /// # Errors
    /// As [`Plot::draw`]; or if there is no plot, or no room for so many columns.
    pub fn draw(self, alt_text: impl Display) -> Result<Figure> {
        self.compose(alt_text.to_string())
    }

    // Not generic, or each cell that draws would compile all of it again.
    fn compose(self, alt_text: String) -> Result<Figure> {
        let Self { mut plots, columns } = self;
        require::at_least("the number of panels", plots.len(), 1)?;
        require::count_in("the number of columns", columns, 1..=20)?;
        plots.chunks_mut(columns).for_each(drop_repeated_y_labels);
        let panels = plots.iter().zip(inks(&plots)).map(|(plot, inks)| Panel::new(plot, &inks));
        let mut panels = panels.collect::<Result<Vec<_>>>()?;
        if alt_text.trim().is_empty() {
            return Err(Error::invalid("the alt text", "a description of the figure", "empty"));
        }

        let (mut canvas, mut caveats, mut y) = (Canvas::default(), Caveats::new(), 6.0);
        y += take_common_legend(&mut panels).draw(&mut canvas, [0.0, WIDTH], WIDTH / 2.0, y);
        let cells = column_cells(&panels, columns)?;
        let weight = plots.iter().flat_map(|plot| &plot.series).map(|s| s.shape.weight()).sum();
        for row in panels.chunks(columns) {
            let mut top = y;
            for (panel, &cell) in row.iter().zip(&cells) {
                top = top.max(panel.draw_heading(&mut canvas, cell, y)?);
            }
            for (panel, &cell) in row.iter().zip(&cells) {
                let layout = Layout::of(panel.plot, panel.extents, Cell { top, ..cell })?;
                if !panel.plot.without_axes {
                    draw_grid(&mut canvas, panel.plot, &layout);
                    draw_axes(&mut canvas, &layout);
                }
                Painter::new(&mut canvas, &layout, &mut caveats).draw(
                    &panel.plot.series,
                    &panel.looks,
                    weight,
                );
                y = y.max(
                    layout.frame.high[Y]
                        + layout.room_for(X)
                        + if panel.plot.without_axes { 0.0 } else { 4.0 },
                );
            }
        }
        let notes = wrapped(&Vec::from_iter(caveats).join(" "), NOTE_SIZE, WIDTH - 16.0);
        let height = block_size(&notes, NOTE_SIZE)[Y];
        let font = Font { ink: Ink::Muted, ..Font::centred(NOTE_SIZE) };
        canvas.texts(font, [(notes, [WIDTH / 2.0, y + height / 2.0])]);
        Ok(Figure { svg: canvas.finish(y + height + 3.0, &alt_text), alt_text })
    }
}

/// A plot, with all that can be known of it before it has a place.
struct Panel<'a> {
    plot: &'a Plot,
    extents: [Extent; 2],
    looks: Vec<Look>,
    legend: Legend,
}

impl<'a> Panel<'a> {
    fn new(plot: &'a Plot, inks: &[Ink]) -> Result<Self> {
        if let Some(error) = &plot.error {
            return Err(error.clone());
        }
        if plot.series.iter().all(|series| series.shape.is_empty()) {
            return Err(Error::invalid("a plot", "given at least one finite point", "empty"));
        }
        let extents = [Extent::of(plot, X)?, Extent::of(plot, Y)?];
        let looks = Look::of_each(&plot.series, inks);
        let legend =
            if plot.legend_off { Legend::default() } else { Legend::of(&plot.series, &looks) };
        Ok(Self { plot, extents, looks, legend })
    }

    /// Draws the title and the legend from `top` down, and tells where the frame may start.
    fn draw_heading(&self, canvas: &mut Canvas, cell: Cell, top: f64) -> Result<f64> {
        let centre = Layout::of(self.plot, self.extents, cell)?.frame.centre()[X];
        let span = [cell.left, cell.left + cell.width];
        let size = if cell.width < 150.0 { NOTE_SIZE } else { TITLE_SIZE };
        // Bold type is wider than the estimate.
        let room = 0.92 * 2.0 * (centre - span[0]).min(span[1] - centre);
        let title = wrapped(&self.plot.title, size, room);
        let height = block_size(&title, size)[Y];
        canvas.texts(
            Font { bold: true, ..Font::centred(size) },
            [(title, [centre, top + height / 2.0])],
        );
        let top = top + if height > 0.0 { height + 2.0 } else { 0.0 };
        Ok(top
            + self.legend.draw(canvas, span, centre, top)
            + if self.plot.without_axes { 2.0 } else { 6.0 })
    }
}

/// A label that a whole row shares is written once, on the left.
fn drop_repeated_y_labels(row: &mut [Plot]) {
    if row.iter().all(|plot| !plot.without_axes && plot.axes[Y].label == row[0].axes[Y].label) {
        row[1..].iter_mut().for_each(|plot| plot.axes[Y].label.clear());
    }
}

/// Removes and returns the legend of several panels, if they all have the same.
fn take_common_legend(panels: &mut [Panel]) -> Legend {
    let mut common = Legend::default();
    let shown = || panels.iter().filter(|panel| !panel.plot.legend_off).map(|panel| &panel.legend);
    if panels.len() > 1 && shown().all(|legend| Some(legend) == shown().next()) {
        for panel in panels.iter_mut().filter(|panel| !panel.plot.legend_off) {
            common = std::mem::take(&mut panel.legend);
        }
    }
    common
}

/// The cell of each column, with the margin that its widest lettering needs.
fn column_cells(panels: &[Panel], columns: usize) -> Result<Vec<Cell>> {
    let width = WIDTH / columns as f64;
    let cell = |column: usize| {
        let mut cell = Cell { left: column as f64 * width, width, top: 0.0, margin: 0.0 };
        // With equal axes the margin changes the ticks, and so the margin: hence a second round.
        for _round in 0..2 {
            for panel in panels.iter().skip(column).step_by(columns) {
                let needed = Layout::of(panel.plot, panel.extents, cell)?.room_for(Y);
                cell.margin = cell.margin.max(needed);
            }
        }
        Ok(cell)
    };
    let mut cells = (0..columns).map(cell).collect::<Result<Vec<_>>>()?;
    // With equal axes the width sets the scale, which must not depend on who carries the y label.
    if panels.iter().all(|panel| panel.plot.equal_axes) {
        let widest = cells.iter().map(|cell| cell.margin).fold(0.0, f64::max);
        cells.iter_mut().for_each(|cell| cell.margin = widest);
    }
    Ok(cells)
}
