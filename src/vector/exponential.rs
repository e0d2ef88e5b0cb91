//! The exponential of many numbers at once.

use pulp::bytemuck::cast_slice_mut;
use pulp::{Arch, Simd, WithSimd};

/// Each exponential is a long chain of steps. This many vectors go through it side by side.
const ABREAST: usize = 4;
/// Past this, e⁻ˣ counts as 0, since subnormal numbers are slow.
const CUT: f64 = 690.0;
/// Adding this rounds to a whole number.
const ROUNDER: f64 = 6_755_399_441_055_744.0;
/// Adding this to a whole k leaves the exponent of 2ᵏ in the lowest bits of the upper 32.
const EXPONENT: f64 = 1_572_864.0 + 1023.0;
/// log 2 in two parts, the first so short that its multiples are exact.
const LOG_2: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);
const TAYLOR: [f64; 14] = {
    let (mut terms, mut n) = ([1.0; 14], 1);
    while n < 14 {
        terms[n] = terms[n - 1] / n as f64;
        n += 1;
    }
    terms
};

/// targetᵢ ← exp(−rate · xᵢ), to within 2ε, where rate · xᵢ ≥ 0. It is 0 from rate · xᵢ = 690 on.
#[inline(always)]
pub(crate) fn exponential_decay(target: &mut [f64], rate: f64, x: &[f64]) {
    Arch::new().dispatch(Decay { target, rate, x });
}

struct Decay<'a> {
    target: &'a mut [f64],
    rate: f64,
    x: &'a [f64],
}

impl WithSimd for Decay<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let ((target, target_rest), (x, x_rest)) =
            (S::as_mut_simd_f64s(self.target), S::as_simd_f64s(self.x));
        let ((groups, singles), (x_groups, x_singles)) =
            (target.as_chunks_mut::<ABREAST>(), x.as_chunks::<ABREAST>());
        for (group, &x) in groups.iter_mut().zip(x_groups) {
            *group = decay(simd, self.rate, x);
        }
        for (single, &x) in singles.iter_mut().zip(x_singles) {
            [*single] = decay(simd, self.rate, [x]);
        }
        // The last few also go in a vector, so that equal entries give equal results anywhere.
        if !x_rest.is_empty() {
            let [last] = decay(simd, self.rate, [simd.partial_load_f64s(x_rest)]);
            target_rest.copy_from_slice(&pulp::bytemuck::cast_slice(&[last])[..x_rest.len()]);
        }
    }
}

#[inline(always)]
fn decay<S: Simd, const N: usize>(simd: S, rate: f64, mut x: [S::f64s; N]) -> [S::f64s; N] {
    let (mut k, mut r, mut square) = (x, x, x);
    // −rate · x = k log 2 + r, with |r| ≤ ½ log 2.
    for i in 0..N {
        x[i] = simd.mul_f64s(x[i], simd.splat_f64s(-rate));
        let (ratio, rounder) =
            (simd.splat_f64s(std::f64::consts::LOG2_E), simd.splat_f64s(ROUNDER));
        k[i] = simd.sub_f64s(simd.mul_add_e_f64s(x[i], ratio, rounder), rounder);
        r[i] = simd.mul_add_e_f64s(k[i], simd.splat_f64s(-LOG_2.0), x[i]);
        r[i] = simd.mul_add_e_f64s(k[i], simd.splat_f64s(-LOG_2.1), r[i]);
        square[i] = simd.mul_f64s(r[i], r[i]);
    }
    // eʳ = 1 + r + r² (even + r · odd), by Horner's rule in r².
    let (mut even, mut odd) = ([simd.splat_f64s(TAYLOR[12]); N], [simd.splat_f64s(TAYLOR[13]); N]);
    for n in [10, 8, 6, 4, 2] {
        for i in 0..N {
            even[i] = simd.mul_add_e_f64s(even[i], square[i], simd.splat_f64s(TAYLOR[n]));
            odd[i] = simd.mul_add_e_f64s(odd[i], square[i], simd.splat_f64s(TAYLOR[n + 1]));
        }
    }
    for i in 0..N {
        let above_one =
            simd.mul_add_e_f64s(simd.mul_add_e_f64s(odd[i], r[i], even[i]), square[i], r[i]);
        let power = two_to_the(simd, k[i]);
        let is_kept = simd.greater_than_f64s(x[i], simd.splat_f64s(-CUT));
        let value = simd.mul_add_e_f64s(above_one, power, power);
        x[i] = simd.select_f64s(is_kept, value, simd.splat_f64s(0.0));
    }
    x
}

#[inline(always)]
fn two_to_the<S: Simd>(simd: S, k: S::f64s) -> S::f64s {
    let mut power = [simd.add_f64s(k, simd.splat_f64s(EXPONENT))];
    for words in cast_slice_mut::<_, S::u32s>(&mut power) {
        *words = simd.wrapping_dyn_shl_u32s(*words, simd.splat_u32s(20));
    }
    power[0]
}

#[cfg(test)]
mod tests {
    use pulp::Scalar;

    use super::*;
    use crate::check::evenly;

    /// With this processor's vectors, and with none.
    fn both_ways(x: &[f64]) -> [Vec<f64>; 2] {
        let (mut wide, mut plain) = (vec![f64::NAN; x.len()], vec![f64::NAN; x.len()]);
        exponential_decay(&mut wide, 1.0, x);
        Decay { target: &mut plain, rate: 1.0, x }.with_simd(Scalar);
        [wide, plain]
    }

    #[test]
    fn the_exponential_keeps_its_digits() {
        let points = evenly(0.0, 689.9, 200_001).chain(evenly(0.0, 1.0, 100_005)).chain([1e-300]);
        let points: Vec<f64> = points.collect();
        for values in both_ways(&points) {
            for (x, value) in points.iter().zip(values) {
                assert!((value - (-x).exp()).abs() <= 2.0 * f64::EPSILON * (-x).exp(), "{x}");
            }
        }
        assert_eq!(both_ways(&[0.0, 690.0, 1e300, f64::INFINITY]), [[1.0, 0.0, 0.0, 0.0]; 2]);
    }

    #[test]
    fn equal_entries_give_equal_results() {
        for x in evenly(0.0, 5.0, 100) {
            assert!(both_ways(&[x; 23]).iter().all(|all| all.iter().all(|&y| y == all[0])));
        }
    }
}
