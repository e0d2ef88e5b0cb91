//! The series that show data and functions of one variable.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::builder::Plot;
use super::coordinate::{Coordinate, CoordinatePair, all_points, ends};
use super::geometry::{GAP, Point, X, Y};
use super::scale::{interpolate, widened};
use super::series::Shape;
use crate::error::Result;
use crate::require;
use crate::summary::Boxplot;

/// The number of intervals on which a curve is sampled: about one for each pixel.
const INTERVALS: usize = 720;

impl Plot {
    /// The graph of a function, which may return `f64` or `Result<f64>`.
    ///
    /// It is sampled at 721 even steps and, if the range is positive, at as many that are even in
    /// log, so that it is smooth on either kind of axis.
    pub fn curve<V: Coordinate>(
        self,
        name: impl Display,
        range: RangeInclusive<impl Coordinate>,
        mut function: impl FnMut(f64) -> V,
    ) -> Self {
        let range = ends("the range of a curve", range);
        self.add(&name, graph(range, &mut |x| function(x).into_coordinate()))
    }

    /// A line through points `(x, y)`, in their order. One that is not finite leaves a gap.
    pub fn line(
        self,
        name: impl Display,
        points: impl IntoIterator<Item = impl CoordinatePair>,
    ) -> Self {
        self.add(&name, all_points(points).map(Shape::Line))
    }

    /// A staircase that holds each `y` until the next `x`.
    pub fn steps(
        self,
        name: impl Display,
        points: impl IntoIterator<Item = impl CoordinatePair>,
    ) -> Self {
        self.add(&name, all_points(points).map(|points| Shape::Line(staircase(&points))))
    }

    /// A marker at each point `(x, y)`.
    pub fn points(
        self,
        name: impl Display,
        points: impl IntoIterator<Item = impl CoordinatePair>,
    ) -> Self {
        self.add(&name, all_points(points).map(Shape::Points))
    }

    /// A bar from 0 to `y` at each `x`. Series that share a position stand side by side.
    pub fn bars(
        self,
        name: impl Display,
        points: impl IntoIterator<Item = impl CoordinatePair>,
    ) -> Self {
        self.add(&name, all_points(points).map(Shape::Bars))
    }

    /// The area between two lines, from rows `(x, low, high)`.
    /// Give it the name of a line to share that line's colour and entry.
    pub fn band(
        self,
        name: impl Display,
        rows: impl IntoIterator<Item = (impl Coordinate, impl Coordinate, impl Coordinate)>,
    ) -> Self {
        let rows = rows.into_iter().map(|(x, low, high)| {
            Ok([x.into_coordinate()?, low.into_coordinate()?, high.into_coordinate()?])
        });
        self.add(&name, rows.collect::<Result<_>>().map(Shape::Band))
    }

    /// The histogram of a sample as a density, of total area 1, on equal bins from its least value
    /// to its greatest. A bin holds its left end, and the last one holds both.
    pub fn histogram(self, name: impl Display, sample: &[f64], bins: usize) -> Self {
        self.add(&name, density_outline(sample, bins).map(Shape::Histogram))
    }

    /// The [`Boxplot`] of a sample. Successive ones stand at x = 1, 2, 3…, above their names.
    pub fn boxplot(self, name: impl Display, sample: &[f64]) -> Self {
        self.boxplot_along(Y, name.to_string(), sample)
    }

    /// The [`Boxplot`] of a sample. Successive ones lie at y = 1, 2, 3…, beside their names.
    pub fn horizontal_boxplot(self, name: impl Display, sample: &[f64]) -> Self {
        self.boxplot_along(X, name.to_string(), sample)
    }

    fn boxplot_along(mut self, axis: usize, name: String, sample: &[f64]) -> Self {
        let earlier =
            self.series.iter().filter(|s| matches!(s.shape, Shape::Boxplot { .. })).count();
        let names = &mut self.axes[1 - axis].names;
        if names.len() == earlier {
            names.push(name.clone());
        }
        let position = earlier as f64 + 1.0;
        self.add(
            &name,
            Boxplot::of(sample).map(|summary| Shape::Boxplot { summary, axis, position }),
        )
    }
}

fn abscissae([low, high]: [f64; 2]) -> Vec<f64> {
    let fraction = |i: usize| i as f64 / INTERVALS as f64;
    let mut xs: Vec<f64> = (0..=INTERVALS).map(|i| interpolate([low, high], fraction(i))).collect();
    if low > 0.0 {
        let in_log = |i| interpolate([low.ln(), high.ln()], fraction(i)).exp().clamp(low, high);
        xs.extend((1..INTERVALS).map(in_log));
        xs.sort_by(f64::total_cmp);
    }
    xs
}

fn graph(ends: Result<[f64; 2]>, function: &mut dyn FnMut(f64) -> Result<f64>) -> Result<Shape> {
    all_points(abscissae(ends?).into_iter().map(|x| (x, function(x)))).map(Shape::Line)
}

fn staircase(points: &[Point]) -> Vec<Point> {
    let treads = points.windows(2).flat_map(|pair| match pair[0][X].is_finite() {
        true => [pair[0], [pair[1][X], pair[0][Y]]],
        false => [GAP; 2],
    });
    treads.chain(points.last().copied()).collect()
}

fn density_outline(sample: &[f64], bins: usize) -> Result<Vec<Point>> {
    require::sample("sample", sample)?;
    require::count_in("the number of bins", bins, 1..=100_000)?;
    let extremes = sample.iter().fold([f64::MAX, f64::MIN], |[a, b], &x| [a.min(x), b.max(x)]);
    let [low, high] = widened(extremes);
    let span = require::representable("the range of the sample", high - low)?;
    let edge = |i: usize| interpolate([low, high], i as f64 / bins as f64);
    let mut counts = vec![0_usize; bins];
    for x in sample {
        counts[(((x - low) / span * bins as f64) as usize).min(bins - 1)] += 1;
    }
    let tops = counts.iter().enumerate().flat_map(|(i, &count)| {
        let density = count as f64 / sample.len() as f64 * bins as f64 / span;
        [[edge(i), density], [edge(i + 1), density]]
    });
    Ok([[low, 0.0]].into_iter().chain(tops).chain([[high, 0.0]]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_histogram_is_a_density() {
        let outline = density_outline(&[0.0, 1.0, 1.5, 4.0], 2).unwrap();
        let expected = [[0., 0.], [0., 0.375], [2., 0.375], [2., 0.125], [4., 0.125], [4., 0.]];
        assert_eq!(outline, expected);
    }

    #[test]
    fn steps_hold_each_value_until_the_next_x() {
        let stairs = staircase(&[[0.0, 5.0], [1.0, 7.0], [3.0, 6.0]]);
        assert_eq!(stairs, [[0.0, 5.0], [1.0, 5.0], [1.0, 7.0], [3.0, 7.0], [3.0, 6.0]]);
    }

    #[test]
    fn a_curve_is_sampled_finely_on_both_scales_and_never_outside_its_range() {
        let xs = abscissae([1e-6, 0.3]);
        assert_eq!((xs[0], xs[xs.len() - 1]), (1e-6, 0.3));
        assert!(xs.windows(2).all(|w| w[1] / w[0] < 1.02 && w[1] - w[0] < 0.3 / 700.0));
    }
}
