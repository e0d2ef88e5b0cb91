//! The stretch of each axis that the series need.

use super::builder::Plot;
use super::geometry::{Point, X, Y};
use super::scale::{distinct, levelled, widened};
use super::series::Shape;
use crate::error::{Error, Result};

const NOTHING: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    /// The ends of the axis, levelled.
    pub ends: [f64; 2],
    /// Whether the data are whole numbers, as the ticks must then be.
    pub whole: bool,
}

impl Extent {
    pub fn of(plot: &Plot, axis: usize) -> Result<Self> {
        let settings = &plot.axes[axis];
        let name = ["x", "y"][axis];
        let mut reach = Reach { log: settings.log, all: NOTHING, padded: NOTHING, whole: true };
        // The vertical axis fits what the horizontal one shows.
        let window = plot.axes[X].range.filter(|_| axis == Y).unwrap_or([f64::MIN, f64::MAX]);
        plot.series.iter().for_each(|series| reach.cover(&series.shape, axis, window));
        if !settings.names.is_empty() {
            reach.touch([0.5, settings.names.len() as f64 + 0.5]);
        }
        let has_labels = plot.series.iter().any(|series| {
            matches!(series.shape, Shape::Arrow { .. } | Shape::LabelledPoints { .. })
        });
        let ends = match settings.range {
            Some([low, high]) if settings.log && low <= 0.0 => {
                let found = format_args!("{low:?}..={high:?}");
                let name = format_args!("the {name} range of a logarithmic axis");
                return Err(Error::invalid(name, "positive", found));
            }
            Some(range) => range.map(|end| levelled(settings.log, end)),
            None if reach.all == NOTHING => {
                let kind = if settings.log { "positive" } else { "finite" };
                let name = format_args!("the number of {kind} {name} values to plot");
                return Err(Error::invalid(name, "at least 1", 0));
            }
            None => reach.ends(if has_labels { 0.09 } else { 0.04 }),
        };
        Ok(Self { ends: widened(ends), whole: reach.whole })
    }
}

/// The least distance between two positions, once levelled; 1 if there is only one.
pub(super) fn least_gap(log: bool, positions: impl Iterator<Item = f64>) -> f64 {
    let mut sorted: Vec<f64> =
        positions.map(|x| levelled(log, x)).filter(|x| x.is_finite()).collect();
    sorted.sort_by(f64::total_cmp);
    let gaps = sorted.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0);
    gaps.reduce(f64::min).unwrap_or(1.0)
}

/// The values met so far. Some may touch the frame; others need some room around them.
struct Reach {
    log: bool,
    all: [f64; 2],
    padded: [f64; 2],
    whole: bool,
}

impl Reach {
    fn cover(&mut self, shape: &Shape, axis: usize, window: [f64; 2]) {
        let inside = |x: f64| window[0] <= x && x <= window[1];
        let on_axis = |point: &Point| point[axis];
        match shape {
            Shape::Line(points) => {
                let shown = neighbours_in(window, points.len(), |i| points[i][X]);
                let values = shown.map(|i| points[i][axis]);
                // A graph runs from edge to edge, whereas a path needs room on all sides.
                let graph = points.len() > 1 && points.is_sorted_by(|a, b| a[X] <= b[X]);
                self.data(values, axis == Y || !graph);
            }
            Shape::Band(rows) => {
                let shown = neighbours_in(window, rows.len(), |i| rows[i][0]);
                let columns = if axis == X { 0..1 } else { 1..3 };
                self.data(shown.flat_map(|i| &rows[i][columns.clone()]).copied(), axis == Y);
            }
            Shape::Points(points) | Shape::LabelledPoints { points, .. } => {
                self.data(points.iter().filter(|p| inside(p[X])).map(on_axis), true);
            }
            Shape::Bars(points) if axis == X => {
                self.data(points.iter().map(on_axis), true);
                let half = 0.6 * least_gap(self.log, points.iter().map(on_axis));
                let [low, high] = self.extremes(points.iter().map(on_axis));
                let factor = 10f64.powf(half);
                if low <= high {
                    self.touch(if self.log {
                        [low / factor, high * factor]
                    } else {
                        [low - half, high + half]
                    });
                }
            }
            Shape::Bars(points) | Shape::Histogram(points) if axis == Y => {
                self.data(points.iter().map(on_axis).filter(|&y| y != 0.0), true);
                let least = self.extremes(points.iter().map(on_axis))[0];
                self.touch([if self.log { least / 2.0 } else { 0.0 }]);
            }
            Shape::Bars(points) | Shape::Histogram(points) | Shape::Polygon(points) => {
                self.data(points.iter().map(on_axis), true);
            }
            Shape::Boxplot { summary: s, axis: along, .. } if *along == axis => {
                let parts = [
                    s.lower_whisker,
                    s.lower_quartile,
                    s.median,
                    s.upper_quartile,
                    s.upper_whisker,
                ];
                self.data(parts.iter().chain(&s.outliers).copied(), true);
            }
            Shape::Boxplot { position, .. } => self.touch([position - 0.5, position + 0.5]),
            Shape::Arrow { from, to } => self.data([from[axis], to[axis]], true),
            Shape::Label { at, target } => self.pad([at[axis], target.unwrap_or(*at)[axis]]),
            Shape::Rule { axis: fixed, value } => self.pad((*fixed == axis).then_some(*value)),
            Shape::Contours { corners, .. } => {
                self.touch(corners.iter().map(on_axis));
                self.whole = false;
            }
            Shape::Image(raster) => self.touch([0.5, raster.size[axis] + 0.5]),
        }
    }

    fn data(&mut self, values: impl IntoIterator<Item = f64>, padded: bool) {
        let mut whole = self.whole;
        let extremes = self.extremes(values.into_iter().inspect(|v| {
            whole = whole && (!v.is_finite() || v.fract() == 0.0);
        }));
        self.whole = whole;
        if padded { self.pad(extremes) } else { self.touch(extremes) }
    }

    fn touch(&mut self, values: impl IntoIterator<Item = f64>) {
        self.all = self.extremes(values.into_iter().chain(self.all));
    }

    fn pad(&mut self, values: impl IntoIterator<Item = f64>) {
        self.padded = self.extremes(values.into_iter().chain(self.padded));
        self.touch(self.padded);
    }

    fn extremes(&self, values: impl Iterator<Item = f64>) -> [f64; 2] {
        let drawable = values.filter(|&v| v.is_finite() && (v > 0.0 || !self.log));
        drawable.fold(NOTHING, |[low, high], v| [low.min(v), high.max(v)])
    }

    fn ends(&self, padding: f64) -> [f64; 2] {
        let [low, high] = self.all.map(|v| levelled(self.log, v));
        if !distinct(self.all[0], self.all[1]) {
            return if self.log { [low - 1.0, high + 1.0] } else { [low, high] };
        }
        if self.padded == NOTHING {
            return [low, high];
        }
        let margin = padding * high - padding * low;
        let [first, last] = self.padded.map(|v| levelled(self.log, v));
        // Bars rest on the axis: no margin is worth lifting them off it.
        let floor = if low == 0.0 && first > 0.0 { 0.0 } else { f64::MIN };
        [low.min(first - margin).max(floor), high.max(last + margin).min(f64::MAX)]
    }
}

/// The indices of a line's points that end a segment which may cross the window.
fn neighbours_in(
    [low, high]: [f64; 2],
    count: usize,
    x: impl Fn(usize) -> f64,
) -> impl Iterator<Item = usize> {
    (0..count).filter(move |&i| {
        let (before, here, after) = (x(i.saturating_sub(1)), x(i), x((i + 1).min(count - 1)));
        (low <= here && here <= high)
            || (here < low && before.max(after) > low)
            || (here > high && before.min(after) < high)
    })
}
