//! The Rust companion to *Mathematics for Artificial Intelligence*.

pub mod bandits;
pub mod catalogue;
pub mod check;
pub mod clustering;
pub mod concentration;
pub mod convex;
#[cfg(feature = "data")]
pub mod data;
pub mod descent;
pub mod display;
pub mod divergence;
pub mod duality;
pub mod error;
pub mod experts;
pub mod gaussian;
pub mod linalg;
pub mod matrix_analysis;
pub mod pca;
pub mod perturbation;
pub mod plot;
pub mod prelude;
pub mod quadrature;
pub mod random;
mod require;
mod rounding;
mod search;
mod special;
pub mod summary;
pub mod tails;
mod threads;
mod vector;

pub use error::{Error, Result};
