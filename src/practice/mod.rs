//! The graders of the coding exercises, "Write it yourself".
//!
//! A grader takes the reader's function, runs it on fixed inputs, and compares its answers with the
//! library's. The [`Grade`] shows the simplest input on which they differ, and names the likely
//! slip.
//!
//! ```
//! use mathia::prelude::*;
//!
//! fn my_standardise(x: &DMatrix<f64>) -> Result<DMatrix<f64>> {
//!     Ok(DMatrix::from_fn(x.nrows(), x.ncols(), |i, a| x[(i, a)] / x.column(a).norm()))
//! }
//!
//! let grade = grade_standardise(my_standardise)?;
//! assert_eq!(grade.progress(), Progress::NotYet);
//! assert!(grade.slips()[0].contains("not centred"));
//! # Ok::<(), Error>(())
//! ```
//!
//! # Conventions
//! - An answer is right if no entry is further from the library's than 10⁻⁶ times the largest of
//!   the library's entries, plus 10⁻¹³.
//! - A panic or an error in the reader's function is part of the grade. The first grading wraps the
//!   panic hook, so that it keeps quiet about those panics and no others. Where panics abort, as in
//!   WebAssembly, they cannot be caught.
//! - A grader returns an error only if the library fails on one of the exercise's inputs.

mod bandits;
mod clustering;
mod concentration;
mod descent;
mod experts;
mod inputs;
mod marking;
mod matrix_analysis;
mod pca;
mod perturbation;

pub use bandits::{grade_ucb_indices, grade_ucb_pulls};
pub use clustering::{grade_average_linkage, grade_lloyd_step};
pub use concentration::{grade_log_mgf, grade_median_of_means};
pub use descent::{grade_one_pass_sgd, grade_projected_descent};
pub use experts::{grade_exponential_weights, grade_exponentiated_gradient};
pub use marking::{Grade, Progress};
pub use matrix_analysis::{grade_low_rank, grade_ridge};
pub use pca::{grade_components, grade_standardise};
pub use perturbation::{grade_davis_kahan, grade_eigenspace_distance};

type Matrix = nalgebra::DMatrix<f64>;
type Vector = nalgebra::DVector<f64>;
