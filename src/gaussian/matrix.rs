//! Matrices of independent standard Gaussian entries.

use nalgebra::DMatrix;
use rand::{Rng, RngExt};
use rand_distr::StandardNormal;

use crate::error::Result;
use crate::random::{Generator, seeded};
use crate::{require, threads};

/// The number of entries that share a generator. Changing it changes the draws.
const PIECE: usize = 1 << 14;

/// A matrix of independent N(0, 1) entries, drawn on all cores.
///
/// The draws depend on `rng` alone, never on the number of threads.
///
/// # Errors
/// If the matrix would be empty, or have more than 500 million entries.
///
/// ```
/// # use mathia::prelude::*;
/// let noise = gaussian_matrix(200, 500, &mut seeded(7))?;
/// assert_eq!(noise.shape(), (200, 500));
/// assert!((noise.norm_squared() / 100_000.0 - 1.0).abs() < 0.05);
/// # Ok::<(), Error>(())
/// ```
pub fn gaussian_matrix(rows: usize, columns: usize, rng: &mut Generator) -> Result<DMatrix<f64>> {
    require::shape(rows, columns)?;
    let mut entries = vec![0.0; rows * columns];
    let seeds: Vec<u64> = entries.chunks(PIECE).map(|_| rng.next_u64()).collect();
    threads::fill_pieces(&mut entries, PIECE, |index, piece| {
        let mut rng = seeded(seeds[index]);
        piece.fill_with(|| rng.sample(StandardNormal));
    });
    Ok(DMatrix::from_vec(rows, columns, entries))
}
