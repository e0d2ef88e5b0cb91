//! The descents of the chapter. Each one only says where gₜ comes from.

use nalgebra::{DMatrix, DVector};
use rand::seq::SliceRandom;

use super::risk::add_loss_gradient;
use super::rows::Rows;
use super::{Descent, EmpiricalRisk, Loss, Predictor};
use crate::convex::ConvexSet;
use crate::error::Result;
use crate::random::Generator;
use crate::require;

impl<C: ConvexSet> Descent<C> {
    /// Gradient descent up to θ_T: gₜ = ∇f(θₜ). Costs T − 1 gradients.
    ///
    /// # Errors
    /// If the horizon is already past, `gradient` fails, or a [`step`](Self::step) does.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // f(θ) = θ² with η = ¼: the iterates are 4, 2, 1.
    /// let run = Descent::new(&dvector![4.0], 0.25)?.gradient_descent(3, |theta| Ok(2.0 * theta))?;
    /// assert_eq!(run.point()[0], 1.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn gradient_descent(
        self,
        horizon: usize,
        mut gradient: impl FnMut(&DVector<f64>) -> Result<DVector<f64>>,
    ) -> Result<Self> {
        self.sequential(horizon, |_, theta| gradient(theta))
    }

    /// Sequential descent up to θ_T: gₜ = `gradient(t, θₜ)`, for t from 1 to T − 1.
    ///
    /// The gradient may change with t and may be random, so this is SGD, sequential SGD and, on a
    /// [`projected`](Self::projected) descent, sequential projected descent.
    ///
    /// # Errors
    /// If the horizon is already past, `gradient` fails, or a [`step`](Self::step) does.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let run = Descent::new(&dvector![0.0], 1.0)?.sequential(4, |t, _| Ok(dvector![t as f64]))?;
    /// assert_eq!(run.point()[0], -(1.0 + 2.0 + 3.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn sequential(
        self,
        horizon: usize,
        mut gradient: impl FnMut(usize, &DVector<f64>) -> Result<DVector<f64>>,
    ) -> Result<Self> {
        self.run(horizon, |t, theta, g| {
            let given = gradient(t, theta)?;
            require::length("the gradient", given.len(), g.len())?;
            g.copy_from_slice(given.as_slice());
            Ok(())
        })
    }

    /// Mini-batch SGD up to θ_T: gₜ is the gradient of the penalised risk on B distinct examples,
    /// drawn uniformly and afresh at each step. Costs (T − 1) B gradients of one example.
    ///
    /// # Errors
    /// If B is outside 1 to n, θ has the wrong length, the horizon is already past, or a step fails.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // A batch of both examples has gradient 2(θ − 2), so a step of ½ lands on 2.
    /// let (x, y) = (dmatrix![1.0; 1.0], dvector![1.0, 3.0]);
    /// let risk = EmpiricalRisk::new(&x, &y, SquareLoss, LinearPredictor)?;
    /// let run = Descent::new(&dvector![0.0], 0.5)?.batch_sgd(&risk, 2, 2, &mut seeded(1))?;
    /// assert_eq!(run.point()[0], 2.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn batch_sgd(
        self,
        risk: &EmpiricalRisk<impl Loss, impl Predictor>,
        batch_size: usize,
        horizon: usize,
        rng: &mut Generator,
    ) -> Result<Self> {
        require::count_in("the batch size B", batch_size, 1..=risk.examples())?;
        require::length("θ", self.point().len(), risk.dimension())?;
        let mut examples: Vec<usize> = (0..risk.examples()).collect();
        self.run(horizon, |_, theta, g| {
            let (batch, _) = examples.partial_shuffle(rng, batch_size);
            risk.add_batch_gradient(theta.as_slice(), batch.iter().copied(), g)
        })
    }

    /// One-pass SGD up to θₙ: gₜ is the gradient of ℓ(Yₜ, h(θ, Xₜ)) at θₜ, where Xₜ is row t of
    /// `x`. The last row is not used, and there is no penalty. Costs O(nd) and no copy of the data.
    ///
    /// The rows are read in order, so shuffle data that has been sorted. A descent that has already
    /// reached θₜ resumes at row t.
    ///
    /// # Errors
    /// If the data is empty or not finite, the shapes disagree, the loss refuses an outcome, or a
    /// step fails.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // With η = ½ each step jumps to the last outcome: the iterates are 0, 2, 7.
    /// let (x, y) = (dmatrix![1.0; 1.0; 1.0], dvector![2.0, 7.0, 100.0]);
    /// let start = Descent::new(&dvector![0.0], 0.5)?;
    /// assert_eq!(start.one_pass_sgd(&x, &y, SquareLoss, LinearPredictor)?.average()[0], 3.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn one_pass_sgd(
        self,
        x: &DMatrix<f64>,
        y: &DVector<f64>,
        loss: impl Loss,
        h: impl Predictor,
    ) -> Result<Self> {
        let mut rows = Rows::of(x, y, &loss)?;
        require::length("θ", self.point().len(), h.dimension(x.ncols())?)?;
        self.run(
            x.nrows(),
            #[inline(always)]
            |t, theta, g| {
                let (theta, row) = (theta.as_slice(), rows.get(t - 1)?);
                add_loss_gradient(&loss, &h, theta, row, y[t - 1], 1.0, g)
            },
        )
    }
}
