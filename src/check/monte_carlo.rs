//! Confidence limits for what a simulation estimates.

use std::ops::RangeInclusive;

use crate::error::Result;
use crate::require;
use crate::summary::{mean, pairwise_sum};
use crate::tails::{clopper_pearson_lower, clopper_pearson_upper};

/// The most that a Monte Carlo comparison risks of calling a false bound true, or a true one false.
pub const LEVEL: f64 = 1e-10;

pub(super) fn frequency_limits(hits: usize, runs: usize) -> Result<(f64, f64)> {
    Ok((clopper_pearson_lower(hits, runs, LEVEL)?, clopper_pearson_upper(hits, runs, LEVEL)?))
}

/// Limits for the expectation of bounded i.i.d. values, by the empirical Bernstein inequality
/// (A. Maurer and M. Pontil, *Empirical Bernstein bounds and sample variance penalization*, 2009).
pub(super) fn mean_limits(values: &[f64], range: RangeInclusive<f64>) -> Result<(f64, f64)> {
    require::at_least("the number of runs", values.len(), 2)?;
    let (least, most) = (*range.start(), *range.end());
    require::positive("the length of the range", most - least)?;
    for (run, &value) in values.iter().enumerate() {
        let expected = format_args!("between {least} and {most}");
        require::that(
            range.contains(&value),
            format_args!("the value of run {run}"),
            expected,
            value,
        )?;
    }
    let (n, centre, width) = (values.len() as f64, mean(values)?, most - least);
    let variance = pairwise_sum(values, |x| ((x - centre) / width).powi(2)) / (n - 1.0);
    let log = (2.0 / LEVEL).ln();
    let margin = width * ((2.0 * variance * log / n).sqrt() + 7.0 * log / (3.0 * (n - 1.0)));
    Ok(((centre - margin).max(least), (centre + margin).min(most)))
}
