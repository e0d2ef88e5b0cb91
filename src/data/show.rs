//! How a table displays itself.

use polars_core::prelude::{AnyValue, Column, DataFrame};

use crate::display::{Entry, Table, grid, show_as_table};

/// A column that needs more decimals than this was computed rather than typed, and is rounded.
const MOST_DECIMALS: usize = 4;

show_as_table!(@foreign DataFrame, |table| corners(table));

fn corners(table: &DataFrame) -> Table {
    let columns = table.columns();
    let decimals: Vec<_> = columns.iter().map(typed_decimals).collect();
    let name = |j: usize| columns[j].name().to_string();
    grid(table.shape(), |i| (i + 1).into(), name, |i, j| entry(&columns[j], i, decimals[j]))
}

/// The fewest decimals that show every number of a column in full, so that they line up.
fn typed_decimals(column: &Column) -> Option<usize> {
    let numbers = column.f64().ok()?;
    (0..=MOST_DECIMALS).find(|&decimals| {
        let unit = 10f64.powi(decimals as i32);
        numbers.iter().flatten().all(|x| x.abs() < 1e9 && (x * unit).round() / unit == x)
    })
}

fn entry(column: &Column, row: usize, decimals: Option<usize>) -> Entry {
    let text = match (column.get(row).unwrap_or(AnyValue::Null), decimals) {
        (AnyValue::Float64(x), Some(decimals)) => format!("{x:.decimals$}"),
        (AnyValue::Float64(x), None) => return x.into(),
        (AnyValue::Null, _) => "NA".to_owned(),
        (value, _) => value.str_value().into_owned(),
    };
    if column.dtype().is_primitive_numeric() { Entry::number(text) } else { text.into() }
}
