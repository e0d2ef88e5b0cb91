//! The inner loops on slices, written so that they compile to vector instructions.
//!
//! Sums run in a fixed number of lanes, so their rounding is the same on every processor.

const LANES: usize = 16;

/// Runs `work` with the widest vector instructions that this processor has.
///
/// Only code that is inlined into `work` gains: mark the closure, and what it calls in its inner
/// loop, `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// The sum of `term(aᵢ, bᵢ)` over two slices of one length.
#[inline(always)]
pub(crate) fn sum_over_pairs(a: &[f64], b: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    let ((a_wide, a_rest), (b_wide, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut totals = [0.0; LANES];
    for (a, b) in a_wide.iter().zip(b_wide) {
        for lane in 0..LANES {
            totals[lane] += term(a[lane], b[lane]);
        }
    }
    let folded: [f64; 4] =
        std::array::from_fn(|i| (totals[i] + totals[i + 4]) + (totals[i + 8] + totals[i + 12]));
    let rest = a_rest.iter().zip(b_rest).fold(0.0, |sum, (&a, &b)| sum + term(a, b));
    (folded[0] + folded[2]) + (folded[1] + folded[3]) + rest
}

/// ⟨a, b⟩.
#[inline(always)]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_over_pairs(a, b, |a, b| a * b)
}

/// target ← target + factor · source.
#[inline(always)]
pub(crate) fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    target.iter_mut().zip(source).for_each(|(x, y)| *x += factor * y);
}
