//! From comma-separated text to a table.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::Path;
use std::str::FromStr;

use polars_core::prelude::{Column, DataFrame, PolarsError};
use polars_io::SerReader;
use polars_io::prelude::CsvReadOptions;

use super::layout::{other_separator, require_rectangular};
use crate::error::{Error, Result};

/// Reads a CSV file in UTF-8, by the rules of [`parse_table`].
///
/// # Errors
/// If the file cannot be read, or [`parse_table`] refuses its text. The message names the file.
///
/// ```
/// # use mathia::prelude::*;
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("marks.csv");
/// std::fs::write(&path, "name,mark\nAda,17\nBo,12.5\n")?;
/// assert_eq!(numeric_columns(&read_table(&path)?)?, dmatrix![17.0; 12.5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_table(path: impl AsRef<Path>) -> Result<DataFrame> {
    let path = path.as_ref();
    let bytes = std::fs::read(path).map_err(|reason| Error::file(path, reason))?;
    let text = String::from_utf8(bytes)
        .map_err(|_| Error::file(path, "this is not UTF-8 text: save it as CSV, in UTF-8"))?;
    parse_table(&text).map_err(|reason| Error::file(path, reason))
}

/// The table in a text whose first line names the columns and whose cells are separated by commas.
///
/// Spaces around a cell are dropped. An empty cell or `NA` is missing. Each column gets its type
/// from all of its cells: `i64` if they are integers, `f64` if they are numbers, and text
/// otherwise. A first column with no name holds row names, and is always text.
///
/// # Errors
/// If the text has another separator, lines of unequal width, a stray quote or no row of data, or
/// if a column name is missing or repeated.
///
/// ```
/// # use mathia::prelude::*;
/// let table = parse_table("x, y\n1, NA\n2.5, 3")?;
/// assert_eq!(table.column("x")?.f64()?.get(1), Some(2.5));
/// assert_eq!(table.column("y")?.null_count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn parse_table(text: &str) -> Result<DataFrame> {
    let text = text.trim_start_matches('\u{feff}').trim_end();
    if !text.contains('\n') {
        return Err(Error::invalid("the table", "a header above rows of data", "one line at most"));
    }
    require_rectangular(text)?;
    // The header is read as a row of text, since polars would rename a repeated name in silence.
    let cells = CsvReadOptions::default()
        .with_has_header(false)
        .with_infer_schema_length(Some(0))
        .into_reader_with_file_handle(Cursor::new(format!("{text}\n")))
        .finish()
        .map_err(unreadable)?;
    let columns = cells.columns().iter().map(trimmed).collect::<Result<Vec<_>>>()?;
    require_header(&columns.iter().map(|cells| cells[0]).collect::<Vec<_>>())?;
    if let [only] = columns.as_slice() {
        require_single_column(&only[1..])?;
    }
    let typed = columns.iter().map(|cells| typed(cells[0], &cells[1..]));
    DataFrame::new(cells.height() - 1, typed.collect()).map_err(unreadable)
}

fn trimmed(column: &Column) -> Result<Vec<&str>> {
    Ok(column.str().map_err(unreadable)?.iter().map(|cell| cell.unwrap_or("").trim()).collect())
}

fn require_header(names: &[&str]) -> Result<()> {
    if names.iter().all(|name| name.parse::<f64>().is_ok()) {
        return Err(Error::invalid("line 1", "the names of the columns", "a row of numbers"));
    }
    let mut seen = HashSet::new();
    for (j, name) in names.iter().enumerate() {
        let subject = format!("the name of column {} on line 1", j + 1);
        if name.is_empty() && (j > 0 || names.len() == 1) {
            return Err(Error::invalid(subject, "given", "empty"));
        }
        if !seen.insert(name) {
            return Err(Error::invalid(subject, "new", format_args!("{name:?} again")));
        }
    }
    Ok(())
}

/// A file with another separator and no comma looks like one column of text.
fn require_single_column(cells: &[&str]) -> Result<()> {
    let splits_off_a_number = |separator: &char| {
        let mut split = cells.iter().filter(|cell| cell.contains(*separator));
        split.any(|cell| cell.split(*separator).any(|piece| piece.parse::<f64>().is_ok()))
    };
    match [';', '\t', '|', ' '].into_iter().find(splits_off_a_number) {
        Some(separator) => Err(other_separator(separator)),
        None => Ok(()),
    }
}

fn typed(name: &str, cells: &[&str]) -> Column {
    let cells: Vec<_> =
        cells.iter().map(|&cell| (!matches!(cell, "" | "NA")).then_some(cell)).collect();
    if name.is_empty() {
        Column::new(name.into(), cells)
    } else if let Some(integers) = parsed::<i64>(&cells) {
        Column::new(name.into(), integers)
    } else if let Some(numbers) = parsed::<f64>(&cells) {
        Column::new(name.into(), numbers)
    } else {
        Column::new(name.into(), cells)
    }
}

/// The cells as values of one type, if all that are present parse as such.
fn parsed<T: FromStr>(cells: &[Option<&str>]) -> Option<Vec<Option<T>>> {
    cells.iter().map(|cell| cell.map(str::parse).transpose().ok()).collect()
}

fn unreadable(reason: PolarsError) -> Error {
    Error::invalid("the table", "valid CSV", format_args!("not ({reason})"))
}
