//! The guarantees of descent. R bounds the distance from the start to a minimiser, L bounds the
//! norm of the gradients (their root mean square, if they are random), and T counts the iterates.

use crate::error::Result;
use crate::require;

/// R²/(2T): the most by which a convex f exceeds its minimum after a gradient flow of duration T,
/// both at the flow's average and at its end.
///
/// # Errors
/// If R is negative, T is not positive, or either is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(flow_bound(4.0, 2.0)?, 4.0);
/// # Ok::<(), Error>(())
/// ```
pub fn flow_bound(radius: f64, time: f64) -> Result<f64> {
    require::non_negative("the radius R", radius)?;
    require::positive("the time T", time)?;
    require::representable("the bound", radius / time * radius / 2.0)
}

/// η = R/(L√T): the step size of Theorems 2.1 to 2.4.
///
/// # Errors
/// If R or L is not positive and finite, or T is 0.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(descent_step(6.0, 2.0, 100)?, 0.3);
/// # Ok::<(), Error>(())
/// ```
pub fn descent_step(radius: f64, lipschitz: f64, horizon: usize) -> Result<f64> {
    let eta = radius / lipschitz / root_of_horizon(radius, lipschitz, horizon)?;
    require::positive("the step size R/(L√T)", eta)?;
    Ok(eta)
}

/// LR/√T: the bound of Theorems 2.1 to 2.4 on the excess, or on the mean regret, with the step size
/// [`descent_step`].
///
/// # Errors
/// If R or L is not positive and finite, or T is 0.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(descent_bound(6.0, 2.0, 100)?, 1.2);
/// # Ok::<(), Error>(())
/// ```
pub fn descent_bound(radius: f64, lipschitz: f64, horizon: usize) -> Result<f64> {
    let root = root_of_horizon(radius, lipschitz, horizon)?;
    require::representable("the bound", lipschitz * radius / root)
}

/// R²/(2η) + ηL²T/2: the bound (2.9) on the sum of the T excesses, for any step size η.
///
/// # Errors
/// If R, L or η is not positive and finite, or T is 0.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(cumulative_excess_bound(2.0, 1.0, 12, 0.5)?, 4.0 + 3.0);
/// # Ok::<(), Error>(())
/// ```
pub fn cumulative_excess_bound(
    radius: f64,
    lipschitz: f64,
    horizon: usize,
    eta: f64,
) -> Result<f64> {
    root_of_horizon(radius, lipschitz, horizon)?;
    require::positive("the step size η", eta)?;
    let (distance, overshoot) = (radius / eta * radius, eta * lipschitz * lipschitz);
    require::representable("the bound", (distance + overshoot * horizon as f64) / 2.0)
}

/// (R²/α + αL²)/(2√T): the bound on the excess with the step size α/√T.
///
/// # Errors
/// If R, L or α is not positive and finite, or T is 0.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(untuned_descent_bound(3.0, 1.0, 4, 1.0)?, (9.0 + 1.0) / 4.0);
/// # Ok::<(), Error>(())
/// ```
pub fn untuned_descent_bound(
    radius: f64,
    lipschitz: f64,
    horizon: usize,
    alpha: f64,
) -> Result<f64> {
    require::positive("the factor α", alpha)?;
    let eta = alpha / root_of_horizon(radius, lipschitz, horizon)?;
    Ok(cumulative_excess_bound(radius, lipschitz, horizon, eta)? / horizon as f64)
}

/// √T, once the three arguments of a rate are vetted.
fn root_of_horizon(radius: f64, lipschitz: f64, horizon: usize) -> Result<f64> {
    require::positive("the radius R", radius)?;
    require::positive("the gradient bound L", lipschitz)?;
    require::at_least("the horizon T", horizon, 1)?;
    Ok((horizon as f64).sqrt())
}
