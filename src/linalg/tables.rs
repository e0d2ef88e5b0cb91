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
    let line = |row: usize| row.checked_sub(1).map(|row| lines[row]);
    grid(
        (1 + lines.len(), values.len()),
        |row| match line(row) {
            None => format!("{symbol}ₖ").into(),
            Some((name, _, i)) => format!("{name}ₖ({})", i + 1).into(),
        },
        |k| format!("k = {}", k + 1),
        |row, k| match line(row) {
            None => without_noise(values[k], lines.len(), values.amax()),
            Some((_, vectors, i)) => without_noise(vectors[(i, k)], lines.len(), 1.0),
        },
    )
    .with_corner("")
}

/// A number, or "≈ 0" if `size` operations on terms of that `magnitude` could leave it from a zero.
pub(super) fn without_noise(x: f64, size: usize, magnitude: f64) -> Entry {
    if x != 0.0 && x.abs() <= allowance(size, magnitude) {
        Entry::number(ROUNDING_LEVEL)
    } else {
        x.into()
    }
}
