//! Principal component analysis (Chapter 7).
//!
//! The data is an n × p matrix X with one observation a row and one variable a column. With
//! X = Σₖ σₖ uₖ vₖᵀ, the vₖ ∈ ℝᵖ are the *principal axes* and the cₖ = σₖ uₖ ∈ ℝⁿ the *principal
//! components*.

pub(crate) mod checks;
mod compression;
mod denoising;
mod elbow;
mod fit;
mod plots;
mod quality;
mod scaling;
mod variance;

pub use compression::compress;
pub use denoising::{
    cross_term_bound, denoise, denoising_bound, observable_denoising_bound, raw_data_error,
    select_dimension, selection_bound,
};
pub use elbow::elbow;
pub use fit::Pca;
pub use quality::Quality;
pub use scaling::{Scaling, standardise};
