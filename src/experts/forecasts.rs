//! The record of a season of forecasts.

use nalgebra::DVector;

use super::learner::in_round;
use crate::descent::Loss;
use crate::display::{grid, show_as_table};
use crate::error::Result;
use crate::linalg::{Observations, vetted_rows};
use crate::require;
use crate::vector::{Buffer, dot};

/// What d experts forecast in each of T rounds, and the outcomes. It keeps its own copy of both.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecasts {
    /// The rounds, end to end.
    advice: Buffer,
    outcomes: DVector<f64>,
    names: Vec<String>,
}

impl Forecasts {
    /// From a matrix with one round a row, oldest first, and one expert a column. The experts take
    /// the names of the columns of a [`Labelled`](crate::linalg::Labelled) matrix.
    ///
    /// # Errors
    /// If the matrix is empty, there is not one outcome for each row, or a number is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let forecasts = Forecasts::new(&dmatrix![1.0, 2.0, 3.0; 4.0, 5.0, 6.0], &dvector![2.0, 7.0])?;
    /// assert_eq!((forecasts.rounds(), forecasts.experts()), (2, 3));
    /// assert_eq!(forecasts.iter().last(), Some((&[4.0, 5.0, 6.0][..], 7.0)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(advice: &impl Observations, outcomes: &DVector<f64>) -> Result<Self> {
        let matrix = advice.matrix();
        let rounds = vetted_rows("the forecasts", matrix)?;
        require::length("outcomes", outcomes.len(), matrix.nrows())?;
        require::sample("outcomes", outcomes.as_slice())?;
        Ok(Self { advice: rounds, outcomes: outcomes.clone(), names: advice.column_names() })
    }

    /// From a table with one round a row, oldest first: the column of outcomes, and one column for
    /// each expert.
    ///
    /// # Errors
    /// If a column does not exist, one of their cells is text, missing or not finite, or the
    /// outcome is listed among the experts.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let table = parse_table("day,sold,Ada,Bo\nMon,10,9,13\nTue,20,18,20")?;
    /// let forecasts = Forecasts::of(&table, "sold", &["Ada", "Bo"])?;
    /// assert_eq!(forecasts.expert_losses(SquareLoss)?, dvector![1.0 + 4.0, 9.0]);
    /// # Ok::<(), Error>(())
    /// ```
    #[cfg(feature = "data")]
    pub fn of(
        table: &crate::data::DataFrame,
        outcome: &str,
        experts: &[impl AsRef<str>],
    ) -> Result<Self> {
        use crate::error::Error;
        use crate::linalg::Labelled;

        if experts.iter().any(|name| name.as_ref() == outcome) {
            let expected = "a column other than the outcome";
            return Err(Error::invalid("an expert", expected, format_args!("{outcome:?}")));
        }
        let outcomes = Labelled::of(table, &[outcome])?.into_matrix();
        Self::new(&Labelled::of(table, experts)?, &outcomes.column(0).into())
    }

    /// The number of rounds T.
    pub fn rounds(&self) -> usize {
        self.outcomes.len()
    }

    /// The number of experts d.
    pub fn experts(&self) -> usize {
        self.names.len()
    }

    /// The experts' names.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The outcomes y(1), …, y(T).
    pub fn outcomes(&self) -> &DVector<f64> {
        &self.outcomes
    }

    /// The forecasts h(t) and the outcome y(t) of each round, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&[f64], f64)> + Clone {
        let outcomes = self.outcomes.as_slice().iter().copied();
        self.advice.chunks_exact(self.experts()).zip(outcomes)
    }

    /// The total loss of each expert. The example of [`Forecasts::best_expert`] shows them.
    ///
    /// # Errors
    /// If the loss fails, or a total overflows.
    pub fn expert_losses(&self, loss: impl Loss) -> Result<DVector<f64>> {
        self.totals(&loss)
    }

    /// The total loss Σₜ ℓ(y(t), ⟨θ, h(t)⟩) of the constant weights θ.
    ///
    /// # Errors
    /// If θ is not a point of the simplex with one weight for each expert, the loss fails, or the
    /// total overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let forecasts = Forecasts::new(&dmatrix![0.0, 8.0], &dvector![3.0])?;
    /// assert_eq!(forecasts.mixture_loss(&[0.25, 0.75], SquareLoss)?, 9.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn mixture_loss(&self, weights: &[f64], loss: impl Loss) -> Result<f64> {
        require::length("weights", weights.len(), self.experts())?;
        require::law("weights", weights)?;
        self.total_of(self.mixed(weights), &loss)
    }

    /// ⟨θ, h(t)⟩ in each round.
    pub(super) fn mixed(&self, weights: &[f64]) -> impl Iterator<Item = f64> {
        self.iter().map(move |(h, _)| dot(weights, h))
    }

    /// The total loss of one prediction a round.
    pub(super) fn total_of(
        &self,
        predictions: impl IntoIterator<Item = f64>,
        loss: &impl Loss,
    ) -> Result<f64> {
        let mut total = 0.0;
        for (t, (&y, prediction)) in self.outcomes.iter().zip(predictions).enumerate() {
            total += loss.value(y, prediction).map_err(in_round(t + 1))?;
        }
        require::finite("the total loss", total)?;
        Ok(total)
    }

    pub(super) fn totals(&self, loss: &impl Loss) -> Result<DVector<f64>> {
        let mut totals = vec![0.0; self.experts()];
        for (t, (h, y)) in self.iter().enumerate() {
            for (total, &forecast) in totals.iter_mut().zip(h) {
                *total += loss.value(y, forecast).map_err(in_round(t + 1))?;
            }
        }
        require::sample("the experts' total losses", &totals)?;
        Ok(totals.into())
    }
}

show_as_table!(Forecasts, |f| grid(
    (f.rounds(), f.experts() + 1),
    |t| (t + 1).into(),
    |j| if j == 0 { "outcome".into() } else { f.names[j - 1].clone() },
    |t, j| if j == 0 { f.outcomes[t] } else { f.advice[t * f.experts() + j - 1] }.into(),
)
.with_corner("round"));
