//! The Rust companion to Christophe Giraud's lecture notes *Mathematics for Artificial
//! Intelligence*: every algorithm implemented, every bound a function, every theorem checked.
//!
//! ```
//! use mathia::prelude::*;
//!
//! // 70 heads or more in 100 flips: the truth, and Hoeffding's bound on it.
//! assert!(binomial_tail(100, 0.5, 70)? <= hoeffding_tail(&[1.0; 100], 0.2)?);
//! assert!(check("corollary-1.5")?.passes());
//! # Ok::<(), Error>(())
//! ```
//!
//! | Part of the book | Modules |
//! |---|---|
//! | Chapter 1 | [`concentration`] |
//! | Chapters 2 to 4 | [`descent`], [`experts`], [`bandits`] |
//! | Chapters 5 to 8 | [`matrix_analysis`], [`perturbation`], [`pca`], [`clustering`] |
//! | Appendices A to C | [`gaussian`], [`convex`], [`duality`] |
//! | "Write it yourself" | [`practice`] |
//!
//! # Conventions
//! - [`prelude`] holds everything. Numbers are `f64`, and a matrix has one observation a row.
//! - Positions count from 0, though the book's formulas count from 1. Logarithms are natural.
//! - A random function takes the caller's generator, and its draws do not depend on the number of
//!   threads.
//! - Bad input gives an [`Error`] that names the value, never a panic or a silent NaN.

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
mod files;
pub mod gaussian;
pub mod linalg;
pub mod matrix_analysis;
pub mod pca;
pub mod perturbation;
pub mod plot;
pub mod practice;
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
mod units;
mod vector;

pub use error::{Error, Result};

#[cfg(all(doctest, feature = "data"))]
#[doc = include_str!("../README.md")]
struct Readme;
