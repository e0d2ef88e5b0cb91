//! Every check of the book, by the id of its statement.

use crate::check::{Check, Report};
use crate::error::{Error, Result};
use crate::random::{Generator, seeded};

/// The checks of the whole book, in reading order.
///
/// ```
/// # use mathia::prelude::*;
/// assert!(catalogue().iter().any(|check| check.id == "lemma-1.3"));
/// ```
pub fn catalogue() -> Vec<&'static Check> {
    [
        crate::concentration::checks::CHECKS,
        crate::descent::checks::CHECKS,
        crate::experts::checks::CHECKS,
        crate::bandits::checks::CHECKS,
        crate::matrix_analysis::checks::CHECKS,
        crate::perturbation::checks::CHECKS,
        crate::pca::checks::CHECKS,
        crate::clustering::checks::CHECKS,
        crate::gaussian::checks::CHECKS,
        crate::convex::checks::CHECKS,
        crate::duality::checks::CHECKS,
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Runs the check of a statement, such as `"lemma-1.3"`, with the seed 0.
///
/// # Errors
/// If no check has that id. A statement found false is a [`Report`], not an error.
///
/// ```
/// # use mathia::prelude::*;
/// assert!(check("corollary-1.5")?.passes());
/// # Ok::<(), Error>(())
/// ```
pub fn check(id: &str) -> Result<Report> {
    check_with(id, &mut seeded(0))
}

/// Runs the check of a statement with the caller's generator. Every check passes on any seed.
///
/// # Errors
/// If no check has that id.
///
/// ```
/// # use mathia::prelude::*;
/// assert!(check_with("lemma-1.1", &mut seeded(2027))?.passes());
/// # Ok::<(), Error>(())
/// ```
pub fn check_with(id: &str, rng: &mut Generator) -> Result<Report> {
    let expected = "one of those in catalogue(), such as \"lemma-1.3\"";
    let check = catalogue().into_iter().find(|check| check.id == id);
    check
        .ok_or_else(|| Error::invalid("the id of a check", expected, format_args!("{id:?}")))?
        .run(rng)
}
