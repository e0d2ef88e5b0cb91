//! The scaling of columns that a regression learns from its training rows and applies to any others.

use nalgebra::{DMatrix, DVector};

use crate::display::Table;
use crate::error::{Error, Result};
use crate::linalg::Observations;
use crate::require;
use crate::special::{largest_size, norm};
use crate::summary::mean;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Units {
    names: Vec<String>,
    is_named: bool,
    /// The mean and the standard deviation of each column.
    scales: Vec<(f64, f64)>,
}

impl Units {
    pub fn of(x: &impl Observations) -> Result<Self> {
        let (data, names) = (x.matrix(), x.column_names());
        require::matrix("the data", data)?;
        let columns = data.as_slice().chunks(data.nrows()).zip(&names);
        let scales = columns.map(|(column, name)| scale(column, name)).collect::<Result<_>>()?;
        Ok(Self { names, is_named: is_named(x), scales })
    }

    /// The rows of `x`, in the units that give the training columns mean 0 and variance 1.
    pub fn apply(&self, x: &impl Observations) -> Result<DMatrix<f64>> {
        require::matrix("the data", x.matrix())?;
        require::length("a row", x.matrix().ncols(), self.scales.len())?;
        if self.is_named && is_named(x) && x.column_names() != self.names {
            let (expected, found) = (self.names.join(", "), x.column_names().join(", "));
            return Err(Error::invalid("the list of columns", expected, found));
        }
        Ok(x.matrix().map_with_location(|_, j, x| (x - self.scales[j].0) / self.scales[j].1))
    }

    /// The weights for the columns' own units. `theta` holds the scaled weights, then the intercept.
    pub fn coefficients(&self, theta: &DVector<f64>) -> DVector<f64> {
        DVector::from_fn(self.scales.len(), |j, _| theta[j] / self.scales[j].1)
    }

    pub fn intercept(&self, theta: &DVector<f64>) -> f64 {
        let shifts = self.scales.iter().zip(theta).map(|((mean, sd), w)| w * (mean / sd));
        theta[self.scales.len()] - shifts.sum::<f64>()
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

fn scale(column: &[f64], name: &str) -> Result<(f64, f64)> {
    let centre = mean(column)?;
    let deviations: Vec<f64> = column.iter().map(|x| x - centre).collect();
    let spread = norm(&deviations) / (column.len() as f64).sqrt();
    require::representable(format_args!("column {name:?}"), spread)?;
    if spread <= 4.0 * f64::EPSILON * largest_size(column) {
        return Err(Error::invalid(format_args!("column {name:?}"), "variable", "constant"));
    }
    Ok((centre, spread))
}
