//! The median of means: Gaussian deviations from a finite variance alone.

use crate::error::Result;
use crate::require;
use crate::summary::{mean, median};

/// The median of the means of K consecutive blocks of the sample. Costs O(n).
///
/// Every point is used: if K does not divide n, the first blocks are longer by one. For even K the
/// median is the midpoint of the two middle means. The order of the sample matters, so shuffle one
/// that has been sorted.
///
/// # Errors
/// If the sample is empty or holds a value that is not finite, or `blocks` is outside 1 to n.
///
/// ```
/// # use mathia::prelude::*;
/// // The three blocks have means 2, 3 and 500.
/// assert_eq!(median_of_means(&[1.0, 3.0, 2.0, 4.0, 0.0, 1000.0], 3)?, 3.0);
/// # Ok::<(), Error>(())
/// ```
pub fn median_of_means(sample: &[f64], blocks: usize) -> Result<f64> {
    require::sample("sample", sample)?;
    require::count_in("the number of blocks K", blocks, 1..=sample.len())?;
    let (size, left_over) = (sample.len() / blocks, sample.len() % blocks);
    let start = |j: usize| j * size + j.min(left_over);
    let means = (0..blocks).map(|j| mean(&sample[start(j)..start(j + 1)]));
    median(&means.collect::<Result<Vec<_>>>()?)
}

/// 2σ/√m, where m = ⌊n/K⌋ is the size of a block. On n independent variables of mean μ and variance
/// at most σ², the median of means exceeds μ by this much with probability at most
/// [`median_of_means_risk`].
///
/// # Errors
/// If `blocks` is outside 1 to n, or `variance` is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(median_of_means_deviation(160, 10, 9.0)?, 1.5);
/// # Ok::<(), Error>(())
/// ```
pub fn median_of_means_deviation(n: usize, blocks: usize, variance: f64) -> Result<f64> {
    require::at_least("the sample size n", n, 1)?;
    require::count_in("the number of blocks K", blocks, 1..=n)?;
    require::positive("the variance σ²", variance)?;
    Ok(2.0 * variance.sqrt() / ((n / blocks) as f64).sqrt())
}

/// e^(−K/8): a bound on the probability that the median of K means exceeds μ by
/// [`median_of_means_deviation`].
///
/// # Errors
/// If `blocks` is 0.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(median_of_means_risk(24)?, (-3.0_f64).exp());
/// # Ok::<(), Error>(())
/// ```
pub fn median_of_means_risk(blocks: usize) -> Result<f64> {
    require::at_least("the number of blocks K", blocks, 1)?;
    Ok((-(blocks as f64) / 8.0).exp())
}
