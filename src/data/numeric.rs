//! From a table to a matrix.

use nalgebra::DMatrix;
use polars_core::prelude::{AnyValue, Column, DataFrame, DataType, StringChunked};

use super::cell::{Mark, is_number};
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
        let matrix = DMatrix::from_vec(table.height(), columns.len(), entries);
        Self::new(matrix, row_names(table), columns)
    }
}

/// A column of answers, as `true` for the word `yes` and `false` for the word `no`.
///
/// # Errors
/// If the column does not exist, the two words are the same, or a cell is missing or holds neither.
///
/// ```
/// # use mathia::prelude::*;
/// let table = parse_table("mark,result,late\n17,pass,0\n4,fail,1")?;
/// assert_eq!(yes_or_no(&table, "result", "pass", "fail")?, [true, false]);
/// assert_eq!(yes_or_no(&table, "late", "1", "0")?, [false, true]);
/// # Ok::<(), Error>(())
/// ```
pub fn yes_or_no(table: &DataFrame, column: &str, yes: &str, no: &str) -> Result<Vec<bool>> {
    if yes == no {
        return Err(Error::invalid("the word for no", "another than for yes", format!("{no:?}")));
    }
    let cells = column_named(table, column)?.as_materialized_series().rechunk();
    let answer = |(i, cell): (usize, AnyValue)| {
        let spells = |word: &str| match cell {
            AnyValue::Float64(x) => word.parse() == Ok(x),
            _ => !cell.is_null() && cell.str_value() == word,
        };
        if spells(yes) || spells(no) {
            return Ok(spells(yes));
        }
        let found = if cell.is_null() { "missing".into() } else { cell.to_string() };
        Err(Error::invalid(cell_name(column, i), format_args!("{yes:?} or {no:?}"), found))
    };
    cells.iter().enumerate().map(answer).collect()
}

/// The first column if it is text. A row with no name has its number, counted from 1.
pub(super) fn row_names(table: &DataFrame) -> impl Iterator<Item = String> {
    let mut names = leading_text(table).into_iter().flat_map(StringChunked::iter);
    (1..=table.height())
        .map(move |i| names.next().flatten().map_or_else(|| i.to_string(), str::to_owned))
}

pub(super) fn leading_text(table: &DataFrame) -> Option<&StringChunked> {
    table.columns().first()?.str().ok()
}

/// Whether a cell is a number, even one with a currency, a percent sign, brackets or a unit.
fn resembles_number(cell: &str) -> bool {
    let mut words = cell.split(|c: char| "%$€£¥°()".contains(c) || c.is_whitespace());
    words.find(|word| !word.is_empty()).is_some_and(|word| is_number(word.trim_matches('-')))
}

pub(super) fn column_named<'a>(table: &'a DataFrame, name: &str) -> Result<&'a Column> {
    table.column(name).map_err(|_| {
        let known: Vec<&str> = table.columns().iter().map(|c| c.name().as_str()).collect();
        Error::invalid("a column", format_args!("one of {known:?}"), format_args!("{name:?}"))
    })
}

fn numbers(column: &Column) -> Result<Vec<f64>> {
    let name = format!("column {:?}", column.name().as_str());
    let cell = |i: usize| cell_name(column.name(), i);
    if let Some((i, slip)) = column.str().ok().and_then(first_slip) {
        let expected = if is_number(slip) { "written like the other numbers" } else { "a number" };
        return Err(Error::invalid(cell(i), expected, format_args!("{slip:?}")));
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

/// The first cell that is no number, under the decimal mark that suits most of the column.
fn first_slip(text: &StringChunked) -> Option<(usize, &str)> {
    let slips = |mark: Mark| {
        let present = text.iter().enumerate().filter_map(|(i, cell)| Some((i, cell?)));
        present.filter(move |(_, cell)| mark.read::<f64>(cell).is_none())
    };
    let mark = Mark::BOTH.into_iter().min_by_key(|&mark| slips(mark).count())?;
    slips(mark).next()
}

fn cell_name(column: &str, row: usize) -> String {
    format!("row {} of column {column:?}", row + 1)
}
