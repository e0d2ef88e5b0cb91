//! Exact confidence limits for a probability, from a count of successes.

use super::{binomial_lower_tail, binomial_tail};
use crate::error::Result;
use crate::require;
use crate::search::bracket;

/// The one-sided Clopper-Pearson upper limit: the p at which `hits` successes or fewer in `runs`
/// trials have probability `level`. The true p exceeds it with probability at most `level`.
///
/// # Errors
/// If `runs` is 0, `hits` exceeds it, or `level` is not strictly between 0 and 1.
///
/// ```
/// # use mathia::prelude::*;
/// // No success in two trials has probability (1 − p)², which is 0.01 at p = 0.9.
/// assert_eq!(rounded(clopper_pearson_upper(0, 2, 0.01)?), "0.9");
/// # Ok::<(), Error>(())
/// ```
pub fn clopper_pearson_upper(hits: usize, runs: usize, level: f64) -> Result<f64> {
    require_counts(hits, runs, level)?;
    Ok(bracket(0.0, 1.0, |p| Ok(binomial_lower_tail(runs, p, hits)? < level))?.1)
}

/// The one-sided Clopper-Pearson lower limit: the p at which `hits` successes or more in `runs`
/// trials have probability `level`. The true p is below it with probability at most `level`.
///
/// # Errors
/// If `runs` is 0, `hits` exceeds it, or `level` is not strictly between 0 and 1.
///
/// ```
/// # use mathia::prelude::*;
/// // Two successes in two trials have probability p², which is 0.01 at p = 0.1.
/// assert_eq!(rounded(clopper_pearson_lower(2, 2, 0.01)?), "0.1");
/// # Ok::<(), Error>(())
/// ```
pub fn clopper_pearson_lower(hits: usize, runs: usize, level: f64) -> Result<f64> {
    require_counts(hits, runs, level)?;
    Ok(bracket(0.0, 1.0, |p| Ok(binomial_tail(runs, p, hits)? > level))?.0)
}

fn require_counts(hits: usize, runs: usize, level: f64) -> Result<()> {
    require::at_least("the number of runs", runs, 1)?;
    require::count_in("the number of hits", hits, 0..=runs)?;
    require::that(level > 0.0 && level < 1.0, "the level", "strictly between 0 and 1", level)
}
