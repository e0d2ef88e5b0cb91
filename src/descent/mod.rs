//! Chapter 2: statistical learning and gradient descent.
//!
//! A [`Loss`] and a [`Predictor`] make an [`EmpiricalRisk`] out of data. A [`Descent`] takes the
//! step θ ← π(θ − ηg); its algorithms differ only in where g comes from. To fit a classifier with
//! no step size to choose, use [`LogisticFit`].
//!
//! ```
//! use mathia::prelude::*;
//!
//! // On f(θ) = θ²/2 a step of ½ halves θ: the iterates are 8, 4, 2, 1.
//! let run = Descent::new(&dvector![8.0], 0.5)?.gradient_descent(4, |theta| Ok(theta.clone()))?;
//! assert_eq!((run.point()[0], run.average()[0]), (1.0, 3.75));
//! # Ok::<(), Error>(())
//! ```

mod algorithms;
pub(crate) mod checks;
mod flow;
mod logistic_fit;
mod losses;
mod minimise;
mod predictors;
mod rates;
mod risk;
mod rows;
mod staircase;
mod stepping;

pub use flow::GradientFlow;
pub use logistic_fit::LogisticFit;
pub use losses::{HardLoss, HingeLoss, LogisticLoss, Loss, PowerLoss, SquareLoss, sign_error_rate};
pub use predictors::{
    AffinePredictor, KernelPredictor, LinearPredictor, LogitPredictor, Predictor,
};
pub use rates::{
    cumulative_excess_bound, descent_bound, descent_step, flow_bound, untuned_descent_bound,
};
pub use risk::EmpiricalRisk;
pub use staircase::Staircase;
pub use stepping::Descent;
