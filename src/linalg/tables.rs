//! How a decomposition displays itself.

use nalgebra::{DMatrix, DVector};

use crate::display::{Entry, ROUNDING_LEVEL, Table, grid};
use crate::rounding::allowance;

/// One column for each term: its value, then the entries of its vectors.
pub(super) fn spectrum_table(
    symbol: &str,
    values: &DVector<f64>,
    factors: &[(&str, &DMatrix<f64>)],
) -> Table {
    let lines: Vec<_> = factors
        .iter()
        .flat_map(|&(name, vectors)| (0..vectors.nrows()).map(move |i| (name, vectors, i)))
        .collect();
    let rounded_among = |x: f64, magnitude: f64| {
        if x != 0.0 && x.abs() <= allowance(lines.len(), magnitude) {
            Entry::number(ROUNDING_LEVEL)
        } else {
            x.into()
        }
    };
    let line = |row: usize| row.checked_sub(1).map(|row| lines[row]);
    grid(
        (1 + lines.len(), values.len()),
        |row| match line(row) {
            None => format!("{symbol}ₖ").into(),
            Some((name, _, i)) => format!("{name}ₖ({})", i + 1).into(),
        },
        |k| format!("k = {}", k + 1),
        |row, k| match line(row) {
            None => rounded_among(values[k], values.amax()),
            Some((_, vectors, i)) => rounded_among(vectors[(i, k)], 1.0),
        },
    )
    .with_corner("")
}
