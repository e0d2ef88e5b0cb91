//! Chapter 6: how far singular values and eigenspaces move when a matrix is perturbed, and how
//! large a random perturbation is.
//!
//! Ranks such as k and r count from 1, as in the book. A bound on a random matrix takes a level L,
//! and fails with probability at most e^(−L). The noise is given by σ, not by σ².
//!
//! ```
//! use mathia::prelude::*;
//!
//! let mut rng = seeded(7);
//! let a = symmetric_with_gap(20, 1, 4.0, &mut rng)?;
//! let b = &a + symmetric_noise(20, 0.5, &mut rng)?;
//! let bound = davis_kahan_bound(&a, &b, 1)?;
//! assert_eq!(rounded(bound), "0.25"); // 2 · 0.5 / 4
//! assert!(eigenspace_distance(&a, &b, 1)? <= bound);
//! # Ok::<(), Error>(())
//! ```

pub(crate) mod checks;
mod davis_kahan;
mod generators;
mod gram;
mod marchenko_pastur;
mod nets;
mod quadratic_forms;
mod subspaces;
mod weyl;

pub use davis_kahan::{
    davis_kahan_bound, davis_kahan_mixed_bound, eigengap, leading_eigenvector_bound, shifted_norm,
};
pub use generators::{symmetric_noise, symmetric_with_gap};
pub use gram::{
    gaussian_norm_bound, gaussian_norm_edge, gram_deviation, gram_error,
    sub_gaussian_gram_deviation, union_level,
};
pub use marchenko_pastur::MarchenkoPastur;
pub use nets::{SphereNet, net_size_bound};
pub use quadratic_forms::{
    centred_square_log_mgf, centred_square_log_mgf_bound, cross_product_deviation,
    cross_product_tail, hanson_wright_deviation, sub_gaussian_form_deviation, symmetric_dilation,
};
pub use subspaces::{eigenspace_distance, leading_eigenvectors, sine_between, subspace_distance};
pub use weyl::{generalised_weyl_bound, weyl_bound};
