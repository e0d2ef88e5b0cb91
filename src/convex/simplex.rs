//! The Euclidean projection on the probability vectors.

use nalgebra::DVector;

use super::ConvexSet;
use crate::error::Result;
use crate::require;
use crate::vector::sum;

/// The simplex {u : uⱼ ≥ 0, Σ uⱼ = 1}, in any dimension. See [`project_on_simplex`].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(Simplex.project(&dvector![7.0, 7.0])?, dvector![0.5, 0.5]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simplex;

impl ConvexSet for Simplex {
    fn project_in_place(&self, point: &mut [f64]) -> Result<()> {
        require::sample("point", point)?;
        // A common shift does not move the projection, and this one keeps its digits.
        let largest = point.iter().copied().fold(f64::MIN, f64::max);
        point.iter_mut().for_each(|x| *x -= largest);
        let level = simplex_level(point);
        point.iter_mut().for_each(|x| *x = (*x - level).max(0.0));
        Ok(())
    }
}

/// The τ at which Σ (vⱼ − τ)₊ = 1, for a vector whose largest entry is 0.
fn simplex_level(v: &[f64]) -> f64 {
    // Newton's method from the left. Each step drops an entry, or lands on the root.
    let (mut level, mut kept_before) = (-1.0, f64::INFINITY);
    let mut excess = vec![0.0; v.len()];
    loop {
        excess.iter_mut().zip(v).for_each(|(excess, x)| *excess = (x - level).max(0.0));
        let (kept, mass) = (v.iter().filter(|&&x| x > level).count() as f64, sum(&excess));
        level += (mass - 1.0) / kept;
        if kept >= kept_before {
            return level;
        }
        kept_before = kept;
    }
}

/// The probability vector nearest to `v`: uⱼ = (vⱼ − τ)₊, where τ makes the sum 1.
///
/// The level τ is found without sorting, in a few passes over `v` (Michelot's method).
///
/// # Errors
/// If `v` is empty or not finite.
///
/// ```
/// # use mathia::prelude::*;
/// // τ = 0.25
/// assert_eq!(project_on_simplex(&dvector![1.0, 0.5, -1.0])?, dvector![0.75, 0.25, 0.0]);
/// # Ok::<(), Error>(())
/// ```
pub fn project_on_simplex(v: &DVector<f64>) -> Result<DVector<f64>> {
    Simplex.project(v)
}
