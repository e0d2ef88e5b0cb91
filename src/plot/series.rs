//! What a plot holds: named shapes in the units of the data.

use super::geometry::Point;
use super::palette::Ink;
use super::raster::Raster;
use crate::summary::Boxplot;

#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// Broken wherever a point is not finite.
    Line(Vec<Point>),
    Points(Vec<Point>),
    Bars(Vec<Point>),
    /// Rows of x, low and high.
    Band(Vec<[f64; 3]>),
    /// The outline of the bins, from the axis back to the axis.
    Histogram(Vec<Point>),
    /// The values run along `axis`, at `position` on the other.
    Boxplot {
        summary: Boxplot,
        axis: usize,
        position: f64,
    },
    Arrow {
        from: Point,
        to: Point,
    },
    LabelledPoints {
        labels: Vec<String>,
        points: Vec<Point>,
    },
    Label {
        at: Point,
        target: Option<Point>,
    },
    /// The line across the frame on which the coordinate `axis` equals `value`.
    Rule {
        axis: usize,
        value: f64,
    },
    Polygon(Vec<Point>),
    Contours {
        lines: Vec<Point>,
        corners: [Point; 2],
    },
    Image(Raster),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dash {
    Solid,
    Dashed,
    Dotted,
}

#[derive(Clone, Debug)]
pub(super) struct Series {
    /// The legend's entry, or the text of an arrow or a label.
    pub name: String,
    pub shape: Shape,
    pub dash: Dash,
    /// The colour that the caller chose, if any.
    pub ink: Option<Ink>,
}

impl Shape {
    /// Areas go under everything else, whatever the order in which they were added.
    pub fn is_area(&self) -> bool {
        use Shape::*;
        matches!(self, Band(_) | Histogram(_) | Bars(_) | Polygon(_) | Image(_))
    }

    pub fn is_empty(&self) -> bool {
        use Shape::*;
        match self {
            Line(points) | Points(points) | Bars(points) | LabelledPoints { points, .. } => {
                !points.iter().any(|point| point.iter().all(|v| v.is_finite()))
            }
            Band(rows) => rows.iter().all(|row| row.iter().any(|v| v.is_nan())),
            _ => false,
        }
    }

    pub fn is_cloud(&self) -> bool {
        matches!(self, Self::Points(_) | Self::LabelledPoints { .. })
    }

    /// The shape's claim on the vertices that a figure can afford.
    pub fn weight(&self) -> usize {
        use Shape::*;
        let vertices = match self {
            Line(points) | Points(points) | Histogram(points) | Polygon(points) => points.len(),
            LabelledPoints { points, .. } | Contours { lines: points, .. } => points.len(),
            Band(rows) => 2 * rows.len(),
            Boxplot { summary, .. } => summary.outliers.len(),
            Bars(_) | Arrow { .. } | Label { .. } | Rule { .. } | Image(_) => 0,
        };
        vertices.min(4000)
    }
}
