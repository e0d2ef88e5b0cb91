//! Appendix C: Lagrangian duality.
//!
//! A [`ConstrainedProblem`] solves nothing. It judges an answer found by any means: it bounds the
//! minimum from below, and tests the Karush-Kuhn-Tucker conditions.
//!
//! ```
//! use mathia::prelude::*;
//!
//! // Minimise x² subject to 1 − x ≤ 0. The multiplier 2 proves that x = 1 is best.
//! let problem = ConstrainedProblem::minimise(|x| x[0] * x[0], |x| 2.0 * x)
//!     .inequality(|x| 1.0 - x[0], |_| dvector![-1.0]);
//! let multipliers = Multipliers::new(&[2.0], &[]);
//! assert!(problem.kkt_residuals(&dvector![1.0], &multipliers)?.vanish());
//! # Ok::<(), Error>(())
//! ```

mod bounds;
pub(crate) mod checks;
mod kkt;
mod multipliers;
mod problem;

pub use kkt::KktResiduals;
pub use multipliers::Multipliers;
pub use problem::ConstrainedProblem;
