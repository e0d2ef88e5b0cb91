//! Drawing the series of a plot within its frame.

mod annotations;
mod boxes;
mod look;

use std::collections::BTreeSet;

pub(super) use look::Look;

use super::canvas::{Canvas, Marker, Pen};
use super::geometry::{GAP, Point, Rect, X, Y};
use super::labels::Wish;
use super::layout::Layout;
use super::obstacles::Obstacles;
use super::palette::Ink;
use super::series::{Series, Shape};
use super::{clip, tangle, thin};

/// The vertices that a whole figure can afford, at about ten bytes each.
const VERTICES: usize = 9000;

/// What the figure must admit to its reader, under the plots.
pub(super) type Caveats = BTreeSet<String>;

pub(super) struct Painter<'a> {
    canvas: &'a mut Canvas,
    layout: &'a Layout,
    caveats: &'a mut Caveats,
    /// The vertices that the current series may use.
    budget: usize,
    obstacles: Obstacles,
    /// The labels that wait for everything else to be drawn.
    floating: Vec<(Wish, Vec<String>, Ink)>,
}

impl<'a> Painter<'a> {
    pub fn new(canvas: &'a mut Canvas, layout: &'a Layout, caveats: &'a mut Caveats) -> Self {
        Self {
            canvas,
            layout,
            caveats,
            budget: 0,
            obstacles: Obstacles::default(),
            floating: Vec::new(),
        }
    }

    /// Draws areas, then lines and points, then text. `weight` is that of the whole figure.
    pub fn draw(mut self, all: &[Series], looks: &[Look], weight: usize) {
        let slots = boxes::Slots::of(all, self.layout);
        let mut order: Vec<usize> = (0..all.len()).collect();
        order.sort_by_key(|&i| {
            (!all[i].shape.is_area(), matches!(all[i].shape, Shape::Label { .. }))
        });
        for i in order {
            self.budget = (VERTICES * all[i].shape.weight() / weight.max(1)).max(100);
            self.series(&all[i], looks[i], slots.of_series(i));
        }
        self.floating_labels();
    }

    fn series(&mut self, series: &Series, look: Look, slot: [f64; 2]) {
        let frame = self.layout.frame;
        match &series.shape {
            Shape::Line(points) | Shape::Contours { lines: points, .. } => {
                self.line(points, look.pen)
            }
            Shape::Points(points) => self.points(points, look, None),
            Shape::Bars(points) => self.bars(points, look, slot),
            Shape::Band(rows) => self.band(rows, look),
            Shape::Histogram(outline) => {
                self.admit(outline.iter().map(|point| point[X]), X);
                self.region(outline.iter().map(|&point| self.layout.pixel(point)).collect(), look);
            }
            Shape::Polygon(vertices) => {
                [X, Y]
                    .into_iter()
                    .for_each(|axis| self.admit(vertices.iter().map(|v| v[axis]), axis));
                let closed = vertices.iter().chain(vertices.first());
                self.region(closed.map(|&point| self.layout.pixel(point)).collect(), look);
            }
            Shape::Boxplot { summary, axis, position } => {
                self.boxplot(summary, *axis, *position, look)
            }
            Shape::Arrow { from, to } => self.arrow(&series.name, [*from, *to], look.pen),
            Shape::LabelledPoints { labels, points } => self.labelled_points(labels, points, look),
            Shape::Label { at, target } => self.label(&series.name, *at, *target, look.pen),
            Shape::Rule { axis, value } => {
                self.admit([*value], *axis);
                let mut ends = [frame.low, frame.high];
                ends.iter_mut()
                    .for_each(|end| end[*axis] = self.layout.scales[*axis].pixel(*value));
                self.stroke(vec![ends.into()], look.pen);
            }
            Shape::Image(raster) => {
                let corners =
                    [[0.5; 2], raster.size.map(|n| n + 0.5)].map(|p| self.layout.pixel(p));
                raster.draw(self.canvas, Rect::spanning(corners[0], corners[1]), frame);
                if raster.block > 1 {
                    self.caveats.insert(format!(
                        "Each cell is the mean of {0} × {0} entries.",
                        raster.block
                    ));
                }
            }
        }
    }

    /// Says so if some of the values have no place on a logarithmic axis.
    fn admit(&mut self, values: impl IntoIterator<Item = f64>, axis: usize) {
        if self.layout.scales[axis].log && values.into_iter().any(|value| value <= 0.0) {
            self.caveats
                .insert("Values ≤ 0 are left out: a logarithmic axis cannot show them.".into());
        }
    }

    /// The points on the page, with a gap for each that has no place there.
    fn placed(&mut self, points: &[Point]) -> Vec<Point> {
        [X, Y].into_iter().for_each(|axis| self.admit(points.iter().map(|p| p[axis]), axis));
        let layout = self.layout;
        let has_place =
            |p: Point| [X, Y].map(|i| p[i].is_finite() && (p[i] > 0.0 || !layout.scales[i].log));
        points
            .iter()
            .map(|&p| if has_place(p) == [true; 2] { layout.pixel(p) } else { GAP })
            .collect()
    }

    /// As `placed`, for series in which a missing point would go unnoticed.
    fn placed_apart(&mut self, points: &[Point]) -> Vec<Point> {
        if !points.as_flattened().iter().all(|value| value.is_finite()) {
            self.caveats.insert("Values that are not finite are left out.".into());
        }
        self.placed(points)
    }

    fn line(&mut self, points: &[Point], pen: Pen) {
        let placed = self.placed(points);
        let stretches = placed.split(|point| point[X].is_nan());
        let lines = stretches.clone().filter(|stretch| stretch.len() > 1).map(<[_]>::to_vec);
        self.stroke(lines.collect(), pen);
        // A value between two gaps has no segment to show it.
        let lone = stretches.filter(|stretch| stretch.len() == 1).map(|stretch| stretch[0]);
        self.markers(lone.collect(), pen.ink, Marker::Disc, pen.width + 0.5);
    }

    fn points(&mut self, points: &[Point], look: Look, radius: Option<f64>) {
        let placed = self.placed_apart(points);
        let crowding = points.len() as f64 * 200_000.0 / self.layout.frame.area();
        let radius = radius.unwrap_or((7.5 / crowding.powf(0.19)).clamp(1.2, 3.6));
        self.markers(placed, look.pen.ink, look.marker, radius);
    }

    fn band(&mut self, rows: &[[f64; 3]], look: Look) {
        self.admit(rows.iter().map(|row| row[0]), X);
        self.admit(rows.iter().map(|row| row[1].max(row[2])), Y);
        let layout = self.layout;
        let missing = |row: &[f64; 3]| {
            row.iter().any(|v| v.is_nan())
                || row[0].is_infinite()
                || (layout.scales[X].log && row[0] <= 0.0)
        };
        let polygons = rows.split(missing).map(|rows| {
            let edge = |side: usize| rows.iter().map(move |row| layout.pixel([row[0], row[side]]));
            edge(1).chain(edge(2).rev()).collect()
        });
        self.fill(polygons.collect(), look);
    }

    fn region(&mut self, outline: Vec<Point>, look: Look) {
        self.budget /= 2;
        self.fill(vec![outline.clone()], look);
        self.stroke(vec![outline], look.pen);
    }

    fn fill(&mut self, polygons: Vec<Vec<Point>>, look: Look) {
        let clipped = polygons.into_iter().map(|polygon| clip::area(polygon, &self.layout.frame));
        let polygons = self.thinned(clipped.filter(|polygon| polygon.len() >= 3).collect());
        self.canvas.areas(look.pen.ink, look.opacity, &polygons);
    }

    fn stroke(&mut self, lines: Vec<Vec<Point>>, mut pen: Pen) {
        let mut lines = clip::lines(lines, &self.layout.frame);
        if tangle::is_tangled(&lines, self.budget) {
            let side;
            (lines, side) = tangle::combed(lines, &self.layout.frame, self.budget);
            self.admit_coarseness(side);
            pen.width = pen.width.min(1.5);
        }
        let lines = self.thinned(lines);
        // A broad pen would blot a jagged line.
        if lines.iter().any(|line| line.len() as f64 > 0.7 * self.layout.frame.size()[X]) {
            pen.width = pen.width.min(1.2);
        }
        self.canvas.lines(pen, &lines);
        let harm = if pen.ink == Ink::Muted { 1.2 } else { 4.0 };
        self.obstacles.lines.extend(lines.into_iter().map(|line| (line, harm)));
    }

    fn thinned(&mut self, lines: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
        let (lines, tolerance) = thin::lines(lines, self.budget);
        self.admit_coarseness(tolerance);
        lines
    }

    fn admit_coarseness(&mut self, pixels: f64) {
        if pixels > 2.5 {
            self.caveats.insert("Lines are simplified: their finer turns are not shown.".into());
        }
    }

    fn markers(&mut self, mut points: Vec<Point>, ink: Ink, marker: Marker, radius: f64) {
        let frame = self.layout.frame.grown(1e-6);
        points.retain(|&point| frame.contains(point));
        let cost = if matches!(marker, Marker::Disc | Marker::Square) { 1 } else { 2 };
        let (points, cell) = thin::cloud(points, &frame, (self.budget / cost).max(100));
        // Markers grow with the cells, so that what was solid stays solid.
        self.canvas.markers(ink, marker, radius.max((0.75 * cell).min(4.5)), &points);
        if cell > 2.0 * radius {
            self.caveats.insert("Where points crowd, one marker stands for several.".into());
        }
        self.obstacles.markers.extend(points);
    }
}
