//! How a table displays itself.

use polars_core::prelude::{AnyValue, Column, DataFrame};

use crate::display::{Entry, grid, show_as_table};

show_as_table!(DataFrame, |table| grid(
    table.shape(),
    |i| (i + 1).into(),
    |j| table.columns()[j].name().to_string(),
    |i, j| entry(&table.columns()[j], i),
));

fn entry(column: &Column, row: usize) -> Entry {
    let text = match column.get(row).unwrap_or(AnyValue::Null) {
        AnyValue::Float64(x) => return x.into(),
        AnyValue::Null => "NA".to_owned(),
        value => value.str_value().into_owned(),
    };
    if column.dtype().is_primitive_numeric() { Entry::number(text) } else { text.into() }
}
