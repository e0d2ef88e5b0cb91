//! The pen, marker and fill of each series.

use crate::plot::canvas::{Marker, Pen};
use crate::plot::palette::Ink;
use crate::plot::series::{Series, Shape};

const MARKERS: [Marker; 4] = [Marker::Disc, Marker::Triangle, Marker::Square, Marker::Diamond];

#[derive(Clone, Copy, Debug)]
pub(in crate::plot) struct Look {
    pub pen: Pen,
    pub marker: Marker,
    pub opacity: f64,
}

impl Look {
    pub fn of_each(all: &[Series], inks: &[Ink]) -> Vec<Self> {
        // Shapes tell named clouds apart for readers who cannot rely on colour.
        let named_clouds = all.iter().filter(|s| s.shape.is_cloud() && !s.name.is_empty()).count();
        let unnamed_lines =
            all.iter().filter(|s| matches!(s.shape, Shape::Line(_)) && s.name.is_empty()).count();
        let look = |(series, &ink): (&Series, &Ink)| {
            let (width, opacity): (f64, f64) = match series.shape {
                Shape::Line(_) if series.name.is_empty() && unnamed_lines > 8 => {
                    (if ink == Ink::Muted { 0.6 } else { 1.2 }, 1.0)
                }
                Shape::Line(_) => (2.0, 1.0),
                Shape::Bars(_) => (1.0, 0.8),
                Shape::Band(_) => (1.0, 0.2),
                Shape::Histogram(_) => (1.2, 0.3),
                Shape::Polygon(_) => (1.5, 0.13),
                Shape::Boxplot { .. } => (1.4, 0.22),
                Shape::Contours { .. } => (0.8, 1.0),
                Shape::Label { .. } => (1.0, 1.0),
                Shape::Rule { .. } if series.name.is_empty() => (0.8, 1.0),
                _ => (1.6, 1.0),
            };
            let faint = if series.name.is_empty() { 1.1 } else { 1.5 };
            let width = if ink == Ink::Muted { width.min(faint) } else { width };
            let marker = match ink {
                Ink::Series(index) if named_clouds > 1 => MARKERS[index % MARKERS.len()],
                _ => Marker::Disc,
            };
            Self { pen: Pen { ink, width, dash: series.dash }, marker, opacity }
        };
        all.iter().zip(inks).map(look).collect()
    }
}
