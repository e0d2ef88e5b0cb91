//! The minimum and the exponential, written so that loops over them compile to vector instructions.

/// The least of some numbers, none of which is NaN.
#[inline(always)]
pub(super) fn smallest(values: &[f64]) -> f64 {
    const LANES: usize = 16;
    let lesser = |a: f64, b: f64| if a < b { a } else { b };
    let (wide, rest) = values.as_chunks::<LANES>();
    let mut least = [f64::INFINITY; LANES];
    for chunk in wide {
        for lane in 0..LANES {
            least[lane] = lesser(least[lane], chunk[lane]);
        }
    }
    let folded: [f64; 4] = std::array::from_fn(|i| {
        lesser(lesser(least[i], least[i + 4]), lesser(least[i + 8], least[i + 12]))
    });
    folded.iter().chain(rest).copied().fold(f64::INFINITY, lesser)
}

/// e⁻ˣ for x ≥ 0, to within 2ε. Past x = 690 it is 0, since subnormal numbers are slow.
#[inline(always)]
pub(super) fn exp_of_minus(x: f64) -> f64 {
    const CUT: f64 = 690.0;
    // Adding this rounds to a whole number, which is left in the lowest bits.
    const ROUNDER: f64 = 6_755_399_441_055_744.0;
    // log 2 in two parts, the first so short that its multiples are exact.
    const LOG_2: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);
    const TAYLOR: [f64; 14] = {
        let (mut terms, mut n) = ([1.0; 14], 1);
        while n < 14 {
            terms[n] = terms[n - 1] / n as f64;
            n += 1;
        }
        terms
    };

    // −x = k log 2 + r, with |r| ≤ ½ log 2.
    let shifted = ROUNDER - x * std::f64::consts::LOG2_E;
    let k = shifted - ROUNDER;
    let r = (-x - k * LOG_2.0) - k * LOG_2.1;
    // Estrin's scheme, whose terms do not wait for each other as Horner's do.
    let (r2, pair) = (r * r, |n: usize| TAYLOR[n] + TAYLOR[n + 1] * r);
    let (r4, four) = (r2 * r2, |n: usize| pair(n) + pair(n + 2) * r2);
    let exp_r = 1.0 + (r + r2 * (four(2) + r4 * (four(6) + r4 * four(10))));
    let times_2_to_the_k = exp_r.to_bits().wrapping_add(shifted.to_bits() << 52);
    if x < CUT { f64::from_bits(times_2_to_the_k) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::evenly;

    #[test]
    fn the_exponential_keeps_its_digits() {
        for x in evenly(0.0, 689.9, 200_001).chain(evenly(0.0, 1.0, 100_001)).chain([1e-300]) {
            assert!((exp_of_minus(x) - (-x).exp()).abs() <= 2.0 * f64::EPSILON * (-x).exp(), "{x}");
        }
        assert_eq!([0.0, 690.0, 1e300, f64::INFINITY].map(exp_of_minus), [1.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn the_least_is_found_in_any_place() {
        for length in 1..50 {
            for place in 0..length {
                let values: Vec<f64> = (0..length).map(|i| f64::from(i != place)).collect();
                assert_eq!(smallest(&values), 0.0);
            }
        }
    }
}
