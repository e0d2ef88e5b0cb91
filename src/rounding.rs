//! How far rounding can move a result: the one rule that checks and displays share.

/// The most that rounding is allowed to move a result which took about `size` successive
/// operations on terms of the given `magnitude`.
///
/// Each operation errs by at most half of ε times its result. The factor 32 covers the few dozen
/// operations of a closed formula, for which `size` is 1.
pub(crate) fn allowance(size: usize, magnitude: f64) -> f64 {
    32.0 * f64::EPSILON * size.max(1) as f64 * magnitude.abs()
}
