//! Sums and extremes. They run in a fixed number of lanes and in pieces of a fixed length, so they
//! are rounded alike on every processor and on any number of threads.

use pulp::{Arch, Scalar, Simd, WithSimd};

use crate::threads;

const LANES: usize = 16;
/// A longer list is halved, so that the rounding of a sum grows like the logarithm of its length.
const PIECE: usize = 32 * LANES;
/// The length from which the halves repay a thread each.
const PARALLEL: usize = 1 << 19;

/// ⟨a, b⟩, for two slices of one length.
#[inline(always)]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    fold(Products, a, b)
}

#[inline(always)]
pub(crate) fn sum(values: &[f64]) -> f64 {
    fold(Sum, values, values)
}

#[inline(always)]
pub(crate) fn sum_of_sizes(values: &[f64]) -> f64 {
    fold(Sizes, values, values)
}

#[inline(always)]
pub(crate) fn sum_of_squares(values: &[f64]) -> f64 {
    dot(values, values)
}

/// The least of some numbers, none of which is NaN.
#[inline(always)]
pub(crate) fn smallest(values: &[f64]) -> f64 {
    fold(Least, values, values)
}

/// The largest absolute value that is not NaN, or 0 if there is none.
pub(crate) fn largest_size(values: &[f64]) -> f64 {
    fold(LargestSize, values, values)
}

#[inline(always)]
pub(crate) fn all_finite(values: &[f64]) -> bool {
    // The sum is quick, and only an overflow makes it miss.
    sum(values).is_finite() || values.iter().all(|x| x.is_finite())
}

/// A way to reduce pairs of numbers to one number. By default it adds up the first of each pair.
trait Fold: Copy + Sync {
    const START: f64 = 0.0;

    #[inline(always)]
    fn term<S: Simd>(_: S, a: S::f64s, _: S::f64s) -> S::f64s {
        a
    }

    #[inline(always)]
    fn merge<S: Simd>(simd: S, total: S::f64s, term: S::f64s) -> S::f64s {
        simd.add_f64s(total, term)
    }
}

#[derive(Clone, Copy)]
struct Sum;

impl Fold for Sum {}

#[derive(Clone, Copy)]
struct Products;

impl Fold for Products {
    #[inline(always)]
    fn term<S: Simd>(simd: S, a: S::f64s, b: S::f64s) -> S::f64s {
        simd.mul_f64s(a, b)
    }
}

#[derive(Clone, Copy)]
struct Sizes;

impl Fold for Sizes {
    #[inline(always)]
    fn term<S: Simd>(simd: S, a: S::f64s, _: S::f64s) -> S::f64s {
        simd.abs_f64s(a)
    }
}

#[derive(Clone, Copy)]
struct Least;

impl Fold for Least {
    const START: f64 = f64::INFINITY;

    #[inline(always)]
    fn merge<S: Simd>(simd: S, total: S::f64s, term: S::f64s) -> S::f64s {
        simd.select_f64s(simd.less_than_f64s(term, total), term, total)
    }
}

#[derive(Clone, Copy)]
struct LargestSize;

impl Fold for LargestSize {
    #[inline(always)]
    fn term<S: Simd>(simd: S, a: S::f64s, _: S::f64s) -> S::f64s {
        simd.abs_f64s(a)
    }

    #[inline(always)]
    fn merge<S: Simd>(simd: S, total: S::f64s, term: S::f64s) -> S::f64s {
        simd.select_f64s(simd.greater_than_f64s(term, total), term, total)
    }
}

#[inline(always)]
fn fold<F: Fold>(rule: F, a: &[f64], b: &[f64]) -> f64 {
    match a.len() {
        0..LANES => one_by_one::<F>(a, b),
        LANES..=PIECE => Arch::new().dispatch(InLanes(rule, a, b)),
        _ => by_halves(rule, a, b),
    }
}

fn by_halves<F: Fold>(rule: F, a: &[f64], b: &[f64]) -> f64 {
    let middle = (a.len() / 2).next_multiple_of(LANES);
    let (first, second) = threads::join(
        a.len() >= PARALLEL,
        || fold(rule, &a[..middle], &b[..middle]),
        || fold(rule, &a[middle..], &b[middle..]),
    );
    F::merge(Scalar, first, second)
}

#[inline(always)]
fn one_by_one<F: Fold>(a: &[f64], b: &[f64]) -> f64 {
    let terms = a.iter().zip(b).map(|(&a, &b)| F::term(Scalar, a, b));
    terms.fold(F::START, |total, term| F::merge(Scalar, total, term))
}

struct InLanes<'a, F>(F, &'a [f64], &'a [f64]);

impl<F: Fold> WithSimd for InLanes<'_, F> {
    type Output = f64;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> f64 {
        let ((a_wide, a_rest), (b_wide, b_rest)) =
            (self.1.as_chunks::<LANES>(), self.2.as_chunks::<LANES>());
        let mut totals = [F::START; LANES];
        for (a, b) in a_wide.iter().zip(b_wide) {
            let (a, b) = (S::as_simd_f64s(a).0, S::as_simd_f64s(b).0);
            for (i, total) in S::as_mut_simd_f64s(&mut totals).0.iter_mut().enumerate() {
                *total = F::merge(simd, *total, F::term(simd, a[i], b[i]));
            }
        }
        merge_halves::<F, S>(simd, &mut totals);
        merge_halves::<F, S>(simd, &mut totals[..LANES / 2]);
        let merge = |a, b| F::merge(Scalar, a, b);
        let wide = merge(merge(totals[0], totals[2]), merge(totals[1], totals[3]));
        merge(wide, one_by_one::<F>(a_rest, b_rest))
    }
}

/// Merges the second half of `totals` into the first.
#[inline(always)]
fn merge_halves<F: Fold, S: Simd>(simd: S, totals: &mut [f64]) {
    let (first, second) = totals.split_at_mut(totals.len() / 2);
    let ((first, first_rest), (second, second_rest)) =
        (S::as_mut_simd_f64s(first), S::as_simd_f64s(second));
    for (total, &other) in first.iter_mut().zip(second) {
        *total = F::merge(simd, *total, other);
    }
    for (total, &other) in first_rest.iter_mut().zip(second_rest) {
        *total = F::merge(Scalar, *total, other);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::seeded;

    #[test]
    fn every_place_counts_once() {
        for length in (1..50).chain([PIECE, PIECE + 1, 3 * PIECE + 7]) {
            for place in 0..length {
                let mut values = vec![1.0; length];
                values[place] = -3.0;
                let others = length as f64 - 1.0;
                assert_eq!((sum(&values), sum_of_sizes(&values)), (others - 3.0, others + 3.0));
                assert_eq!(sum_of_squares(&values), others + 9.0);
                assert_eq!((smallest(&values), largest_size(&values)), (-3.0, 3.0));
                values[place] = f64::NAN;
                assert_eq!((all_finite(&values), largest_size(&values)), (false, others.min(1.0)));
            }
        }
    }

    #[test]
    fn a_sum_that_overflows_can_have_finite_terms() {
        assert!(all_finite(&[f64::MAX; 40]));
    }

    #[test]
    fn a_long_sum_keeps_its_digits() {
        let length = 3 * PARALLEL + 5;
        assert!((sum(&vec![0.1; length]) / length as f64 - 0.1).abs() < 2e-16);
    }

    #[test]
    fn a_processor_without_vectors_rounds_alike() {
        let values = seeded(1).draws(rand_distr::StandardNormal, 999);
        let (a, b) = (&values[1..], &values[..998]);
        assert_eq!(dot(a, b), InLanes(Products, a, b).with_simd(Scalar));
    }
}
