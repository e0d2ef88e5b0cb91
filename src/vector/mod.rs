//! The inner loops on slices, in the widest vector instructions that the processor has.
//!
//! The compiler vectorises a loop that treats each entry alone, but never a sum, and a loop of fixed
//! short length only at opt-level 3. Those are written here in pulp's explicit instructions.

mod buffer;
pub(crate) mod distances;
mod exponential;
mod folds;
mod rows;

pub(crate) use buffer::Buffer;
pub(crate) use exponential::exponential_decay;
pub(crate) use folds::{
    all_finite, dot, largest_size, smallest, sum, sum_of_sizes, sum_of_squares,
};
pub(crate) use rows::{add_to_rows, copy_rows, rows_in_cache};

/// Runs `work` with the widest vector instructions that this processor has.
///
/// Only code that is inlined into `work` gains: mark the closure, and what it calls in its inner
/// loop, `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// Asks for the memory `ahead` numbers past the start of `values`, which will soon be read. It is
/// only a hint, and may point anywhere.
#[inline(always)]
pub(crate) fn prefetch(values: &[f64], ahead: usize) {
    let _address = values.as_ptr().wrapping_add(ahead);
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// target ← target + factor · source.
#[inline(always)]
pub(crate) fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    target.iter_mut().zip(source).for_each(|(x, y)| *x += factor * y);
}
