//! A matrix whose rows and columns have names.

use nalgebra::DMatrix;

use crate::display::{matrix_table, show_as_table};
use crate::error::Result;
use crate::require;

/// A matrix with one observation a row, and the names that tables and figures give to its rows
/// and columns. A plain matrix has them numbered from 1.
pub trait Observations {
    /// The numbers.
    fn matrix(&self) -> &DMatrix<f64>;

    /// One name for each row.
    fn row_names(&self) -> Vec<String> {
        numbered(self.matrix().nrows())
    }

    /// One name for each column.
    fn column_names(&self) -> Vec<String> {
        numbered(self.matrix().ncols())
    }
}

impl Observations for DMatrix<f64> {
    fn matrix(&self) -> &DMatrix<f64> {
        self
    }
}

/// A matrix with a name for each row and each column. `Labelled::of` takes one from a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Labelled {
    matrix: DMatrix<f64>,
    rows: Vec<String>,
    columns: Vec<String>,
}

impl Labelled {
    /// Gives names to the rows and columns of a matrix.
    ///
    /// # Errors
    /// If there is not exactly one name for each.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let ages = Labelled::new(dmatrix![31.0; 4.0], ["Ada", "Bo"], ["age"])?;
    /// assert_eq!(ages.row_names(), ["Ada", "Bo"]);
    /// assert_eq!(ages.matrix()[(1, 0)], 4.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(
        matrix: DMatrix<f64>,
        rows: impl IntoIterator<Item: ToString>,
        columns: impl IntoIterator<Item: ToString>,
    ) -> Result<Self> {
        let rows = names("the row names", rows, matrix.nrows())?;
        let columns = names("the column names", columns, matrix.ncols())?;
        Ok(Self { matrix, rows, columns })
    }

    /// The same matrix with its rows named 1, 2, …, n, which fit better on a crowded figure.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let ages = Labelled::new(dmatrix![31.0; 4.0], ["Ada", "Bo"], ["age"])?;
    /// assert_eq!(ages.with_numbered_rows().row_names(), ["1", "2"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_numbered_rows(&self) -> Self {
        Self { rows: numbered(self.rows.len()), ..self.clone() }
    }

    /// The numbers, without their names.
    pub fn into_matrix(self) -> DMatrix<f64> {
        self.matrix
    }
}

impl Observations for Labelled {
    fn matrix(&self) -> &DMatrix<f64> {
        &self.matrix
    }

    fn row_names(&self) -> Vec<String> {
        self.rows.clone()
    }

    fn column_names(&self) -> Vec<String> {
        self.columns.clone()
    }
}

show_as_table!(Labelled, |x| matrix_table(
    &x.matrix,
    |i| (&x.rows[i]).into(),
    |j| x.columns[j].clone()
));

fn numbered(count: usize) -> Vec<String> {
    (1..=count).map(|i| i.to_string()).collect()
}

fn names(
    what: &str,
    given: impl IntoIterator<Item: ToString>,
    count: usize,
) -> Result<Vec<String>> {
    let names: Vec<String> = given.into_iter().map(|name| name.to_string()).collect();
    require::length(what, names.len(), count)?;
    Ok(names)
}
