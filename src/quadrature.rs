//! Integrals of smooth functions, with an estimate of their error.

use std::f64::consts::PI;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::display::{Show, rounded};
use crate::error::{Error, Result};
use crate::require;
use crate::rounding::allowance;

const NODES: usize = 16;
const FIRST_PANELS: usize = 16;
const MOST_PANELS: usize = 20_000;

/// The value of an integral, and how far it may be from the truth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Integral {
    /// The computed value.
    pub value: f64,
    /// The change brought by the last refinement of each panel, plus rounding.
    pub error: f64,
    /// The integral of the absolute value: the scale against which the error is small.
    pub magnitude: f64,
}

impl Show for Integral {
    fn to_text(&self) -> String {
        rounded(if self.value.abs() <= self.error { 0.0 } else { self.value })
    }
}

/// ∫ f(x) dx over a finite range, by Gauss-Legendre rules on panels that are halved until halving
/// changes only the last digits.
///
/// Like any rule that samples `f`, it can miss a spike or a jump that falls between its points
/// (at first, some 750 of them): split the range at such places.
///
/// # Errors
/// If the range is reversed or infinite, if `f` fails or returns a value that is not finite, or if
/// 20,000 panels are not enough.
///
/// ```
/// # use mathia::prelude::*;
/// let area = integrate(0.0..=3.0, |x| Ok(x * x))?;
/// assert!((area.value - 9.0).abs() <= area.error && area.error < 1e-11);
/// # Ok::<(), Error>(())
/// ```
pub fn integrate(range: RangeInclusive<f64>, f: impl Fn(f64) -> Result<f64>) -> Result<Integral> {
    let (start, end) = range.into_inner();
    require::finite("the start of the range", start)?;
    require::finite("the end of the range", end)?;
    require::non_negative("the length of the range", end - start)?;
    let edge = |i: usize| start + (end - start) * (i as f64 / FIRST_PANELS as f64);
    let first = (0..FIRST_PANELS).map(|i| Panel::new(edge(i), edge(i + 1), &f));
    let mut waiting = first.collect::<Result<Vec<_>>>()?;
    let mut magnitude: f64 = waiting.iter().map(|panel| panel.magnitude).sum();
    let (mut value, mut error) = (0.0, 0.0);
    for _ in 0..MOST_PANELS {
        let Some(whole) = waiting.pop() else {
            return Ok(Integral { value, error: error + allowance(NODES, magnitude), magnitude });
        };
        let middle = whole.start.midpoint(whole.end);
        let (left, right) =
            (Panel::new(whole.start, middle, &f)?, Panel::new(middle, whole.end, &f)?);
        magnitude += left.magnitude + right.magnitude - whole.magnitude;
        require::representable("the integral", magnitude)?;
        let change = (left.value + right.value - whole.value).abs();
        if change <= allowance(1, magnitude) {
            value += left.value + right.value;
            error += change;
        } else {
            waiting.extend([left, right]);
        }
    }
    Err(Error::Numerical(format!(
        "the integral from {start} to {end} did not settle on {MOST_PANELS} panels: the function is too rough"
    )))
}

struct Panel {
    start: f64,
    end: f64,
    value: f64,
    magnitude: f64,
}

impl Panel {
    fn new(start: f64, end: f64, f: impl Fn(f64) -> Result<f64>) -> Result<Self> {
        static RULE: LazyLock<[(f64, f64); NODES]> =
            LazyLock::new(|| std::array::from_fn(node_and_weight));
        let (middle, half) = (start.midpoint(end), (end - start) / 2.0);
        let (mut value, mut magnitude) = (0.0, 0.0);
        for (node, weight) in *RULE {
            let x = middle + half * node;
            let y = f(x)?;
            require::finite(format_args!("the integrand at {x}"), y)?;
            value += half * weight * y;
            magnitude += half * weight * y.abs();
        }
        Ok(Self { start, end, value, magnitude })
    }
}

/// The i-th root of the Legendre polynomial of degree `NODES`, by Newton's method, and its weight.
fn node_and_weight(i: usize) -> (f64, f64) {
    let n = NODES as f64;
    let (mut x, mut slope) = ((PI * (i as f64 + 0.75) / (n + 0.5)).cos(), 0.0);
    for _ in 0..8 {
        let (before, value) = (1..NODES).map(|k| k as f64).fold((1.0, x), |(before, value), k| {
            (value, ((2.0 * k + 1.0) * x * value - k * before) / (k + 1.0))
        });
        slope = n * (x * value - before) / (x * x - 1.0);
        x -= value / slope;
    }
    (x, 2.0 / ((1.0 - x * x) * slope * slope))
}
