//! Families of predictors h(θ, x).

use std::fmt;
use std::sync::Arc;

use nalgebra::{DMatrix, DVector};

use super::losses::sigmoid;
use crate::error::Result;
use crate::linalg::transposed;
use crate::require;
use crate::vector::{add_scaled, dot};

/// A family of predictors h(θ, x), differentiable in the parameter θ.
pub trait Predictor {
    /// The length d of θ, when x has this many features.
    ///
    /// # Errors
    /// If the family takes no x of that length.
    fn dimension(&self, features: usize) -> Result<usize> {
        Ok(features)
    }

    /// h(θ, x).
    ///
    /// # Errors
    /// If the lengths disagree, or the prediction is not finite.
    fn value(&self, theta: &[f64], x: &[f64]) -> Result<f64>;

    /// Adds to `total` the gradient of h(θ, x) in θ, times `factor`.
    ///
    /// # Errors
    /// If the lengths disagree.
    fn add_gradient(&self, theta: &[f64], x: &[f64], factor: f64, total: &mut [f64]) -> Result<()>;

    /// How many coordinates at the end of θ a penalty leaves alone.
    fn unpenalised(&self) -> usize {
        0
    }

    /// The prediction for each row of `x`.
    ///
    /// # Errors
    /// If an argument is empty or not finite, or the shapes disagree.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let x = dmatrix![1.0, 0.0; 1.0, 1.0];
    /// assert_eq!(LinearPredictor.predict(&dvector![2.0, 3.0], &x)?, dvector![2.0, 5.0]);
    /// # Ok::<(), Error>(())
    /// ```
    fn predict(&self, theta: &DVector<f64>, x: &DMatrix<f64>) -> Result<DVector<f64>> {
        require::matrix("the data", x)?;
        require::sample("θ", theta.as_slice())?;
        require::length("θ", theta.len(), self.dimension(x.ncols())?)?;
        let rows = transposed(x);
        let values = rows.as_slice().chunks(x.ncols()).map(|x| self.value(theta.as_slice(), x));
        Ok(values.collect::<Result<Vec<_>>>()?.into())
    }
}

/// h(θ, x) = ⟨θ, x⟩.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(LinearPredictor.value(&[2.0, -1.0], &[3.0, 4.0])?, 2.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinearPredictor;

impl Predictor for LinearPredictor {
    #[inline(always)]
    fn value(&self, theta: &[f64], x: &[f64]) -> Result<f64> {
        require::length("θ", theta.len(), x.len())?;
        finite_prediction(dot(theta, x), theta, x)
    }

    #[inline(always)]
    fn add_gradient(&self, _: &[f64], x: &[f64], factor: f64, total: &mut [f64]) -> Result<()> {
        require::length("the gradient", total.len(), x.len())?;
        add_scaled(total, factor, x);
        Ok(())
    }
}

/// h(θ, x) = ⟨w, x⟩ + b, where θ = (w, b). The intercept b comes last, and is never penalised.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(AffinePredictor.value(&[2.0, 10.0], &[3.0])?, 16.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AffinePredictor;

impl Predictor for AffinePredictor {
    fn dimension(&self, features: usize) -> Result<usize> {
        Ok(features.saturating_add(1))
    }

    #[inline(always)]
    fn value(&self, theta: &[f64], x: &[f64]) -> Result<f64> {
        require::length("θ", theta.len(), x.len() + 1)?;
        finite_prediction(dot(&theta[..x.len()], x) + theta[x.len()], theta, x)
    }

    #[inline(always)]
    fn add_gradient(&self, _: &[f64], x: &[f64], factor: f64, total: &mut [f64]) -> Result<()> {
        require::length("the gradient", total.len(), x.len() + 1)?;
        add_scaled(total, factor, x);
        total[x.len()] += factor;
        Ok(())
    }

    fn unpenalised(&self) -> usize {
        1
    }
}

/// h(θ, x) = eᵘ/(1 + eᵘ) with u = ⟨θ, x⟩: a probability. A convex loss of it need not be convex
/// in θ.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(LogitPredictor.value(&[0.0], &[5.0])?, 0.5);
/// assert_eq!(LogitPredictor.value(&[1000.0], &[5.0])?, 1.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogitPredictor;

impl Predictor for LogitPredictor {
    fn value(&self, theta: &[f64], x: &[f64]) -> Result<f64> {
        Ok(sigmoid(LinearPredictor.value(theta, x)?))
    }

    fn add_gradient(&self, theta: &[f64], x: &[f64], factor: f64, total: &mut [f64]) -> Result<()> {
        let u = LinearPredictor.value(theta, x)?;
        LinearPredictor.add_gradient(theta, x, factor * sigmoid(u) * sigmoid(-u), total)
    }
}

type Kernel = dyn Fn(&[f64], &[f64]) -> f64 + Send + Sync;

/// h(θ, x) = Σᵢ θᵢ k(zᵢ, x), for a kernel k and centres z₁, …, z_d. Each call evaluates k d times.
///
/// ```
/// # use mathia::prelude::*;
/// let h = KernelPredictor::new(&dmatrix![1.0; 2.0], |z, x| (z[0] * x[0]).powi(2))?;
/// assert_eq!(h.value(&[1.0, -1.0], &[3.0])?, 9.0 - 36.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct KernelPredictor {
    /// One centre a column.
    centres: DMatrix<f64>,
    kernel: Arc<Kernel>,
}

impl KernelPredictor {
    /// The family with one centre for each row of `centres`.
    ///
    /// # Errors
    /// If `centres` is empty or not finite.
    pub fn new(
        centres: &DMatrix<f64>,
        kernel: impl Fn(&[f64], &[f64]) -> f64 + Send + Sync + 'static,
    ) -> Result<Self> {
        require::matrix("the centres", centres)?;
        Ok(Self { centres: centres.transpose(), kernel: Arc::new(kernel) })
    }

    /// The family of the Gaussian kernel k(z, x) = exp(−‖z − x‖²/(2 · width²)).
    ///
    /// # Errors
    /// If `centres` is empty or not finite, or `width` is not positive and finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let bump = KernelPredictor::gaussian(&dmatrix![1.0], 0.5)?;
    /// assert_eq!(bump.value(&[1.0], &[2.0])?, (-2.0_f64).exp());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn gaussian(centres: &DMatrix<f64>, width: f64) -> Result<Self> {
        require::positive("the width", width)?;
        Self::new(centres, move |z, x| {
            let squares = z.iter().zip(x).map(|(z, x)| ((z - x) / width).powi(2));
            (-squares.sum::<f64>() / 2.0).exp()
        })
    }

    /// k(z₁, x), …, k(z_d, x): the features in which the predictor is linear.
    fn features(&self, x: &[f64]) -> Result<Vec<f64>> {
        self.dimension(x.len())?;
        require::sample("x", x)?;
        let centres = self.centres.as_slice().chunks(x.len());
        let features: Vec<f64> = centres.map(|z| (self.kernel)(z, x)).collect();
        require::sample("the kernel's value at centre", &features)?;
        Ok(features)
    }
}

impl Predictor for KernelPredictor {
    fn dimension(&self, features: usize) -> Result<usize> {
        require::length("x", features, self.centres.nrows())?;
        Ok(self.centres.ncols())
    }

    fn value(&self, theta: &[f64], x: &[f64]) -> Result<f64> {
        LinearPredictor.value(theta, &self.features(x)?)
    }

    fn add_gradient(&self, theta: &[f64], x: &[f64], factor: f64, total: &mut [f64]) -> Result<()> {
        LinearPredictor.add_gradient(theta, &self.features(x)?, factor, total)
    }
}

impl fmt::Debug for KernelPredictor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (features, centres) = self.centres.shape();
        write!(f, "a kernel predictor with {centres} centres of {features} features")
    }
}

/// Vets the arguments only when the prediction shows that something is wrong.
#[inline(always)]
fn finite_prediction(prediction: f64, theta: &[f64], x: &[f64]) -> Result<f64> {
    if !prediction.is_finite() {
        require::sample("θ", theta)?;
        require::sample("x", x)?;
    }
    require::representable("the prediction", prediction)
}
