//! Summaries of a list of numbers: mean, quantiles, boxplot.

use crate::error::Result;
use crate::require;
use crate::vector::sum;

/// The sample mean X̄ₙ = (X₁ + … + Xₙ)/n.
///
/// A long sample is summed by halves, so rounding errors grow like log n rather than n, and the result is
/// finite even where the sum would overflow. Costs O(n).
///
/// # Errors
/// If the sample is empty or holds a value that is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(mean(&[1.0, 2.0, 6.0])?, 3.0);
/// assert_eq!(mean(&[1e308, 1e308])?, 1e308);
/// # Ok::<(), Error>(())
/// ```
pub fn mean(sample: &[f64]) -> Result<f64> {
    let n = sample.len() as f64;
    let mean = sum(sample) / n;
    if mean.is_finite() {
        return Ok(mean);
    }
    require::sample("sample", sample)?;
    Ok(pairwise_sum(sample, |x| x / n).clamp(f64::MIN, f64::MAX))
}

/// The sum of `term(x)` over the values, by halving the list.
pub(crate) fn pairwise_sum(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    sum(&values.iter().map(|&x| term(x)).collect::<Vec<_>>())
}

/// The middle value of a sample, or the midpoint of the two middle values. Costs O(n).
///
/// # Errors
/// If the sample is empty or holds a value that is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(median(&[9.0, 1.0, 2.0])?, 2.0);
/// assert_eq!(median(&[9.0, 1.0, 2.0, 4.0])?, 3.0);
/// # Ok::<(), Error>(())
/// ```
pub fn median(sample: &[f64]) -> Result<f64> {
    quantile(sample, 0.5)
}

/// The quantile of order `p`: the sorted sample, read at position p(n − 1) counted from 0, with
/// linear interpolation. This is the default rule of R and NumPy. Costs O(n).
///
/// # Errors
/// If the sample is empty or holds a value that is not finite, or if `p` is outside [0, 1].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(quantile(&[10.0, 20.0, 30.0], 0.25)?, 15.0);
/// # Ok::<(), Error>(())
/// ```
pub fn quantile(sample: &[f64], p: f64) -> Result<f64> {
    require::sample("sample", sample)?;
    require::probability("the order p", p)?;
    Ok(select_quantile(&mut sample.to_vec(), p))
}

fn select_quantile(values: &mut [f64], p: f64) -> f64 {
    let position = p * (values.len() - 1) as f64;
    let (_, &mut below, rest) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let above = rest.iter().copied().reduce(f64::min).unwrap_or(below);
    let weight = position.fract();
    ((1.0 - weight) * below + weight * above).clamp(below, above)
}

/// What a boxplot draws of a sample.
///
/// The quartiles follow [`quantile`]. Each whisker reaches 1.5 interquartile ranges beyond its
/// quartile, or stops at the extreme value if that comes first. (R and Matplotlib shorten it to
/// the last value within that reach; the outliers are the same either way.)
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Boxplot {
    /// The end of the lower whisker, max(Q₀, Q₁ − 1.5 (Q₃ − Q₁)), where Q₀ is the minimum.
    pub lower_whisker: f64,
    /// Q₁.
    pub lower_quartile: f64,
    /// Q₂.
    pub median: f64,
    /// Q₃.
    pub upper_quartile: f64,
    /// The end of the upper whisker, min(Q₄, Q₃ + 1.5 (Q₃ − Q₁)), where Q₄ is the maximum.
    pub upper_whisker: f64,
    /// The values beyond either whisker, in increasing order.
    pub outliers: Vec<f64>,
}

impl Boxplot {
    /// Summarises a sample, in O(n) time plus the sorting of its outliers.
    ///
    /// # Errors
    /// If the sample is empty or holds a value that is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let summary = Boxplot::of(&[1.0, 2.0, 3.0, 4.0, 50.0])?;
    /// assert_eq!((summary.lower_quartile, summary.upper_quartile), (2.0, 4.0));
    /// assert_eq!((summary.lower_whisker, summary.upper_whisker), (1.0, 7.0));
    /// assert_eq!(summary.outliers, [50.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn of(sample: &[f64]) -> Result<Self> {
        require::sample("sample", sample)?;
        let mut values = sample.to_vec();
        let [q0, q1, q2, q3, q4] =
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|p| select_quantile(&mut values, p));
        let reach = 1.5 * (q3 - q1);
        let (low, high) = (q0.max(q1 - reach), q4.min(q3 + reach));
        values.retain(|&x| x < low || x > high);
        values.sort_by(f64::total_cmp);
        Ok(Self {
            lower_whisker: low,
            lower_quartile: q1,
            median: q2,
            upper_quartile: q3,
            upper_whisker: high,
            outliers: values,
        })
    }
}
