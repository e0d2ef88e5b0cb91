//! Sixteen distances at a time, in explicit vector instructions: at opt-level 2 the compiler leaves
//! loops of a fixed short length scalar.
//!
//! Each distance adds up its own coordinate differences, in order. So nothing cancels, as it would
//! in ‖x‖² − 2⟨x, y⟩ + ‖y‖², and d(x, y) equals d(y, x) to the last bit on every processor.

use pulp::{Arch, Simd, WithSimd};

use super::Distance;

pub(super) const WIDTH: usize = 16;

/// One coordinate of each point of a block.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub [f64; WIDTH]);

/// The distance from `point` to each point of a block.
#[inline(always)]
pub(super) fn distances(
    block: &[Lanes],
    point: impl Iterator<Item = f64>,
    distance: Distance,
) -> [f64; WIDTH] {
    Arch::new().dispatch(Distances(block, point, distance))
}

/// For each point of a block, the first nearest of the `centres`, which are laid end to end, and the
/// squared distance to it.
#[inline(always)]
pub(super) fn nearest(block: &[Lanes], centres: &[f64]) -> ([u64; WIDTH], [f64; WIDTH]) {
    Arch::new().dispatch(Nearest(block, centres))
}

struct Distances<'a, P>(&'a [Lanes], P, Distance);

impl<P: Iterator<Item = f64>> WithSimd for Distances<'_, P> {
    type Output = [f64; WIDTH];

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let Self(block, point, distance) = self;
        if distance == Distance::Manhattan {
            return sums::<S, false>(simd, block, point);
        }
        let mut lengths = sums::<S, true>(simd, block, point);
        for length in S::as_mut_simd_f64s(&mut lengths).0 {
            *length = simd.sqrt_f64s(*length);
        }
        lengths
    }
}

struct Nearest<'a>(&'a [Lanes], &'a [f64]);

impl WithSimd for Nearest<'_> {
    type Output = ([u64; WIDTH], [f64; WIDTH]);

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let Self(block, centres) = self;
        let (mut labels, mut least) = ([0; WIDTH], [f64::INFINITY; WIDTH]);
        for (k, centre) in (0..).zip(centres.chunks_exact(block.len())) {
            let squares = sums::<S, true>(simd, block, centre.iter().copied());
            let (labels, least) =
                (S::as_mut_simd_u64s(&mut labels), S::as_mut_simd_f64s(&mut least));
            for (i, &square) in S::as_simd_f64s(&squares).0.iter().enumerate() {
                let is_nearer = simd.less_than_f64s(square, least.0[i]);
                labels.0[i] = simd.select_u64s(is_nearer, simd.splat_u64s(k), labels.0[i]);
                least.0[i] = simd.select_f64s(is_nearer, square, least.0[i]);
            }
        }
        (labels, least)
    }
}

/// The sums of the squared gaps between coordinates, or else of their sizes.
#[inline(always)]
fn sums<S: Simd, const SQUARED: bool>(
    simd: S,
    block: &[Lanes],
    point: impl Iterator<Item = f64>,
) -> [f64; WIDTH] {
    let mut totals = [0.0; WIDTH];
    for (lanes, x) in block.iter().zip(point) {
        let (totals, ys) = (S::as_mut_simd_f64s(&mut totals).0, S::as_simd_f64s(&lanes.0).0);
        for (total, &y) in totals.iter_mut().zip(ys) {
            let gap = simd.sub_f64s(y, simd.splat_f64s(x));
            let term = if SQUARED { simd.mul_f64s(gap, gap) } else { simd.abs_f64s(gap) };
            *total = simd.add_f64s(*total, term);
        }
    }
    totals
}
