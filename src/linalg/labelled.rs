//! A matrix whose rows and columns have names.

use std::borrow::Borrow;

use nalgebra::{DMatrix, DVector};

use crate::display::{matrix_table, show_as_table};
use crate::error::{Error, Result};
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

    /// The rows at the given positions, in that order, with their names.
    ///
    /// # Errors
    /// If a position is past the last row.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let ages = Labelled::new(dmatrix![31.0; 4.0], ["Ada", "Bo"], ["age"])?;
    /// assert_eq!(ages.rows(&[1])?, Labelled::new(dmatrix![4.0], ["Bo"], ["age"])?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn rows(&self, positions: &[usize]) -> Result<Self> {
        if let Some(i) = positions.iter().find(|&&i| i >= self.rows.len()) {
            return Err(Error::invalid("a row", format_args!("below {}", self.rows.len()), i));
        }
        let names = positions.iter().map(|&i| &self.rows[i]);
        Self::new(self.matrix.select_rows(positions), names, &self.columns)
    }

    /// The column of that name.
    ///
    /// # Errors
    /// If there is none.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let ages = Labelled::new(dmatrix![31.0; 4.0], ["Ada", "Bo"], ["age"])?;
    /// assert_eq!(ages.column("age")?, dvector![31.0, 4.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn column(&self, name: &str) -> Result<DVector<f64>> {
        let j = self.columns.iter().position(|column| column == name).ok_or_else(|| {
            Error::invalid("a column", format!("one of {:?}", self.columns), format!("{name:?}"))
        })?;
        Ok(self.matrix.column(j).into())
    }

    /// The same matrix with one more column, on its right.
    ///
    /// # Errors
    /// If the name is taken, or there is not one value for each row.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let ages = Labelled::new(dmatrix![31.0; 4.0], ["Ada", "Bo"], ["age"])?;
    /// assert_eq!(ages.with_column("cats", [2.0, 0.0])?.matrix(), &dmatrix![31.0, 2.0; 4.0, 0.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_column(
        &self,
        name: &str,
        values: impl IntoIterator<Item: Borrow<f64>>,
    ) -> Result<Self> {
        if self.columns.iter().any(|column| column == name) {
            return Err(Error::invalid("the column's name", "new", format_args!("{name:?} again")));
        }
        let values: Vec<f64> = values.into_iter().map(|value| *value.borrow()).collect();
        require::length(&format!("column {name:?}"), values.len(), self.rows.len())?;
        let entries = [self.matrix.as_slice(), &values].concat();
        let matrix = DMatrix::from_vec(self.rows.len(), self.columns.len() + 1, entries);
        Self::new(matrix, &self.rows, self.columns.iter().map(String::as_str).chain([name]))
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
