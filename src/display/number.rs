//! Numbers as a reader wants to see them.

use std::fmt;

use nalgebra::DMatrix;

use crate::error::Result;
use crate::require;
use crate::rounding::allowance;

/// What stands for a number that only rounding keeps from being zero.
pub(crate) const ROUNDING_LEVEL: &str = "≈ 0";

/// A number to four significant digits. From 100 up, one that has at most six is shown in full, as
/// typed data should be.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(rounded(2.0 / 3.0), "0.6667");
/// assert_eq!(rounded(128.51), "128.51");
/// assert_eq!(rounded(1.0 / 30_000.0), "3.333e-5");
/// ```
pub fn rounded(x: f64) -> String {
    if x == 0.0 {
        return "0".to_owned();
    }
    if !x.is_finite() {
        return x.to_string().replace("inf", "∞");
    }
    // Cutting at twelve digits hides the last bits, which differ between processors.
    let tidy = to_digits(x, 12);
    let size = to_digits(x, 4).abs();
    let short = to_digits(x, if (100.0..1e7).contains(&size) { 6 } else { 4 }) == tidy;
    match (short, (1e-3..1e7).contains(&size)) {
        (true, true) => tidy.to_string(),
        (true, false) => format!("{tidy:e}"),
        (false, true) => format!("{x:.*}", (3.0 - size.log10().floor()).max(0.0) as usize),
        (false, false) => format!("{x:.3e}"),
    }
}

fn to_digits(x: f64, digits: usize) -> f64 {
    format!("{x:.*e}", digits - 1).parse().unwrap_or(x)
}

/// The gap between two computations of one quantity.
///
/// It displays as "≈ 0 (rounding level)" when rounding explains it, since its digits then say
/// more about the processor than about the mathematics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Residual {
    gap: f64,
    allowance: f64,
}

impl Residual {
    /// The gap |a − b| between two numbers.
    ///
    /// # Errors
    /// If either is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(Residual::of(0.1 + 0.2, 0.3)?.to_string(), "≈ 0 (rounding level)");
    /// assert_eq!(Residual::of(0.5, 0.25)?.to_string(), "0.25");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn of(a: f64, b: f64) -> Result<Self> {
        require::finite("the first number", a)?;
        require::finite("the second number", b)?;
        Ok(Self { gap: (a - b).abs(), allowance: allowance(1, a.abs().max(b.abs())) })
    }

    /// The largest gap between corresponding entries of two matrices.
    ///
    /// # Errors
    /// If their shapes differ, or if either is empty or has an entry that is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let a = dmatrix![1.0, 2.0; 3.0, 4.0];
    /// assert_eq!(Residual::between(&a, &a.transpose())?.gap(), 1.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn between(a: &DMatrix<f64>, b: &DMatrix<f64>) -> Result<Self> {
        require::matrix_pair(a, b)?;
        let size = a.nrows().max(a.ncols());
        Ok(Self { gap: (a - b).amax(), allowance: allowance(size, a.amax().max(b.amax())) })
    }

    /// A gap that took about `size` operations on terms of the given `magnitude`.
    pub(crate) fn after(gap: f64, size: usize, magnitude: f64) -> Self {
        Self { gap, allowance: allowance(size, magnitude) }
    }

    /// The gap as computed.
    pub fn gap(&self) -> f64 {
        self.gap
    }

    /// Whether rounding alone can explain the gap.
    pub fn is_rounding(&self) -> bool {
        self.gap <= self.allowance
    }
}

impl fmt::Display for Residual {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_rounding() {
            write!(f, "{ROUNDING_LEVEL} (rounding level)")
        } else {
            f.write_str(&rounded(self.gap))
        }
    }
}
