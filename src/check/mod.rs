//! Numerical checks of mathematical statements.
//!
//! A [`Check`] gathers comparisons in a [`Trial`], twice: once for the statement, which must hold,
//! and once for its *control*, a plausible false variant that must come out violated. The control
//! shows that the check could have failed.
//!
//! ```
//! use mathia::check::{Check, Trial};
//! use mathia::prelude::*;
//!
//! fn gather(trial: &mut Trial) -> Result<()> {
//!     let constant = trial.stated_or_control(0.25, 0.2);
//!     for p in [0.1, 0.5, 0.8] {
//!         trial.case("Bernoulli(p)").at("p", p).at_most(p * (1.0 - p), constant)?;
//!     }
//!     Ok(())
//! }
//!
//! let variance = Check {
//!     id: "bernoulli-variance",
//!     title: "p(1 − p) is at most 1/4",
//!     method: "The formula, at three values of p.",
//!     control: "The constant 1/5 in place of 1/4.",
//!     gather,
//! };
//! let report = variance.run(&mut seeded(7))?;
//! assert!(report.passes());
//! assert_eq!(report.tightness(), Some(1.0));
//! # Ok::<(), Error>(())
//! ```

mod computed;
mod finding;
mod layout;
mod monte_carlo;
mod report;
mod trial;

pub use computed::Computed;
pub use finding::Verdict;
pub use monte_carlo::LEVEL;
pub use report::Report;
pub use trial::{Comparison, Trial};

use crate::error::Result;
use crate::random::Generator;

/// A statement, the way to test it, and the false variant that the test must reject.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    /// The statement's anchor in the book, such as `lemma-1.3`.
    pub id: &'static str,
    /// The statement's name.
    pub title: &'static str,
    /// A sentence on how both sides are computed.
    pub method: &'static str,
    /// A sentence on what the false variant claims.
    pub control: &'static str,
    /// Makes the comparisons, for the statement or for its control, as the trial says.
    pub gather: fn(&mut Trial) -> Result<()>,
}

impl Check {
    /// Tests the statement, then its control. The [module's example](self) runs one.
    ///
    /// # Errors
    /// If a computation fails or gives NaN. A statement found false is a [`Report`], not an error.
    pub fn run(&self, rng: &mut Generator) -> Result<Report> {
        let mut findings = |is_control| {
            let mut trial = Trial::new(is_control, rng);
            (self.gather)(&mut trial)?;
            Ok(trial.into_findings())
        };
        Ok(Report::new(*self, findings(false)?, findings(true)?))
    }
}

/// `count` evenly spaced numbers from `first` to `last`, both included.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(evenly(0.0, 1.0, 3).collect::<Vec<_>>(), [0.0, 0.5, 1.0]);
/// ```
pub fn evenly(first: f64, last: f64, count: usize) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |i| {
        let share = i as f64 / (count - 1).max(1) as f64;
        first * (1.0 - share) + last * share
    })
}
