//! One import for readers: `use mathia::prelude::*;`.

// Without `no_inline`, rustdoc would copy a thousand pages of these crates.
#[doc(no_inline)]
pub use nalgebra::{self, DMatrix, DVector, dmatrix, dvector};
#[doc(no_inline)]
pub use plotters;
#[doc(no_inline)]
pub use rand::{self, RngExt};
#[doc(no_inline)]
pub use rand_distr::{self, Distribution, Exp, Gamma, Normal, StandardNormal, StudentT, Uniform};
#[doc(no_inline)]
pub use statrs;

pub use crate::bandits::*;
pub use crate::catalogue::{catalogue, check, check_with};
pub use crate::check::{Report, Verdict, evenly};
pub use crate::clustering::*;
pub use crate::concentration::*;
pub use crate::convex::*;
#[cfg(feature = "data")]
pub use crate::data::*;
pub use crate::descent::*;
pub use crate::display::{Residual, Show, Table, rounded};
pub use crate::divergence::*;
pub use crate::duality::*;
pub use crate::error::{Error, Result};
pub use crate::experts::*;
pub use crate::gaussian::*;
pub use crate::linalg::*;
pub use crate::matrix_analysis::*;
pub use crate::pca::*;
pub use crate::perturbation::*;
pub use crate::plot::*;
pub use crate::practice::*;
pub use crate::quadrature::{Integral, integrate};
pub use crate::random::{Generator, seeded, simulate};
pub use crate::summary::{Boxplot, mean, median, quantile};
pub use crate::tails::*;
