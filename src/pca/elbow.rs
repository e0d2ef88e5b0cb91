//! A rule for the choice of the dimension.

use crate::error::Result;
use crate::require;
use crate::rounding::allowance;
use crate::summary::mean;

/// The dimension d at the elbow of a whole spectrum σ₁², …, σₘ².
///
/// The lecture notes leave the elbow to the eye; this rule is mathia's addition. It takes the d at
/// which the variance left out, Σ_{k>d} σₖ², lies furthest below the straight line between its
/// values at 0 and at m. That is the number of σₖ² above their mean (Kaiser's rule). A value tied
/// with the mean does not count, so a flat spectrum gives 0. Costs O(m).
///
/// # Errors
/// If the spectrum is empty, or a value is negative or not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(elbow(&[9.0, 8.0, 1.0, 1.0, 1.0])?, 2);
/// assert_eq!(elbow(&[3.0, 3.0, 3.0])?, 0);
/// # Ok::<(), Error>(())
/// ```
pub fn elbow(spectrum: &[f64]) -> Result<usize> {
    require::sample("spectrum", spectrum)?;
    for (k, &square) in spectrum.iter().enumerate() {
        require::non_negative(format_args!("spectrum[{k}]"), square)?;
    }
    let mean = mean(spectrum)?;
    let tie = allowance(spectrum.len(), mean);
    Ok(spectrum.iter().filter(|&&square| square - mean > tie).count())
}
