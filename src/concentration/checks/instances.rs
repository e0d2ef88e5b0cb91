//! The laws and grids on which the checks of this chapter run.

use rand::RngExt;

use crate::concentration::FiniteLaw;
use crate::error::Result;
use crate::random::Generator;

/// Centred laws, each with the name of its line in a report.
pub fn centred_laws(rng: &mut Generator) -> Result<Vec<(&'static str, FiniteLaw)>> {
    let mut laws = vec![
        ("fair coin", FiniteLaw::bernoulli(0.5)?),
        ("Bernoulli(0.01)", FiniteLaw::bernoulli(0.01)?),
        ("die", FiniteLaw::uniform(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0])?),
    ];
    for _ in 0..10 {
        let weights: [f64; 4] = std::array::from_fn(|_| rng.random_range(0.1..1.0_f64).powi(3));
        let total: f64 = weights.iter().sum();
        let atoms = weights.map(|weight| (rng.random_range(-3.0..3.0), weight / total));
        laws.push(("random laws", FiniteLaw::new(atoms)?));
    }
    Ok(laws.into_iter().map(|(name, law)| (name, law.centred())).collect())
}

/// Arguments of an MGF, of both signs and over three orders of magnitude.
pub fn tilts() -> impl Iterator<Item = f64> {
    [0.1, 0.3, 1.0, 2.0, 5.0, 10.0, 100.0].into_iter().flat_map(|s| [s, -s])
}

/// The positive values of a law. Its tail is a staircase, and a bound is tested at the corners.
pub fn positive_values(law: &FiniteLaw) -> impl Iterator<Item = f64> {
    law.atoms().iter().map(|&(x, _)| x).filter(|&x| x > 0.0)
}

/// A frequency of successes that exceeds its expectation p by t.
pub struct Excess {
    pub name: String,
    pub n: usize,
    pub p: f64,
    pub t: f64,
}

/// The first corners of the tails of a few binomial laws.
pub fn excesses() -> impl Iterator<Item = Excess> {
    let laws = [(1, 0.5), (1, 0.001), (100, 0.5), (1000, 0.001_f64)];
    laws.into_iter().flat_map(|(n, p): (usize, f64)| {
        let deviations = (1..=n).map(move |k| k as f64 / n as f64 - p).filter(|&t| t > 0.0);
        deviations.take(50).map(move |t| Excess { name: format!("Binomial({n}, {p})"), n, p, t })
    })
}
