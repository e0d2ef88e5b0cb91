//! The display of numbers, lists, vectors and matrices.

use nalgebra::{DMatrix, DVector};

use super::{Entry, ROUNDING_LEVEL, Residual, Rich, Show, Table, rounded};
use crate::rounding::allowance;
use crate::special::largest_size;
use crate::summary::Boxplot;

const MOST_ROWS: usize = 30;
const MOST_COLUMNS: usize = 14;

/// The positions to show out of `count`, where `None` stands for those left out in the middle.
fn shown(count: usize, most: usize) -> Vec<Option<usize>> {
    if count <= most {
        return (0..count).map(Some).collect();
    }
    let (head, tail) = ((0..5).map(Some), (count - 5..count).map(Some));
    head.chain([None]).chain(tail).collect()
}

/// A table of any size, cut down to its corners if it is large.
pub(crate) fn grid(
    (rows, columns): (usize, usize),
    row_name: impl Fn(usize) -> Entry,
    column_name: impl Fn(usize) -> String,
    entry: impl Fn(usize, usize) -> Entry,
) -> Table {
    let shown_columns = shown(columns, MOST_COLUMNS);
    let names = shown_columns.iter().map(|j| j.map_or("…".to_owned(), &column_name));
    let headers = std::iter::once(format!("{rows} × {columns}")).chain(names);
    let row = |i: Option<usize>| {
        let entries = shown_columns.iter().map(|&j| match i.zip(j) {
            Some((i, j)) => entry(i, j),
            None => Entry::number("…"),
        });
        std::iter::once(i.map_or(Entry::number("…"), &row_name).heading()).chain(entries).collect()
    };
    Table::from_entries(headers.collect(), shown(rows, MOST_ROWS).into_iter().map(row).collect())
}

/// A matrix as a table. An entry lost in the rounding of both its row and its column shows as "≈ 0".
pub(crate) fn matrix_table(
    matrix: &DMatrix<f64>,
    row_name: impl Fn(usize) -> Entry,
    column_name: impl Fn(usize) -> String,
) -> Table {
    let size = matrix.nrows().max(matrix.ncols());
    grid(matrix.shape(), row_name, column_name, |i, j| {
        let (x, scale) = (matrix[(i, j)], matrix.row(i).amax().min(matrix.column(j).amax()));
        if x != 0.0 && scale.is_finite() && x.abs() <= allowance(size, scale) {
            Entry::number(ROUNDING_LEVEL)
        } else {
            x.into()
        }
    })
}

/// Gives a type the display of the [`Table`] made from it, under a cell and in `println!`.
macro_rules! show_as_table {
    (@foreign $type:ty, |$value:ident| $table:expr) => {
        impl $crate::display::Show for $type {
            fn to_text(&self) -> String {
                let $value = self;
                $crate::display::Show::to_text(&$table)
            }

            fn to_rich(&self) -> Option<$crate::display::Rich> {
                let $value = self;
                $crate::display::Show::to_rich(&$table)
            }
        }
    };
    ($type:ty, |$value:ident| $table:expr) => {
        $crate::display::show_as_table!(@foreign $type, |$value| $table);
        $crate::display::print_as_text!($type, Display);
    };
}
pub(crate) use show_as_table;

show_as_table!(@foreign DMatrix<f64>, |matrix| matrix_table(matrix, Entry::from, |j| j.to_string()));

show_as_table!(Boxplot, |b| Table::from_rows(
    ["lower whisker", "Q₁", "median", "Q₃", "upper whisker", "outliers"],
    [(
        b.lower_whisker,
        b.lower_quartile,
        b.median,
        b.upper_quartile,
        b.upper_whisker,
        b.outliers.len()
    )],
));

impl Show for f64 {
    fn to_text(&self) -> String {
        rounded(*self)
    }
}

impl Show for Residual {
    fn to_text(&self) -> String {
        self.to_string()
    }
}

/// A list cut down to its ends if it is long. Entries no larger than `noise` show as "≈ 0".
fn list(values: &[f64], noise: f64) -> String {
    let entry = |i: usize| match values[i] {
        x if x != 0.0 && x.abs() <= noise && noise.is_finite() => ROUNDING_LEVEL.to_owned(),
        x => rounded(x),
    };
    let positions = shown(values.len(), MOST_ROWS);
    let entries: Vec<_> = positions.iter().map(|i| i.map_or("…".to_owned(), entry)).collect();
    let is_cut = entries.len() < values.len();
    let count = if is_cut { format!(" ({} values)", values.len()) } else { String::new() };
    format!("[{}]{count}", entries.join(", "))
}

impl Show for [f64] {
    fn to_text(&self) -> String {
        list(self, 0.0)
    }
}

impl Show for Vec<f64> {
    fn to_text(&self) -> String {
        self.as_slice().to_text()
    }
}

impl<const N: usize> Show for [f64; N] {
    fn to_text(&self) -> String {
        self.as_slice().to_text()
    }
}

impl Show for DVector<f64> {
    fn to_text(&self) -> String {
        list(self.as_slice(), allowance(self.len(), largest_size(self.as_slice())))
    }
}

impl<T: Show + ?Sized> Show for &T {
    fn to_text(&self) -> String {
        (**self).to_text()
    }

    fn to_rich(&self) -> Option<Rich> {
        (**self).to_rich()
    }
}
