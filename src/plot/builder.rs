//! The description of one plot: its axes, and the look of its series.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::coordinate::{Coordinate, ends};
use super::figure::Figure;
use super::geometry::{X, Y};
use super::palette::Ink;
use super::panels::Panels;
use super::series::{Dash, Series, Shape};
use crate::error::{Error, Result};
use crate::require;

/// A pair of axes and what to draw on them.
///
/// Each method takes the plot and gives it back. The first error on the way is kept for
/// [`draw`](Self::draw), so a figure needs one `?`. A series' name is its entry in the legend, and
/// an empty name has none. Series of the same name share their colour and their entry.
///
/// ```
/// # use mathia::prelude::*;
/// let figure = Plot::new("n", "n²")
///     .points("squares", (1..=4).map(|n| (n, n * n)))
///     .horizontal("ten", 10.0)
///     .dashed()
///     .draw("The fourth square is the first above ten.")?;
/// assert!(figure.svg().contains(">squares<"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "a plot shows nothing until `draw` is called"]
pub struct Plot {
    pub(super) title: String,
    pub(super) axes: [Axis; 2],
    pub(super) series: Vec<Series>,
    pub(super) height: Option<f64>,
    pub(super) equal_axes: bool,
    pub(super) without_axes: bool,
    pub(super) legend_off: bool,
    pub(super) error: Option<Error>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Axis {
    pub label: String,
    pub log: bool,
    pub range: Option<[f64; 2]>,
    /// The names of the positions 1, 2, 3…, which replace the numbers.
    pub names: Vec<String>,
}

impl Plot {
    /// An empty plot with labelled axes.
    pub fn new(x_label: impl Display, y_label: impl Display) -> Self {
        Self::with_labels([&x_label, &y_label])
    }

    // The public methods are thin generic shells, since each cell compiles those that it calls.
    fn with_labels(labels: [&dyn Display; 2]) -> Self {
        let axes = labels.map(|label| Axis { label: label.to_string(), ..Axis::default() });
        Self { axes, ..Self::default() }
    }

    /// Writes a title above the plot.
    pub fn title(mut self, title: impl Display) -> Self {
        self.title = title.to_string();
        self
    }

    /// Makes the horizontal axis logarithmic. Values ≤ 0 are left out, and the figure says so.
    pub fn log_x(mut self) -> Self {
        self.axes[X].log = true;
        self
    }

    /// Makes the vertical axis logarithmic. Values ≤ 0 are left out, and the figure says so.
    pub fn log_y(mut self) -> Self {
        self.axes[Y].log = true;
        self
    }

    /// Fixes the ends of the horizontal axis. Lines are cut where they cross them.
    pub fn x_range(self, range: RangeInclusive<impl Coordinate>) -> Self {
        self.with_range(X, ends("the x range", range))
    }

    /// Fixes the ends of the vertical axis. Lines are cut where they cross them.
    pub fn y_range(self, range: RangeInclusive<impl Coordinate>) -> Self {
        self.with_range(Y, ends("the y range", range))
    }

    fn with_range(self, axis: usize, ends: Result<[f64; 2]>) -> Self {
        self.with(ends, |plot, ends| plot.axes[axis].range = Some(ends))
    }

    /// Names the positions 1, 2, 3… of the horizontal axis. Crowded names are turned upright.
    pub fn x_names(mut self, names: impl IntoIterator<Item = impl Display>) -> Self {
        self.axes[X].names = names.into_iter().map(|name| name.to_string()).collect();
        self
    }

    /// Names the positions 1, 2, 3… of the vertical axis.
    pub fn y_names(mut self, names: impl IntoIterator<Item = impl Display>) -> Self {
        self.axes[Y].names = names.into_iter().map(|name| name.to_string()).collect();
        self
    }

    /// Gives a unit the same length on both axes, so that angles and circles are true.
    pub fn equal_axes(self) -> Self {
        Self { equal_axes: true, ..self }
    }

    /// Sets the height of the frame, from 20 to 4000 pixels, in a figure 720 wide.
    /// With equal axes, this is the most that it may take.
    pub fn height(self, pixels: impl Coordinate) -> Self {
        self.with_height(pixels.into_coordinate())
    }

    fn with_height(self, pixels: Result<f64>) -> Self {
        let pixels = pixels.and_then(|pixels| {
            let sensible = (20.0..=4000.0).contains(&pixels);
            require::that(sensible, "the height", "between 20 and 4000 pixels", pixels)?;
            Ok(pixels)
        });
        self.with(pixels, |plot, pixels| plot.height = Some(pixels))
    }

    /// Hides the axes, their labels and the grid, as suits a diagram or an image.
    pub fn without_axes(self) -> Self {
        Self { without_axes: true, ..self }
    }

    /// Hides the legend.
    pub fn legend_off(self) -> Self {
        Self { legend_off: true, ..self }
    }

    /// Draws the last series with dashes.
    pub fn dashed(self) -> Self {
        self.restyle("dashed", |series| series.dash = Dash::Dashed)
    }

    /// Draws the last series with dots.
    pub fn dotted(self) -> Self {
        self.restyle("dotted", |series| series.dash = Dash::Dotted)
    }

    /// Draws the last series thin and grey, as a background to the others.
    pub fn muted(self) -> Self {
        self.restyle("muted", |series| series.ink = Some(Ink::Muted))
    }

    /// Gives the last series a colour of the palette, which starts again after eight:
    /// 0 is blue, then vermilion, green, pink, amber, sky blue, violet and brown.
    pub fn colour(self, index: usize) -> Self {
        self.restyle("colour", |series| series.ink = Some(Ink::series(index)))
    }

    /// Draws the plot. The alt text tells what it shows to a reader who cannot see it.
    ///
    /// # Errors
    /// The first error met while the plot was described; or if there is nothing to draw, or the
    /// alt text is empty.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let error = Plot::new("x", "y").histogram("", &[1.0, 2.0], 0).draw("No bins.").unwrap_err();
    /// assert!(error.to_string().starts_with("the number of bins must be between 1 and"));
    /// ```
    pub fn draw(&self, alt_text: impl Display) -> Result<Figure> {
        // Borrowed, since evcxr loses the figure of a last expression that consumes a variable.
        self.draw_alone(&alt_text)
    }

    fn draw_alone(&self, alt_text: &dyn Display) -> Result<Figure> {
        Panels::of([self.clone()]).draw(alt_text)
    }

    pub(super) fn add(self, name: &dyn Display, shape: Result<Shape>) -> Self {
        self.with(shape, |plot, shape| {
            plot.series.push(Series {
                name: name.to_string(),
                shape,
                dash: Dash::Solid,
                ink: None,
            });
        })
    }

    fn restyle(mut self, method: &str, change: impl FnOnce(&mut Series)) -> Self {
        let outcome = self.series.last_mut().map(change).ok_or_else(|| {
            Error::invalid(format_args!("`{method}`"), "called after a series", "called before any")
        });
        self.with(outcome, |_, ()| ())
    }

    fn with<T>(mut self, value: Result<T>, apply: impl FnOnce(&mut Self, T)) -> Self {
        match value {
            Ok(value) => apply(&mut self, value),
            Err(error) => self.error = self.error.or(Some(error)),
        }
        self
    }
}
