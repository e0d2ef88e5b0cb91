//! Sixteen distances at a time.
//!
//! Each distance adds up its own coordinate differences, in order. So nothing cancels, as it would
//! in ‖x‖² − 2⟨x, y⟩ + ‖y‖².

use pulp::{Arch, Simd, WithSimd};

use super::prefetch;

pub(crate) const WIDTH: usize = 16;

/// One coordinate of each point of a block.
pub(crate) type Lanes = [f64; WIDTH];

/// The Euclidean distance from `point` to each point of a block, or else the Manhattan distance.
/// d(x, y) equals d(y, x) to the last bit, and is the same on every processor.
#[inline(always)]
pub(crate) fn distances(block: &[Lanes], point: &[f64], is_euclidean: bool) -> Lanes {
    match is_euclidean {
        true => Arch::new().dispatch(Distances::<true>(block, point)),
        false => Arch::new().dispatch(Distances::<false>(block, point)),
    }
}

/// For each point of a block, the first nearest of the `centres`, which are laid end to end, and the
/// squared distance to it.
#[inline(always)]
pub(crate) fn nearest(block: &[Lanes], centres: &[f64]) -> ([u64; WIDTH], Lanes) {
    Arch::new().dispatch(Nearest(block, centres))
}

struct Distances<'a, const EUCLIDEAN: bool>(&'a [Lanes], &'a [f64]);

impl<const EUCLIDEAN: bool> WithSimd for Distances<'_, EUCLIDEAN> {
    type Output = Lanes;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Lanes {
        let Self(block, point) = self;
        let mut lengths = [0.0; WIDTH];
        let totals = S::as_mut_simd_f64s(&mut lengths).0;
        for (lanes, &x) in block.iter().zip(point) {
            for (total, &y) in totals.iter_mut().zip(S::as_simd_f64s(lanes).0) {
                let gap = simd.sub_f64s(y, simd.splat_f64s(x));
                let term = if EUCLIDEAN { simd.mul_f64s(gap, gap) } else { simd.abs_f64s(gap) };
                *total = simd.add_f64s(*total, term);
            }
        }
        if EUCLIDEAN {
            for total in totals {
                *total = simd.sqrt_f64s(*total);
            }
        }
        lengths
    }
}

struct Nearest<'a>(&'a [Lanes], &'a [f64]);

impl WithSimd for Nearest<'_> {
    type Output = ([u64; WIDTH], Lanes);

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let Self(block, mut centres) = self;
        let (mut labels, mut least, mut k) = ([0; WIDTH], [f64::INFINITY; WIDTH], 0);
        // Two centres at a time keep the processor busy. An odd one out goes with itself.
        while let Some((first, rest)) = centres.split_at_checked(block.len()) {
            let (second, rest) = rest.split_at_checked(block.len()).unwrap_or((first, rest));
            let (mut to_first, mut to_second) = ([0.0; WIDTH], [0.0; WIDTH]);
            for ((lanes, &a), &b) in block.iter().zip(first).zip(second) {
                // The next block arrives while this one is worked on.
                prefetch(lanes, block.len().wrapping_mul(WIDTH));
                prefetch(&lanes[WIDTH / 2..], block.len().wrapping_mul(WIDTH));
                add_squares(simd, &mut to_first, lanes, a);
                add_squares(simd, &mut to_second, lanes, b);
            }
            keep_nearer(simd, (&mut labels, &mut least), k, &to_first);
            keep_nearer(simd, (&mut labels, &mut least), k + 1, &to_second);
            (centres, k) = (rest, k + 2);
        }
        (labels, least)
    }
}

/// Adds the squared gaps to `x`, with one rounding in place of two where the processor can.
#[inline(always)]
fn add_squares<S: Simd>(simd: S, totals: &mut Lanes, lanes: &Lanes, x: f64) {
    for (total, &y) in S::as_mut_simd_f64s(totals).0.iter_mut().zip(S::as_simd_f64s(lanes).0) {
        let gap = simd.sub_f64s(y, simd.splat_f64s(x));
        *total = simd.mul_add_e_f64s(gap, gap, *total);
    }
}

#[inline(always)]
fn keep_nearer<S: Simd>(simd: S, best: (&mut [u64; WIDTH], &mut Lanes), k: u64, squares: &Lanes) {
    let (labels, least) = (S::as_mut_simd_u64s(best.0).0, S::as_mut_simd_f64s(best.1).0);
    for (i, &square) in S::as_simd_f64s(squares).0.iter().enumerate() {
        let is_nearer = simd.less_than_f64s(square, least[i]);
        labels[i] = simd.select_u64s(is_nearer, simd.splat_u64s(k), labels[i]);
        least[i] = simd.select_f64s(is_nearer, square, least[i]);
    }
}
