//! The pictures of an aggregation.

use super::{Aggregate, Forecasts};
use crate::error::Result;
use crate::plot::Plot;
use crate::require;

/// More lines than this would share colours.
const MOST_LINES: usize = 8;

impl Forecasts {
    /// Each expert's forecasts as a line, and the outcomes as grey points, against the round.
    ///
    /// # Errors
    /// If there are more than 8 experts.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let forecasts = Forecasts::new(&dmatrix![4.0, 6.0; 7.0, 9.0], &dvector![5.0, 8.0])?;
    /// forecasts.plot("day", "sales")?.draw("The sales lie between the two forecasts.")?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn plot(&self, x_label: &str, y_label: &str) -> Result<Plot> {
        let series = (0..self.experts()).map(|j| self.iter().map(|(h, _)| h[j]).collect());
        let plot = with_lines(Plot::new(x_label, y_label), self.names(), series)?;
        Ok(plot.points("outcome", (1..).zip(self.outcomes().iter())).muted())
    }
}

impl Aggregate {
    /// Each expert's weight against the round.
    ///
    /// # Errors
    /// If there are more than 8 experts, or the run has no [history](Self::history).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let forecasts = Forecasts::new(&dmatrix![1.0, 0.0; 1.0, 0.0], &dvector![0.0, 0.0])?;
    /// let learner = ExponentialWeights::new(2, 1.0)?;
    /// let run = forecasts.aggregate_with_history(learner, Feedback::Losses, SquareLoss)?;
    /// run.weights_plot("day")?.draw("The second expert gains weight.")?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn weights_plot(&self, x_label: &str) -> Result<Plot> {
        let series = self.history()?.column_iter().map(|column| column.iter().copied().collect());
        with_lines(Plot::new(x_label, "weight").y_range(-0.03..=1.03), &self.names, series)
    }
}

fn with_lines(
    plot: Plot,
    names: &[String],
    series: impl Iterator<Item = Vec<f64>>,
) -> Result<Plot> {
    require::count_in("the number of experts in a figure", names.len(), 1..=MOST_LINES)?;
    Ok(names.iter().zip(series).fold(plot, |plot, (name, line)| plot.line(name, (1..).zip(line))))
}
