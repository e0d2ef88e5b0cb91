//! Drawing the grid, the axes and their lettering.

use plotters::style::text_anchor::HPos;

use super::builder::Plot;
use super::canvas::{Canvas, Font, Pen};
use super::geometry::{X, Y, oriented};
use super::layout::{EDGE, LABEL_GAP, Layout, TICK_GAP};
use super::palette::Ink;
use super::text::{LABEL_SIZE, block_size};

pub(super) fn draw_grid(canvas: &mut Canvas, plot: &Plot, layout: &Layout) {
    let mut lines = Vec::new();
    for axis in [X, Y].into_iter().filter(|&axis| plot.axes[axis].names.is_empty()) {
        for (value, _) in &layout.lettering[axis].ticks.major {
            let at = layout.scales[axis].pixel(*value);
            lines.push(layout.scales[1 - axis].pixels.map(|end| oriented(axis, at, end)).into());
        }
    }
    canvas.lines(Pen::solid(Ink::Grid, 1.0), &lines);
}

pub(super) fn draw_axes(canvas: &mut Canvas, layout: &Layout) {
    let (frame, cell) = (layout.frame, layout.cell);
    let corner = [frame.low[X], frame.high[Y]];
    let mut lines = vec![vec![frame.low, corner, frame.high]];
    for axis in [X, Y] {
        let (scale, lettering) = (&layout.scales[axis], &layout.lettering[axis]);
        let outwards = if axis == X { 1.0 } else { -1.0 };
        let beside = |along: f64, by: f64| oriented(axis, along, corner[1 - axis] + outwards * by);
        let major = lettering.ticks.major.iter().map(|(value, _)| scale.pixel(*value));
        let minor = lettering.ticks.minor.iter().map(|&value| (scale.pixel(value), 2.5));
        let ticks = major.clone().map(|at| (at, 4.5)).chain(minor);
        lines.extend(ticks.map(|(at, length)| vec![beside(at, 0.0), beside(at, length)]));

        let level = axis == X && !lettering.turned;
        let align = if level { HPos::Center } else { HPos::Right };
        let font = Font { align, turned: lettering.turned, ..Font::centred(lettering.size) };
        let blocks = lettering.blocks.iter().zip(major).map(|(block, at)| {
            let [half_width, half_height] = block_size(block, lettering.size).map(|v| v / 2.0);
            let within_cell =
                at.min(cell.left + cell.width - 3.0 - half_width).max(cell.left + half_width);
            let place = if level {
                beside(within_cell, TICK_GAP - 1.0 + half_height)
            } else {
                beside(at, TICK_GAP)
            };
            (block.clone(), place)
        });
        canvas.texts(font, blocks);

        // The vertical label keeps to the margin, so that those of a column of panels line up.
        let half = block_size(&lettering.label, LABEL_SIZE)[Y] / 2.0;
        let offset = match axis {
            X => TICK_GAP + lettering.depth + LABEL_GAP - 3.0 + half,
            _ => cell.margin - EDGE - half,
        };
        let font = Font { turned: axis == Y, ..Font::centred(LABEL_SIZE) };
        canvas.texts(font, [(lettering.label.clone(), beside(frame.centre()[axis], offset))]);
    }
    canvas.lines(Pen::solid(Ink::Muted, 1.0), &lines);
}
