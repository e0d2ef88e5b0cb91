//! Partitions as lists of labels: making them, and comparing two.

use std::collections::BTreeMap;

use nalgebra::DMatrix;
use rand::distr::{Distribution, weighted::WeightedIndex};

use crate::error::{Error, Result};
use crate::random::Generator;
use crate::require;

const MOST_LABELS: usize = 100_000_000;
/// Matching K groups visits 2ᴷ subsets.
const MOST_MATCHED: usize = 20;

/// The labels of consecutive groups of the given sizes.
///
/// # Errors
/// If the sizes add up to 0, or to more than 10⁸.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(labels_of_sizes(&[2, 1])?, [0, 0, 1]);
/// # Ok::<(), Error>(())
/// ```
pub fn labels_of_sizes(sizes: &[usize]) -> Result<Vec<usize>> {
    let n = sizes.iter().copied().fold(0, usize::saturating_add);
    require::count_in("the sum of the sizes", n, 1..=MOST_LABELS)?;
    Ok(sizes.iter().enumerate().flat_map(|(k, &size)| std::iter::repeat_n(k, size)).collect())
}

/// The labels of a mixture model: `n` independent draws, equal to k with a probability
/// proportional to `weights[k]`. A group may come out empty.
///
/// # Errors
/// If `n` is 0 or above 10⁸, a weight is negative or not finite, or their sum is 0 or overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(mixture_labels(3, &[0.0, 1.0], &mut seeded(7))?, [1, 1, 1]);
/// # Ok::<(), Error>(())
/// ```
pub fn mixture_labels(n: usize, weights: &[f64], rng: &mut Generator) -> Result<Vec<usize>> {
    require::count_in("the number of labels n", n, 1..=MOST_LABELS)?;
    for (k, &weight) in weights.iter().enumerate() {
        require::non_negative(format_args!("weights[{k}]"), weight)?;
    }
    require::positive("the sum of the weights", weights.iter().sum())?;
    let law = WeightedIndex::new(weights).map_err(|error| Error::Numerical(error.to_string()))?;
    Ok(law.sample_iter(rng).take(n).collect())
}

/// The n × K matrix A with Aᵢₖ = 1 if row i has label k, and 0 otherwise. K is the largest label
/// plus 1.
///
/// # Errors
/// If there are no labels, or A would have more than 500 million entries.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(membership_matrix(&[1, 0, 1])?, dmatrix![0.0, 1.0; 1.0, 0.0; 0.0, 1.0]);
/// # Ok::<(), Error>(())
/// ```
pub fn membership_matrix(labels: &[usize]) -> Result<DMatrix<f64>> {
    let groups = labels.iter().max().map_or(0, |largest| largest.saturating_add(1));
    require::shape(labels.len(), groups)?;
    Ok(DMatrix::from_fn(labels.len(), groups, |i, k| f64::from(labels[i] == k)))
}

/// The share of rows on which two partitions disagree, once their groups are matched one to one in
/// the best way. For two groups this is recov of (8.4), and at most 1/2.
///
/// Labels may be numbers, signs or words. Costs O(n log K + K 2ᴷ).
///
/// # Errors
/// If the lists are empty or differ in length, or one has more than 20 groups.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(recovery_error(&[1, 1, -1, -1], &["b", "b", "a", "b"])?, 0.25);
/// # Ok::<(), Error>(())
/// ```
pub fn recovery_error(truth: &[impl Ord], found: &[impl Ord]) -> Result<f64> {
    let shared = shared_counts(truth, found)?;
    // most[s]: the most rows that agree if the first |s| true groups are matched
    // with the set s.
    let mut most = vec![0; 1 << shared.len()];
    for set in 1..most.len() {
        let row = &shared[set.count_ones() as usize - 1];
        for k in (0..row.len()).filter(|k| set >> k & 1 == 1) {
            most[set] = most[set].max(most[set ^ (1 << k)] + row[k]);
        }
    }
    Ok((truth.len() - most[most.len() - 1]) as f64 / truth.len() as f64)
}

/// A square table of the number of rows in each true group and each found group.
fn shared_counts(truth: &[impl Ord], found: &[impl Ord]) -> Result<Vec<Vec<usize>>> {
    require::at_least("the number of labels", truth.len(), 1)?;
    require::length("the labels found", found.len(), truth.len())?;
    let (truth, found) = (in_order_of_appearance(truth), in_order_of_appearance(found));
    let groups = truth.iter().chain(&found).fold(0, |groups, &k| groups.max(k + 1));
    require::count_in("the number of groups", groups, 1..=MOST_MATCHED)?;
    let mut shared = vec![vec![0; groups]; groups];
    truth.iter().zip(found).for_each(|(&k, l)| shared[k][l] += 1);
    Ok(shared)
}

/// The same partition, with its groups numbered 0, 1, 2… as they first appear.
pub(super) fn in_order_of_appearance(labels: &[impl Ord]) -> Vec<usize> {
    let mut numbers = BTreeMap::new();
    let number = |label| {
        let next = numbers.len();
        *numbers.entry(label).or_insert(next)
    };
    labels.iter().map(number).collect()
}
