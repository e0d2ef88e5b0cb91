//! The penalised empirical risk and its gradient.

use nalgebra::{DMatrix, DVector};

use super::minimise::Minimiser;
use super::{Loss, Predictor};
use crate::display::{Rich, Show, Table};
use crate::error::{Error, Result};
use crate::linalg::transposed;
use crate::require;
use crate::special::{largest_size, norm};
use crate::summary::mean;
use crate::vector::{add_scaled, vectorised};

/// The function θ ↦ (1/n) Σᵢ ℓ(Yᵢ, h(θ, Xᵢ)) + λ‖θ‖². It holds a copy of the data.
///
/// ```
/// # use mathia::prelude::*;
/// let (x, y) = (dmatrix![1.0; 2.0], dvector![1.0, 0.0]);
/// let risk = EmpiricalRisk::new(&x, &y, SquareLoss, LinearPredictor)?.penalised(3.0)?;
/// assert_eq!(risk.value(&dvector![1.0])?, (0.0 + 4.0) / 2.0 + 3.0);
/// assert_eq!(risk.gradient(&dvector![1.0])?[0], (0.0 + 8.0) / 2.0 + 6.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct EmpiricalRisk<L, P> {
    /// One example a column, so that its features are side by side in memory.
    x: DMatrix<f64>,
    y: DVector<f64>,
    loss: L,
    h: P,
    dimension: usize,
    lambda: f64,
}

impl<L: Loss, P: Predictor> EmpiricalRisk<L, P> {
    /// The risk on the rows of `x` and the outcomes `y`, with no penalty.
    ///
    /// # Errors
    /// If the data is empty or not finite, the shapes disagree, or the loss refuses an outcome.
    pub fn new(x: &DMatrix<f64>, y: &DVector<f64>, loss: L, h: P) -> Result<Self> {
        require::matrix("the data", x)?;
        require_outcomes(y, x.nrows(), &loss)?;
        let dimension = h.dimension(x.ncols())?;
        require::at_least("the length of θ", dimension, h.unpenalised().max(1))?;
        Ok(Self { x: transposed(x), y: y.clone(), loss, h, dimension, lambda: 0.0 })
    }

    /// The same risk with the penalty λ‖θ‖², which spares an intercept.
    ///
    /// # Errors
    /// If λ is negative or not finite.
    pub fn penalised(self, lambda: f64) -> Result<Self> {
        require::non_negative("the penalty λ", lambda)?;
        Ok(Self { lambda, ..self })
    }

    /// The number n of examples.
    pub fn examples(&self) -> usize {
        self.y.len()
    }

    /// The length d of θ.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// The penalised risk of θ. Costs n predictions.
    ///
    /// # Errors
    /// If θ has the wrong length or is not finite, or the risk overflows.
    pub fn value(&self, theta: &DVector<f64>) -> Result<f64> {
        let predictions = self.predictions(theta)?;
        let pairs = self.y.iter().zip(predictions);
        let losses = pairs.map(|(&y, h)| self.loss.value(y, h));
        let fit = mean(&losses.collect::<Result<Vec<_>>>()?)?;
        let length = norm(self.weights(theta.as_slice()));
        let penalty = (self.lambda.sqrt() * length).powi(2);
        require::representable("the risk", fit + penalty)
    }

    /// The gradient of the penalised risk at θ. Costs n gradients of one example.
    ///
    /// # Errors
    /// If θ has the wrong length or is not finite, the loss has no slope, or the gradient overflows.
    pub fn gradient(&self, theta: &DVector<f64>) -> Result<DVector<f64>> {
        self.gradient_on(theta, 0..self.examples())
    }

    /// The gradient of the mean loss on some rows, counted from 0, plus that of the whole penalty.
    ///
    /// # Errors
    /// As [`gradient`](Self::gradient), and if the batch is empty or names a row that is not there.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let (x, y) = (dmatrix![1.0; 1.0], dvector![1.0, 5.0]);
    /// let risk = EmpiricalRisk::new(&x, &y, SquareLoss, LinearPredictor)?;
    /// assert_eq!(risk.batch_gradient(&dvector![0.0], &[1])?[0], -10.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn batch_gradient(&self, theta: &DVector<f64>, batch: &[usize]) -> Result<DVector<f64>> {
        require::at_least("the batch size B", batch.len(), 1)?;
        for &row in batch {
            require::count_in("a row of the batch", row, 0..=self.examples() - 1)?;
        }
        self.gradient_on(theta, batch.iter().copied())
    }

    /// The penalised empirical risk minimiser (2.2), for a differentiable loss.
    ///
    /// A quasi-Newton descent (L-BFGS) runs from 0 until each coordinate of the gradient is 10⁻¹¹
    /// of its typical size on one example. If the risk is not convex, the point may be only
    /// stationary. Costs tens to hundreds of gradients, more if the features are on unlike scales.
    ///
    /// # Errors
    /// If the gradient does not vanish within 10,000 steps, as at a corner of the hinge loss; or if
    /// there is no minimiser, as with the logistic loss on separable classes and λ = 0.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // (θ − 6)² + 2θ² is least at 2.
    /// let risk = EmpiricalRisk::new(&dmatrix![1.0], &dvector![6.0], SquareLoss, LinearPredictor)?;
    /// assert!((risk.penalised(2.0)?.minimiser()?[0] - 2.0).abs() < 1e-10);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn minimiser(&self) -> Result<DVector<f64>> {
        let typical = self.typical_gradient()?;
        let mut search = Minimiser::from_zero(self.dimension, |theta| self.gradient(theta))?;
        let rough = self.predictions(search.until_gradient_is_below(&(1e-7 * &typical))?)?;
        let theta = search.until_gradient_is_below(&(1e-11 * &typical))?.clone();
        // A gradient also fades on the way to infinity, but there the predictions never settle.
        let fine = self.predictions(&theta)?;
        let scale = largest_size(&fine).max(self.y.amax());
        if rough.iter().zip(&fine).any(|(a, b)| (a - b).abs() > 0.02 * scale) {
            return Err(Error::Numerical(format!(
                "the risk keeps falling as θ grows, as it does when classes can be separated: \
                 use a penalty above λ = {}",
                crate::display::rounded(self.lambda)
            )));
        }
        Ok(theta)
    }

    /// Adds ∇F̄_I(θ) to `g`.
    #[inline(always)]
    pub(super) fn add_batch_gradient(
        &self,
        theta: &[f64],
        batch: impl ExactSizeIterator<Item = usize>,
        g: &mut [f64],
    ) -> Result<()> {
        let share = 1.0 / batch.len() as f64;
        for i in batch {
            add_loss_gradient(&self.loss, &self.h, theta, self.row(i), self.y[i], share, g)?;
        }
        add_scaled(g, 2.0 * self.lambda, self.weights(theta));
        Ok(())
    }

    fn gradient_on(
        &self,
        theta: &DVector<f64>,
        batch: impl ExactSizeIterator<Item = usize>,
    ) -> Result<DVector<f64>> {
        self.require_parameter(theta)?;
        let mut g = DVector::zeros(self.dimension);
        vectorised(
            #[inline(always)]
            || self.add_batch_gradient(theta.as_slice(), batch, g.as_mut_slice()),
        )?;
        g.iter().try_for_each(|&x| require::representable("the gradient", x).map(drop))?;
        Ok(g)
    }

    /// The mean size of each coordinate of one example's gradient at 0. A coordinate that no
    /// example moves there takes the largest size.
    fn typical_gradient(&self) -> Result<DVector<f64>> {
        let zero = DVector::zeros(self.dimension);
        let mut typical = zero.clone();
        for i in 0..self.examples() {
            typical += self.gradient_on(&zero, i..i + 1)?.abs() / self.examples() as f64;
        }
        let largest = typical.max();
        Ok(typical.map(|size| if size > 0.0 { size } else { largest }))
    }

    fn predictions(&self, theta: &DVector<f64>) -> Result<Vec<f64>> {
        self.require_parameter(theta)?;
        (0..self.examples()).map(|i| self.h.value(theta.as_slice(), self.row(i))).collect()
    }

    fn require_parameter(&self, theta: &DVector<f64>) -> Result<()> {
        require::length("θ", theta.len(), self.dimension)?;
        require::sample("θ", theta.as_slice())
    }

    #[inline(always)]
    fn row(&self, i: usize) -> &[f64] {
        &self.x.as_slice()[i * self.x.nrows()..][..self.x.nrows()]
    }

    /// The coordinates that the penalty bears on.
    fn weights<'a>(&self, theta: &'a [f64]) -> &'a [f64] {
        &theta[..self.dimension - self.h.unpenalised()]
    }

    fn table(&self) -> Table {
        let row = (self.examples(), self.x.nrows(), self.dimension, self.lambda);
        Table::from_rows(["examples n", "features", "parameters d", "penalty λ"], [row])
    }
}

impl<L: Loss, P: Predictor> Show for EmpiricalRisk<L, P> {
    fn to_text(&self) -> String {
        self.table().to_text()
    }

    fn to_rich(&self) -> Option<Rich> {
        self.table().to_rich()
    }
}

/// Adds to `g` the gradient in θ of `weight` · ℓ(y, h(θ, x)), by the chain rule.
#[inline(always)]
pub(super) fn add_loss_gradient(
    loss: &impl Loss,
    h: &impl Predictor,
    theta: &[f64],
    x: &[f64],
    y: f64,
    weight: f64,
    g: &mut [f64],
) -> Result<()> {
    let slope = loss.slope(y, h.value(theta, x)?)?;
    h.add_gradient(theta, x, weight * slope, g)
}

pub(super) fn require_outcomes(y: &DVector<f64>, rows: usize, loss: &impl Loss) -> Result<()> {
    require::length("y", y.len(), rows)?;
    require::sample("y", y.as_slice())?;
    match y.iter().position(|y| loss.needs_labels() && y.abs() != 1.0) {
        Some(i) => require::that(false, format_args!("the label y[{i}]"), "−1 or 1", y[i]),
        None => Ok(()),
    }
}
