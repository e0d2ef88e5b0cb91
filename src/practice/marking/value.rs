//! Arguments and answers of any type, as they are compared and shown.

use crate::display::{ROUNDING_LEVEL, rounded};
use crate::practice::{Matrix, Vector};

/// Wide enough for any order of summation, even on data that sit 10⁸ away from 0.
const RELATIVE_TOLERANCE: f64 = 1e-6;
/// For answers near 0. It still tells a sine of 10⁻⁹ from one lost in rounding.
const ABSOLUTE_TOLERANCE: f64 = 1e-13;
/// No input is this large, but a wrong answer may be.
const MOST_ROWS: usize = 24;
const MOST_COLUMNS: usize = 48;

/// A number or a list is kept as one row.
pub(in crate::practice) struct Value {
    entries: Matrix,
    shape: Shape,
    is_count: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Number,
    List,
    Matrix,
}

/// Whether each column of an answer may have either sign.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Signs {
    Fixed,
    Free,
}

impl Signs {
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Fixed => "expected",
            Self::Free => "expected, up to signs",
        }
    }
}

impl Value {
    fn row(entries: &[f64], shape: Shape) -> Self {
        Self { entries: Matrix::from_row_slice(1, entries.len(), entries), shape, is_count: false }
    }

    pub(super) fn is_finite(&self) -> bool {
        self.entries.iter().all(|x| x.is_finite())
    }

    /// A sentence on how `obtained` differs from this value, or `None` if rounding explains it.
    pub(super) fn fault_of(&self, obtained: &Self, signs: Signs) -> Option<String> {
        let (rows, columns) = self.entries.shape();
        if obtained.entries.shape() != (rows, columns) {
            let (found, wanted) = (obtained.size(), self.size());
            return Some(format!("Your answer has {found}, but it should have {wanted}."));
        }
        let finite = self.entries.iter().filter(|x| x.is_finite());
        let scale = finite.fold(0.0, |most, x| x.abs().max(most));
        let tolerance = RELATIVE_TOLERANCE * scale + ABSOLUTE_TOLERANCE;
        let is_flipped = |j| {
            signs == Signs::Free && self.entries.column(j).dot(&obtained.entries.column(j)) < 0.0
        };
        let mut places = (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j)));
        places.find_map(|(i, j)| {
            let right = self.entries[(i, j)];
            let own = if is_flipped(j) { -1.0 } else { 1.0 } * obtained.entries[(i, j)];
            let is_right = own == right || (own - right).abs() <= tolerance;
            (!is_right).then(|| format!("{} {}.", self.place(i, j), discrepancy(right, own)))
        })
    }

    fn size(&self) -> String {
        let (rows, columns) = self.entries.shape();
        match self.shape {
            Shape::Matrix => format!("the shape {rows} × {columns}"),
            _ => format!("length {columns}"),
        }
    }

    fn place(&self, i: usize, j: usize) -> String {
        match self.shape {
            Shape::Number => "Your answer".to_owned(),
            Shape::List => format!("Counting from 0, entry {j} of your answer"),
            Shape::Matrix => format!("Counting from 0, entry ({i}, {j}) of your answer"),
        }
    }

    /// With all its digits and in Rust's notation, so that it can be pasted into a cell.
    pub(super) fn in_full(&self) -> String {
        self.written(|x| if self.is_count { x.to_string() } else { format!("{x:?}") })
    }

    pub(super) fn in_brief(&self) -> String {
        self.written(|x| {
            let is_noise = x != 0.0 && x.abs() <= ABSOLUTE_TOLERANCE;
            if is_noise { ROUNDING_LEVEL.to_owned() } else { rounded(x) }
        })
    }

    fn written(&self, number: impl Fn(f64) -> String) -> String {
        if self.shape == Shape::Number {
            return number(self.entries[0]);
        }
        let (rows, columns) = self.entries.shape();
        let shown = self.entries.view((0, 0), (rows.min(MOST_ROWS), columns.min(MOST_COLUMNS)));
        let texts = shown.map(number);
        let width = |j| texts.column(j).iter().map(|text| text.chars().count()).max().unwrap_or(0);
        let line = |i| {
            let entries = (0..texts.ncols()).map(|j| format!("{:>1$}", texts[(i, j)], width(j)));
            joined(entries, ", ", columns > MOST_COLUMNS)
        };
        format!("[{}]", joined((0..texts.nrows()).map(line), ";\n ", rows > MOST_ROWS))
    }
}

fn joined(parts: impl Iterator<Item = String>, separator: &str, is_cut: bool) -> String {
    parts.chain(is_cut.then(|| "…".to_owned())).collect::<Vec<_>>().join(separator)
}

fn discrepancy(right: f64, own: f64) -> String {
    if own.is_nan() {
        "is NaN, which comes of 0/0, ∞/∞, ∞ − ∞, 0 · ∞, or the root or logarithm of a negative \
         number"
            .to_owned()
    } else if right.is_infinite() {
        format!("should be {}", rounded(right))
    } else if own.is_infinite() {
        "is infinite, which comes of an overflow, a division by 0 or the logarithm of 0".to_owned()
    } else {
        format!("is off by {}", rounded((own - right).abs()))
    }
}

impl From<f64> for Value {
    fn from(x: f64) -> Self {
        Self::row(&[x], Shape::Number)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self { is_count: true, ..Self::from(count as f64) }
    }
}

impl From<Vec<f64>> for Value {
    fn from(list: Vec<f64>) -> Self {
        Self::row(&list, Shape::List)
    }
}

impl From<Vec<usize>> for Value {
    fn from(counts: Vec<usize>) -> Self {
        let list: Vec<f64> = counts.into_iter().map(|count| count as f64).collect();
        Self { is_count: true, ..Self::from(list) }
    }
}

impl From<Vector> for Value {
    fn from(vector: Vector) -> Self {
        Self::row(vector.as_slice(), Shape::List)
    }
}

impl From<Matrix> for Value {
    fn from(entries: Matrix) -> Self {
        Self { entries, shape: Shape::Matrix, is_count: false }
    }
}

/// A tuple of arguments.
pub(in crate::practice) trait Arguments: 'static {
    fn values(&self) -> Vec<Value>;
}

macro_rules! arguments_from_tuples {
    ($($($position:tt $type:ident),+;)+) => {$(
        impl<$($type: Clone + Into<Value> + 'static),+> Arguments for ($($type,)+) {
            fn values(&self) -> Vec<Value> {
                vec![$(self.$position.clone().into()),+]
            }
        }
    )+};
}
arguments_from_tuples! {
    0 A;
    0 A, 1 B;
    0 A, 1 B, 2 C;
}
