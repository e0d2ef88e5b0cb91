//! Arguments that are mostly ordinary, so that calls get past their guards, and now and then not.

use std::fmt::Debug;

use mathia::prelude::rand::seq::IndexedRandom;
use mathia::prelude::*;

const ORDINARY: [f64; 8] = [0.01, 0.1, 0.25, 0.5, 0.9, 1.0, 2.0, 30.0];
const SCALES: [f64; 8] = [5e-324, 1e-310, 1e-200, 1e-160, 1e100, 1e160, 1e300, f64::MAX];
const AWKWARD: [f64; 9] = [
    0.0,
    -0.0,
    -1.0,
    1.0 - f64::EPSILON,
    1e17,
    f64::MIN,
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
];

/// The arguments of one call. Its shapes usually agree: n observations in dimension d.
pub struct Inputs {
    rng: Generator,
    n: usize,
    d: usize,
    /// Every argument so far, for the message of a failure.
    pub drawn: Vec<String>,
}

impl Inputs {
    pub fn new(seed: u64) -> Self {
        let mut rng = seeded(seed);
        let (n, d) = (rng.random_range(1..=6), rng.random_range(1..=4));
        Self { rng, n, d, drawn: Vec::new() }
    }

    fn note<T: Debug>(&mut self, value: T) -> T {
        self.drawn.push(format!("{value:?}"));
        value
    }

    fn any<T: Copy>(&mut self, values: &[T]) -> T {
        *values.choose(&mut self.rng).unwrap()
    }

    fn usually<T: Copy>(&mut self, usual: T, others: &[T]) -> T {
        if self.rng.random_bool(0.85) { usual } else { self.any(others) }
    }

    fn size(&mut self, usual: usize) -> usize {
        self.usually(usual, &[0, usual + 1, usual, usual])
    }

    pub fn pick<T: Copy + Debug>(&mut self, values: &[T]) -> T {
        let value = self.any(values);
        self.note(value)
    }

    pub fn rng(&mut self) -> Generator {
        seeded(self.rng.random())
    }

    pub fn number(&mut self) -> f64 {
        let values = self.any(&[&ORDINARY[..], &ORDINARY, &ORDINARY, &SCALES, &AWKWARD]);
        self.pick(values)
    }

    pub fn count(&mut self) -> usize {
        let usual = self.any(&[1, 2, 2, 3, 5, 12]);
        let count = self.usually(usual, &[0, 1 << 40, 1 << 63, usize::MAX]);
        self.note(count)
    }

    /// The dimension, as a count.
    pub fn dimension(&mut self) -> usize {
        let count = self.usually(self.d, &[0, 1 << 40, usize::MAX]);
        self.note(count)
    }

    /// Spread, positive, tied, constant or zero entries, perhaps rescaled, perhaps with one spoilt.
    fn entries(&mut self, count: usize) -> Vec<f64> {
        let (kind, scale) = (self.rng.random_range(0..8), self.any(&SCALES));
        let scale = self.any(&[1.0, 1.0, scale]);
        let mut entry = || match kind {
            0..=2 => self.rng.random_range(-1.0..1.0),
            3 | 4 => self.rng.random_range(0.0..1.0),
            5 => f64::from(self.rng.random_range(-1..=1)),
            6 => 1.0,
            _ => 0.0,
        };
        let mut entries = Vec::from_fn(count, |_| scale * entry());
        self.spoil(&mut entries);
        entries
    }

    fn spoil(&mut self, entries: &mut [f64]) {
        if !entries.is_empty() && self.rng.random_bool(0.2) {
            let values = self.any(&[&SCALES[..], &AWKWARD]);
            entries[self.rng.random_range(0..entries.len())] = self.any(values);
        }
    }

    fn of_shape(&mut self, rows: usize, columns: usize) -> DMatrix<f64> {
        let (rows, columns) = (self.size(rows), self.size(columns));
        DMatrix::from_vec(rows, columns, self.entries(rows * columns))
    }

    /// d numbers.
    pub fn list(&mut self) -> Vec<f64> {
        let length = self.size(self.d);
        let entries = self.entries(length);
        self.note(entries)
    }

    pub fn vector(&mut self) -> DVector<f64> {
        self.list().into()
    }

    /// d probabilities.
    pub fn law(&mut self) -> Vec<f64> {
        let length = self.size(self.d);
        let masses: Vec<f64> =
            (0..length).map(|_| self.any(&[0.0, 1e-320, 0.3, 1.0, 2.0])).collect();
        let mut law: Vec<f64> =
            masses.iter().map(|mass| mass / masses.iter().sum::<f64>()).collect();
        self.spoil(&mut law);
        self.note(law)
    }

    /// d decreasing magnitudes.
    pub fn spectrum(&mut self) -> Vec<f64> {
        let mut values: Vec<f64> = self.list().iter().map(|x| x.abs()).collect();
        values.sort_by(|a, b| b.total_cmp(a));
        values
    }

    /// n numbers, often ±1.
    pub fn outcomes(&mut self) -> DVector<f64> {
        let length = self.size(self.n);
        let signs = (0..length).map(|_| self.any(&[-1.0, 1.0])).collect();
        let entries = if self.rng.random() { signs } else { self.entries(length) };
        self.note(entries).into()
    }

    /// n labels, mostly 0 or 1.
    pub fn labels(&mut self) -> Vec<usize> {
        let length = self.size(self.n);
        let other = self.usually(1, &[2, 1 << 40, usize::MAX]);
        let labels = (0..length).map(|_| self.any(&[0, other])).collect();
        self.note(labels)
    }

    pub fn answers(&mut self) -> Vec<bool> {
        self.labels().iter().map(|&label| label > 0).collect()
    }

    pub fn counts(&mut self) -> Vec<usize> {
        let mut counts: Vec<usize> = (0..self.size(self.d)).map(|_| self.count()).collect();
        counts.sort();
        counts
    }

    /// n × d.
    pub fn matrix(&mut self) -> DMatrix<f64> {
        let matrix = self.of_shape(self.n, self.d);
        self.note(matrix)
    }

    /// d × d.
    pub fn square(&mut self) -> DMatrix<f64> {
        let matrix = self.of_shape(self.d, self.d);
        self.note(matrix)
    }

    /// d × d, and usually symmetric.
    pub fn symmetric(&mut self) -> DMatrix<f64> {
        let mut matrix = self.of_shape(self.d, self.d);
        if matrix.is_square() && self.rng.random_bool(0.95) {
            matrix.fill_lower_triangle_with_upper_triangle();
        }
        self.note(matrix)
    }

    /// d × d, and usually positive semi-definite, of any rank and scale.
    pub fn covariance(&mut self) -> DMatrix<f64> {
        let root = self.of_shape(self.n, self.d);
        self.note(root.transpose() * root)
    }
}
