//! The scaling of columns that a fit learns from its training rows and applies to any others.

use nalgebra::{DMatrix, DVector};

use crate::display::Table;
use crate::error::{Error, Result};
use crate::linalg::Observations;
use crate::require;
use crate::special::{largest_size, norm};
use crate::summary::mean;

/// The change of origin and unit that standardises one variable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit {
    centre: f64,
    remainder: f64,
    scale: f64,
    /// The distance from the centre that rounding alone can explain.
    blur: f64,
}

impl Unit {
    pub const ORIGINAL: Self = Self { centre: 0.0, remainder: 0.0, scale: 1.0, blur: 0.0 };

    /// Gives the column the mean 0.
    #[inline(always)]
    pub fn centre(column: &mut [f64], name: &str) -> Result<Self> {
        let blur = 2.0 * f64::EPSILON * largest_size(column);
        let centre = subtract_mean(column, name)?;
        // Far from 0, the first mean is rounded coarsely. A second pass removes what it left.
        let remainder = subtract_mean(column, name)?;
        Ok(Self { centre, remainder, scale: 1.0, blur })
    }

    /// Gives the column the mean 0 and the norm `length`.
    #[inline(always)]
    pub fn normalise(column: &mut [f64], name: &str, length: f64) -> Result<Self> {
        let centred = Self::centre(column, name)?;
        let scale = norm(column) / length;
        if largest_size(column) <= centred.blur || scale == 0.0 {
            let subject = format!("column {name:?}, to be scaled,");
            return Err(Error::invalid(subject, "variable", "constant"));
        }
        if !scale.is_finite() {
            return Err(overflow(name));
        }
        column.iter_mut().for_each(|x| *x /= scale);
        Ok(Self { scale, ..centred })
    }

    pub fn apply(&self, original: f64) -> f64 {
        (original - self.centre - self.remainder) / self.scale
    }

    pub fn undo(&self, standardised: f64) -> f64 {
        standardised * self.scale + self.remainder + self.centre
    }

    pub fn is_at_centre(&self, standardised: f64) -> bool {
        standardised.abs() * self.scale <= self.blur
    }
}

#[inline(always)]
fn subtract_mean(column: &mut [f64], name: &str) -> Result<f64> {
    let mean = mean(column).map_err(|_| overflow(name))?;
    column.iter_mut().for_each(|x| *x -= mean);
    Ok(mean)
}

fn overflow(name: &str) -> Error {
    Error::Numerical(format!("column {name:?} is too large for double precision"))
}

/// The columns of a regression, each with the unit that gives it mean 0 and variance 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Units {
    names: Vec<String>,
    is_named: bool,
    units: Vec<Unit>,
}

impl Units {
    pub fn of(x: &impl Observations) -> Result<Self> {
        let (data, names) = (x.matrix(), x.column_names());
        require::matrix("the data", data)?;
        let columns = data.as_slice().chunks(data.nrows()).zip(&names);
        let root = (data.nrows() as f64).sqrt();
        let units = columns.map(|(column, name)| Unit::normalise(&mut column.to_vec(), name, root));
        let units = units.collect::<Result<_>>()?;
        Ok(Self { names, is_named: is_named(x), units })
    }

    /// The rows of `x`, in the units that give the training columns mean 0 and variance 1.
    pub fn apply(&self, x: &impl Observations) -> Result<DMatrix<f64>> {
        require::matrix("the data", x.matrix())?;
        require::length("a row", x.matrix().ncols(), self.units.len())?;
        if self.is_named && is_named(x) && x.column_names() != self.names {
            let (expected, found) = (self.names.join(", "), x.column_names().join(", "));
            return Err(Error::invalid("the list of columns", expected, found));
        }
        Ok(x.matrix().map_with_location(|_, j, x| self.units[j].apply(x)))
    }

    /// The weights for the columns' own units. `theta` holds the scaled weights, then the intercept.
    pub fn coefficients(&self, theta: &DVector<f64>) -> DVector<f64> {
        DVector::from_fn(self.units.len(), |j, _| theta[j] / self.units[j].scale)
    }

    pub fn intercept(&self, theta: &DVector<f64>) -> f64 {
        let shifts = self.units.iter().zip(theta).map(|(unit, w)| w * unit.apply(0.0));
        theta[self.units.len()] + shifts.sum::<f64>()
    }

    pub fn require_representable(&self, theta: &DVector<f64>) -> Result<()> {
        let numbers = self.coefficients(theta).push(self.intercept(theta));
        require::all_representable("a coefficient", numbers.as_slice())
    }

    pub fn table(&self, theta: &DVector<f64>) -> Table {
        let coefficients = self.coefficients(theta);
        let weights = self.names.iter().enumerate();
        let weights = weights.map(|(j, name)| (name.as_str(), coefficients[j], Some(theta[j])));
        let rows = weights.chain([("(intercept)", self.intercept(theta), None)]);
        Table::from_rows(["column", "coefficient", "per standard deviation"], rows)
    }
}

fn is_named(x: &impl Observations) -> bool {
    x.column_names() != x.matrix().column_names()
}
