//! Principal component analysis (Chapter 7).
//!
//! The data is an n × p matrix X with one observation a row and one variable a column. With
//! X = Σₖ σₖ uₖ vₖᵀ, the vₖ ∈ ℝᵖ are the *principal axes* and the cₖ = σₖ uₖ ∈ ℝⁿ the *principal
//! components*.

mod checks;
mod elbow;
mod fit;
mod plots;
mod quality;
mod scaling;
mod variance;

pub(crate) use checks::CHECKS;
pub use elbow::elbow;
pub use fit::Pca;
pub use quality::Quality;
pub use scaling::{Scaling, standardise};
