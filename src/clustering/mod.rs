//! Chapter 8: clustering.
//!
//! A partition of n rows is a list of n labels, counted from 0.
//!
//! ```
//! use mathia::prelude::*;
//!
//! let x = dmatrix![0.0; 9.0; 1.0; 8.0];
//! let tree = Dendrogram::of(&x, Distance::Euclidean, Linkage::Average)?;
//! assert_eq!(tree.heights(), [1.0, 1.0, 8.0]);
//! assert_eq!(tree.cut(2)?, [0, 1, 0, 1]);
//! # Ok::<(), Error>(())
//! ```

mod agglomerate;
mod blocks;
pub(crate) mod checks;
mod dendrogram;
mod gamma;
mod labels;
mod linkage;
mod lloyd;
mod model;
mod plots;
mod recovery;
mod separation;
mod spectral;
mod stirling;
mod triangle;

pub use dendrogram::{Dendrogram, Merge};
pub use gamma::{gamma_hat, gamma_hat_bound, gamma_partners};
pub use labels::{labels_of_sizes, membership_matrix, mixture_labels, recovery_error};
pub use linkage::{Distance, Linkage};
pub use lloyd::{KMeans, k_means, lloyd, spread_centres};
pub use model::ClusterModel;
#[doc(no_inline)]
pub use num_bigint::BigUint;
pub use plots::cluster_plot;
pub use recovery::{TwoGroups, recovery_bound, sign_mismatch_bound, sign_mismatches};
pub use separation::{exact_recovery_signal, within_and_between};
pub use spectral::{
    SpectralEmbedding, debiased_spectral_clustering, sign_clustering, singular_vector_clustering,
    spectral_clustering,
};
pub use stirling::{bell_number, log_stirling_number, stirling_number, stirling_numbers};
