//! The exact bias and variance of the ridge estimator.

use nalgebra::{DMatrix, DVector};

use super::Svd;
use super::ridge::{gain, require_penalty};
use super::tables::without_noise;
use crate::display::{Table, show_as_table};
use crate::error::Result;
use crate::require;
use crate::special::norm;

/// The error of the [`ridge`](super::ridge()) estimator as a function of λ, in the model
/// Y = Xβ + ε with E ε = 0 and Cov ε = σ²I. Any shape and any rank of X will do.
///
/// Each value of λ costs O(rank). The value displays the σₖ and the coordinates ⟨vₖ, β⟩.
#[derive(Clone, Debug, PartialEq)]
pub struct RidgeRisk {
    /// (σₖ, ⟨vₖ, β⟩), up to the rank.
    terms: Vec<(f64, f64)>,
    /// The norm of the part of β in the kernel of X.
    unseen: f64,
    noise_deviation: f64,
}

impl RidgeRisk {
    /// Decomposes X, in O(np · min(n, p)) operations. `noise_variance` is σ², never σ.
    ///
    /// # Errors
    /// If X is empty, if β has not one entry for each column, if an entry is not finite, or if the
    /// variance is negative or not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // The second coefficient is never observed, so its square stays in the bias.
    /// let risk = RidgeRisk::of(&dmatrix![1.0, 0.0], &dvector![2.0, 3.0], 1.0)?;
    /// assert!((risk.squared_bias(0.0)? - 9.0).abs() < 1e-13);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn of(x: &DMatrix<f64>, beta: &DVector<f64>, noise_variance: f64) -> Result<Self> {
        require::matrix("X", x)?;
        require::length("β", beta.len(), x.ncols())?;
        require::sample("β", beta.as_slice())?;
        require::non_negative("the variance of the noise", noise_variance)?;
        let svd = Svd::of(x)?;
        let seen = svd.right().columns(0, svd.rank());
        let along = seen.tr_mul(beta);
        let has_kernel = svd.rank() < x.ncols();
        Ok(Self {
            terms: svd.values().iter().copied().zip(along.iter().copied()).collect(),
            unseen: if has_kernel { norm((beta - seen * &along).as_slice()) } else { 0.0 },
            noise_deviation: noise_variance.sqrt(),
        })
    }

    /// ‖β − E β̂‖² = ‖β − Pβ‖² + Σₖ (λ/(λ + σₖ²))² ⟨vₖ, β⟩², where P projects on the range of Xᵀ.
    ///
    /// # Errors
    /// If λ is negative or not finite, or if the result overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let risk = RidgeRisk::of(&dmatrix![1.0], &dvector![6.0], 1.0)?;
    /// assert_eq!(risk.squared_bias(1.0)?, 9.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn squared_bias(&self, lambda: f64) -> Result<f64> {
        require_penalty(lambda)?;
        let lost = |&(sigma, along): &(f64, f64)| (along / (1.0 + sigma / lambda * sigma)).powi(2);
        let shrunk: f64 = self.terms.iter().map(lost).sum();
        require::representable("the squared bias", self.unseen.powi(2) + shrunk)
    }

    /// Tr Cov β̂ = σ² Σₖ (σₖ/(σₖ² + λ))².
    ///
    /// # Errors
    /// As [`squared_bias`](Self::squared_bias).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let risk = RidgeRisk::of(&dmatrix![1.0], &dvector![6.0], 1.0)?;
    /// assert_eq!(risk.variance(1.0)?, 0.25);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn variance(&self, lambda: f64) -> Result<f64> {
        require_penalty(lambda)?;
        let spread = |&(sigma, _): &(f64, f64)| self.noise_deviation * gain(sigma, lambda);
        let variance = self.terms.iter().fold(0.0, |sum, term| sum + spread(term).powi(2));
        require::representable("the variance", variance)
    }

    /// E‖β̂ − β‖², the sum of the squared bias and the variance.
    ///
    /// # Errors
    /// As [`squared_bias`](Self::squared_bias).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let risk = RidgeRisk::of(&dmatrix![1.0], &dvector![6.0], 1.0)?;
    /// assert_eq!(risk.mean_squared_error(1.0)?, 9.25);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn mean_squared_error(&self, lambda: f64) -> Result<f64> {
        let sum = self.squared_bias(lambda)? + self.variance(lambda)?;
        require::representable("the mean squared error", sum)
    }
}

show_as_table!(RidgeRisk, |risk| {
    let largest = risk.terms.iter().map(|(_, b)| b.abs()).fold(risk.unseen, f64::max);
    let part = |b| without_noise(b, risk.terms.len(), largest);
    let seen = risk.terms.iter().zip(1..).map(|(&(sigma, b), k)| (format!("v{k}"), sigma, part(b)));
    let unseen = ("the kernel".to_owned(), 0.0, part(risk.unseen));
    Table::from_rows(["direction", "singular value", "part of β"], seen.chain([unseen]))
});
