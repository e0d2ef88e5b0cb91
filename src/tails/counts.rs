//! Binomial and Poisson probabilities.
//!
//! Masses come from Stirling's formula with its error term kept, so that no large logarithms
//! cancel (C. Loader, *Fast and accurate computation of binomial probabilities*, 2000). A tail is
//! summed outwards from its largest term, and the side that holds the mean is one minus the other.

use std::f64::consts::TAU;

use crate::error::Result;
use crate::require;
use crate::rounding::allowance;
use crate::special::entropy_gap;

/// A tail costs about ten terms per standard deviation: a few milliseconds at this size.
const LARGEST: f64 = 1e12;

/// P(X = k) for X of law Binomial(n, p).
///
/// # Errors
/// If `p` is outside [0, 1] or `n` is above 10¹².
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(binomial_mass(4, 0.5, 2)?), "0.375"); // 6 outcomes out of 16
/// # Ok::<(), Error>(())
/// ```
pub fn binomial_mass(n: usize, p: f64, k: usize) -> Result<f64> {
    Ok(Count::binomial(n, p)?.log_mass(k as f64).exp())
}

/// P(X ≥ k) for X of law Binomial(n, p). Costs O(√n) at most.
///
/// # Errors
/// If `p` is outside [0, 1] or `n` is above 10¹².
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(binomial_tail(4, 0.5, 3)?), "0.3125"); // 5 outcomes out of 16
/// # Ok::<(), Error>(())
/// ```
pub fn binomial_tail(n: usize, p: f64, k: usize) -> Result<f64> {
    Ok(Count::binomial(n, p)?.log_at_least(k as f64).exp())
}

/// P(X ≤ k) for X of law Binomial(n, p). Costs O(√n) at most.
///
/// # Errors
/// If `p` is outside [0, 1] or `n` is above 10¹².
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(binomial_lower_tail(2, 0.1, 1)?), "0.99"); // 1 − 0.1²
/// # Ok::<(), Error>(())
/// ```
pub fn binomial_lower_tail(n: usize, p: f64, k: usize) -> Result<f64> {
    Ok(Count::binomial(n, p)?.log_at_most(k as f64).exp())
}

/// P(X̄ₙ − p ≥ t), where X̄ₙ is the frequency of successes in n trials of probability p.
///
/// A frequency that misses the threshold only by rounding counts as reaching it.
///
/// # Errors
/// If `n` is 0 or above 10¹², `p` is outside [0, 1], or `t` is NaN.
///
/// ```
/// # use mathia::prelude::*;
/// // Three heads or more in four flips: 5 outcomes out of 16.
/// assert_eq!(rounded(frequency_tail(4, 0.5, 0.25)?), "0.3125");
/// # Ok::<(), Error>(())
/// ```
pub fn frequency_tail(n: usize, p: f64, t: f64) -> Result<f64> {
    require::at_least("the number of trials n", n, 1)?;
    require::number("t", t)?;
    let (law, t) = (Count::binomial(n, p)?, t.clamp(-2.0, 2.0));
    let successes = n as f64 * (p + t - allowance(1, p.max(t.abs())));
    Ok(law.log_at_least(successes.ceil()).exp())
}

/// P(X = k) = e^(−λ) λᵏ/k! for X of law Poisson(λ).
///
/// # Errors
/// If `lambda` is outside [0, 10¹²].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(poisson_mass(1.0, 2)?), "0.1839"); // 1/(2e)
/// # Ok::<(), Error>(())
/// ```
pub fn poisson_mass(lambda: f64, k: usize) -> Result<f64> {
    Ok(Count::poisson(lambda)?.log_mass(k as f64).exp())
}

/// P(X ≥ k) for X of law Poisson(λ). Costs O(√λ) at most.
///
/// # Errors
/// If `lambda` is outside [0, 10¹²].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(poisson_tail(1.0, 1)?), "0.6321"); // 1 − 1/e
/// # Ok::<(), Error>(())
/// ```
pub fn poisson_tail(lambda: f64, k: usize) -> Result<f64> {
    Ok(log_poisson_tail(lambda, k)?.exp())
}

/// The logarithm of [`poisson_tail`], for tails far below the smallest `f64`.
///
/// # Errors
/// If `lambda` is outside [0, 10¹²].
///
/// ```
/// # use mathia::prelude::*;
/// // Almost all of this tail is its first term, 1/(e · 1000!), and log 1000! = 5912.1.
/// assert_eq!(log_poisson_tail(1.0, 1000)?.round(), -5913.0);
/// # Ok::<(), Error>(())
/// ```
pub fn log_poisson_tail(lambda: f64, k: usize) -> Result<f64> {
    Ok(Count::poisson(lambda)?.log_at_least(k as f64))
}

/// A law on the whole numbers, whose masses fall away on both sides of its mean.
#[derive(Clone, Copy)]
enum Count {
    Binomial { n: f64, p: f64 },
    Poisson { lambda: f64 },
}

impl Count {
    fn binomial(n: usize, p: f64) -> Result<Self> {
        let n = n as f64;
        require::that(n <= LARGEST, "the number of trials n", "at most 10¹²", n)?;
        require::probability("p", p)?;
        Ok(Self::Binomial { n, p })
    }

    fn poisson(lambda: f64) -> Result<Self> {
        require::that((0.0..=LARGEST).contains(&lambda), "λ", "between 0 and 10¹²", lambda)?;
        Ok(Self::Poisson { lambda })
    }

    fn mean(self) -> f64 {
        match self {
            Self::Binomial { n, p } => n * p,
            Self::Poisson { lambda } => lambda,
        }
    }

    fn log_mass(self, k: f64) -> f64 {
        match self {
            _ if k < 0.0 => f64::NEG_INFINITY,
            Self::Poisson { lambda } => log_poisson_mass(lambda, k),
            Self::Binomial { n, .. } if k > n => f64::NEG_INFINITY,
            // A binomial is a Poisson count of successes, given that successes and failures make n.
            Self::Binomial { n, p } => {
                log_poisson_mass(n * p, k) + log_poisson_mass(n * (1.0 - p), n - k)
                    - log_poisson_mass(n, n)
            }
        }
    }

    /// P(X = k + 1) / P(X = k).
    fn ratio(self, k: f64) -> f64 {
        match self {
            Self::Binomial { n, p } => (n - k) * p / ((k + 1.0) * (1.0 - p)),
            Self::Poisson { lambda } => lambda / (k + 1.0),
        }
    }

    fn log_at_least(self, k: f64) -> f64 {
        if k <= self.mean() {
            return (-self.log_at_most(k - 1.0).exp()).ln_1p();
        }
        self.log_sum_from(k, |step| self.ratio(k + step))
    }

    fn log_at_most(self, k: f64) -> f64 {
        if k >= self.mean() {
            return (-self.log_at_least(k + 1.0).exp()).ln_1p();
        }
        self.log_sum_from(k, |step| if step < k { self.ratio(k - step - 1.0).recip() } else { 0.0 })
    }

    /// The log of the mass at `k` plus those that follow it, each `ratio(step)` times the last.
    fn log_sum_from(self, k: f64, ratio: impl Fn(f64) -> f64) -> f64 {
        let first = self.log_mass(k);
        if first == f64::NEG_INFINITY {
            return first;
        }
        let (mut sum, mut term, mut step) = (1.0, 1.0, 0.0);
        while term > f64::EPSILON * sum / 4.0 {
            term *= ratio(step);
            sum += term;
            step += 1.0;
        }
        (first + sum.ln()).min(0.0)
    }
}

fn log_poisson_mass(lambda: f64, k: f64) -> f64 {
    if k == 0.0 {
        return -lambda;
    }
    // The absolute value turns −0 into 0, whose excess is +∞.
    let excess = (k - lambda) / lambda.abs();
    let deviance = if excess < 1e100 {
        lambda * entropy_gap(excess)
    } else {
        k * (k.ln() - lambda.ln() - 1.0)
    };
    -deviance - stirling_error(k) - (TAU * k).ln() / 2.0
}

/// log k! − log(√(2πk) (k/e)ᵏ), for k ≥ 1.
fn stirling_error(k: f64) -> f64 {
    if k < 16.0 {
        let factorial: f64 = (2..=k as u32).map(f64::from).product();
        return (factorial * k.exp() / (k.powi(k as i32) * (TAU * k).sqrt())).ln();
    }
    let series = [1.0 / 12.0, -1.0 / 360.0, 1.0 / 1260.0, -1.0 / 1680.0, 1.0 / 1188.0];
    series.iter().rev().fold(0.0, |rest, term| term + rest / (k * k)) / k
}
