//! The Rust companion to *Mathematics for Artificial Intelligence*.

pub mod display;
pub mod error;
pub mod prelude;
pub mod random;
mod require;
mod rounding;
pub mod summary;
mod threads;

pub use error::{Error, Result};
