//! When every distance within a group is below every distance between groups.

use super::blocks::Blocks;
use super::{Distance, TwoGroups};
use crate::error::{Error, Result};
use crate::linalg::Observations;
use crate::require;

/// The largest distance within a group, and the smallest between two groups. If the first is below
/// the second, hierarchical clustering finds the groups, with any of the three linkages.
///
/// Costs O(n²p), and O(np) memory.
///
/// # Errors
/// If `x` is empty or not finite, there is not one label for each row, all the labels are equal, or
/// a distance overflows.
///
/// ```
/// # use mathia::prelude::*;
/// let x = dmatrix![0.0; 2.0; 7.0];
/// assert_eq!(within_and_between(&x, &[0, 0, 1], Distance::Euclidean)?, (2.0, 5.0));
/// # Ok::<(), Error>(())
/// ```
pub fn within_and_between(
    x: &impl Observations,
    labels: &[usize],
    distance: Distance,
) -> Result<(f64, f64)> {
    let mut points = Blocks::of(x.matrix())?;
    require::length("the labels", labels.len(), points.count)?;
    if labels.iter().all(|&k| k == labels[0]) {
        return Err(Error::invalid("the number of groups", "at least 2", 1));
    }
    let (mut within, mut between) = (0.0_f64, f64::INFINITY);
    for i in (1..labels.len()).rev() {
        let point = points.swap_remove(i);
        for (gap, &k) in points.distances(&point, distance).into_iter().zip(labels) {
            if k == labels[i] {
                within = within.max(gap);
            } else {
                between = between.min(gap);
            }
        }
    }
    let restore = |gap: f64| require::representable("a distance", gap / points.scale);
    Ok((restore(within)?, restore(between)?))
}

/// The ‖θ‖ from which hierarchical clustering recovers the groups of (8.3) exactly, with
/// probability at least 1 − 1/n: ‖θ‖² = σ² max{√(96 p log n), 49 log n}.
///
/// # Errors
/// If `n` is below 2, `p` is 0, σ is not positive and finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert!((exact_recovery_signal(10, 1, 1.0)? - 7.0 * 10f64.ln().sqrt()).abs() < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub fn exact_recovery_signal(n: usize, p: usize, sigma: f64) -> Result<f64> {
    require::at_least("the number of rows n", n, 2)?;
    require::at_least("the dimension p", p, 1)?;
    require::positive("σ", sigma)?;
    let log = (n as f64).ln();
    require::representable("‖θ‖", sigma * (96.0 * p as f64 * log).sqrt().max(49.0 * log).sqrt())
}

impl TwoGroups {
    /// With D = σ² max{√(96 p log n), 48 log n}: a ceiling 2pσ² + D on the squared distances within
    /// the groups, and a floor 2pσ² + 4‖θ‖² − D − 14σ‖θ‖√(log n) under those between them. Each fails
    /// with probability at most 1/(2n).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let (ceiling, _) = TwoGroups::new(10, 1, 5.0, 1.0)?.squared_distance_limits();
    /// assert!((ceiling - (2.0 + 48.0 * 10f64.ln())).abs() < 1e-13);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn squared_distance_limits(&self) -> (f64, f64) {
        let (p, log, variance) = (self.p as f64, (self.n as f64).ln(), self.sigma.powi(2));
        let (noise, spread) =
            (2.0 * p * variance, variance * (96.0 * p * log).sqrt().max(48.0 * log));
        let gain = 4.0 * self.signal.powi(2) - 14.0 * self.sigma * self.signal * log.sqrt();
        (noise + spread, noise + gain - spread)
    }
}
