//! The exercises of Chapter 3.

use nalgebra::{dmatrix, dvector};

use super::inputs::{drawn, matrix, vector};
use super::marking::{Exercise, Grade};
use super::{Matrix, Vector};
use crate::descent::SquareLoss;
use crate::error::Result;
use crate::experts::{ExponentialWeights, Feedback, Forecasts, SimplexLearner};
use crate::vector::dot;

const TOO_EARLY: &str =
    "You update before you predict. The weights of round t may use only the rounds before it.";
const WRONG_SIGN: &str = "The exponent has the wrong sign, so the worst experts gain weight.";
const FORGETFUL: &str = "Only the last round counts in your weights. Keep a total for each expert.";
const UNSHIFTED: &str = "The exponentials are too large or too small for a computer. Subtract the \
                         smallest total from all the totals first.";

/// Grades `answer(losses, eta)` against [`ExponentialWeights`]. Row t of `losses` is ℓₜ, and row t
/// of the answer is θₜ.
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_exponential_weights(|losses, _| Ok(DMatrix::zeros(1, losses.ncols())))?;
/// assert!(grade.to_text().contains("has the shape 1 × 2, but it should have the shape 2 × 2"));
/// # Ok::<(), Error>(())
/// ```
pub fn grade_exponential_weights(answer: fn(&Matrix, f64) -> Result<Matrix>) -> Result<Grade> {
    const UNSCALED: &str = "The weights of a round do not add up to 1. Divide them by their sum.";
    let sizes = [(3, 1, 0.5), (4, 2, 2.0), (5, 3, 0.3), (4, 6, 1.5), (12, 4, 0.8)];
    Exercise::<(Matrix, f64)>::new(&["losses", "eta"], |(l, eta)| weights(l, *eta))
        .inputs([
            (dmatrix![0.0, 1.0; 0.0, 0.0], 1.0),
            (dmatrix![0.0, 1.0; 1.0, 0.0; 1.0, 1.0], 0.5),
            (dmatrix![0.0, 1.0, 1.0; 0.0, 0.0, 1.0; 1.0, 0.0, 0.0], 2.0),
        ])
        .inputs(drawn(sizes, |(rounds, d, eta), rng| (matrix(rounds, d, rng), eta)))
        .hard(UNSHIFTED, (dmatrix![800.0, 801.0; 0.0, 0.0], 1.0))
        .hard(UNSHIFTED, (dmatrix![-800.0, -799.0; 0.0, 0.0], 1.0))
        .hard(
            "Subtract the smallest total, not the largest or the mean: no exponent should be \
             positive.",
            (dmatrix![2000.0, 0.0; 0.0, 0.0], 1.0),
        )
        .hard(
            "A weight that has been rounded to 0 can never recover by multiplication. Keep the \
             total losses, and compute the weights afresh from them.",
            (dmatrix![0.0, 500.0; 0.0, 500.0; 500.0, 0.0; 500.0, 0.0; 0.0, 0.0], 1.0),
        )
        .slip(TOO_EARLY, |(l, eta)| {
            Ok(weights(&l.clone().insert_row(l.nrows(), 0.0), *eta)?.remove_row(0))
        })
        .slip(WRONG_SIGN, |(l, eta)| weights(&-l, *eta))
        .slip("The step size η is never used.", |(l, _)| weights(l, 1.0))
        .slip(FORGETFUL, |(l, eta)| {
            // The totals of these differences are the latest losses.
            let before = l.clone().insert_row(0, 0.0).remove_row(l.nrows());
            weights(&(l - before), *eta)
        })
        .slip(UNSCALED, |(l, eta)| Ok(discounts(l, *eta)))
        .slip(UNSCALED, |(l, eta)| Ok(discounts(l, *eta) / l.ncols() as f64))
        .slip(UNSCALED, |(l, eta)| {
            let theta = weights(l, *eta)?;
            Ok(theta.map_with_location(|t, _, weight| weight / theta.row(t).max()))
        })
        .grade(|(l, eta)| answer(l, *eta))
}

fn weights(losses: &Matrix, eta: f64) -> Result<Matrix> {
    let mut learner = ExponentialWeights::new(losses.ncols(), eta)?;
    let mut rows = Vec::new();
    for round in losses.row_iter() {
        rows.extend_from_slice(learner.weights());
        learner.observe(round.transpose().as_slice())?;
    }
    Ok(Matrix::from_row_slice(losses.nrows(), losses.ncols(), &rows))
}

fn discounts(losses: &Matrix, eta: f64) -> Matrix {
    losses.map_with_location(|t, j, _| (-eta * losses.column(j).rows(0, t).sum()).exp())
}

/// Grades `answer(advice, outcomes, eta)` against the predictions of [`Forecasts::aggregate`], with
/// exponential weights on the gradients of the square loss. Row t of `advice` is h(t).
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_exponentiated_gradient(|h, _, _| Ok(h.column_mean().as_slice().to_vec()))?;
/// assert!(grade.slips()[0].contains("never move"));
/// # Ok::<(), Error>(())
/// ```
pub fn grade_exponentiated_gradient(
    answer: fn(&Matrix, &Vector, f64) -> Result<Vec<f64>>,
) -> Result<Grade> {
    let sizes = [(3, 2), (4, 3), (3, 5), (8, 2), (12, 4)];
    let library = |(h, y, eta): &Advice| predictions(h, y, *eta, Feedback::Gradients);
    Exercise::<Advice>::new(&["advice", "outcomes", "eta"], library)
        .inputs([
            (dmatrix![0.0, 1.0; 0.0, 1.0], dvector![1.0, 1.0], 1.0),
            (dmatrix![0.0, 2.0; 0.0, 2.0], dvector![0.5, 0.5], 0.5),
            (dmatrix![0.0, 1.0; 2.0, 1.0; 0.0, 3.0], dvector![1.0, 2.0, 0.0], 0.5),
        ])
        .inputs(drawn(sizes, |(rounds, d), rng| (matrix(rounds, d, rng), vector(rounds, rng), 0.2)))
        .hard(UNSHIFTED, (dmatrix![1010.0, 1011.0; 1010.0, 1011.0], dvector![1000.0, 1000.0], 0.1))
        .hard(UNSHIFTED, (dmatrix![990.0, 1010.0; 990.0, 1010.0], dvector![1100.0, 1100.0], 1.0))
        .slip(
            "The experts are charged their own losses, as in (3.7). Charge them the gradient of \
             the mixture's loss.",
            |(h, y, eta)| predictions(h, y, *eta, Feedback::Losses),
        )
        .slip("The gradient of a square has a factor 2, which is missing.", |(h, y, eta)| {
            predictions(h, y, eta / 2.0, Feedback::Gradients)
        })
        .slip(
            "The weights never move. Each expert's coordinate of the gradient is multiplied by \
             its own forecast.",
            |(h, _, _)| Ok(h.column_mean()),
        )
        .slip(WRONG_SIGN, |input| mistaken(input, Mistake::Sign))
        .slip(TOO_EARLY, |input| mistaken(input, Mistake::Early))
        .slip(FORGETFUL, |input| mistaken(input, Mistake::Forgetful))
        .grade(|(h, y, eta)| answer(h, y, *eta))
}

type Advice = (Matrix, Vector, f64);

fn predictions(h: &Matrix, y: &Vector, eta: f64, feedback: Feedback) -> Result<Vector> {
    let learner = ExponentialWeights::new(h.ncols(), eta)?;
    Ok(Forecasts::new(h, y)?.aggregate(learner, feedback, SquareLoss)?.predictions().clone())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mistake {
    Sign,
    Early,
    Forgetful,
}

fn mistaken((h, y, eta): &Advice, mistake: Mistake) -> Result<Vec<f64>> {
    let factor = if mistake == Mistake::Sign { -2.0 } else { 2.0 };
    let mut learner = ExponentialWeights::new(h.ncols(), *eta)?;
    let mut predictions = Vec::new();
    for (row, outcome) in h.row_iter().zip(y) {
        let forecasts = row.transpose();
        let before = dot(learner.weights(), forecasts.as_slice());
        if mistake == Mistake::Forgetful {
            learner = ExponentialWeights::new(h.ncols(), *eta)?;
        }
        learner.observe((factor * (before - outcome) * &forecasts).as_slice())?;
        let after = dot(learner.weights(), forecasts.as_slice());
        predictions.push(if mistake == Mistake::Early { after } else { before });
    }
    Ok(predictions)
}
