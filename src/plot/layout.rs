//! Where a plot's frame goes within its cell of the page, and the scales and ticks that follow.

use super::builder::Plot;
use super::canvas::WIDTH;
use super::extent::Extent;
use super::geometry::{Point, Rect, X, Y};
use super::scale::{Scale, levelled};
use super::series::Shape;
use super::text::{LABEL_SIZE, NOTE_SIZE, TICK_SIZE, block_size, width, wrapped};
use super::ticks::Ticks;
use crate::error::{Error, Result};
use crate::require;

/// The space between the frame and the labels of its ticks.
pub(super) const TICK_GAP: f64 = 8.0;
/// The space between those labels and the label of the axis.
pub(super) const LABEL_GAP: f64 = 7.0;
/// The space outside that label.
pub(super) const EDGE: f64 = 6.0;
/// The smallest type in which crowded names are written.
const SMALLEST_SIZE: f64 = 8.5;

/// The room that a plot is given.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub left: f64,
    pub width: f64,
    /// The top of the frame.
    pub top: f64,
    /// The room on the left of the frame.
    pub margin: f64,
}

/// All that is written along one axis.
#[derive(Default)]
pub(super) struct Lettering {
    pub ticks: Ticks,
    /// The lines of each tick's label.
    pub blocks: Vec<Vec<String>>,
    pub size: f64,
    pub turned: bool,
    /// How far the ticks' labels reach, at right angles to the axis.
    pub depth: f64,
    pub label: Vec<String>,
}

pub(super) struct Layout {
    pub cell: Cell,
    pub frame: Rect,
    pub scales: [Scale; 2],
    pub lettering: [Lettering; 2],
}

impl Layout {
    pub fn of(plot: &Plot, extents: [Extent; 2], cell: Cell) -> Result<Self> {
        if plot.equal_axes && plot.axes[X].log != plot.axes[Y].log {
            let expected = "logarithmic on both axes or on neither";
            return Err(Error::invalid("a plot with equal axes", expected, "so on one"));
        }
        let room = cell.width - cell.margin - if plot.without_axes { cell.margin } else { 16.0 };
        let name = "the width that the labels and the other columns leave to a plot";
        require::that(room >= 16.0, name, "at least 16 pixels", room.round())?;
        let usual = match plot.equal_axes {
            true => 500.0,
            false => (330.0 * (cell.width / WIDTH).sqrt()).round(),
        };
        let mut ends = extents.map(|extent| extent.ends);
        let image = plot.series.iter().any(|series| matches!(series.shape, Shape::Image(_)));
        let free = plot.axes.each_ref().map(|axis| axis.range.is_none() && !image);
        let fit = |mut ends| -> Result<_> {
            let mut size = [room, plot.height.unwrap_or(usual)];
            if plot.equal_axes {
                equalise(&mut size, &mut ends, free)?;
            }
            Ok((size, ends))
        };
        if free[X] {
            let (size, fitted) = fit(ends)?;
            let scale = Scale { log: plot.axes[X].log, ends: fitted[X], pixels: [0.0, size[X]] };
            ends[X] = with_room_for_arrows(plot, &scale, ends[X]);
        }
        let (size, ends) = fit(ends)?;
        let left = cell.left + cell.margin + (room - size[X]) / 2.0;
        let frame = Rect::spanning([left, cell.top], [left + size[X], cell.top + size[Y]]);
        let scales = [X, Y].map(|axis| {
            let mut pixels = [frame.low[axis], frame.high[axis]];
            if axis == Y && !image {
                pixels.reverse();
            }
            Scale { log: plot.axes[axis].log, ends: ends[axis], pixels }
        });
        let lettering = [X, Y].map(|axis| match plot.without_axes {
            true => Lettering::default(),
            false => Lettering::of(plot, axis, &scales[axis], extents[axis].whole, cell.width),
        });
        Ok(Self { cell, frame, scales, lettering })
    }

    /// The room that the lettering of an axis takes beside the frame.
    pub fn room_for(&self, axis: usize) -> f64 {
        let Lettering { blocks, depth, label, .. } = &self.lettering[axis];
        let ticks = if blocks.is_empty() { 0.0 } else { TICK_GAP + depth };
        let label =
            if label.is_empty() { 0.0 } else { LABEL_GAP + block_size(label, LABEL_SIZE)[Y] };
        ticks + label + EDGE
    }

    pub fn pixel(&self, point: Point) -> Point {
        [X, Y].map(|axis| self.scales[axis].pixel(point[axis]))
    }
}

/// Extends the horizontal axis so that each arrow's label fits beyond its tip.
fn with_room_for_arrows(plot: &Plot, scale: &Scale, [mut low, mut high]: [f64; 2]) -> [f64; 2] {
    for series in &plot.series {
        let Shape::Arrow { from, to } = series.shape else { continue };
        let pixels = (width(&series.name, NOTE_SIZE) + 6.0).min(scale.length() / 4.0);
        // Extending the axis shrinks its unit, hence the allowance of a quarter.
        let room = 1.25 * pixels / scale.length() * (scale.ends[1] - scale.ends[0]);
        let tip = levelled(scale.log, to[X]);
        if (tip.abs() + room).is_finite() && to[X] > from[X] {
            high = high.max(tip + room);
        } else if (tip.abs() + room).is_finite() && to[X] < from[X] {
            low = low.min(tip - room);
        }
    }
    [low, high]
}

/// Shrinks the frame to the shape of the data. A free axis is extended rather than left a sliver.
fn equalise(size: &mut Point, ends: &mut [[f64; 2]; 2], free: [bool; 2]) -> Result<()> {
    let spans = ends.map(|[low, high]| high - low);
    let unit = (size[X] / spans[X]).min(size[Y] / spans[Y]);
    let longest = require::representable("the range of an axis", spans[X].max(spans[Y]))? * unit;
    for axis in [X, Y] {
        let least = if free[axis] { size[axis].min([0.8, 0.45][axis] * longest) } else { 0.0 };
        let extra = (least / unit - spans[axis]).max(0.0) / 2.0;
        ends[axis] = [ends[axis][0] - extra, ends[axis][1] + extra];
        require::representable("the range of an axis", ends[axis][1] - ends[axis][0])?;
        size[axis] = least.max(spans[axis] * unit);
        require::that(
            size[axis] >= 0.5,
            "each side of a plot with equal axes",
            "at least half a pixel",
            size[axis],
        )?;
    }
    Ok(())
}

impl Lettering {
    fn of(plot: &Plot, axis: usize, scale: &Scale, whole: bool, cell_width: f64) -> Self {
        let names = &plot.axes[axis].names;
        let (mut size, mut room, mut turned) = (TICK_SIZE, cell_width / 3.0, false);
        let ticks = if names.is_empty() {
            Ticks::numbered(scale, whole, axis == X)
        } else {
            let slot = (scale.pixel(2.0) - scale.pixel(1.0)).abs();
            let fits = |name: &String| {
                let lines = wrapped(name, size, slot - 6.0);
                lines.len() <= 3 && block_size(&lines, size)[X] <= slot - 4.0
            };
            turned = axis == X && !names.iter().all(fits);
            if axis == X && !turned {
                room = slot - 6.0;
            } else if turned || slot < 2.5 * size {
                (size, room) = ((slot - 1.0).clamp(SMALLEST_SIZE, size), f64::INFINITY);
            }
            Ticks::named(scale, names, SMALLEST_SIZE)
        };
        let blocks: Vec<_> =
            ticks.major.iter().map(|(_, text)| wrapped(text, size, room)).collect();
        let outwards = if axis == X && !turned { Y } else { X };
        let depth =
            blocks.iter().map(|lines| block_size(lines, size)[outwards]).fold(0.0, f64::max);
        let label = wrapped(&plot.axes[axis].label, LABEL_SIZE, scale.length().max(80.0) + 20.0);
        Self { ticks, blocks, size, turned, depth, label }
    }
}
