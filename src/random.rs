//! Seeded randomness: one seed gives the same draws on every machine and any number of threads.

use std::convert::Infallible;
use std::ops::Range;

use nalgebra::DVector;
use rand::{Rng, RngExt, SeedableRng, TryRng};
use rand_distr::{Distribution, StandardNormal};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::error::Result;
use crate::require;

/// The most runs that one simulation may ask for.
pub const MOST_RUNS: usize = 1_000_000_000;

/// The generator that every random function of the crate takes: xoshiro256++.
///
/// It works with everything in [`rand`] and [`rand_distr`]. It is not for cryptography.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator(Xoshiro256PlusPlus);

/// A generator whose draws are fixed by `seed`.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(seeded(7).random::<f64>(), seeded(7).random::<f64>());
/// assert_ne!(seeded(7).random::<f64>(), seeded(8).random::<f64>());
/// ```
pub fn seeded(seed: u64) -> Generator {
    Generator(Xoshiro256PlusPlus::seed_from_u64(seed))
}

impl Generator {
    /// `n` independent draws from a law.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let sample: Vec<f64> = seeded(7).draws(Uniform::new(2.0, 3.0)?, 100);
    /// assert_eq!(sample.len(), 100);
    /// assert!(sample.iter().all(|x| (2.0..3.0).contains(x)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draws(&mut self, law: impl Distribution<f64>, n: usize) -> Vec<f64> {
        Vec::from_fn(n, |_| law.sample(self))
    }

    pub(crate) fn gaussian_vector(&mut self, n: usize) -> DVector<f64> {
        self.draws(StandardNormal, n).into()
    }

    pub(crate) fn uniform_vector(&mut self, n: usize, range: Range<f64>) -> DVector<f64> {
        DVector::from_fn(n, |_, _| self.random_range(range.clone()))
    }
}

impl TryRng for Generator {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

/// Repeats a random experiment, on all cores, and returns its outcomes in order.
///
/// Each run gets its own generator, which depends only on `rng` and on the run's position. So the
/// outcomes do not depend on the number of threads, and asking for more runs keeps the first ones.
///
/// # Errors
/// If `runs` is 0 or above [`MOST_RUNS`], or if a run fails.
///
/// ```
/// # use mathia::prelude::*;
/// let throws = simulate(1000, &mut seeded(7), |rng| Ok(rng.random_range(1..=6)))?;
/// assert_eq!(throws.len(), 1000);
/// assert_eq!((throws.iter().min(), throws.iter().max()), (Some(&1), Some(&6)));
/// # Ok::<(), Error>(())
/// ```
pub fn simulate<T: Send>(
    runs: usize,
    rng: &mut Generator,
    experiment: impl Fn(&mut Generator) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    require::count_in("the number of runs", runs, 1..=MOST_RUNS)?;
    // Seeding reads four steps of a SplitMix64 sequence: this stride gives each run its own four.
    const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(4);
    let first = rng.next_u64();
    let seed = |run: usize| first.wrapping_add(STRIDE.wrapping_mul(run as u64));
    crate::threads::try_map(runs, |run| experiment(&mut seeded(seed(run))))
}
