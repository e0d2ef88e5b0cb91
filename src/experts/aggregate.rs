//! Replaying the rounds: predict, see the outcome, learn.

use nalgebra::{DMatrix, DVector};

use super::learner::{equal_weights, in_round};
use super::{Forecasts, SimplexLearner};
use crate::descent::Loss;
use crate::display::{Table, grid, show_as_table};
use crate::error::{Error, Result};
use crate::require;
use crate::vector::{Buffer, dot, vectorised};

/// What a learner is told after each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    /// Each expert's own loss, as in (3.7). The learner competes with the best expert.
    Losses,
    /// The gradient of the mixture's loss, as in (3.2) and (3.13). The learner competes with the
    /// best mixture.
    Gradients,
}

/// The outcome of [`Forecasts::aggregate`]. It displays its total loss and its last weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Aggregate {
    pub(super) names: Vec<String>,
    predictions: DVector<f64>,
    total_loss: f64,
    weights: Vec<f64>,
    history: Option<DMatrix<f64>>,
}

impl Forecasts {
    /// Predicts each round by ⟨θₜ, h(t)⟩, where θₜ depends only on the rounds before it. Costs T
    /// updates of the learner, and O(T + d) memory. The [module's example](super) runs one.
    ///
    /// # Errors
    /// If the learner has not one weight for each expert, or if it or the loss fails. The message
    /// names the round.
    pub fn aggregate(
        &self,
        learner: impl SimplexLearner,
        feedback: Feedback,
        loss: impl Loss,
    ) -> Result<Aggregate> {
        self.replay(learner, feedback, &loss, |_| {})
    }

    /// As [`aggregate`](Self::aggregate), and keeps all the weights for [`Aggregate::history`].
    ///
    /// # Errors
    /// As [`aggregate`](Self::aggregate).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let forecasts = Forecasts::new(&dmatrix![1.0, 0.0; 1.0, 0.0], &dvector![0.0, 0.0])?;
    /// let learner = simplex_descent(2, 0.5)?;
    /// let run = forecasts.aggregate_with_history(learner, Feedback::Losses, SquareLoss)?;
    /// assert_eq!(run.history()?, &dmatrix![0.5, 0.5; 0.25, 0.75]);
    /// assert_eq!((run.predictions(), run.weights()), (&dvector![0.5, 0.25], &[0.0, 1.0][..]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn aggregate_with_history(
        &self,
        learner: impl SimplexLearner,
        feedback: Feedback,
        loss: impl Loss,
    ) -> Result<Aggregate> {
        let mut rows = Vec::with_capacity(self.rounds() * self.experts());
        let run = self.replay(learner, feedback, &loss, |theta| rows.extend_from_slice(theta))?;
        let history = DMatrix::from_row_slice(self.rounds(), self.experts(), &rows);
        Ok(Aggregate { history: Some(history), ..run })
    }

    /// A table of the total and mean loss of each expert, of their plain average, of the named
    /// runs, and of the [best mixture](Self::best_mixture) in hindsight.
    ///
    /// # Errors
    /// If a run has another number of rounds, or as [`best_mixture`](Self::best_mixture).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let table = parse_table("sold,Ada,Bo\n10,7,13")?;
    /// let scores = Forecasts::of(&table, "sold", &["Ada", "Bo"])?.scores(&[], SquareLoss)?;
    /// let ada = scores.to_text().lines().nth(1).unwrap().replace(' ', "");
    /// assert_eq!(ada, "Ada99");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn scores(&self, runs: &[(&str, &Aggregate)], loss: impl Loss) -> Result<Table> {
        let totals = self.totals(&loss)?;
        let names = self.names().iter().map(String::as_str);
        let mut rows: Vec<(&str, f64)> = names.zip(totals.iter().copied()).collect();
        let equal = equal_weights(self.experts())?;
        rows.push(("plain average", self.total_of(self.mixed(&equal), &loss)?));
        for &(name, run) in runs {
            require::length(&format!("the run {name:?}"), run.predictions.len(), self.rounds())?;
            rows.push((name, self.total_of(run.predictions.iter().copied(), &loss)?));
        }
        rows.push(("best mixture in hindsight", self.best_mixture(loss)?.total_loss));
        let rows = rows.into_iter().map(|(name, sum)| (name, sum, sum / self.rounds() as f64));
        Ok(Table::from_rows(["forecaster", "total loss", "mean loss"], rows))
    }

    fn replay(
        &self,
        mut learner: impl SimplexLearner,
        feedback: Feedback,
        loss: &impl Loss,
        mut record: impl FnMut(&[f64]),
    ) -> Result<Aggregate> {
        let charges = &mut *Buffer::zeros(self.experts());
        let mut predictions = Vec::with_capacity(self.rounds());
        vectorised(
            #[inline(always)]
            || {
                for (t, round) in self.iter().enumerate() {
                    let weights = learner.weights();
                    require::length("the learner's weights", weights.len(), self.experts())?;
                    record(weights);
                    let prediction = play(&mut learner, feedback, loss, round, charges);
                    predictions.push(prediction.map_err(in_round(t + 1))?);
                }
                Ok::<(), Error>(())
            },
        )?;
        Ok(Aggregate {
            names: self.names().to_vec(),
            total_loss: self.total_of(predictions.iter().copied(), loss)?,
            predictions: predictions.into(),
            weights: learner.weights().to_vec(),
            history: None,
        })
    }
}

#[inline(always)]
fn play(
    learner: &mut impl SimplexLearner,
    feedback: Feedback,
    loss: &impl Loss,
    (h, y): (&[f64], f64),
    charges: &mut [f64],
) -> Result<f64> {
    let prediction = dot(learner.weights(), h);
    match feedback {
        Feedback::Losses => {
            for (charge, &forecast) in charges.iter_mut().zip(h) {
                *charge = loss.value(y, forecast)?;
            }
        }
        Feedback::Gradients => {
            let slope = loss.slope(y, prediction)?;
            for (charge, &forecast) in charges.iter_mut().zip(h) {
                *charge = slope * forecast;
            }
        }
    }
    learner.observe(charges)?;
    Ok(prediction)
}

impl Aggregate {
    /// The prediction of each round.
    pub fn predictions(&self) -> &DVector<f64> {
        &self.predictions
    }

    /// The total loss (3.1) of the predictions.
    pub fn total_loss(&self) -> f64 {
        self.total_loss
    }

    /// The regret against a rival of the given total loss: the difference of totals, over T.
    ///
    /// # Errors
    /// If the rival's total is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let forecasts = Forecasts::new(&dmatrix![0.0, 6.0], &dvector![1.0])?;
    /// let run = forecasts.aggregate(simplex_descent(2, 0.1)?, Feedback::Losses, SquareLoss)?;
    /// assert_eq!(run.regret(forecasts.best_expert(SquareLoss)?.1)?, 4.0 - 1.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn regret(&self, rival_total: f64) -> Result<f64> {
        require::finite("the rival's total loss", rival_total)?;
        let rounds = self.predictions.len() as f64;
        require::representable("the regret", (self.total_loss - rival_total) / rounds)
    }

    /// The weights after the last round, which are those to use in the next.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The prediction for the next round, given each expert's forecast for it. The
    /// [module's example](super) makes one.
    ///
    /// # Errors
    /// If there is not one finite forecast for each expert.
    pub fn predict(&self, forecasts: &[f64]) -> Result<f64> {
        require::length("forecasts", forecasts.len(), self.weights.len())?;
        require::sample("forecasts", forecasts)?;
        require::representable("the prediction", dot(&self.weights, forecasts))
    }

    /// The weights θ₁, …, θ_T that were used, one round a row.
    ///
    /// # Errors
    /// Unless the run was made by [`Forecasts::aggregate_with_history`].
    pub fn history(&self) -> Result<&DMatrix<f64>> {
        let absent = || Error::invalid("the run", "made by `aggregate_with_history`", "not");
        self.history.as_ref().ok_or_else(absent)
    }
}

show_as_table!(Aggregate, |run| weights_table(
    &[("total loss", run.total_loss)],
    &run.names,
    &run.weights
));

/// One row: some named figures, then each expert's weight.
pub(super) fn weights_table(figures: &[(&str, f64)], names: &[String], weights: &[f64]) -> Table {
    let first = figures.len();
    grid(
        (1, first + weights.len()),
        |_| "".into(),
        |j| {
            figures.get(j).map_or_else(|| format!("weight of {}", names[j - first]), |f| f.0.into())
        },
        |_, j| figures.get(j).map_or_else(|| weights[j - first], |f| f.1).into(),
    )
    .with_corner("")
}
