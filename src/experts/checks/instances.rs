//! The instances that several checks share.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;

use crate::check::{Computed, Trial};
use crate::descent::PowerLoss;
use crate::error::Result;
use crate::experts::{Forecasts, seesaw_outcomes};

/// A value that took `size` operations on terms of order 1.
pub fn of_order_one(value: f64, size: usize) -> Computed {
    Computed::new(value, size, 1.0)
}

pub fn absolute_loss() -> Result<PowerLoss> {
    PowerLoss::new(1.0)
}

/// A random point of the simplex with no weight near 0.
pub fn in_simplex(trial: &mut Trial, d: usize) -> DVector<f64> {
    let point = trial.rng().uniform_vector(d, 0.05..1.0);
    &point / point.sum()
}

pub fn vertex(d: usize, j: usize) -> DVector<f64> {
    DVector::from_fn(d, |i, _| f64::from(i == j))
}

pub fn centre(d: usize) -> DVector<f64> {
    DVector::repeat(d, 1.0 / d as f64)
}

/// The points of S₃ whose weights are multiples of 1/n.
pub fn triangle(n: usize) -> impl Iterator<Item = DVector<f64>> {
    let point = move |i: usize, j: usize| DVector::from_vec(vec![i, j, n - i - j]);
    (0..=n).flat_map(move |i| (0..=n - i).map(move |j| point(i, j).map(|k| k as f64 / n as f64)))
}

/// Loss vectors drawn uniformly from [`low`, 1]ᵈ, the first of whose coordinates is always `low`
/// in the second half.
pub fn random_losses(trial: &mut Trial, d: usize, horizon: usize, low: f64) -> Vec<Vec<f64>> {
    let mut losses: Vec<Vec<f64>> =
        (0..horizon).map(|_| trial.rng().uniform_vector(d, low..1.0).as_slice().to_vec()).collect();
    losses[horizon / 2..].iter_mut().for_each(|round| round[0] = low);
    losses
}

/// Forecasts and outcomes drawn uniformly from [`low`, `high`].
pub fn random_forecasts(
    trial: &mut Trial,
    (d, horizon): (usize, usize),
    (low, high): (f64, f64),
) -> Result<Forecasts> {
    let advice = DMatrix::from_fn(horizon, d, |_, _| trial.rng().random_range(low..high));
    Forecasts::new(&advice, &trial.rng().uniform_vector(horizon, low..high))
}

/// Experts who never change their forecast, of an outcome that never changes.
pub fn constant_forecasts(advice: &[f64], outcome: f64, horizon: usize) -> Result<Forecasts> {
    let advice = DMatrix::from_fn(horizon, advice.len(), |_, j| advice[j]);
    Forecasts::new(&advice, &DVector::repeat(horizon, outcome))
}

/// The seesaw between `low` and 1, with one expert at each end.
pub fn seesaw_forecasts(horizon: usize, run: usize, low: f64) -> Result<Forecasts> {
    let outcomes = DVector::from_vec(seesaw_outcomes(horizon, run)?).map(|y| low + (1.0 - low) * y);
    Forecasts::new(&DMatrix::from_fn(horizon, 2, |_, j| [low, 1.0][j]), &outcomes)
}

/// The seesaw as losses: 1 for the expert who is wrong, and `low` for the other.
pub fn seesaw_losses(horizon: usize, run: usize, low: f64) -> Result<Vec<[f64; 2]>> {
    let outcomes = seesaw_outcomes(horizon, run)?;
    Ok(outcomes.iter().map(|&y| if y == 1.0 { [1.0, low] } else { [low, 1.0] }).collect())
}

/// All the 2^(dT) sequences of losses that are 0 or 1.
pub fn every_sequence(d: usize, horizon: usize) -> impl Iterator<Item = Vec<Vec<f64>>> {
    (0..1_u32 << (d * horizon)).map(move |bits| {
        let round = |t: usize| (0..d).map(|j| f64::from(bits >> (t * d + j) & 1)).collect();
        Vec::from_fn(horizon, round)
    })
}
