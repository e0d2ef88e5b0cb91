//! The gradient flow, followed by an adaptive Runge-Kutta method.

use nalgebra::DVector;

use super::stepping::end_and_average;
use crate::display::{rounded, show_as_table};
use crate::error::{Error, Result};
use crate::require;
use crate::special::norm;

/// The error allowed to one step, as a share of the size of θ.
const TOLERANCE: f64 = 1e-10;
const MOST_STEPS: usize = 1_000_000;

/// The solution of dθ/dt = −∇f(θ) up to some time, and its average over that time.
///
/// ```
/// # use mathia::prelude::*;
/// // For f(θ) = θ²/2 the flow from 1 is e^(−t).
/// let flow = GradientFlow::new(&dvector![1.0])?.until(1.0, |theta| Ok(theta.clone()))?;
/// assert!((flow.point()[0] - (-1.0_f64).exp()).abs() <= flow.error());
/// assert!((flow.average()[0] - (1.0 - (-1.0_f64).exp())).abs() <= flow.error());
/// assert!(flow.error() < 1e-7);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct GradientFlow {
    time: f64,
    theta: DVector<f64>,
    average: DVector<f64>,
    /// The largest norm that θ has had.
    size: f64,
    error: f64,
}

/// One step of the integrator, not yet accepted.
struct Stride {
    end: DVector<f64>,
    average: DVector<f64>,
    error: f64,
}

impl GradientFlow {
    /// The flow at time 0.
    ///
    /// # Errors
    /// If `start` is empty or not finite.
    pub fn new(start: &DVector<f64>) -> Result<Self> {
        require::sample("the start θ₀", start.as_slice())?;
        let size = norm(start.as_slice());
        Ok(Self { time: 0.0, theta: start.clone(), average: start.clone(), size, error: 0.0 })
    }

    /// Follows the flow up to time T, shortening the steps wherever it bends. Costs four gradients
    /// a step, and typically a thousand steps.
    ///
    /// # Errors
    /// If T is past or not finite, `gradient` fails or is not finite, or a million steps are not
    /// enough: the flow then blows up, or f has a corner or very unequal curvatures.
    pub fn until(
        mut self,
        time: f64,
        mut gradient: impl FnMut(&DVector<f64>) -> Result<DVector<f64>>,
    ) -> Result<Self> {
        let expected = format_args!("finite and at least {}", self.time);
        require::that(time >= self.time && time.is_finite(), "the time T", expected, time)?;
        let mut velocity = |theta: &DVector<f64>| {
            let g = gradient(theta)?;
            require::length("the gradient", g.len(), theta.len())?;
            require::sample("gradient", g.as_slice())?;
            Ok(-g)
        };
        // A first step that is short for the speed keeps the trial points near the path.
        let reach = if self.size > 0.0 { self.size } else { 1.0 };
        let speed = norm(velocity(&self.theta)?.as_slice());
        let mut h = (reach / speed * 1e-6).max(f64::MIN_POSITIVE);
        for _ in 0..MOST_STEPS {
            if self.time >= time {
                return Ok(self);
            }
            h = h.min(time - self.time);
            let stride = self.stride(h, &mut velocity)?;
            let size = self.size.max(norm(stride.end.as_slice()));
            require::representable("the flow", size + stride.error)?;
            let slack = (TOLERANCE * size).max(f64::MIN_POSITIVE) / stride.error;
            if slack >= 1.0 {
                self.time = if h < time - self.time { self.time + h } else { time };
                self.average.axpy(h / self.time, &stride.average, 1.0 - h / self.time);
                (self.theta, self.size) = (stride.end, size);
                self.error += stride.error + f64::EPSILON * size;
            }
            h *= (0.9 * slack.cbrt()).clamp(0.2, 4.0);
        }
        Err(Error::Numerical(format!(
            "a million steps followed the flow only to time {}: it blows up, or f has a corner \
             or very unequal curvatures",
            rounded(self.time)
        )))
    }

    /// A step of Bogacki and Shampine's method, whose error is estimated by one of lower order.
    fn stride(
        &self,
        h: f64,
        velocity: &mut impl FnMut(&DVector<f64>) -> Result<DVector<f64>>,
    ) -> Result<Stride> {
        let k1 = h * velocity(&self.theta)?;
        let k2 = h * velocity(&(&self.theta + 0.5 * &k1))?;
        let k3 = h * velocity(&(&self.theta + 0.75 * &k2))?;
        let end = &self.theta + (2.0 * &k1 + 3.0 * &k2 + 4.0 * &k3) / 9.0;
        let k4 = h * velocity(&end)?;
        let gap = (-5.0 * &k1 + 6.0 * k2 + 8.0 * k3 - 9.0 * &k4) / 72.0;
        let error = norm(gap.as_slice());
        // The mean of the cubic that matches both ends and both velocities.
        let average = (&self.theta + &end) / 2.0 + (k1 - k4) / 12.0;
        Ok(Stride { end, average, error })
    }

    /// The present point θ_T.
    pub fn point(&self) -> &DVector<f64> {
        &self.theta
    }

    /// The average (1/T) ∫ θₜ dt over [0, T], which is θ₀ at T = 0.
    pub fn average(&self) -> &DVector<f64> {
        &self.average
    }

    /// An estimate of the distance to the true flow: the sum of the steps' errors. The flow of a
    /// convex function never enlarges an error once made; that of another function may.
    pub fn error(&self) -> f64 {
        self.error
    }
}

show_as_table!(GradientFlow, |flow| end_and_average(
    &format!("time {}", rounded(flow.time)),
    &flow.theta,
    &flow.average
));
