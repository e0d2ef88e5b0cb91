//! The sequences that show the bounds of the chapter to be sharp.

use crate::error::Result;
use crate::require;
use crate::tails::binomial_mass;

const MOST_ROUNDS: usize = 10_000_000;

/// T outcomes that alternate 1, 0, 1, 0, … and end with a `run` of ones.
///
/// The alternation punishes a learner for each move that it makes, and the run for moving slowly.
///
/// # Errors
/// If T is outside 1 to 10⁷, or the run is longer than T.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(seesaw_outcomes(7, 3)?, [1.0, 0.0, 1.0, 0.0, 1.0, 1.0, 1.0]);
/// # Ok::<(), Error>(())
/// ```
pub fn seesaw_outcomes(horizon: usize, run: usize) -> Result<Vec<f64>> {
    require::count_in("the horizon T", horizon, 1..=MOST_ROUNDS)?;
    require::count_in("the length of the run", run, 0..=horizon)?;
    Ok((0..horizon).map(|t| f64::from(t % 2 == 0 || t >= horizon - run)).collect())
}

/// The expected linearised regret of *every* strategy when the losses of d experts in T rounds are
/// independent fair flips, 0 or 1: ½ − 𝔼 minⱼ Lⱼ/T, with each Lⱼ binomial. Costs O(T).
///
/// # Errors
/// If d is 0, or T is outside 1 to 10⁷.
///
/// ```
/// # use mathia::prelude::*;
/// // In one round, both of two experts lose one time in four.
/// assert_eq!(rounded(coin_flip_regret(2, 1)?), "0.25");
/// # Ok::<(), Error>(())
/// ```
pub fn coin_flip_regret(experts: usize, horizon: usize) -> Result<f64> {
    require::at_least("the number of experts d", experts, 1)?;
    require::count_in("the horizon T", horizon, 1..=MOST_ROUNDS)?;
    // T/2 − 𝔼 min = Σₖ P(L₁ > k) − P(min > k), and P(min > k) = P(L₁ > k)ᵈ.
    let (mut at_most_k, mut total) = (0.0_f64, 0.0);
    for k in 0..horizon {
        at_most_k += binomial_mass(horizon, 0.5, k)?;
        if at_most_k >= 1.0 {
            break;
        }
        total -= (1.0 - at_most_k) * ((experts - 1) as f64 * (-at_most_k).ln_1p()).exp_m1();
    }
    Ok(total / horizon as f64)
}
