//! Searches along one variable.

use crate::error::Result;

/// The two neighbouring doubles in [`low`, `high`], with `low` ≥ 0, between which `is_past` turns
/// true.
pub(crate) fn bracket(
    low: f64,
    high: f64,
    is_past: impl Fn(f64) -> Result<bool>,
) -> Result<(f64, f64)> {
    // Positive doubles are ordered like their bits, so 63 halvings reach any scale.
    let (mut low, mut high) = (low.abs().to_bits(), high.abs().to_bits());
    while high > low + 1 {
        let middle = low.midpoint(high);
        if is_past(f64::from_bits(middle))? {
            high = middle;
        } else {
            low = middle;
        }
    }
    Ok((f64::from_bits(low), f64::from_bits(high)))
}

/// The highest value between `a` and `b` of a smooth function that rises and then falls.
pub(crate) fn peak(mut a: f64, mut b: f64, f: impl Fn(f64) -> f64) -> f64 {
    // A golden-section search. A smooth peak is flat, so half the digits of its place give all
    // those of its height.
    const SHARE: f64 = 0.381_966_011_250_105;
    let mut inner = a + SHARE * (b - a);
    let mut best = f(inner);
    for _ in 0..45 {
        let probe = inner + SHARE * (b - inner);
        let value = f(probe);
        if value > best {
            (a, inner, best) = (inner, probe, value);
        } else {
            (a, b) = (probe, a);
        }
    }
    best
}
