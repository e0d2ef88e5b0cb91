//! The first terms of a singular value decomposition.

use nalgebra::DMatrix;
use rand_distr::StandardNormal;

use super::normal_form::Scaled;
use super::squaring::{GRAM_FROM, keeps_digits};
use super::verified::Terms;
use super::{Svd, backend, transposed, verified};
use crate::error::Result;
use crate::random::seeded;
use crate::require;

/// An iteration that can afford fewer steps than this would seldom finish.
const FEWEST_STEPS: usize = 8;

impl Svd {
    /// The first `d` terms of the decomposition, which sum to a best approximation of rank at most
    /// `d`. The [rank](Self::rank) and the pseudo-inverse of the result are those of that sum.
    ///
    /// Costs O(np · min(n, p)) at worst. It is several times quicker than [`Svd::of`] if the values
    /// fall fast after σ_d, which lets an iteration converge, or if σ₁ < 32 σ_d, which makes it
    /// safe to go through AᵀA.
    ///
    /// # Errors
    /// As [`Svd::of`], or if `d` is not between 1 and min(n, p).
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let first = Svd::leading(&dmatrix![1.0, 0.0; 0.0, 3.0], 1)?;
    /// assert!((first.values() - dvector![3.0]).norm() < 1e-14);
    /// assert!((first.right() - dmatrix![0.0; 1.0]).norm() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn leading(a: &DMatrix<f64>, d: usize) -> Result<Self> {
        let scaled = Scaled::of(a)?;
        let (n, p) = a.shape();
        require::count_in("the number of terms d", d, 1..=n.min(p))?;
        let shortcut = match by_iteration(&scaled.matrix, d)? {
            None => through_gram(&scaled.matrix, d)?,
            found => found,
        };
        match shortcut {
            Some((values, left, right)) => Ok(Self::signed(scaled.restore(values)?, left, right)),
            None => Ok(Self::of(a)?.truncated(d)),
        }
    }
}

/// Multiplies a block of vectors by A and Aᵀ in turn, until Aᵀuₖ = σₖvₖ holds up to rounding for
/// the first `d`. Nothing, if that would take longer than forming AᵀA.
fn by_iteration(a: &DMatrix<f64>, d: usize) -> Result<Option<Terms>> {
    let (n, p) = a.shape();
    // Each step divides the error by (σ_d/σ_{width+1})², so spare vectors save steps.
    let width = 2 * d + 12;
    let steps = n.min(p) / (2 * width);
    if steps < FEWEST_STEPS {
        return Ok(None);
    }
    let allowed = 2.0 * f64::EPSILON * (n.max(p) as f64).sqrt();
    let mut block = DMatrix::from_vec(p, width, seeded(0).draws(StandardNormal, p * width));
    let mut previous = f64::INFINITY;
    for step in 0..steps {
        let (_, basis, _) = verified::svd(&block)?;
        let (values, left, right) = restricted_to(a, &basis)?;
        block = backend::transposed_product(a, &left);
        let residual = |k: usize| (block.column(k) - right.column(k) * values[k]).norm();
        let error = (0..d).map(residual).fold(0.0, f64::max);
        if error <= allowed * values[0] {
            return Ok(Some((
                values.rows(0, d).into(),
                left.columns(0, d).into(),
                right.columns(0, d).into(),
            )));
        }
        // The first steps, from a random start, say little about the rate.
        let foreseen = error * (error / previous).powi((steps - step - 1) as i32);
        if step >= 2 && foreseen > allowed * values[0] {
            break;
        }
        if step == 1 {
            block = block.columns(0, useful_width(values.as_slice(), d)).into();
        }
        previous = error;
    }
    Ok(None)
}

/// How many vectors speed the iteration up. Those on a flat floor of noise, far below σ_d, do not:
/// the next value outside the block would be about the same without them.
fn useful_width(values: &[f64], d: usize) -> usize {
    let floor = 1.25 * values[values.len() - 1];
    if 4.0 * floor >= values[d - 1] {
        return values.len();
    }
    values.partition_point(|&value| value > floor).next_multiple_of(4).min(values.len())
}

/// Starts from the first `d` eigenvectors of the smaller of AᵀA and AAᵀ. Nothing, if squaring A
/// would cost digits or save no time.
fn through_gram(a: &DMatrix<f64>, d: usize) -> Result<Option<Terms>> {
    if a.nrows().min(a.ncols()) < GRAM_FROM.max(2 * d) {
        return Ok(None);
    }
    if a.nrows() < a.ncols() {
        return Ok(through_gram(&transposed(a), d)?.map(|(values, v, u)| (values, u, v)));
    }
    let (squares, vectors) = verified::symmetric_eigen(&backend::gram(a))?;
    if !keeps_digits(squares[d - 1], squares[0]) {
        return Ok(None);
    }
    restricted_to(a, &vectors.columns(0, d).into()).map(Some)
}

/// The SVD of AWWᵀ, for a matrix W with orthonormal columns.
fn restricted_to(a: &DMatrix<f64>, basis: &DMatrix<f64>) -> Result<Terms> {
    let (values, left, rotation) = verified::svd(&backend::product(a, basis))?;
    Ok((values, left, backend::product(basis, &rotation)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Giving up is safe, so no test of the results would notice that it always does.
    #[test]
    fn the_iteration_finishes_on_a_matrix_of_low_rank() -> Result<()> {
        let rng = &mut seeded(1);
        let mut gaussian = |n, p| DMatrix::from_vec(n, p, rng.draws(StandardNormal, n * p));
        let a = gaussian(400, 5) * gaussian(5, 300);
        assert!(by_iteration(&a, 2)?.is_some());
        Ok(())
    }

    #[test]
    fn only_a_flat_floor_far_below_is_dropped() {
        let step = |floor: f64| [[10.0; 6], [floor; 6]].concat();
        assert_eq!((useful_width(&step(0.1), 2), useful_width(&step(5.0), 2)), (8, 12));
        let falling: Vec<f64> = (0..12).map(|k| 0.5_f64.powi(k)).collect();
        assert_eq!(useful_width(&falling, 2), 12);
    }
}
