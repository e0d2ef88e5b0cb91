//! The exercises of Chapter 1.

use super::inputs::{drawn, list};
use super::marking::{Exercise, Grade};
use crate::concentration::{FiniteLaw, median_of_means};
use crate::error::Result;
use crate::summary::{mean, median};

/// Grades `answer(sample, blocks)` against [`median_of_means`]. The number of blocks divides n.
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_median_of_means(|sample, _| mean(sample))?;
/// assert!(grade.slips()[0].contains("mean of the whole sample"));
/// # Ok::<(), Error>(())
/// ```
pub fn grade_median_of_means(answer: fn(&[f64], usize) -> Result<f64>) -> Result<Grade> {
    let sizes = [(4, 2), (3, 3), (2, 5), (4, 3), (5, 3), (6, 4), (8, 5)];
    Exercise::<Blocked>::new(&["sample", "blocks"], |(x, k)| median_of_means(x, *k))
        .inputs([
            (vec![1.0, 3.0], 1),
            (vec![1.0, 3.0], 2),
            (vec![9.0, 1.0, 2.0], 3),
            (vec![1.0, 3.0, 0.0, 1000.0, 2.0, 4.0], 3),
            (vec![5.0, 5.0, -1.0, 5.0, -7.0, -1.0], 6),
        ])
        .inputs(drawn(sizes, |(k, m), rng| (list(k * m, rng), k)))
        .slip("The means of the blocks are not sorted before the middle one is taken.", |input| {
            let means = per_block(input, mean)?;
            Ok((means[(input.1 - 1) / 2] + means[input.1 / 2]) / 2.0)
        })
        .slip(
            "The entry at position K/2 is not the median: sort the means first, and for even K \
             take the midpoint of two.",
            |input| Ok(per_block(input, mean)?[input.1 / 2]),
        )
        .slip(ONE_MIDDLE, |input| Ok(sorted_means(input)?[input.1 / 2]))
        .slip(ONE_MIDDLE, |input| Ok(sorted_means(input)?[(input.1 - 1) / 2]))
        .slip("You cut blocks of K points. There should be K blocks, of n/K points.", |(x, k)| {
            median_of_means(x, x.len() / k)
        })
        .slip("The sum of a block is not divided by its number of points, n/K.", |(x, k)| {
            Ok(median_of_means(x, *k)? * (x.len() / k) as f64)
        })
        .slip("The sum of a block is divided by K, but the block has n/K points.", |(x, k)| {
            Ok(median_of_means(x, *k)? * (x.len() / k) as f64 / *k as f64)
        })
        .slip("This is the mean of the medians. Average first, then take the median.", |input| {
            mean(&per_block(input, median)?)
        })
        .slip(
            "This is the mean of the whole sample. Across the blocks, take the median.",
            |(x, _)| mean(x),
        )
        .grade(|(x, k)| answer(x, *k))
}

type Blocked = (Vec<f64>, usize);

const ONE_MIDDLE: &str =
    "For even K you take one of the two middle means. The median is their midpoint.";

fn per_block((x, k): &Blocked, summary: fn(&[f64]) -> Result<f64>) -> Result<Vec<f64>> {
    x.chunks(x.len() / k).map(summary).collect()
}

fn sorted_means(input: &Blocked) -> Result<Vec<f64>> {
    let mut means = per_block(input, mean)?;
    means.sort_by(f64::total_cmp);
    Ok(means)
}

/// Grades `answer(values, probabilities, s)` against [`FiniteLaw::log_mgf`], with |sx| up to 2000.
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_log_mgf(|x, p, s| {
///     Ok(x.iter().zip(p).map(|(x, p)| p * (s * x).exp()).sum::<f64>().ln())
/// })?;
/// assert!(grade.slips()[0].contains("overflows"));
/// # Ok::<(), Error>(())
/// ```
pub fn grade_log_mgf(answer: fn(&[f64], &[f64], f64) -> Result<f64>) -> Result<Grade> {
    let laws = [
        (vec![0.2, 0.3, 0.5], 0.5),
        (vec![0.1, 0.4, 0.25, 0.25], -2.0),
        (vec![0.5, 0.05, 0.15, 0.2, 0.1], 3.0),
    ];
    Exercise::<Law>::new(&["values", "probabilities", "s"], log_mgf)
        .inputs([
            (vec![3.0], vec![1.0], 2.0),
            (vec![-1.0, 1.0], vec![0.5, 0.5], 0.0),
            (vec![0.0, 1.0], vec![0.75, 0.25], 1.0),
            (vec![-1.0, 1.0], vec![0.5, 0.5], -2.0),
        ])
        .inputs(drawn(laws, |(p, s), rng| (list(p.len(), rng), p, s)))
        .hard(
            "The exponential overflows beyond 709. Subtract the largest exponent from all of \
             them, and add it back after the logarithm.",
            (vec![-1.0, 1.0], vec![0.5, 0.5], 1000.0),
        )
        .hard(
            "For negative s, the largest exponent sx does not belong to the largest value x.",
            (vec![-1.0, 1.0], vec![0.5, 0.5], -1000.0),
        )
        .hard(
            "Every exponent here is far below 0, and so is the largest. A search for it must not \
             start from 0.",
            (vec![-2.0, -1.0], vec![0.5, 0.5], 1000.0),
        )
        .slip("This is the MGF itself: the logarithm is missing.", |law| Ok(log_mgf(law)?.exp()))
        .slip("The largest exponent is taken out, but never added back.", |law @ (x, _, s)| {
            Ok(log_mgf(law)? - x.iter().map(|x| s * x).fold(f64::NEG_INFINITY, f64::max))
        })
        .slip(UNWEIGHTED, |(x, _, s)| FiniteLaw::uniform(x)?.log_mgf(*s))
        .slip(UNWEIGHTED, |(x, _, s)| {
            Ok(FiniteLaw::uniform(x)?.log_mgf(*s)? + (x.len() as f64).ln())
        })
        .slip(
            "This is s times the mean: the logarithm has gone inside the sum, and undone the \
             exponential.",
            |(x, p, s)| Ok(s * finite_law(x, p)?.mean()),
        )
        .grade(|(x, p, s)| answer(x, p, *s))
}

type Law = (Vec<f64>, Vec<f64>, f64);

const UNWEIGHTED: &str = "The terms are not weighted by their probabilities.";

fn finite_law(values: &[f64], probabilities: &[f64]) -> Result<FiniteLaw> {
    FiniteLaw::new(values.iter().copied().zip(probabilities.iter().copied()))
}

fn log_mgf((x, p, s): &Law) -> Result<f64> {
    finite_law(x, p)?.log_mgf(*s)
}
