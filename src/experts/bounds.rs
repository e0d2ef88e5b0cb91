//! The step sizes and guarantees of the chapter, for d experts and T rounds. Each bound is on the
//! regret, a mean over the rounds.

use std::f64::consts::SQRT_2;

use crate::descent::{descent_bound, descent_step};
use crate::divergence::total_variation;
use crate::error::Result;
use crate::require;

/// η = √(2/(dT))/L: the step size of projected descent on the simplex, when no coordinate of a
/// gradient exceeds L in size.
///
/// # Errors
/// If d or T is 0, or L is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(simplex_descent_step(2, 100, 5.0)?), "0.02");
/// # Ok::<(), Error>(())
/// ```
pub fn simplex_descent_step(experts: usize, horizon: usize, largest: f64) -> Result<f64> {
    descent_step(SQRT_2, gradient_norm(experts, largest)?, horizon)
}

/// L√(2d/T): the bound (3.3), with L = CM, and (3.6), with L = B, for [`simplex_descent_step`].
///
/// # Errors
/// If d or T is 0, or L is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(simplex_descent_bound(2, 100, 5.0)?), "1");
/// # Ok::<(), Error>(())
/// ```
pub fn simplex_descent_bound(experts: usize, horizon: usize, largest: f64) -> Result<f64> {
    descent_bound(SQRT_2, gradient_norm(experts, largest)?, horizon)
}

/// η = √(8 log(d)/T)/B: the step size of Lemma 3.1 and Theorem 3.2, for losses in an interval of
/// width B. With one expert the formula gives 0, and any step size will do.
///
/// # Errors
/// If d is below 2, T is 0, or B is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(exponential_weights_step(2, 8, 1.0)?), "0.8326"); // √log 2
/// # Ok::<(), Error>(())
/// ```
pub fn exponential_weights_step(experts: usize, horizon: usize, width: f64) -> Result<f64> {
    require::at_least("the number of experts d", experts, 2)?;
    require::positive("the width B", width)?;
    usable((8.0 * log_d_over_t(experts, horizon)?).sqrt() / width)
}

/// B√(log(d)/(2T)): the bound of Lemma 3.1 and Theorem 3.2 on the regret to the best expert, for
/// [`exponential_weights_step`].
///
/// # Errors
/// If d or T is 0, or B is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(exponential_weights_bound(2, 50, 10.0)?), "0.8326"); // √log 2
/// # Ok::<(), Error>(())
/// ```
pub fn exponential_weights_bound(experts: usize, horizon: usize, width: f64) -> Result<f64> {
    require::positive("the width B", width)?;
    require::representable("the bound", width * (log_d_over_t(experts, horizon)? / 2.0).sqrt())
}

/// log(d)/(ηT) + ηB²/8: the bound on the linearised regret of exponential weights, for any η.
///
/// # Errors
/// If d or T is 0, or B or η is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(untuned_weights_bound(1, 10, 4.0, 0.5)?, 1.0);
/// # Ok::<(), Error>(())
/// ```
pub fn untuned_weights_bound(experts: usize, horizon: usize, width: f64, eta: f64) -> Result<f64> {
    require::positive("the width B", width)?;
    let slowness = exp_concave_bound(experts, horizon, eta)?;
    require::representable("the bound", slowness + eta * width * width / 8.0)
}

/// log(d)/(ηT): the bound on the regret of (3.7) to the best expert, when exp(−ηℓ) is concave in
/// the prediction.
///
/// # Errors
/// If d or T is 0, or η is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(exp_concave_bound(2, 10, 0.1)?), "0.6931"); // log 2
/// # Ok::<(), Error>(())
/// ```
pub fn exp_concave_bound(experts: usize, horizon: usize, eta: f64) -> Result<f64> {
    require::positive("the step size η", eta)?;
    require::representable("the bound", log_d_over_t(experts, horizon)? / eta)
}

/// η = 1/(2B): the step size of Theorem 3.3, when no squared error exceeds B.
///
/// # Errors
/// If B is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(square_loss_step(4.0)?, 0.125);
/// # Ok::<(), Error>(())
/// ```
pub fn square_loss_step(largest_loss: f64) -> Result<f64> {
    require::positive("the largest loss B", largest_loss)?;
    usable(0.5 / largest_loss)
}

/// 2B log(d)/T: the bound of Theorem 3.3, for [`square_loss_step`].
///
/// # Errors
/// If d or T is 0, or B is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(square_loss_bound(2, 10, 5.0)?), "0.6931"); // log 2
/// # Ok::<(), Error>(())
/// ```
pub fn square_loss_bound(experts: usize, horizon: usize, largest_loss: f64) -> Result<f64> {
    exp_concave_bound(experts, horizon, square_loss_step(largest_loss)?)
}

/// η = √(2 log(d)/T)/L: the step size of Theorem 3.4, when no coordinate of a gradient exceeds L in
/// size.
///
/// # Errors
/// If d is below 2, T is 0, or L is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(exponentiated_gradient_step(2, 2, 1.0)?), "0.8326"); // √log 2
/// # Ok::<(), Error>(())
/// ```
pub fn exponentiated_gradient_step(experts: usize, horizon: usize, largest: f64) -> Result<f64> {
    require::positive("the gradient bound L", largest)?;
    exponential_weights_step(experts, horizon, 2.0 * largest)
}

/// L√(2 log(d)/T): the bound of Theorem 3.4 on the regret to the best mixture, for
/// [`exponentiated_gradient_step`].
///
/// # Errors
/// If d or T is 0, or L is not positive and finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(exponentiated_gradient_bound(2, 200, 10.0)?), "0.8326"); // √log 2
/// # Ok::<(), Error>(())
/// ```
pub fn exponentiated_gradient_bound(experts: usize, horizon: usize, largest: f64) -> Result<f64> {
    require::positive("the gradient bound L", largest)?;
    exponential_weights_bound(experts, horizon, 2.0 * largest)
}

/// η = (R/L)√(2α/T): the step size of Theorem 3.6. R² bounds the divergence from the start, L the
/// dual norm of the gradients, and the mirror map is α-strongly convex.
///
/// # Errors
/// If R, L or α is not positive and finite, or T is 0.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(mirror_descent_step(3.0, 2.0, 2.0, 100)?), "0.3");
/// # Ok::<(), Error>(())
/// ```
pub fn mirror_descent_step(radius: f64, lipschitz: f64, alpha: f64, horizon: usize) -> Result<f64> {
    require::positive("the convexity α", alpha)?;
    usable(descent_step(radius, lipschitz, horizon)? * SQRT_2 * alpha.sqrt())
}

/// RL√(2/(αT)): the bound of Theorem 3.6, for [`mirror_descent_step`].
///
/// # Errors
/// If R, L or α is not positive and finite, or T is 0.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(mirror_descent_bound(3.0, 2.0, 2.0, 100)?), "0.6");
/// # Ok::<(), Error>(())
/// ```
pub fn mirror_descent_bound(
    radius: f64,
    lipschitz: f64,
    alpha: f64,
    horizon: usize,
) -> Result<f64> {
    require::positive("the convexity α", alpha)?;
    let bound = descent_bound(radius, lipschitz, horizon)? * SQRT_2 / alpha.sqrt();
    require::representable("the bound", bound)
}

/// ½ |p − q|₁²: Pinsker's lower bound on the Kullback-Leibler divergence (Lemma 3.9).
///
/// # Errors
/// If the lengths differ, or a list is not made of probabilities that add up to 1.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(pinsker_lower_bound(&[1.0, 0.0], &[0.5, 0.5])?, 0.5);
/// # Ok::<(), Error>(())
/// ```
pub fn pinsker_lower_bound(p: &[f64], q: &[f64]) -> Result<f64> {
    Ok(2.0 * total_variation(p, q)?.powi(2))
}

/// L√d, the largest Euclidean norm of d coordinates of size L.
fn gradient_norm(experts: usize, largest: f64) -> Result<f64> {
    require::at_least("the number of experts d", experts, 1)?;
    require::positive("the gradient bound L", largest)?;
    require::representable("L√d", largest * (experts as f64).sqrt())
}

fn log_d_over_t(experts: usize, horizon: usize) -> Result<f64> {
    require::at_least("the number of experts d", experts, 1)?;
    require::at_least("the horizon T", horizon, 1)?;
    Ok((experts as f64).ln() / horizon as f64)
}

/// A step size, unless it has overflowed or vanished.
fn usable(eta: f64) -> Result<f64> {
    require::positive("the resulting step size η", eta)?;
    Ok(eta)
}
