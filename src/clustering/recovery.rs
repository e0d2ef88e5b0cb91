//! The model (8.3) of two opposite groups, and the bounds that lead to Theorem 8.2.

use nalgebra::{DMatrix, DVector};
use rand_distr::{ChiSquared, Distribution};

use super::ClusterModel;
use crate::display::{Table, show_as_table};
use crate::error::{Error, Result};
use crate::gaussian::gaussian_matrix;
use crate::linalg::gram_of_rows;
use crate::random::Generator;
use crate::require;
use crate::special::norm;

/// The constant that the proof of Theorem 8.2 gives.
const C: f64 = 1800.0;
/// Within these sizes, fourth powers of ‖θ‖, σ and their ratio are safe.
const SIZES: std::ops::RangeInclusive<f64> = 1e-30..=1e30;

/// The model (8.3): n independent rows of law N(zᵢθ, σ²I) in ℝᵖ.
///
/// θ lies along the first axis, which loses nothing, as the noise looks the same in every basis.
/// The first ⌈n/2⌉ rows have zᵢ = 1, and label 0; the others have zᵢ = −1, and label 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TwoGroups {
    pub(super) n: usize,
    pub(super) p: usize,
    pub(super) signal: f64,
    pub(super) sigma: f64,
}

impl TwoGroups {
    /// The model with ‖θ‖ = `signal`.
    ///
    /// # Errors
    /// If `n` is not between 1 and 10⁸, `p` is 0, or ‖θ‖ or σ is not between 10⁻³⁰ and 10³⁰.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let model = TwoGroups::new(3, 12, 2.0, 1.0)?;
    /// assert_eq!(model.labels(), [0, 0, 1]);
    /// assert_eq!(model.signs(), dvector![1.0, 1.0, -1.0]);
    /// assert_eq!(model.separation(), 16.0 / (4.0 + 4.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(n: usize, p: usize, signal: f64, sigma: f64) -> Result<Self> {
        require::count_in("the number of rows n", n, 1..=100_000_000)?;
        require::at_least("the dimension p", p, 1)?;
        require::that(SIZES.contains(&signal), "‖θ‖", "between 1e-30 and 1e30", signal)?;
        require::that(SIZES.contains(&sigma), "σ", "between 1e-30 and 1e30", sigma)?;
        Ok(Self { n, p, signal, sigma })
    }

    /// The model with σ = 1 whose [separation](Self::separation) is s².
    ///
    /// # Errors
    /// As [`Self::new`], or if s² is not positive.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(TwoGroups::with_separation(3, 12, 2.0)?.signal(), 2.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_separation(n: usize, p: usize, s2: f64) -> Result<Self> {
        require::positive("the separation s²", s2)?;
        let root = (s2 * s2 + 4.0 * s2 * p as f64 / n as f64).sqrt();
        Self::new(n, p, ((s2 + root) / 2.0).sqrt(), 1.0)
    }

    /// ‖θ‖.
    pub fn signal(&self) -> f64 {
        self.signal
    }

    /// The true labels.
    pub fn labels(&self) -> Vec<usize> {
        Vec::from_fn(self.n, |i| usize::from(2 * i >= self.n))
    }

    /// The vector z.
    pub fn signs(&self) -> DVector<f64> {
        DVector::from_iterator(self.n, self.labels().into_iter().map(|k| [1.0, -1.0][k]))
    }

    /// s² = ‖θ‖⁴/(‖θ‖²σ² + σ⁴p/n), of (8.7). [`Self::new`] has an example.
    pub fn separation(&self) -> f64 {
        let ratio = (self.signal / self.sigma).powi(2);
        ratio * ratio / (ratio + self.p as f64 / self.n as f64)
    }

    /// A draw of X = zθᵀ + E.
    ///
    /// # Errors
    /// If it would have more than 500 million entries.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let x = TwoGroups::new(2, 2, 5.0, 1e-9)?.sample(&mut seeded(7))?;
    /// assert!((x - dmatrix![5.0, 0.0; -5.0, 0.0]).norm() < 1e-7);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn sample(&self, rng: &mut Generator) -> Result<DMatrix<f64>> {
        require::shape(self.n, self.p)?;
        let mut means = DMatrix::zeros(2, self.p);
        (means[(0, 0)], means[(1, 0)]) = (self.signal, -self.signal);
        ClusterModel::spherical(&means, &[self.sigma; 2])?.sample(&self.labels(), rng)
    }

    /// A draw of X, written in a basis where only its first n + 1 columns can be non-zero, and
    /// without the others. Its inner products and distances have exactly the law of those of
    /// [`Self::sample`], at a cost that does not grow with p.
    ///
    /// Gram–Schmidt on the noise outside the first axis gives that basis: row i has Gaussian
    /// coordinates on the earlier vectors, and a chi-distributed one on its own.
    ///
    /// # Errors
    /// If it would have more than 500 million entries.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let x = TwoGroups::new(3, 1_000_000_000, 1.0, 1.0)?.compact_sample(&mut seeded(7))?;
    /// assert_eq!(x.shape(), (3, 4));
    /// assert!((x.row(0).norm_squared() / 1e9 - 1.0).abs() < 1e-3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn compact_sample(&self, rng: &mut Generator) -> Result<DMatrix<f64>> {
        let columns = self.p.min(self.n + 1);
        require::shape(self.n, columns)?;
        let mut x = gaussian_matrix(self.n, columns, rng)?;
        x.fill_upper_triangle(0.0, 2);
        for j in 1..columns {
            let law = ChiSquared::new((self.p - j) as f64);
            x[(j - 1, j)] = law.map_err(|e| Error::Numerical(e.to_string()))?.sample(rng).sqrt();
        }
        x *= self.sigma;
        x.column_mut(0).axpy(self.signal, &self.signs(), 1.0);
        Ok(x)
    }

    /// W = (XXᵀ − ‖θ‖²zzᵀ − pσ²I)/n, for a draw `x` of either kind.
    ///
    /// # Errors
    /// If `x` is not finite or does not have n rows, n² is above 500 million, or W overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let w = TwoGroups::new(2, 1, 2.0, 1.0)?.gram_noise(&dmatrix![3.0; -2.0])?;
    /// assert_eq!(w, dmatrix![2.0, -1.0; -1.0, -0.5]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn gram_noise(&self, x: &DMatrix<f64>) -> Result<DMatrix<f64>> {
        require::matrix("the data", x)?;
        require::length("a column of the data", x.nrows(), self.n)?;
        require::shape(self.n, self.n)?;
        let (mut w, z) = (gram_of_rows(x), self.signs());
        require::representable("a squared norm", w.trace())?;
        w.ger(-self.signal.powi(2), &z, &z, 1.0);
        w.set_diagonal(&w.diagonal().add_scalar(-(self.p as f64) * self.sigma.powi(2)));
        Ok(w / self.n as f64)
    }

    /// The right side of (8.8), 8 ‖W‖²op/‖θ‖⁴, given the operator norm of W.
    ///
    /// # Errors
    /// If that norm is negative or not finite, or the bound overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(TwoGroups::new(10, 1, 2.0, 1.0)?.error_bound_given(1.0)?, 0.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn error_bound_given(&self, noise_norm: f64) -> Result<f64> {
        require::non_negative("the norm of W", noise_norm)?;
        require::representable("the bound", 8.0 * (noise_norm / self.signal.powi(2)).powi(2))
    }

    /// The right side of (8.9), which bounds ‖W‖op:
    /// 4σ²√((p/n)(6 + 2ξ/n)) + (48 + 16ξ/n)σ² + 2‖θ‖σ(1 + √(8ξ′/n)).
    ///
    /// # Errors
    /// If ξ or ξ′ is negative or not finite, or the bound overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(TwoGroups::new(1, 6, 5.0, 1.0)?.gram_noise_bound(0.0, 0.0)?, 24.0 + 48.0 + 10.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn gram_noise_bound(&self, xi: f64, xi_prime: f64) -> Result<f64> {
        require::non_negative("ξ", xi)?;
        let (aspect, share) = (self.p as f64 / self.n as f64, xi / self.n as f64);
        let quadratic = 4.0 * (aspect * (6.0 + 2.0 * share)).sqrt() + 48.0 + 16.0 * share;
        let bound = quadratic * self.sigma.powi(2) + 2.0 * self.cross_term_bound(xi_prime)?;
        require::representable("the bound", bound)
    }

    /// The right side of (8.10), ‖θ‖σ(1 + √(8ξ′/n)), which bounds ‖Eθzᵀ‖op/n.
    ///
    /// # Errors
    /// If ξ′ is negative or not finite, or the bound overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(TwoGroups::new(8, 1, 5.0, 1.0)?.cross_term_bound(1.0)?, 10.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cross_term_bound(&self, xi_prime: f64) -> Result<f64> {
        require::non_negative("ξ′", xi_prime)?;
        let factor = 1.0 + (8.0 * xi_prime / self.n as f64).sqrt();
        require::representable("the bound", self.signal * self.sigma * factor)
    }
}

show_as_table!(TwoGroups, |model| Table::from_rows(
    ["n", "p", "‖θ‖", "σ", "s²"],
    [(model.n, model.p, model.signal, model.sigma, model.separation())]
));

/// The bound (8.6) of Theorem 8.2, min{1, 1800/s²}, on the share of wrong labels. It fails with
/// probability at most 2e^(−n/2).
///
/// # Errors
/// If s² is negative or not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!((recovery_bound(0.0)?, recovery_bound(7200.0)?), (1.0, 0.25));
/// # Ok::<(), Error>(())
/// ```
pub fn recovery_bound(s2: f64) -> Result<f64> {
    require::non_negative("the separation s²", s2)?;
    Ok(C / s2.max(C))
}

/// |x − sign(y)|₀, the number of places where y does not have the sign x, with sign(0) = 1.
///
/// # Errors
/// If the lists are empty or differ in length, an entry of x is not ±1, or y is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(sign_mismatches(&[-1.0, 1.0], &[0.0, 3.0])?, 1);
/// # Ok::<(), Error>(())
/// ```
pub fn sign_mismatches(x: &[f64], y: &[f64]) -> Result<usize> {
    require_signs(x, y)?;
    Ok(x.iter().zip(y).filter(|&(&x, &y)| (x < 0.0) != (y < 0.0)).count())
}

/// The bound of Lemma 8.3: the infimum over α > 0 of ‖x − αy‖², which is n − ⟨x, y⟩²/‖y‖² if
/// ⟨x, y⟩ > 0, and n otherwise.
///
/// # Errors
/// As [`sign_mismatches`].
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(sign_mismatch_bound(&[-1.0, 1.0], &[0.0, 3.0])?, 1.0);
/// # Ok::<(), Error>(())
/// ```
pub fn sign_mismatch_bound(x: &[f64], y: &[f64]) -> Result<f64> {
    require_signs(x, y)?;
    let length = require::representable("‖y‖", norm(y))?.max(f64::MIN_POSITIVE);
    let pairs = || x.iter().zip(y).map(|(x, y)| (x, y / length));
    let (along, square) = pairs().fold((0.0, 0.0), |(a, s), (x, u)| (a + x * u, s + u * u));
    let alpha = if along > 0.0 { along / square } else { 0.0 };
    Ok(pairs().map(|(x, u)| (x - alpha * u).powi(2)).sum())
}

fn require_signs(x: &[f64], y: &[f64]) -> Result<()> {
    require::sample("y", y)?;
    require::length("x", x.len(), y.len())?;
    let is_sign = |(i, &x): (usize, &f64)| {
        require::that(x.abs() == 1.0, format_args!("x[{i}]"), "1 or −1", x)
    };
    x.iter().enumerate().try_for_each(is_sign)
}
