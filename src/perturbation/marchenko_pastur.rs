//! The limit law of the singular values of a large random matrix.

use std::f64::consts::PI;
use std::ops::RangeInclusive;

use crate::display::{Table, show_as_table};
use crate::error::Result;
use crate::quadrature::{Integral, integrate};
use crate::require;

/// The Marchenko-Pastur law (6.15) of the *singular values* of E/√p, not of their squares, where
/// the n × p matrix E has independent centred entries of variance 1 and n/p tends to β ≤ 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MarchenkoPastur {
    beta: f64,
}

impl MarchenkoPastur {
    /// The law for the ratio β = n/p. For a matrix with more rows than columns, transpose it.
    ///
    /// # Errors
    /// If `beta` is not between 10⁻¹² and 1.
    pub fn new(beta: f64) -> Result<Self> {
        let is_ratio = (1e-12..=1.0).contains(&beta);
        require::that(is_ratio, "the ratio β = n/p", "between 1e-12 and 1", beta)?;
        Ok(Self { beta })
    }

    /// The interval from 1 − √β to 1 + √β, which holds all the mass.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(MarchenkoPastur::new(0.25)?.support(), 0.5..=1.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn support(&self) -> RangeInclusive<f64> {
        1.0 - self.beta.sqrt()..=1.0 + self.beta.sqrt()
    }

    /// The density √((x² − a²)(b² − x²)) / (πβx) on the support [a, b], and 0 outside it.
    ///
    /// # Errors
    /// If `x` is NaN.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // For β = 1 it is the quarter circle √(4 − x²)/π.
    /// assert_eq!(MarchenkoPastur::new(1.0)?.density(0.0)?, 2.0 / std::f64::consts::PI);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn density(&self, x: f64) -> Result<f64> {
        require::number("x", x)?;
        let (a, b) = self.support().into_inner();
        if x < a || x > b {
            return Ok(0.0);
        }
        // For β = 1, dividing by x would give 0/0 at the left edge.
        let left = if a == 0.0 { 1.0 } else { (x - a) * (x + a) / (x * x) };
        Ok((left * (b - x) * (b + x)).sqrt() / (PI * self.beta))
    }

    /// The mass below `x`, in closed form.
    ///
    /// # Errors
    /// If `x` is NaN.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let mass = MarchenkoPastur::new(1.0)?.mass_below(2f64.sqrt())?;
    /// assert_eq!(rounded(mass), "0.8183"); // 1/2 + 1/π
    /// # Ok::<(), Error>(())
    /// ```
    pub fn mass_below(&self, x: f64) -> Result<f64> {
        require::number("x", x)?;
        let ((a, b), root) = (self.support().into_inner(), self.beta.sqrt());
        if x <= a || x >= b {
            return Ok(f64::from(x >= b));
        }
        // The angle θ for which x² = 1 + β − 2√β cos θ.
        let angle = 2.0 * ((x - a) * (x + a)).sqrt().atan2(((b - x) * (b + x)).sqrt());
        let phase = (root * angle.sin()).atan2(1.0 - root * angle.cos());
        let area = angle + angle.sin() / root - (1.0 - self.beta) / self.beta * phase;
        Ok((area / PI).clamp(0.0, 1.0))
    }

    /// The moment ∫ xᵏ f(x) dx, by quadrature of the [density](Self::density).
    ///
    /// # Errors
    /// If `k` is above 100, or β is so small that rounding makes the density rough.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(rounded(MarchenkoPastur::new(0.5)?.moment(4)?.value), "1.5"); // 1 + β
    /// # Ok::<(), Error>(())
    /// ```
    pub fn moment(&self, k: usize) -> Result<Integral> {
        require::count_in("the order k", k, 0..=100)?;
        let root = self.beta.sqrt();
        // Putting x = 1 − √β cos θ smooths the square roots at the edges.
        integrate(0.0..=PI, |angle| {
            let x = 1.0 - root * angle.cos();
            Ok(x.powi(k as i32) * self.density(x)? * root * angle.sin())
        })
    }

    /// The Kolmogorov distance to a sample: the largest difference, over x, between the share of
    /// the values below x and the [mass below](Self::mass_below) x. Costs O(n log n).
    ///
    /// # Errors
    /// If there is no value, or one is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // Half of the sample lies beyond each edge.
    /// assert_eq!(MarchenkoPastur::new(0.25)?.distance_to(&[2.0, 0.0])?, 0.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn distance_to(&self, values: &[f64]) -> Result<f64> {
        require::sample("values", values)?;
        let mut sorted = values.to_vec();
        sorted.sort_by(f64::total_cmp);
        let share = |count: usize| count as f64 / values.len() as f64;
        sorted.iter().enumerate().try_fold(0.0, |largest: f64, (i, &x)| {
            let mass = self.mass_below(x)?;
            Ok(largest.max(mass - share(i)).max(share(i + 1) - mass))
        })
    }
}

show_as_table!(MarchenkoPastur, |law| Table::from_rows(
    ["β", "lower edge", "upper edge"],
    [(law.beta, *law.support().start(), *law.support().end())]
));
