//! Closed convex sets, known through their Euclidean projections.

use nalgebra::DVector;

use crate::error::Result;
use crate::{require, special, vector};

/// A closed convex set C that is not empty, known through its projection
/// π(z) = argmin {‖u − z‖ : u ∈ C}.
///
/// A set of your own needs one method:
///
/// ```
/// # use mathia::prelude::*;
/// struct Orthant;
///
/// impl ConvexSet for Orthant {
///     fn project_in_place(&self, point: &mut [f64]) -> Result<()> {
///         point.iter_mut().for_each(|x| *x = x.max(0.0));
///         Ok(())
///     }
/// }
///
/// assert_eq!(Orthant.project(&dvector![2.0, -1.0])?, dvector![2.0, 0.0]);
/// # Ok::<(), Error>(())
/// ```
pub trait ConvexSet {
    /// Moves `point` to the nearest point of the set.
    ///
    /// # Errors
    /// If the point is empty, is not finite, or has another dimension than the set.
    fn project_in_place(&self, point: &mut [f64]) -> Result<()>;

    /// The point of the set that is nearest to `point`.
    ///
    /// # Errors
    /// As for [`project_in_place`](Self::project_in_place).
    fn project(&self, point: &DVector<f64>) -> Result<DVector<f64>> {
        let mut nearest = point.clone();
        self.project_in_place(nearest.as_mut_slice())?;
        Ok(nearest)
    }
}

/// All of ℝᵈ, in any dimension: no constraint.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(WholeSpace.project(&dvector![3.0, 4.0])?, dvector![3.0, 4.0]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WholeSpace;

impl ConvexSet for WholeSpace {
    fn project_in_place(&self, point: &mut [f64]) -> Result<()> {
        require::sample("point", point)
    }
}

/// The ball {u : ‖u‖ ≤ R}, in any dimension. It projects z to z · min(1, R/‖z‖).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    radius: f64,
}

impl Ball {
    /// The ball of radius R centred at 0.
    ///
    /// # Errors
    /// If the radius is negative or not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(Ball::new(2.5)?.project(&dvector![3.0, 4.0])?, dvector![1.5, 2.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(radius: f64) -> Result<Self> {
        require::non_negative("the radius", radius)?;
        Ok(Self { radius })
    }

    /// The radius R.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The projection of a point whose squares overflow or underflow, or that is not valid.
    #[cold]
    fn project_at_any_scale(&self, point: &mut [f64]) -> Result<()> {
        require::sample("point", point)?;
        if special::norm(point) > self.radius {
            let largest = special::largest_size(point);
            point.iter_mut().for_each(|x| *x /= largest);
            let norm = special::norm(point);
            point.iter_mut().for_each(|x| *x = *x / norm * self.radius);
        }
        Ok(())
    }
}

impl ConvexSet for Ball {
    #[inline]
    fn project_in_place(&self, point: &mut [f64]) -> Result<()> {
        let norm = vector::dot(point, point).sqrt();
        if !(1e-100..1e100).contains(&norm) || self.radius < 1e-100 {
            return self.project_at_any_scale(point);
        }
        if norm > self.radius {
            let shrink = self.radius / norm;
            point.iter_mut().for_each(|x| *x *= shrink);
        }
        Ok(())
    }
}

/// The point nearest to `v` in the ball of radius R centred at 0: v · min(1, R/‖v‖).
///
/// # Errors
/// If `v` is empty or not finite, or if the radius is negative or not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(project_on_ball(&dvector![3.0, 4.0], 2.5)?, dvector![1.5, 2.0]);
/// assert_eq!(project_on_ball(&dvector![3.0, 4.0], 6.0)?, dvector![3.0, 4.0]);
/// # Ok::<(), Error>(())
/// ```
pub fn project_on_ball(v: &DVector<f64>, radius: f64) -> Result<DVector<f64>> {
    Ball::new(radius)?.project(v)
}

/// The box {u : lowerⱼ ≤ uⱼ ≤ upperⱼ for every j}. It projects by clamping each coordinate.
#[derive(Clone, Debug, PartialEq)]
pub struct Cuboid {
    lower: Vec<f64>,
    upper: Vec<f64>,
}

impl Cuboid {
    /// The box between two corners. A lower end may be −∞, and an upper end +∞.
    ///
    /// # Errors
    /// If the corners are empty or differ in length, or if a side holds no real number.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let square = Cuboid::new(&[0.0, 0.0], &[1.0, 1.0])?;
    /// assert_eq!(square.project(&dvector![0.5, 7.0])?, dvector![0.5, 1.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(lower: &[f64], upper: &[f64]) -> Result<Self> {
        require::at_least("the length of lower", lower.len(), 1)?;
        require::length("upper", upper.len(), lower.len())?;
        for (j, (&low, &high)) in lower.iter().zip(upper).enumerate() {
            require::that(low < f64::INFINITY, format_args!("lower[{j}]"), "finite or −∞", low)?;
            let name = format_args!("upper[{j}]");
            require::that(high > f64::NEG_INFINITY, name, "finite or +∞", high)?;
            require::that(high >= low, name, format_args!("at least lower[{j}] = {low:?}"), high)?;
        }
        Ok(Self { lower: lower.to_vec(), upper: upper.to_vec() })
    }
}

impl ConvexSet for Cuboid {
    fn project_in_place(&self, point: &mut [f64]) -> Result<()> {
        require::length("point", point.len(), self.lower.len())?;
        require::sample("point", point)?;
        for ((x, &low), &high) in point.iter_mut().zip(&self.lower).zip(&self.upper) {
            *x = x.max(low).min(high);
        }
        Ok(())
    }
}
