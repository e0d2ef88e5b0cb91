//! From a table to a CSV file.

use std::path::Path;

use polars_core::prelude::{AnyValue, Column, DataFrame};

use super::TableFormat;
use super::cell::{Mark, needs_apostrophe};
use crate::error::{Error, Result};
use crate::files::write_sparing_edits;
use crate::linalg::{Labelled, Observations};
use crate::require;

/// Writes a table as CSV in UTF-8, which [`read_table`](super::read_table) reads back the same.
///
/// Numbers keep all their digits, a missing cell is `NA`, and text is quoted, without the spaces
/// around it. Text that a spreadsheet would run as a formula, or take for a number or a missing
/// cell, gets an apostrophe before it, which `read_table` removes.
///
/// A file of that name is replaced only if mathia wrote it and nothing has changed it since. To
/// replace another file, delete it first. For semicolons, see [`TableFormat::write`].
///
/// # Errors
/// If the table is empty, the name does not end in `.csv`, `.tsv` or `.txt`, another file has that
/// name, or the file cannot be written.
///
/// ```
/// # use mathia::prelude::*;
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("marks.csv");
/// write_table(&parse_table("name,mark\n=1+1,12.5")?, &path)?;
/// assert_eq!(std::fs::read_to_string(&path)?, "\"name\",\"mark\"\n\"'=1+1\",12.5\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_table(table: &DataFrame, path: impl AsRef<Path>) -> Result<()> {
    TableFormat::new().write(table, path)
}

impl TableFormat {
    /// [`write_table`], with this separator and decimal mark. The other options are for reading.
    /// French and German spreadsheets expect `.separator(';').decimal(',')`.
    ///
    /// # Errors
    /// As [`write_table`], or if the separator is a space.
    pub fn write(&self, table: &DataFrame, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let usual = match extension.to_str() {
            Some("csv" | "txt") => ',',
            Some("tsv") => '\t',
            _ => return Err(Error::file(path, "a table's name must end in .csv, .tsv or .txt")),
        };
        let separator = self.given_separator()?.unwrap_or(usual);
        if separator == ' ' {
            return Err(Error::invalid(
                "the separator of a file to write",
                "visible or a tab",
                "a space",
            ));
        }
        require::at_least("the number of rows", table.height(), 1)?;
        require::at_least("the number of columns", table.width(), 1)?;
        let mark = self.given_mark()?.unwrap_or(Mark::Point);
        let style = Style { separator, mark, is_alone: table.width() == 1 };
        let text = style.table(table);
        // Excel takes a file for UTF-8 only if it has a byte-order mark.
        let text = if text.is_ascii() { text } else { format!("\u{feff}{text}") };
        write_sparing_edits(path, text.as_bytes())
    }
}

impl Labelled {
    /// The same numbers as a table, whose first column has no name and holds the row names.
    ///
    /// # Errors
    /// If a column's name is empty or repeated.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let ages = Labelled::new(dmatrix![31.0; 4.5], ["Ada", "Bo"], ["age"])?;
    /// assert_eq!(ages.to_table()?, parse_table(",age\nAda,31\nBo,4.5")?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn to_table(&self) -> Result<DataFrame> {
        let matrix = self.matrix();
        let numbers = self.column_names().into_iter().zip(matrix.column_iter());
        let numbers = numbers.map(|(name, column)| Column::new(name.into(), column.as_slice()));
        let columns = [Column::new("".into(), self.row_names())].into_iter().chain(numbers);
        DataFrame::new(matrix.nrows(), columns.collect()).map_err(|reason| {
            Error::invalid("each column's name", "given and new", format!("not ({reason})"))
        })
    }

    /// Writes the numbers and their names to a CSV file, by the rules of [`write_table`].
    ///
    /// # Errors
    /// As [`Labelled::to_table`] and [`write_table`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_table(&self.to_table()?, path)
    }
}

struct Style {
    separator: char,
    mark: Mark,
    /// With one column, no separator shows that a decimal comma is not one.
    is_alone: bool,
}

impl Style {
    fn table(&self, table: &DataFrame) -> String {
        let columns: Vec<_> =
            table.columns().iter().map(|c| c.as_materialized_series().rechunk()).collect();
        let has_row_names = columns[0].name().is_empty();
        let line = |cells: Vec<String>| cells.join(&self.separator.to_string()) + "\n";
        let name = |name: &str| if name.is_empty() { quoted("") } else { label(name) };
        let mut text = line(columns.iter().map(|column| name(column.name())).collect());
        let mut columns: Vec<_> = columns.iter().map(|column| column.iter()).collect();
        for _ in 0..table.height() {
            let cells = columns.iter_mut().filter_map(Iterator::next).enumerate();
            text +=
                &line(cells.map(|(j, cell)| self.cell(&cell, j == 0 && has_row_names)).collect());
        }
        text
    }

    fn cell(&self, cell: &AnyValue, is_row_name: bool) -> String {
        match *cell {
            AnyValue::Null if is_row_name => quoted(""),
            AnyValue::Null => "NA".into(),
            AnyValue::String(name)
                if is_row_name && name.parse::<u64>().is_ok() && !name.starts_with('+') =>
            {
                quoted(name)
            }
            AnyValue::String(text) => label(text),
            AnyValue::Float64(x) => self.number(x),
            AnyValue::Float32(x) => self.number(x.into()),
            _ if cell.is_integer() => cell.to_string(),
            _ => label(&cell.str_value()),
        }
    }

    fn number(&self, x: f64) -> String {
        let mut number = format!("{x:?}");
        // One more zero tells 1,234 from a thousand and more.
        if (self.separator, self.mark) != (',', Mark::Point)
            && Mark::Comma.read::<i64>(&number).is_some()
        {
            number.push('0');
        }
        match self.mark {
            Mark::Point => number,
            Mark::Comma if self.separator == ',' || self.is_alone => {
                quoted(&number.replace('.', ","))
            }
            Mark::Comma => number.replace('.', ","),
        }
    }
}

fn label(text: &str) -> String {
    let text = text.trim();
    if needs_apostrophe(text) { quoted(&format!("'{text}")) } else { quoted(text) }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
