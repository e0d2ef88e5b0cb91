//! Chapter 3: prediction with experts, and mirror descent.
//!
//! [`Forecasts`] holds what d experts said in each of T rounds, and what then happened. A
//! [`SimplexLearner`], such as [`ExponentialWeights`], keeps a weight for each expert.
//! [`Forecasts::aggregate`] replays the rounds in order: it predicts, and only then learns.
//!
//! A *regret* is a mean over the rounds, and so is each `…_bound`. A sum is called a *total*.
//!
//! ```
//! use mathia::prelude::*;
//!
//! // One expert is always 1 too low and the other 1 too high, so their average is perfect.
//! let forecasts = Forecasts::new(&dmatrix![4.0, 6.0; 7.0, 9.0], &dvector![5.0, 8.0])?;
//! let learner = ExponentialWeights::new(2, 0.1)?;
//! let run = forecasts.aggregate(learner, Feedback::Gradients, SquareLoss)?;
//! assert_eq!((run.total_loss(), forecasts.best_expert(SquareLoss)?.1), (0.0, 2.0));
//! assert_eq!(run.predict(&[10.0, 20.0])?, 15.0);
//! # Ok::<(), Error>(())
//! ```

mod adversaries;
mod aggregate;
mod bounds;
pub(crate) mod checks;
mod exponential_weights;
mod forecasts;
mod hindsight;
mod learner;
mod mirror_descent;
mod mirror_maps;
mod mirror_sets;
#[cfg(feature = "data")]
mod ozone;
mod plots;

pub use adversaries::{coin_flip_regret, seesaw_outcomes};
pub use aggregate::{Aggregate, Feedback};
pub use bounds::{
    exp_concave_bound, exponential_weights_bound, exponential_weights_step,
    exponentiated_gradient_bound, exponentiated_gradient_step, mirror_descent_bound,
    mirror_descent_step, pinsker_lower_bound, simplex_descent_bound, simplex_descent_step,
    square_loss_bound, square_loss_step, untuned_weights_bound,
};
pub use exponential_weights::{ExponentialWeights, soft_minimum};
pub use forecasts::Forecasts;
pub use hindsight::BestMixture;
pub use learner::{SimplexLearner, linear_regret, simplex_descent};
pub use mirror_descent::MirrorDescent;
pub use mirror_maps::{HalfSquaredNorm, MirrorMap, NegativeEntropy, bregman_divergence};
pub use mirror_sets::{BregmanSet, WholeDomain};
#[cfg(feature = "data")]
pub use ozone::ozone_forecasts;
