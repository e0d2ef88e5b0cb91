//! The series that annotate: arrows, labels, reference lines and regions.

use std::fmt::Display;

use super::builder::Plot;
use super::coordinate::{Coordinate, CoordinatePair, finite_point};
use super::geometry::{X, Y};
use super::series::Shape;
use crate::error::Result;
use crate::require;

impl Plot {
    /// An arrow, with its label in a free place near its tip.
    pub fn arrow(
        self,
        label: impl Display,
        from: impl CoordinatePair,
        to: impl CoordinatePair,
    ) -> Self {
        let shape = finite_point("an arrow", from)
            .and_then(|from| Ok(Shape::Arrow { from, to: finite_point("an arrow", to)? }));
        self.add(&label, shape)
    }

    /// Markers from at most 500 rows `(label, x, y)`, each with its label in a free place nearby.
    pub fn labelled_points(
        self,
        name: impl Display,
        rows: impl IntoIterator<Item = (impl Display, impl Coordinate, impl Coordinate)>,
    ) -> Self {
        let rows = rows
            .into_iter()
            .map(|(label, x, y)| Ok((label.to_string(), (x, y).into_coordinates()?)));
        let shape = rows.collect::<Result<(Vec<_>, Vec<_>)>>().and_then(|(labels, points)| {
            require::count_in("the number of labelled points", points.len(), 0..=500)?;
            Ok(Shape::LabelledPoints { labels, points })
        });
        self.add(&name, shape)
    }

    /// A text centred on a point, and moved inwards if it would stick out of the frame.
    pub fn label(self, text: impl Display, at: impl CoordinatePair) -> Self {
        self.add(&text, finite_point("a label", at).map(|at| Shape::Label { at, target: None }))
    }

    /// A text centred on `text_at`, with a thin arrow from it to `target`.
    pub fn pointer(
        self,
        text: impl Display,
        text_at: impl CoordinatePair,
        target: impl CoordinatePair,
    ) -> Self {
        let shape = finite_point("a pointer", text_at).and_then(|at| {
            Ok(Shape::Label { at, target: Some(finite_point("a pointer", target)?) })
        });
        self.add(&text, shape)
    }

    /// A horizontal line across the frame. It is grey unless it has a name.
    pub fn horizontal(self, name: impl Display, y: impl Coordinate) -> Self {
        self.add(&name, rule(Y, "the height of a horizontal line", y))
    }

    /// A vertical line across the frame. It is grey unless it has a name.
    pub fn vertical(self, name: impl Display, x: impl Coordinate) -> Self {
        self.add(&name, rule(X, "the position of a vertical line", x))
    }

    /// A closed region, outlined and lightly filled.
    pub fn polygon(
        self,
        name: impl Display,
        vertices: impl IntoIterator<Item = impl CoordinatePair>,
    ) -> Self {
        let vertices = vertices.into_iter().map(|vertex| finite_point("a polygon", vertex));
        let shape = vertices.collect::<Result<Vec<_>>>().and_then(|vertices| {
            require::at_least("the number of vertices of a polygon", vertices.len(), 3)?;
            Ok(Shape::Polygon(vertices))
        });
        self.add(&name, shape)
    }
}

fn rule(axis: usize, name: &str, value: impl Coordinate) -> Result<Shape> {
    let value = value.into_coordinate()?;
    require::finite(name, value)?;
    Ok(Shape::Rule { axis, value })
}
