//! Bars and boxplots.

use super::{Look, Painter};
use crate::plot::canvas::{Marker, Pen};
use crate::plot::extent::least_gap;
use crate::plot::geometry::{Point, Rect, X, Y, oriented};
use crate::plot::layout::Layout;
use crate::plot::series::{Series, Shape};
use crate::summary::Boxplot;

/// How the series of bars share the room around each position.
pub(super) struct Slots {
    width: f64,
    /// The series that stand side by side: none if no two have a position in common.
    abreast: Vec<usize>,
}

impl Slots {
    pub fn of(all: &[Series], layout: &Layout) -> Self {
        let (mut abreast, mut positions) = (Vec::new(), Vec::new());
        for (i, series) in all.iter().enumerate() {
            if let Shape::Bars(points) = &series.shape {
                abreast.push(i);
                positions.extend(points.iter().map(|point| point[X]));
            }
        }
        positions.sort_by(f64::total_cmp);
        if !positions.windows(2).any(|pair| pair[0] == pair[1]) {
            abreast.clear();
        }
        let scale = layout.scales[X];
        let gap = least_gap(scale.log, positions.into_iter()) / (scale.ends[1] - scale.ends[0]);
        let widest = 72.0 * abreast.len().max(1) as f64;
        Self { width: (0.78 * gap * scale.length()).min(widest), abreast }
    }

    /// The left and right sides of a series' bars, in pixels from their positions.
    pub fn of_series(&self, index: usize) -> [f64; 2] {
        let rank = self.abreast.iter().position(|&i| i == index).unwrap_or(0);
        let share = self.width / self.abreast.len().max(1) as f64;
        [rank, rank + 1].map(|k| k as f64 * share - self.width / 2.0)
    }
}

impl Painter<'_> {
    pub(super) fn bars(&mut self, points: &[Point], look: Look, [left, right]: [f64; 2]) {
        let base = self.layout.scales[Y].pixel(0.0);
        let mut tops = self.placed_apart(points);
        tops.retain(|top| !top[X].is_nan());
        tops.sort_by(|a, b| a[X].total_cmp(&b[X]));
        let hairline = right - left < 1.0;
        // Bars thinner than a pixel merge into one for each column, as tall as they reach.
        let columns = tops.chunk_by(|a, b| hairline && a[X].floor() == b[X].floor());
        let bars = columns.filter_map(|tops| {
            let x = tops[0][X];
            let sides = if hairline { [x.floor(), x.floor() + 1.0] } else { [x + left, x + right] };
            let [low, high] =
                tops.iter().fold([base; 2], |[a, b], top| [a.min(top[Y]), b.max(top[Y])]);
            Rect::spanning([sides[0], low], [sides[1], high]).intersection(&self.layout.frame)
        });
        self.canvas.rectangles(look.pen.ink, look.opacity, &bars.collect::<Vec<_>>());
    }

    pub(super) fn boxplot(&mut self, summary: &Boxplot, axis: usize, position: f64, look: Look) {
        let (values, positions) = (self.layout.scales[axis], self.layout.scales[1 - axis]);
        let middle = positions.pixel(position);
        let half = (0.27 * (positions.pixel(position + 1.0) - middle).abs()).min(36.0);
        let at =
            |value: f64, aside: f64| oriented(axis, values.pixel(value), middle + aside * half);
        let across = |value: f64, reach: f64| vec![at(value, -reach), at(value, reach)];
        self.admit([summary.lower_whisker], axis);

        let body =
            Rect::spanning(at(summary.lower_quartile, -1.0), at(summary.upper_quartile, 1.0));
        self.fill(vec![body.outline()], look);
        let lines = vec![
            body.outline(),
            vec![at(summary.lower_whisker, 0.0), at(summary.lower_quartile, 0.0)],
            vec![at(summary.upper_quartile, 0.0), at(summary.upper_whisker, 0.0)],
            across(summary.lower_whisker, 0.45),
            across(summary.upper_whisker, 0.45),
        ];
        self.stroke(lines, look.pen);
        self.stroke(vec![across(summary.median, 1.0 - 0.6 / half)], Pen::solid(look.pen.ink, 2.6));
        let outliers: Vec<_> =
            summary.outliers.iter().map(|&v| oriented(axis, v, position)).collect();
        self.points(&outliers, Look { marker: Marker::Disc, ..look }, Some(1.9));
    }
}
