//! A computed number, with the error that computing it may have brought.

use crate::quadrature::Integral;
use crate::rounding::allowance;

/// One side of an exact comparison. A plain `f64` converts into one, as the value of a closed
/// formula; so does an [`Integral`], with its own error.
///
/// No check picks a tolerance: it says how the number was computed, and the allowance follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Computed {
    pub(super) value: f64,
    pub(super) error: f64,
    pub(super) magnitude: f64,
}

impl Computed {
    /// A value that took about `size` operations on terms as large as `magnitude`, such as a sum
    /// of `size` terms. It is allowed an error of 32 ε · size · magnitude.
    ///
    /// ```
    /// # use mathia::check::Computed;
    /// assert_eq!(Computed::new(0.0, 10, 2.0).error(), 640.0 * f64::EPSILON);
    /// ```
    pub fn new(value: f64, size: usize, magnitude: f64) -> Self {
        let magnitude = magnitude.abs().max(value.abs());
        Self { value, error: allowance(size, magnitude), magnitude }
    }

    /// A value that took about `size` operations with no cancellation, such as a sum of positive
    /// terms.
    ///
    /// ```
    /// # use mathia::check::Computed;
    /// assert_eq!(Computed::sum(2.0, 10), Computed::new(2.0, 10, 2.0));
    /// ```
    pub fn sum(value: f64, size: usize) -> Self {
        Self::new(value, size, value)
    }

    /// The error that this value is allowed.
    pub fn error(&self) -> f64 {
        self.error
    }
}

impl From<f64> for Computed {
    fn from(value: f64) -> Self {
        Self::sum(value, 1)
    }
}

impl From<Integral> for Computed {
    fn from(Integral { value, error, magnitude }: Integral) -> Self {
        Self { value, error, magnitude }
    }
}
