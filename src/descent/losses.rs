//! The price of a prediction.

use nalgebra::DVector;

use crate::error::{Error, Result};
use crate::require;

/// A loss ℓ(y, p): what it costs to predict p when the outcome is y. The outcome comes first.
///
/// ```
/// # use mathia::prelude::*;
/// /// Predicting too little costs nine times as much as predicting too much.
/// struct Pinball;
///
/// impl Loss for Pinball {
///     fn value(&self, y: f64, prediction: f64) -> Result<f64> {
///         Ok(self.slope(y, prediction)? * (prediction - y))
///     }
///     fn slope(&self, y: f64, prediction: f64) -> Result<f64> {
///         Ok(if prediction < y { -9.0 } else { 1.0 })
///     }
/// }
///
/// let risk = EmpiricalRisk::new(&dmatrix![1.0], &dvector![5.0], Pinball, LinearPredictor)?;
/// assert_eq!(risk.value(&dvector![3.0])?, 18.0);
/// # Ok::<(), Error>(())
/// ```
pub trait Loss {
    /// ℓ(y, p).
    ///
    /// # Errors
    /// If an argument is not finite or not in the loss's domain, or the loss overflows.
    fn value(&self, y: f64, prediction: f64) -> Result<f64>;

    /// The derivative of ℓ(y, p) in p. At a corner, the library's losses give 0.
    ///
    /// # Errors
    /// As [`value`](Self::value), and if the loss has no slope to follow.
    fn slope(&self, y: f64, prediction: f64) -> Result<f64>;

    /// Whether outcomes must be the labels −1 and 1. Data is vetted by this before any step.
    fn needs_labels(&self) -> bool {
        false
    }
}

/// The square loss (y − p)², with no factor ½.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!((SquareLoss.value(1.0, 4.0)?, SquareLoss.slope(1.0, 4.0)?), (9.0, 6.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SquareLoss;

impl Loss for SquareLoss {
    #[inline]
    fn value(&self, y: f64, prediction: f64) -> Result<f64> {
        require::representable("the loss", residual(y, prediction)?.powi(2))
    }

    #[inline]
    fn slope(&self, y: f64, prediction: f64) -> Result<f64> {
        require::representable("the slope of the loss", 2.0 * residual(y, prediction)?)
    }
}

/// The power loss |y − p|^q.
///
/// ```
/// # use mathia::prelude::*;
/// let cubic = PowerLoss::new(3.0)?;
/// assert_eq!((cubic.value(2.0, 0.0)?, cubic.slope(2.0, 0.0)?), (8.0, -12.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PowerLoss {
    q: f64,
}

impl PowerLoss {
    /// The loss of exponent q.
    ///
    /// # Errors
    /// If q is below 1 or not finite.
    pub fn new(q: f64) -> Result<Self> {
        require::that(q >= 1.0 && q.is_finite(), "the exponent q", "finite and at least 1", q)?;
        Ok(Self { q })
    }
}

impl Loss for PowerLoss {
    fn value(&self, y: f64, prediction: f64) -> Result<f64> {
        require::representable("the loss", residual(y, prediction)?.abs().powf(self.q))
    }

    fn slope(&self, y: f64, prediction: f64) -> Result<f64> {
        let r = residual(y, prediction)?;
        let slope = if r == 0.0 { 0.0 } else { self.q * r.abs().powf(self.q - 1.0) * r.signum() };
        require::representable("the slope of the loss", slope)
    }
}

/// The hard, or zero-one, loss: 1 if y ≠ p, else 0. It has no slope to descend.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!((HardLoss.value(3.0, 3.0)?, HardLoss.value(3.0, 8.0)?), (0.0, 1.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HardLoss;

impl Loss for HardLoss {
    fn value(&self, y: f64, prediction: f64) -> Result<f64> {
        Ok(f64::from(residual(y, prediction)? != 0.0))
    }

    fn slope(&self, _: f64, _: f64) -> Result<f64> {
        let expected = "one with a slope, such as the logistic or the hinge loss";
        Err(Error::invalid("the loss of a descent", expected, "the hard loss"))
    }
}

/// The logistic loss log(1 + e^(−yp)), for labels y = ±1. It is accurate at any margin yp.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(LogisticLoss.slope(1.0, 0.0)?, -0.5);
/// assert_eq!(LogisticLoss.value(-1.0, 1000.0)?, 1000.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogisticLoss;

impl Loss for LogisticLoss {
    #[inline]
    fn value(&self, y: f64, prediction: f64) -> Result<f64> {
        let m = margin(y, prediction)?;
        // The same number as log(1 + exp(−m)), but this exponential cannot overflow.
        Ok((-m).max(0.0) + (-m.abs()).exp().ln_1p())
    }

    #[inline]
    fn slope(&self, y: f64, prediction: f64) -> Result<f64> {
        Ok(-y * sigmoid(-margin(y, prediction)?))
    }

    fn needs_labels(&self) -> bool {
        true
    }
}

/// The hinge loss max(1 − yp, 0), for labels y = ±1.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!((HingeLoss.value(-1.0, 2.0)?, HingeLoss.value(1.0, 2.0)?), (3.0, 0.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HingeLoss;

impl Loss for HingeLoss {
    #[inline]
    fn value(&self, y: f64, prediction: f64) -> Result<f64> {
        Ok((1.0 - margin(y, prediction)?).max(0.0))
    }

    #[inline]
    fn slope(&self, y: f64, prediction: f64) -> Result<f64> {
        Ok(if margin(y, prediction)? < 1.0 { -y } else { 0.0 })
    }

    fn needs_labels(&self) -> bool {
        true
    }
}

/// The share of labels ±1 that differ from the sign of their score: the mean [`HardLoss`] of the
/// rule "answer 1 if the score is at least 0".
///
/// # Errors
/// If there are no scores, one is not finite, a label is not ±1, or the lengths differ.
///
/// ```
/// # use mathia::prelude::*;
/// let labels = dvector![1.0, 1.0, -1.0, -1.0];
/// assert_eq!(sign_error_rate(&labels, &dvector![2.0, -0.1, -3.0, -1.0])?, 0.25);
/// # Ok::<(), Error>(())
/// ```
pub fn sign_error_rate(labels: &DVector<f64>, scores: &DVector<f64>) -> Result<f64> {
    require::sample("scores", scores.as_slice())?;
    super::risk::require_outcomes(labels, scores.len(), &HingeLoss)?;
    let answers = scores.iter().map(|&score| if score >= 0.0 { 1.0 } else { -1.0 });
    let errors = labels.iter().zip(answers).map(|(&y, answer)| HardLoss.value(y, answer));
    Ok(errors.sum::<Result<f64>>()? / labels.len() as f64)
}

/// eᵘ/(1 + eᵘ). If the exponential here overflows, the quotient is 0, as it should be.
#[inline]
pub(super) fn sigmoid(u: f64) -> f64 {
    1.0 / (1.0 + (-u).exp())
}

#[inline]
fn residual(y: f64, prediction: f64) -> Result<f64> {
    require::finite("the outcome y", y)?;
    require::finite("the prediction", prediction)?;
    Ok(prediction - y)
}

#[inline]
fn margin(y: f64, prediction: f64) -> Result<f64> {
    require::that(y.abs() == 1.0, "the label y", "−1 or 1", y)?;
    require::finite("the prediction", prediction)?;
    Ok(y * prediction)
}
