//! The guards at the top of public functions. Each one rejects NaN.

use std::fmt::Display;
use std::ops::RangeInclusive;

use nalgebra::DMatrix;

use crate::error::{Error, Result};
use crate::vector::all_finite;

/// Fails with "`name` must be `expected`, but it is `value`" unless `holds`.
#[inline]
pub(crate) fn that(
    holds: bool,
    name: impl Display,
    expected: impl Display,
    value: f64,
) -> Result<()> {
    if holds { Ok(()) } else { Err(refusal(&name, &expected, value)) }
}

#[cold]
fn refusal(name: &dyn Display, expected: &dyn Display, value: f64) -> Error {
    if value == 0.0 || (1e-5..1e15).contains(&value.abs()) {
        Error::invalid(name, expected, value)
    } else {
        Error::invalid(name, expected, format_args!("{value:e}"))
    }
}

pub(crate) fn finite(name: impl Display, value: f64) -> Result<()> {
    that(value.is_finite(), name, "a finite number", value)
}

/// Admits the infinities, which are meaningful as thresholds.
pub(crate) fn number(name: &str, value: f64) -> Result<()> {
    that(!value.is_nan(), name, "a number", value)
}

pub(crate) fn positive(name: impl Display, value: f64) -> Result<()> {
    that(value > 0.0 && value.is_finite(), name, "positive and finite", value)
}

pub(crate) fn non_negative(name: impl Display, value: f64) -> Result<()> {
    that(value >= 0.0 && value.is_finite(), name, "finite and at least 0", value)
}

pub(crate) fn probability(name: impl Display, value: f64) -> Result<()> {
    that((0.0..=1.0).contains(&value), name, "between 0 and 1", value)
}

pub(crate) fn at_least(name: &str, count: usize, least: usize) -> Result<()> {
    if count >= least {
        return Ok(());
    }
    Err(Error::invalid(name, format_args!("at least {least}"), count))
}

pub(crate) fn count_in(name: &str, count: usize, range: RangeInclusive<usize>) -> Result<()> {
    if range.contains(&count) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Error::invalid(name, format_args!("between {least} and {most}"), count))
}

pub(crate) fn length(name: &str, length: usize, expected: usize) -> Result<()> {
    if length == expected {
        return Ok(());
    }
    Err(Error::invalid(format_args!("the length of {name}"), expected, length))
}

/// A slice that is not empty and holds only finite numbers.
pub(crate) fn sample(name: &str, values: &[f64]) -> Result<()> {
    if values.is_empty() {
        return Err(Error::invalid(name, "a list of at least one number", "empty"));
    }
    match first_not_finite(values) {
        Some(i) => finite(format_args!("{name}[{i}]"), values[i]),
        None => Ok(()),
    }
}

/// Probabilities that add up to 1, within rounding.
pub(crate) fn law(name: &str, masses: &[f64]) -> Result<()> {
    sample(name, masses)?;
    for (i, &mass) in masses.iter().enumerate() {
        non_negative(format_args!("{name}[{i}]"), mass)?;
    }
    let total: f64 = masses.iter().sum();
    let is_one = (total - 1.0).abs() <= crate::rounding::allowance(masses.len(), 1.0);
    that(is_one, format_args!("the sum of {name}"), 1, total)
}

/// A matrix that is not empty and holds only finite numbers.
pub(crate) fn matrix(name: &str, matrix: &DMatrix<f64>) -> Result<()> {
    let (rows, columns) = matrix.shape();
    if matrix.is_empty() {
        return Err(Error::invalid(name, "at least 1 × 1", format_args!("{rows} × {columns}")));
    }
    match first_not_finite(matrix.as_slice()) {
        Some(i) => finite(format_args!("entry ({}, {}) of {name}", i % rows, i / rows), matrix[i]),
        None => Ok(()),
    }
}

/// The shape of a matrix about to be made: not empty, and at most 4 GB of doubles.
pub(crate) fn shape(rows: usize, columns: usize) -> Result<()> {
    const MOST_ENTRIES: usize = 500_000_000;
    at_least("the number of rows", rows, 1)?;
    at_least("the number of columns", columns, 1)?;
    if rows.saturating_mul(columns) <= MOST_ENTRIES {
        return Ok(());
    }
    let expected = format_args!("at most {MOST_ENTRIES}");
    Err(Error::invalid("the number of entries", expected, format_args!("{rows} × {columns}")))
}

/// Two valid matrices of one shape.
pub(crate) fn matrix_pair(first: &DMatrix<f64>, second: &DMatrix<f64>) -> Result<()> {
    matrix("the first matrix", first)?;
    matrix("the second matrix", second)?;
    if first.shape() == second.shape() {
        return Ok(());
    }
    let shape = |m: &DMatrix<f64>| format!("{} × {}", m.nrows(), m.ncols());
    Err(Error::invalid("the second matrix", shape(first), shape(second)))
}

/// Passes a computed value on, unless it has overflowed.
pub(crate) fn representable(what: impl Display, value: f64) -> Result<f64> {
    if value.is_finite() {
        return Ok(value);
    }
    Err(Error::Numerical(format!("{what} is too large for double precision")))
}

/// Passes a computed matrix on, unless an entry has overflowed.
pub(crate) fn representable_entries(what: &str, matrix: DMatrix<f64>) -> Result<DMatrix<f64>> {
    all_representable(what, matrix.as_slice()).map(|()| matrix)
}

pub(crate) fn all_representable(what: &str, values: &[f64]) -> Result<()> {
    first_not_finite(values).map_or(Ok(()), |i| representable(what, values[i]).map(drop))
}

fn first_not_finite(values: &[f64]) -> Option<usize> {
    if all_finite(values) {
        return None;
    }
    values.iter().position(|x| !x.is_finite())
}
