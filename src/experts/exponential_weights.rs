//! Exponential weights, and the soft minimum that their analysis rests on.

use super::SimplexLearner;
use super::learner::equal_weights;
use crate::display::{Entry, grid, show_as_table};
use crate::error::Result;
use crate::require;
use crate::vector::{
    Buffer, add_scaled, exponential_decay, smallest, sum, sum_of_sizes, vectorised,
};

/// No feasible number of losses of this size adds up to an overflow.
const LARGEST_LOSS: f64 = 1e290;

/// Exponential weights: θⱼ is proportional to exp(−ηLⱼ), where Lⱼ is the total of what expert j has
/// been charged. Fed losses it is the strategy (3.7), and fed gradients the strategy (3.13).
///
/// The weights are recomputed from the totals in each round, in O(d). A weight below 10⁻³⁰⁰ times
/// the largest reads 0, and comes back if its expert catches up. Losses must lie within ±10²⁹⁰.
///
/// ```
/// # use mathia::prelude::*;
/// // With η = log 3, each unit of loss divides a weight by 3.
/// let mut learner = ExponentialWeights::new(2, 3.0_f64.ln())?;
/// learner.observe(&[800.0, 801.0])?;
/// assert_eq!(rounded(learner.weights()[0]), "0.75");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ExponentialWeights {
    eta: f64,
    /// How far each expert's total is above the leader's.
    lags: Buffer,
    weights: Buffer,
}

impl ExponentialWeights {
    /// Equal weights on d experts, with step size η.
    ///
    /// # Errors
    /// If d is outside 1 to 10⁸, or η is not positive and finite.
    pub fn new(experts: usize, eta: f64) -> Result<Self> {
        require::positive("the step size η", eta)?;
        Ok(Self {
            weights: Buffer::of(&equal_weights(experts)?),
            lags: Buffer::zeros(experts),
            eta,
        })
    }

    #[inline(always)]
    fn reweigh(&mut self, losses: &[f64]) {
        let Self { eta, lags, weights } = self;
        add_scaled(lags, 1.0, losses);
        let leader = smallest(lags);
        lags.iter_mut().for_each(|lag| *lag -= leader);
        // Each weight becomes exp(−η · lag).
        exponential_decay(weights, *eta, lags);
        // The leader's weight is 1, so the sum is never 0.
        let scale = 1.0 / sum(weights);
        weights.iter_mut().for_each(|weight| *weight *= scale);
    }
}

impl SimplexLearner for ExponentialWeights {
    #[inline]
    fn weights(&self) -> &[f64] {
        &self.weights
    }

    fn observe(&mut self, losses: &[f64]) -> Result<()> {
        require::length("losses", losses.len(), self.weights.len())?;
        vectorised(
            #[inline(always)]
            || {
                require_moderate(losses)?;
                self.reweigh(losses);
                Ok(())
            },
        )
    }
}

#[inline(always)]
fn require_moderate(losses: &[f64]) -> Result<()> {
    // The sum is quick, and nearly every input passes on it alone.
    if sum_of_sizes(losses) <= LARGEST_LOSS {
        return Ok(());
    }
    losses.iter().enumerate().try_for_each(|(j, &x)| {
        let expected = "a finite number within ±1e290";
        require::that(x.abs() <= LARGEST_LOSS, format_args!("losses[{j}]"), expected, x)
    })
}

show_as_table!(ExponentialWeights, |learner| grid(
    (2, learner.weights.len()),
    |i| ["lag behind the leader", "weight"][i].into(),
    |j| format!("expert {}", j + 1),
    |i, j| Entry::from([&learner.lags, &learner.weights][i][j]),
)
.with_corner(""));

/// The soft minimum −(1/η) log Σⱼ θⱼ exp(−ηℓⱼ). As η grows from 0, it falls from the mean ⟨θ, ℓ⟩ to
/// the least loss that has a positive weight.
///
/// # Errors
/// If the weights are not a point of the simplex, the losses differ from them in length or are
/// not within ±10²⁹⁰, or η is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// // ½ (1 + 1/2) = 3/4, and log₂(4/3) = 0.415.
/// assert_eq!(rounded(soft_minimum(&[0.5, 0.5], &[0.0, 1.0], 2.0_f64.ln())?), "0.4150");
/// # Ok::<(), Error>(())
/// ```
pub fn soft_minimum(weights: &[f64], losses: &[f64], eta: f64) -> Result<f64> {
    require::law("weights", weights)?;
    require::length("losses", losses.len(), weights.len())?;
    require_moderate(losses)?;
    require::positive("the step size η", eta)?;
    let backed = || weights.iter().zip(losses).filter(|(weight, _)| **weight > 0.0);
    let least = backed().fold(f64::INFINITY, |least, (_, loss)| loss.min(least));
    let mean_of = |f: fn(f64) -> f64| backed().map(|(w, l)| w * f(-eta * (l - least))).sum::<f64>();
    // Near 1, the mean's distance from 1 has digits that the mean itself has lost.
    let below_one = mean_of(f64::exp_m1);
    let log_mean = if below_one > -0.5 { below_one.ln_1p() } else { mean_of(f64::exp).ln() };
    Ok(least - log_mean / eta)
}
