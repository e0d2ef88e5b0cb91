//! The row of totals that spreadsheets have at the bottom, and that would pass for an observation.

use polars_core::prelude::{Column, DataFrame, DataType};

use super::format::remedy;
use super::numeric::leading_text;
use crate::error::{Error, Result};

const LABELS: [&str; 5] = ["total", "totaux", "grand total", "sum", "somme"];

/// Fails if the last row, which is on that line, is both named a total and the sum of a column.
pub(super) fn require_no_totals(table: &DataFrame, line: usize) -> Result<()> {
    let label = leading_text(table).and_then(|names| names.get(table.height() - 1)).unwrap_or("");
    let is_named = LABELS.iter().any(|start| label.to_lowercase().starts_with(start));
    if !is_named || table.height() < 3 || !table.columns().iter().any(ends_with_its_sum) {
        return Ok(());
    }
    let options = format!("`.skip_lines({line}..)` to leave it out, or `.keep_totals()`");
    let found = format!("{label:?}, the sum of the rows above. {}", remedy(&options));
    Err(Error::invalid(format_args!("line {line}"), "an observation", found))
}

fn ends_with_its_sum(column: &Column) -> bool {
    // A spreadsheet sums the exact values, and saves them rounded.
    const SLACK: f64 = 0.01;
    let floats =
        column.cast(&DataType::Float64).ok().filter(|_| column.dtype().is_primitive_numeric());
    let Some(floats) = floats.as_ref().and_then(|floats| floats.f64().ok()) else { return false };
    let above: f64 = floats.iter().take(floats.len() - 1).flatten().sum();
    floats.get(floats.len() - 1).is_some_and(|last| (last - above).abs() < SLACK * last.abs())
}
