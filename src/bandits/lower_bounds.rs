//! What no policy can avoid.

use std::f64::consts::LN_2;

use super::upper_bounds::sum_over_gaps;
use crate::error::Result;
use crate::require;

/// Σ KL(νₖ, ν′ₖ) E Nₖ(T): the divergence between the histories that one policy produces on two
/// bandits (Lemma 4.10), from the divergence of each arm and its expected pulls on the first bandit.
///
/// An arm that is never pulled adds nothing, even if its divergence is infinite.
///
/// # Errors
/// If the lists are empty or differ in length, or hold a negative number or NaN.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(history_divergence(&[0.5, f64::INFINITY], &[10.0, 0.0])?, 5.0);
/// # Ok::<(), Error>(())
/// ```
pub fn history_divergence(divergences: &[f64], pulls: &[f64]) -> Result<f64> {
    require::sample("pulls", pulls)?;
    require::length("divergences", divergences.len(), pulls.len())?;
    let mut sum = 0.0;
    for (k, (&kl, &pulls)) in divergences.iter().zip(pulls).enumerate() {
        require::that(kl >= 0.0, format_args!("divergences[{k}]"), "at least 0", kl)?;
        require::non_negative(format_args!("pulls[{k}]"), pulls)?;
        if pulls > 0.0 {
            sum += kl * pulls;
        }
    }
    Ok(sum)
}

/// (1 − p) log(1/(1 − q)) − log 2, which is at most kl(p, q).
///
/// # Errors
/// If `p` is outside [0, 1], or `q` outside [0, 1).
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(kl_bernoulli_lower_bound(0.0, 0.75)?), "0.6931"); // log 4 − log 2
/// # Ok::<(), Error>(())
/// ```
pub fn kl_bernoulli_lower_bound(p: f64, q: f64) -> Result<f64> {
    require::probability("p", p)?;
    require::that((0.0..1.0).contains(&q), "q", "at least 0 and below 1", q)?;
    Ok(evidence_needed(p, 1.0 - q))
}

/// The fewest pulls of an arm, in expectation, with which a policy can give it the share `share` of
/// the rounds, and yet would give all other arms together only the share `missed` if this arm's law
/// were another, at the given divergence: ((1 − share) log(1/missed) − log 2)/divergence.
///
/// This is the inequality at a finite horizon of which Theorem 4.12 is the limit.
///
/// # Errors
/// If `share` is outside [0, 1], `missed` outside (0, 1], or the divergence is not positive.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(pulls_lower_bound(0.0, 0.25, 0.01)?), "69.31"); // 100 log 2
/// # Ok::<(), Error>(())
/// ```
pub fn pulls_lower_bound(share: f64, missed: f64, divergence: f64) -> Result<f64> {
    require::probability("the share", share)?;
    require::that(missed > 0.0 && missed <= 1.0, "the share missed", "in (0, 1]", missed)?;
    require::positive("the divergence", divergence)?;
    require::representable("the bound", evidence_needed(share, missed) / divergence)
}

/// (1 − α) Σ 2σ²/Δₖ: on Gaussian arms, no α-fast policy has a smaller lim inf of R(T)/log T
/// (Theorem 4.12). With α = 0, it is the limit for policies that are α-fast for every α.
///
/// # Errors
/// If there are no gaps or one is negative, the variance is not positive, or α is outside [0, 1).
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(regret_lower_rate(&[0.0, 0.5, 2.0], 1.0, 0.5)?, 2.5);
/// # Ok::<(), Error>(())
/// ```
pub fn regret_lower_rate(gaps: &[f64], variance: f64, alpha: f64) -> Result<f64> {
    require::positive("the variance σ²", variance)?;
    require::that((0.0..1.0).contains(&alpha), "α", "at least 0 and below 1", alpha)?;
    sum_over_gaps(gaps, |_, gap| Ok((1.0 - alpha) * 2.0 * (variance / gap)))
}

fn evidence_needed(p: f64, one_minus_q: f64) -> f64 {
    -(1.0 - p) * one_minus_q.ln() - LN_2
}
