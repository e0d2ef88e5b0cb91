//! From columns of cells to typed columns.

use std::collections::HashSet;
use std::str::FromStr;

use csv::StringRecord;
use polars_core::prelude::{
    ChunkedArray, Column, Float64Type, Int64Type, IntoColumn, NewChunkedArray, PolarsNumericType,
};

use super::TableFormat;
use super::cell::{Mark, text};
use super::format::remedy;
use super::header::Header;
use crate::error::{Error, Result};
use crate::threads;

/// The data of a file, one column at a time.
pub(super) struct Cells {
    pub columns: Vec<StringRecord>,
    /// The line on which each row starts.
    pub lines: Vec<usize>,
}

enum Reading {
    /// With the decimal mark, if the column shows which it is.
    Sure(Column, Option<Mark>),
    /// Every mark in the column could be decimal or group thousands, first in this row.
    Either { point: Column, comma: Column, row: usize },
}

impl Cells {
    /// The columns with their names and types, without those that have neither name nor cells.
    pub fn typed(
        &self,
        header: &Header,
        format: &TableFormat,
        separator: char,
    ) -> Result<Vec<Column>> {
        let is_void =
            |j: usize| header.names[j].is_empty() && self.columns[j].as_slice().is_empty();
        let kept: Vec<usize> = (0..self.columns.len()).filter(|&j| !is_void(j)).collect();
        let has_row_names =
            kept.first().is_some_and(|&j| format.row_names.unwrap_or(header.names[j].is_empty()));
        require_names(header, &kept[usize::from(has_row_names)..])?;
        let given = format.given_mark()?;
        let readings = threads::try_map(kept.len(), |k| {
            let (name, cells) = (&header.names[kept[k]], &self.columns[kept[k]]);
            Ok(match k == 0 && has_row_names {
                true => Reading::Sure(words("", cells, str::is_empty), None),
                false => reading(name, cells, format, given),
            })
        })?;
        let shown =
            |mark| readings.iter().any(|r| matches!(r, Reading::Sure(_, m) if *m == Some(mark)));
        let shown = Mark::BOTH.map(shown);
        let settle = |(reading, j): (Reading, usize)| match reading {
            Reading::Sure(column, _) => Ok(column),
            Reading::Either { point, comma, row } => {
                let cell = &self.columns[j][row];
                // Those who group thousands with points separate cells with semicolons or tabs.
                let is_plain = cell.contains('.') && matches!(separator, ',' | ' ');
                match shown {
                    [true, false] => Ok(point),
                    [false, true] => Ok(comma),
                    [_, false] if is_plain => Ok(point),
                    _ => Err(ambiguous(cell, self.lines[row], &header.names[j])),
                }
            }
        };
        readings.into_iter().zip(kept).map(settle).collect()
    }
}

fn require_names(header: &Header, columns: &[usize]) -> Result<()> {
    let mut seen = HashSet::new();
    for &j in columns {
        let name = &header.names[j];
        let subject = format_args!("the name of column {} on line {}", j + 1, header.line);
        if name.is_empty() {
            return Err(Error::invalid(subject, "given", "empty"));
        }
        if !seen.insert(name) {
            return Err(Error::invalid(subject, "new", format_args!("{name:?} again")));
        }
    }
    Ok(())
}

fn reading(name: &str, cells: &StringRecord, format: &TableFormat, given: Option<Mark>) -> Reading {
    let under = |mark| {
        if given.is_some_and(|given| given != mark) {
            return None;
        }
        let column = numbers::<Int64Type>(name, cells, format, mark);
        column.or_else(|| numbers::<Float64Type>(name, cells, format, mark))
    };
    let is_marked = |cell: &str| cell.contains('.') || cell.contains(',');
    let marked = is_marked(cells.as_slice())
        .then(|| cells.iter().position(|cell| is_marked(cell) && !format.is_missing(cell)));
    let as_words = || words(name, cells, |cell| format.is_missing(cell));
    let Some(row) = marked.flatten() else {
        return Reading::Sure(under(given.unwrap_or(Mark::Point)).unwrap_or_else(as_words), None);
    };
    match Mark::BOTH.map(under) {
        [Some(point), Some(comma)] => Reading::Either { point, comma, row },
        [Some(point), None] => Reading::Sure(point, Some(Mark::Point)),
        [None, Some(comma)] => Reading::Sure(comma, Some(Mark::Comma)),
        [None, None] => Reading::Sure(as_words(), None),
    }
}

/// The cells as numbers of one type, if all that are present are such.
fn numbers<T: PolarsNumericType<Native: FromStr>>(
    name: &str,
    cells: &StringRecord,
    format: &TableFormat,
    mark: Mark,
) -> Option<Column>
where
    ChunkedArray<T>: IntoColumn,
{
    let (mut values, mut gaps) = (Vec::with_capacity(cells.len()), Vec::new());
    for (i, cell) in cells.iter().enumerate() {
        if format.is_missing_number(cell) {
            gaps.push(i);
            values.push(T::Native::default());
        } else {
            values.push(mark.read(cell)?);
        }
    }
    if gaps.is_empty() {
        return Some(ChunkedArray::<T>::from_vec(name.into(), values).into_column());
    }
    let mut gaps = gaps.into_iter().peekable();
    let values =
        values.into_iter().enumerate().map(|(i, x)| gaps.next_if_eq(&i).is_none().then_some(x));
    Some(ChunkedArray::<T>::from_iter_options(name.into(), values).into_column())
}

fn words(name: &str, cells: &StringRecord, is_missing: impl Fn(&str) -> bool) -> Column {
    let words: Vec<_> = cells.iter().map(|cell| (!is_missing(cell)).then(|| text(cell))).collect();
    Column::new(name.into(), words)
}

fn ambiguous(cell: &str, line: usize, column: &str) -> Error {
    let [point, comma] = Mark::BOTH.map(|mark| mark.read::<f64>(cell).unwrap_or_default());
    let options = format!("`.decimal('.')` for {point}, or `.decimal(',')` for {comma}");
    let found = format!("{cell:?}. {}", remedy(&options));
    Error::invalid(format!("the number on line {line} of column {column:?}"), "unambiguous", found)
}
