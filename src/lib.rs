//! The Rust companion to *Mathematics for Artificial Intelligence*.

pub mod catalogue;
pub mod check;
pub mod concentration;
#[cfg(feature = "data")]
pub mod data;
pub mod display;
pub mod error;
pub mod linalg;
pub mod pca;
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

pub use error::{Error, Result};
