//! What a plot accepts as a number, as a point and as the levels of contours.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::require;

/// A number to plot: a float, an integer, or a `Result<f64>` whose error `draw` will return.
pub trait Coordinate {
    /// The number as a float.
    ///
    /// # Errors
    /// If it is the result of a computation that failed.
    fn into_coordinate(self) -> Result<f64>;
}

macro_rules! coordinates {
    ($($type:ty),*) => {$(
        impl Coordinate for $type {
            fn into_coordinate(self) -> Result<f64> {
                Ok(self as f64)
            }
        }
    )*};
}
coordinates!(f64, usize, i32, u32, i64, u64);

impl<T: Coordinate + Copy> Coordinate for &T {
    fn into_coordinate(self) -> Result<f64> {
        (*self).into_coordinate()
    }
}

impl Coordinate for Result<f64> {
    fn into_coordinate(self) -> Result<f64> {
        self
    }
}

/// A point to plot: a pair `(x, y)` of [`Coordinate`]s, or a reference to one.
pub trait CoordinatePair {
    /// The point as `[x, y]`.
    ///
    /// # Errors
    /// If either coordinate is the result of a computation that failed.
    fn into_coordinates(self) -> Result<[f64; 2]>;
}

impl<A: Coordinate, B: Coordinate> CoordinatePair for (A, B) {
    fn into_coordinates(self) -> Result<[f64; 2]> {
        Ok([self.0.into_coordinate()?, self.1.into_coordinate()?])
    }
}

impl<P: CoordinatePair + Copy> CoordinatePair for &P {
    fn into_coordinates(self) -> Result<[f64; 2]> {
        (*self).into_coordinates()
    }
}

/// The levels of contours: either a list of values, or how many to choose.
pub trait ContourLevels {
    /// The levels, given the function's finite values on a grid, in increasing order.
    ///
    /// # Errors
    /// If there are none or more than 200, or if one is not finite.
    fn levels_among(self, sorted: &[f64]) -> Result<Vec<f64>>;
}

const LEVEL_COUNTS: RangeInclusive<usize> = 1..=200;

impl ContourLevels for usize {
    fn levels_among(self, sorted: &[f64]) -> Result<Vec<f64>> {
        require::count_in("the number of levels", self, LEVEL_COUNTS)?;
        // An enclosed area that grows like k² spaces the rings evenly around a minimum.
        let share = |k: usize| (k as f64 / (self as f64 + 0.5)).powi(2);
        let level = |k| sorted.get((share(k) * sorted.len() as f64) as usize).copied();
        Ok((1..=self).filter_map(level).collect())
    }
}

macro_rules! listed_levels {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        impl<$($generics)*> ContourLevels for $type {
            fn levels_among(self, _: &[f64]) -> Result<Vec<f64>> {
                require::count_in("the number of levels", self.len(), LEVEL_COUNTS)?;
                require::sample("levels", &self[..])?;
                Ok(self.to_vec())
            }
        }
    )*};
}
listed_levels!([] &[f64], [] Vec<f64>, [] &Vec<f64>, [const N: usize] [f64; N], [const N: usize] &[f64; N]);

pub(super) fn all_points(
    points: impl IntoIterator<Item = impl CoordinatePair>,
) -> Result<Vec<[f64; 2]>> {
    let mut all = Vec::new();
    for point in points {
        all.push(point.into_coordinates()?);
    }
    Ok(all)
}

pub(super) fn finite_point(name: &str, point: impl CoordinatePair) -> Result<[f64; 2]> {
    finite(name, point.into_coordinates()?)
}

fn finite(name: &str, point: [f64; 2]) -> Result<[f64; 2]> {
    point
        .iter()
        .try_for_each(|&v| require::finite(format_args!("each coordinate of {name}"), v))?;
    Ok(point)
}

/// The ends of a range, which must be finite and far enough apart to draw between them.
pub(super) fn ends(name: &str, range: RangeInclusive<impl Coordinate>) -> Result<[f64; 2]> {
    increasing(name, range.into_inner().into_coordinates()?)
}

fn increasing(name: &str, [low, high]: [f64; 2]) -> Result<[f64; 2]> {
    if low.is_finite() && high.is_finite() && super::scale::distinct(low, high) {
        return Ok([low, high]);
    }
    Err(Error::invalid(name, "finite and increasing", format_args!("{low:?}..={high:?}")))
}
