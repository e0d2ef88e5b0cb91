//! Functions whose minimum is known to be 0, each with a place to start from.

use nalgebra::{DVector, dvector};

use crate::check::Computed;
use crate::descent::Staircase;
use crate::error::Result;
use crate::random::Generator;

type Map<T> = Box<dyn Fn(&DVector<f64>) -> Result<T>>;

pub struct Instance {
    pub name: &'static str,
    pub value: Map<f64>,
    pub gradient: Map<DVector<f64>>,
    pub start: DVector<f64>,
    pub minimiser: DVector<f64>,
    /// A bound on the gradient's norm wherever a check takes the function.
    pub lipschitz: f64,
}

impl Instance {
    pub fn radius(&self) -> f64 {
        (&self.start - &self.minimiser).norm()
    }

    /// A quantity on the scale of f, after `rounds` steps.
    pub fn computed(&self, value: f64, rounds: usize) -> Computed {
        Computed::new(value, rounds + self.start.len(), self.lipschitz * self.radius())
    }
}

/// The half-width of the rounded corner of [`huber`].
pub const CORNER: f64 = 1e-3;

/// |x|, with its corner rounded into a parabola.
pub fn huber(x: f64) -> f64 {
    huber_slope(x) * (x - huber_slope(x) * CORNER / 2.0)
}

pub fn huber_slope(x: f64) -> f64 {
    (x / CORNER).clamp(-1.0, 1.0)
}

/// slope · |x|, rounded, from x = 1.
pub fn wedge(slope: f64) -> Instance {
    Instance {
        name: "a rounded |x|",
        value: Box::new(move |x| Ok(slope * huber(x[0]))),
        gradient: Box::new(move |x| Ok(slope * x.map(huber_slope))),
        start: dvector![1.0],
        minimiser: dvector![0.0],
        lipschitz: slope,
    }
}

/// a|x| + b|y|, rounded, with a = 1/(2√T) and a² + b² = 1, from just beside (1, 0). Every other
/// tuned step goes up the wall, and for even T the last iterate has excess close to 5/(4√T).
pub fn gutter(horizon: usize) -> Instance {
    let along = 0.5 / (horizon as f64).sqrt();
    let slopes = move || dvector![along, (1.0 - along * along).sqrt()];
    Instance {
        name: "a gutter",
        value: Box::new(move |x| Ok(slopes().dot(&x.map(huber)))),
        gradient: Box::new(move |x| Ok(slopes().component_mul(&x.map(huber_slope)))),
        start: dvector![1.0, 2.0 * CORNER],
        minimiser: DVector::zeros(2),
        lipschitz: 1.0,
    }
}

/// Σ aᵢ (√(1 + xᵢ²) − 1) in three dimensions, from a random start.
pub fn valley(rng: &mut Generator) -> Instance {
    let a = || dvector![0.2, 1.0, 3.0];
    Instance {
        name: "a smooth valley",
        value: Box::new(move |x| Ok(a().dot(&x.map(|x| x * x / (1.0 + x.hypot(1.0)))))),
        gradient: Box::new(move |x| Ok(a().component_mul(&x.map(|x| x / x.hypot(1.0))))),
        start: 3.0 * rng.gaussian_vector(3),
        minimiser: DVector::zeros(3),
        lipschitz: a().norm(),
    }
}

/// x²/2 from x = 1.
pub fn parabola() -> Instance {
    Instance {
        name: "a parabola",
        value: Box::new(|x| Ok(x.norm_squared() / 2.0)),
        gradient: Box::new(|x| Ok(x.clone())),
        ..wedge(1.0)
    }
}

/// 1 − exp(−8x²) from x = 1, where it is all but flat. It is not convex.
pub fn well() -> Instance {
    Instance {
        name: "a well in a plateau",
        value: Box::new(|x| Ok(-(-8.0 * x[0] * x[0]).exp_m1())),
        gradient: Box::new(|x| Ok(16.0 * (-8.0 * x[0] * x[0]).exp() * x)),
        ..wedge(2.5)
    }
}

pub fn staircase(horizon: usize) -> Result<Instance> {
    let f = Staircase::new(horizon)?;
    let (copy, minimiser) = (f.clone(), f.minimiser().clone());
    Ok(Instance {
        name: "the staircase",
        value: Box::new(move |x| f.value(x)),
        gradient: Box::new(move |x| copy.gradient(x)),
        start: DVector::zeros(horizon),
        minimiser,
        lipschitz: 1.0,
    })
}

/// The sign of round t on the path of coin flips that the bits of `path` spell.
pub fn flip(path: u32, t: usize) -> f64 {
    if path >> (t - 1) & 1 == 1 { 1.0 } else { -1.0 }
}
