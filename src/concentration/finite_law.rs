//! Random variables with finitely many values, on which everything can be computed exactly.

use crate::display::{Entry, grid, show_as_table};
use crate::error::{Error, Result};
use crate::require;
use crate::rounding::allowance;

/// The most pairs of values that one independent sum may enumerate.
const MOST_PAIRS: usize = 1 << 22;

/// The law of a variable that takes finitely many values.
///
/// ```
/// # use mathia::prelude::*;
/// let die = FiniteLaw::uniform(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0])?;
/// assert_eq!(rounded(die.mean()), "3.5");
/// assert_eq!(rounded(die.plus(&die)?.tail(10.0)?), "0.1667"); // 6 throws out of 36
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct FiniteLaw {
    /// Increasing values, each with a positive probability.
    atoms: Vec<(f64, f64)>,
    /// Kept apart, so that a centred law has a mean of exactly 0.
    mean: f64,
}

impl FiniteLaw {
    /// The law with the given pairs (value, probability). Repeated values are merged.
    ///
    /// # Errors
    /// If a value is not finite or beyond ±10¹⁵⁰, or if the probabilities are negative or do not
    /// add up to 1.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let law = FiniteLaw::new([(3.0, 0.25), (-1.0, 0.5), (3.0, 0.25)])?;
    /// assert_eq!(law.atoms(), [(-1.0, 0.5), (3.0, 0.5)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(atoms: impl IntoIterator<Item = (f64, f64)>) -> Result<Self> {
        let mut atoms: Vec<_> = atoms.into_iter().collect();
        for &(x, p) in &atoms {
            require::that(x.abs() <= 1e150, "a value of the law", "within ±10¹⁵⁰", x)?;
            require::probability(format_args!("the probability of {x}"), p)?;
        }
        let total: f64 = atoms.iter().map(|(_, p)| p).sum();
        let is_one = (total - 1.0).abs() <= allowance(atoms.len(), 1.0);
        require::that(is_one, "the sum of the probabilities", "1", total)?;
        atoms.retain(|&(_, p)| p > 0.0);
        atoms.sort_by(|a, b| a.0.total_cmp(&b.0));
        atoms.iter_mut().for_each(|(_, p)| *p /= total);
        merge(&mut atoms, 0.0);
        let mean = atoms.iter().map(|(x, p)| x * p).sum();
        Ok(Self { atoms, mean })
    }

    /// The law that gives each entry of `values` the same probability.
    ///
    /// # Errors
    /// If the list is empty or holds a value that [`FiniteLaw::new`] refuses.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(FiniteLaw::uniform(&[0.0, 4.0])?.atoms(), [(0.0, 0.5), (4.0, 0.5)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn uniform(values: &[f64]) -> Result<Self> {
        require::sample("values", values)?;
        Self::new(values.iter().map(|&x| (x, 1.0 / values.len() as f64)))
    }

    /// The law of a variable that is 1 with probability `p` and 0 otherwise.
    ///
    /// # Errors
    /// If `p` is outside [0, 1].
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(FiniteLaw::bernoulli(0.25)?.atoms(), [(0.0, 0.75), (1.0, 0.25)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn bernoulli(p: f64) -> Result<Self> {
        require::probability("p", p)?;
        Self::new([(0.0, 1.0 - p), (1.0, p)])
    }

    /// The law of a fair sign: −1 or 1, with equal odds.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(FiniteLaw::fair_sign().variance(), 1.0);
    /// ```
    pub fn fair_sign() -> Self {
        Self { atoms: vec![(-1.0, 0.5), (1.0, 0.5)], mean: 0.0 }
    }

    /// The pairs (value, probability), by increasing value.
    pub fn atoms(&self) -> &[(f64, f64)] {
        &self.atoms
    }

    /// The expectation of X.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The variance E (X − E X)².
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(FiniteLaw::bernoulli(0.25)?.variance(), 3.0 / 16.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn variance(&self) -> f64 {
        self.sum_of(|x| (x - self.mean).powi(2))
    }

    /// The largest value minus the smallest.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(FiniteLaw::fair_sign().width(), 2.0);
    /// ```
    pub fn width(&self) -> f64 {
        let (least, most) = self.ends();
        most - least
    }

    /// The expectation of f(X).
    ///
    /// # Errors
    /// If it is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(FiniteLaw::uniform(&[1.0, 3.0])?.expectation(|x| x * x)?, 5.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn expectation(&self, f: impl Fn(f64) -> f64) -> Result<f64> {
        let value = self.sum_of(f);
        require::finite("the expectation", value)?;
        Ok(value)
    }

    /// P(X ≥ t). A value that misses `t` only by rounding counts as reaching it.
    ///
    /// # Errors
    /// If `t` is NaN.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(FiniteLaw::uniform(&[0.0, 0.3])?.tail(0.1 + 0.2)?, 0.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn tail(&self, t: f64) -> Result<f64> {
        require::number("t", t)?;
        let reaches = |&&(x, _): &&(f64, f64)| x + allowance(1, x) >= t;
        let tail = self.atoms.iter().rev().take_while(reaches).fold(0.0, |sum, (_, p)| sum + p);
        Ok(tail.min(1.0))
    }

    /// The law of X − E X.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(FiniteLaw::uniform(&[4.0, 6.0])?.centred(), FiniteLaw::fair_sign());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn centred(&self) -> Self {
        Self { atoms: self.atoms.iter().map(|&(x, p)| (x - self.mean, p)).collect(), mean: 0.0 }
    }

    /// The law of cX.
    ///
    /// # Errors
    /// If `c` is not finite, or a value leaves ±10¹⁵⁰.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(FiniteLaw::fair_sign().scaled(3.0)?.variance(), 9.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn scaled(&self, c: f64) -> Result<Self> {
        require::finite("the factor c", c)?;
        let scaled = Self::new(self.atoms.iter().map(|&(x, p)| (c * x, p)))?;
        Ok(Self { mean: c * self.mean, ..scaled })
    }

    /// The law of X + Y, where Y is independent of X and follows `other`. Sums that differ only by
    /// the rounding of the largest one are merged.
    ///
    /// # Errors
    /// If there are more than 2²² pairs of values, or a sum leaves ±10¹⁵⁰.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let sign = FiniteLaw::fair_sign();
    /// assert_eq!(sign.plus(&sign)?.atoms(), [(-2.0, 0.25), (0.0, 0.5), (2.0, 0.25)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn plus(&self, other: &Self) -> Result<Self> {
        let pairs = self.atoms.len().saturating_mul(other.atoms.len());
        if pairs > MOST_PAIRS {
            return Err(Error::invalid("the number of pairs of values", "at most 2²²", pairs));
        }
        let shifted = |&(x, p): &(f64, f64)| other.atoms.iter().map(move |&(y, q)| (x + y, p * q));
        let mut sum = Self::new(self.atoms.iter().flat_map(shifted))?;
        let (least, most) = sum.ends();
        merge(&mut sum.atoms, allowance(1, most.max(-least)));
        Ok(Self { mean: self.mean + other.mean, ..sum })
    }

    /// The law of a₁X₁ + … + aₙXₙ, for independent copies Xᵢ of X.
    ///
    /// # Errors
    /// If there are no weights, one is not finite, or [`FiniteLaw::plus`] refuses a step.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let sum = FiniteLaw::fair_sign().weighted_sum(&[3.0, 4.0])?;
    /// assert_eq!((sum.variance(), sum.tail(7.0)?), (25.0, 0.25));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn weighted_sum(&self, weights: &[f64]) -> Result<Self> {
        require::sample("weights", weights)?;
        weights.iter().try_fold(self.scaled(0.0)?, |sum, &a| sum.plus(&self.scaled(a)?))
    }

    pub(super) fn sum_of(&self, f: impl Fn(f64) -> f64) -> f64 {
        self.atoms.iter().map(|&(x, p)| p * f(x)).sum()
    }

    pub(super) fn ends(&self) -> (f64, f64) {
        (self.atoms[0].0, self.atoms[self.atoms.len() - 1].0)
    }
}

/// Merges each sorted value into the one before, where they are within `gap`.
fn merge(atoms: &mut Vec<(f64, f64)>, gap: f64) {
    atoms.dedup_by(|next, kept| {
        let is_same = next.0 - kept.0 <= gap;
        if is_same {
            kept.1 = (kept.1 + next.1).min(1.0);
        }
        is_same
    });
}

show_as_table!(FiniteLaw, |law| grid(
    (law.atoms.len(), 2),
    Entry::from,
    |j| ["value", "probability"][j].to_owned(),
    |i, j| <[f64; 2]>::from(law.atoms[i])[j].into(),
));
