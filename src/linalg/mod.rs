//! Decompositions of nalgebra's matrices, least squares and ridge, and matrices with names.
//!
//! Use these in place of nalgebra's own `svd` and `symmetric_eigen`, which are slower and, on some
//! matrices of low rank, wrong.
//!
//! # Signs
//! A singular vector or an eigenvector is defined only up to its sign. Here the entry of largest
//! size is positive. Entries within 10⁻⁸ of that size count as tied and the first of them decides,
//! so that rounding never picks the sign.

mod backend;
mod eigen;
mod labelled;
mod leading;
mod normal_form;
mod regression_terms;
mod ridge;
mod ridge_risk;
mod squaring;
mod svd;
mod tables;
mod transpose;
mod verified;

pub(crate) use backend::{gram, gram_of_rows, product, product_transposed, transposed_product};
pub use eigen::Eigen;
pub(crate) use eigen::require_symmetric;
pub use labelled::{Labelled, Observations};
pub use ridge::{least_squares, ridge, ridge_matrix, ridge_path, ridge_shrinkage};
pub use ridge_risk::RidgeRisk;
pub use svd::{Svd, singular_values};
pub(crate) use transpose::{transposed, vetted_rows};
