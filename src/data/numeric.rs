//! From a table to a matrix.

use nalgebra::DMatrix;
use polars_core::prelude::{Column, DataFrame, DataType, StringChunked};

use crate::error::{Error, Result};
use crate::linalg::Labelled;
use crate::require;

/// All the numbers of a table, with one observation a row.
///
/// A first column of text is taken for row names and left out. If it has a header and one of its
/// cells is a number, it may as well be numbers with a typing slip, and is refused: choose the
/// columns with [`Labelled::of`]. No other column is ever left out.
///
/// # Errors
/// If there is no number, or if a cell is text, missing or not finite. The message names the
/// cell's row, counted from 1, and its column.
///
/// ```
/// # use mathia::prelude::*;
/// let table = parse_table("name,x,y\nAda,1,2\nBo,3,4.5")?;
/// assert_eq!(numeric_columns(&table)?, dmatrix![1.0, 2.0; 3.0, 4.5]);
/// # Ok::<(), Error>(())
/// ```
pub fn numeric_columns(table: &DataFrame) -> Result<DMatrix<f64>> {
    let has_row_names = leading_text(table)
        .is_some_and(|text| text.name().is_empty() || !text.iter().flatten().any(resembles_number));
    let names = table.columns().iter().skip(has_row_names.into()).map(|c| c.name().as_str());
    Ok(Labelled::of(table, &names.collect::<Vec<_>>())?.into_matrix())
}

impl Labelled {
    /// The chosen columns of a table, in the order given, with their names.
    ///
    /// If the table's first column is text, it names the rows. Rows with no name are numbered
    /// from 1.
    ///
    /// # Errors
    /// If the table has no row, no column is chosen, a chosen one does not exist, or one of their
    /// cells is text, missing or not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let table = parse_table("name,x,y\nAda,1,2\nBo,3,4.5")?;
    /// let y = Labelled::of(&table, &["y"])?;
    /// assert_eq!(y.matrix(), &dmatrix![2.0; 4.5]);
    /// assert_eq!(y.row_names(), ["Ada", "Bo"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn of(table: &DataFrame, columns: &[impl AsRef<str>]) -> Result<Self> {
        require::at_least("the number of rows", table.height(), 1)?;
        require::at_least("the number of numeric columns", columns.len(), 1)?;
        let columns: Vec<&str> = columns.iter().map(AsRef::as_ref).collect();
        let mut entries = Vec::with_capacity(table.height() * columns.len());
        for name in &columns {
            entries.extend(numbers(column_named(table, name)?)?);
        }
        let names = leading_text(table);
        let row_name = |i: usize| match names.and_then(|names| names.get(i)) {
            Some(name) => name.to_owned(),
            None => (i + 1).to_string(),
        };
        let matrix = DMatrix::from_vec(table.height(), columns.len(), entries);
        Self::new(matrix, (0..table.height()).map(row_name), columns)
    }
}

fn leading_text(table: &DataFrame) -> Option<&StringChunked> {
    table.columns().first()?.str().ok()
}

/// Whether a cell is a number, even one written with a decimal comma or a percent sign.
fn resembles_number(cell: &str) -> bool {
    cell.replace([',', '%'], "").trim().parse().is_ok_and(f64::is_finite)
}

fn column_named<'a>(table: &'a DataFrame, name: &str) -> Result<&'a Column> {
    table.column(name).map_err(|_| {
        let known: Vec<&str> = table.columns().iter().map(|c| c.name().as_str()).collect();
        Error::invalid("a column", format_args!("one of {known:?}"), format_args!("{name:?}"))
    })
}

fn numbers(column: &Column) -> Result<Vec<f64>> {
    let name = format!("column {:?}", column.name().as_str());
    let cell = |i: usize| format!("row {} of {name}", i + 1);
    if let Ok(text) = column.str() {
        let mut present = text.iter().enumerate().filter_map(|(i, text)| Some((i, text?)));
        if let Some((i, slip)) = present.find(|(_, text)| text.parse::<f64>().is_err()) {
            return Err(Error::invalid(cell(i), "a number", format_args!("{slip:?}")));
        }
    }
    let wrong_type = || Error::invalid(&name, "numeric", format!("of type {}", column.dtype()));
    if !column.dtype().is_primitive_numeric() {
        return Err(wrong_type());
    }
    let floats = column.cast(&DataType::Float64).map_err(|_| wrong_type())?;
    let number = |(i, x): (usize, Option<f64>)| match x {
        Some(x) if x.is_finite() => Ok(x),
        Some(x) => Err(Error::invalid(cell(i), "a finite number", x)),
        None => Err(Error::invalid(cell(i), "a number", "missing")),
    };
    floats.f64().map_err(|_| wrong_type())?.iter().enumerate().map(number).collect()
}
