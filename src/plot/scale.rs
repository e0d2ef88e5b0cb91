//! From values to pixels, at any magnitude.

/// Stands for infinity on the page, where differences must stay finite.
const FAR: f64 = 1e300;

/// Whether `high` exceeds `low` by enough to put ticks between them.
pub(super) fn distinct(low: f64, high: f64) -> bool {
    high - low > (1e-13 * low.abs().max(high.abs())).max(1e-300)
}

/// The interval itself, or one around it if it is a single value.
pub(super) fn widened([low, high]: [f64; 2]) -> [f64; 2] {
    if distinct(low, high) {
        return [low, high];
    }
    let margin = if low.abs() < 1e-290 { 1.0 } else { low.abs() / 5.0 };
    [(low - margin).max(f64::MIN), (high + margin).min(f64::MAX)]
}

/// The value a fraction `t` of the way through an interval, exact at both ends.
pub(super) fn interpolate([low, high]: [f64; 2], t: f64) -> f64 {
    ((1.0 - t) * low + t * high).max(low.min(high)).min(low.max(high))
}

/// How far `value` is through an interval. Halving keeps the differences from overflowing.
pub(super) fn fraction([low, high]: [f64; 2], value: f64) -> f64 {
    (value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0)
}

/// A value in the units in which its axis is even: itself, or its logarithm (−∞ if it has none).
pub(super) fn levelled(log: bool, value: f64) -> f64 {
    match log {
        true if value <= 0.0 => f64::NEG_INFINITY,
        true => value.log10(),
        false => value,
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub log: bool,
    /// The ends of the axis, levelled.
    pub ends: [f64; 2],
    /// Where those ends are on the page.
    pub pixels: [f64; 2],
}

impl Scale {
    /// Where a value is on the page: very far away if it is infinite or has no logarithm.
    pub fn pixel(&self, value: f64) -> f64 {
        let t = fraction(self.ends, levelled(self.log, value));
        (self.pixels[0] + t * (self.pixels[1] - self.pixels[0])).clamp(-FAR, FAR)
    }

    pub fn length(&self) -> f64 {
        (self.pixels[1] - self.pixels[0]).abs()
    }

    /// Whether the value is on the axis, up to rounding.
    pub fn shows(&self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&fraction(self.ends, levelled(self.log, value)))
    }
}
