//! Seeing the gaps in a table, and leaving out the rows that have them.

use polars_core::prelude::{Column, DataFrame};

use super::numeric::{column_named, leading_text, row_names};
use crate::display::Table;
use crate::error::{Error, Result};

/// For each chosen column, how many of its cells are missing, and how many rows are complete in it
/// and in all the columns before it. The last figure is the height of [`complete_rows`].
///
/// # Errors
/// If a column does not exist.
///
/// ```
/// # use mathia::prelude::*;
/// let gaps = missing_cells(&parse_table("x,y\n1,NA\nNA,2\n3,4")?, &["x", "y"])?;
/// assert_eq!(gaps, Table::from_rows(["column", "missing", "rows left"], [("x", 1, 2), ("y", 1, 1)]));
/// # Ok::<(), Error>(())
/// ```
pub fn missing_cells(table: &DataFrame, columns: &[impl AsRef<str>]) -> Result<Table> {
    let mut is_complete = vec![true; table.height()];
    Table::of(["column", "missing", "rows left"], columns, |name| {
        let column = column_named(table, name.as_ref())?;
        is_complete
            .iter_mut()
            .zip(column.is_not_null().iter())
            .for_each(|(all, one)| *all &= one == Some(true));
        Ok((name.as_ref(), column.null_count(), is_complete.iter().filter(|&&all| all).count()))
    })
}

/// The rows that have no missing cell in the chosen columns. Gaps elsewhere do not count.
///
/// A table with no row names gains a first column of them: the rows' numbers, counted from 1
/// before any is left out, so that a point on a figure can be traced to the file.
///
/// # Errors
/// If a column does not exist, or no row is complete.
///
/// ```
/// # use mathia::prelude::*;
/// let kept = complete_rows(&parse_table("x,y\n1,NA\nNA,2\n3,4")?, &["x"])?;
/// assert_eq!(Labelled::of(&kept, &["x"])?, Labelled::new(dmatrix![1.0; 3.0], [1, 3], ["x"])?);
/// # Ok::<(), Error>(())
/// ```
pub fn complete_rows(table: &DataFrame, columns: &[impl AsRef<str>]) -> Result<DataFrame> {
    let names = columns.iter().map(|name| Ok(column_named(table, name.as_ref())?.name().clone()));
    let names = names.collect::<Result<Vec<_>>>()?;
    let faulty = |reason| Error::invalid("the table", "valid", format!("not ({reason})"));
    let mut table = table.clone();
    if leading_text(&table).is_none() {
        let numbers = Column::new("".into(), row_names(&table).collect::<Vec<_>>());
        table.insert_column(0, numbers).map_err(faulty)?;
    }
    if !names.is_empty() {
        table = table.drop_nulls(Some(&names)).map_err(faulty)?;
    }
    if table.height() == 0 {
        let subject = format_args!("the number of rows that are complete in {names:?}");
        return Err(Error::invalid(subject, "at least 1", 0));
    }
    Ok(table)
}
