//! What it takes to be a strategy: weights, and a way to revise them.

use nalgebra::DVector;

use crate::convex::Simplex;
use crate::descent::Descent;
use crate::error::{Error, Result};
use crate::require;
use crate::vector::{add_scaled, dot, smallest};

const MOST_EXPERTS: usize = 100_000_000;

/// A strategy that keeps a point θₜ of the simplex, and revises it on seeing one number for each
/// expert: its loss, or a coordinate of the gradient. Lower is better in both cases.
///
/// ```
/// # use mathia::prelude::*;
/// /// Trusts whoever did best in the last round.
/// struct Fickle([f64; 2]);
///
/// impl SimplexLearner for Fickle {
///     fn weights(&self) -> &[f64] {
///         &self.0
///     }
///     fn observe(&mut self, losses: &[f64]) -> Result<()> {
///         self.0 = if losses[0] <= losses[1] { [1.0, 0.0] } else { [0.0, 1.0] };
///         Ok(())
///     }
/// }
///
/// // It loses 1 in each round, and either expert ½ on average.
/// assert_eq!(linear_regret(Fickle([1.0, 0.0]), [[1.0, 0.0], [0.0, 1.0]])?, 0.5);
/// # Ok::<(), Error>(())
/// ```
pub trait SimplexLearner {
    /// The weights θₜ for the coming round. They are at least 0 and add up to 1.
    fn weights(&self) -> &[f64];

    /// Moves from θₜ to θₜ₊₁.
    ///
    /// # Errors
    /// If there is not one finite number for each expert. The library's learners are then unchanged.
    fn observe(&mut self, losses: &[f64]) -> Result<()>;
}

impl SimplexLearner for Descent<Simplex> {
    fn weights(&self) -> &[f64] {
        self.point().as_slice()
    }

    fn observe(&mut self, losses: &[f64]) -> Result<()> {
        self.step(losses)
    }
}

/// Projected descent on the simplex (3.2), from equal weights: θₜ₊₁ = π(θₜ − ηgₜ). For another
/// start, use [`Descent::projected`] with [`Simplex`].
///
/// # Errors
/// If d is outside 1 to 10⁸, or η is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// let mut learner = simplex_descent(2, 0.5)?;
/// learner.observe(&[1.0, 0.0])?; // (0, ½) is projected on (¼, ¾).
/// assert_eq!(learner.weights(), [0.25, 0.75]);
/// # Ok::<(), Error>(())
/// ```
pub fn simplex_descent(experts: usize, eta: f64) -> Result<Descent<Simplex>> {
    Descent::projected(Simplex, &DVector::from_vec(equal_weights(experts)?), eta)
}

/// The linearised regret (3.5) of a learner on the loss vectors ℓ₁, …, ℓ_T:
/// (Σₜ ⟨θₜ, ℓₜ⟩ − minⱼ Σₜ ℓⱼₜ)/T. It can be negative.
///
/// # Errors
/// If there is no round, the learner refuses a loss vector, or a total overflows.
///
/// ```
/// # use mathia::prelude::*;
/// // The weights are (½, ½), then (¼, ¾), and the second expert loses nothing.
/// let regret = linear_regret(simplex_descent(2, 0.5)?, [[1.0, 0.0], [1.0, 0.0]])?;
/// assert_eq!(regret, (0.5 + 0.25) / 2.0);
/// # Ok::<(), Error>(())
/// ```
pub fn linear_regret(
    mut learner: impl SimplexLearner,
    losses: impl IntoIterator<Item: AsRef<[f64]>>,
) -> Result<f64> {
    let mut totals = vec![0.0; learner.weights().len()];
    let (mut own_total, mut rounds) = (0.0, 0);
    for losses in losses {
        let losses = losses.as_ref();
        rounds += 1;
        require::length("losses", losses.len(), totals.len()).map_err(in_round(rounds))?;
        require::sample("losses", losses).map_err(in_round(rounds))?;
        own_total += dot(learner.weights(), losses);
        add_scaled(&mut totals, 1.0, losses);
        learner.observe(losses).map_err(in_round(rounds))?;
    }
    require::at_least("the number of rounds T", rounds, 1)?;
    require::representable("the regret", (own_total - smallest(&totals)) / rounds as f64)
}

pub(super) fn equal_weights(experts: usize) -> Result<Vec<f64>> {
    require::count_in("the number of experts d", experts, 1..=MOST_EXPERTS)?;
    Ok(vec![1.0 / experts as f64; experts])
}

/// Adds to an error the round, counted from 1, in which it arose.
pub(super) fn in_round(round: usize) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::Invalid { name, expected, found } => {
            Error::invalid(format_args!("in round {round}, {name}"), expected, found)
        }
        Error::Numerical(reason) => Error::Numerical(format!("in round {round}, {reason}")),
        error => error,
    }
}
