//! What a reader can say about a file, where the file itself leaves a doubt.

use std::ops::{Bound, RangeBounds};

use super::cell::Mark;
use crate::error::{Error, Result};

pub(super) const SEPARATORS: [char; 5] = [',', ';', '\t', '|', ' '];

/// How a table is laid out in a file. Whatever is not set is found from the file.
///
/// [`read_table`](super::read_table) is `TableFormat::new().read(path)`. When it cannot tell, its
/// error names the option to set.
///
/// ```
/// # use mathia::prelude::*;
/// let text = "town;area\n;km²\nRennes;1,234";
/// let format = TableFormat::new().skip_lines(2..=2);
/// assert!(format.parse(text).is_err());
/// assert_eq!(numeric_columns(&format.decimal(',').parse(text)?)?, dmatrix![1.234]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct TableFormat {
    separator: Option<char>,
    decimal: Option<char>,
    pub(super) header: Option<bool>,
    pub(super) row_names: Option<bool>,
    pub(super) keeps_totals: bool,
    pub(super) skipped: Vec<(Bound<usize>, Bound<usize>)>,
    missing: Option<Vec<String>>,
    pub(super) encoding: Option<String>,
}

impl TableFormat {
    /// A format with nothing set.
    pub fn new() -> Self {
        Self::default()
    }

    /// What stands between cells: `','`, `';'`, `'\t'`, `'|'`, or `' '` for any run of blanks.
    pub fn separator(self, separator: char) -> Self {
        Self { separator: Some(separator), ..self }
    }

    /// The decimal mark, `'.'` or `','`. The other one may then group thousands.
    pub fn decimal(self, mark: char) -> Self {
        Self { decimal: Some(mark), ..self }
    }

    /// Whether the first line that is neither blank nor skipped names the columns. If it does not,
    /// it is data, and the columns are named "1", "2" and so on.
    pub fn header(self, is_header: bool) -> Self {
        Self { header: Some(is_header), ..self }
    }

    /// Whether the first column names the rows. It is then text, under an empty name, even if it
    /// holds numbers.
    pub fn row_names(self, has_names: bool) -> Self {
        Self { row_names: Some(has_names), ..self }
    }

    /// Leaves out some lines of the file, counted from 1 as in an editor: `2..=2` for a row of
    /// units, `40..` for notes at the end. Each call adds to the earlier ones.
    pub fn skip_lines(mut self, lines: impl RangeBounds<usize>) -> Self {
        self.skipped.push((lines.start_bound().cloned(), lines.end_bound().cloned()));
        self
    }

    /// Reads a last row such as "Total" as data, though it is the sum of the rows above it.
    pub fn keep_totals(self) -> Self {
        Self { keeps_totals: true, ..self }
    }

    /// The spellings of a missing cell, such as `["?", "-999"]`, in place of the usual ones. An
    /// empty cell is always missing.
    pub fn missing(self, spellings: impl IntoIterator<Item: ToString>) -> Self {
        Self { missing: Some(spellings.into_iter().map(|s| s.to_string()).collect()), ..self }
    }

    /// The encoding of a file to read, if it is not UTF-8 and has no byte-order mark, by its name on
    /// the web. Excel's plain "CSV" is `"windows-1252"` in western Europe and the Americas.
    pub fn encoding(self, name: &str) -> Self {
        Self { encoding: Some(name.to_owned()), ..self }
    }

    pub(super) fn given_separator(&self) -> Result<Option<char>> {
        match self.separator {
            Some(other) if !SEPARATORS.contains(&other) => {
                let expected = format_args!("one of {SEPARATORS:?}");
                Err(Error::invalid("the separator", expected, format_args!("{other:?}")))
            }
            given => Ok(given),
        }
    }

    pub(super) fn given_mark(&self) -> Result<Option<Mark>> {
        let mark = |given| {
            let known = Mark::BOTH.into_iter().find(|mark| mark.symbol() == given);
            known.ok_or_else(|| {
                Error::invalid("the decimal mark", "'.' or ','", format!("{given:?}"))
            })
        };
        self.decimal.map(mark).transpose()
    }

    pub(super) fn skips(&self, line: usize) -> bool {
        self.skipped.iter().any(|lines| lines.contains(&line))
    }

    /// Whether a cell is missing, in a column of any kind.
    pub(super) fn is_missing(&self, cell: &str) -> bool {
        cell.is_empty()
            || self.missing.as_ref().map_or(cell == "NA", |all| all.iter().any(|s| s == cell))
    }

    /// Whether a cell is missing in a column of numbers, where no word can be meant as itself.
    pub(super) fn is_missing_number(&self, cell: &str) -> bool {
        self.is_missing(cell)
            || self.missing.is_none()
                && matches!(cell, "N/A" | "n/a" | "#N/A" | "NaN" | "nan" | "NULL" | "null")
    }
}

/// The end of a message, which names the options that settle a doubt.
pub(super) fn remedy(options: &str) -> String {
    format!("To read it as it is, use `TableFormat::new()` with {options}")
}
