//! The Gaussian cluster model X = AΘ + E.

use nalgebra::DMatrix;

use crate::display::{Entry, grid, show_as_table};
use crate::error::Result;
use crate::gaussian::{GaussianVector, gaussian_matrix};
use crate::linalg::gram_of_rows;
use crate::random::Generator;
use crate::require;
use crate::special::largest_size;

/// K Gaussian laws N(θₖ, Λₖ) on ℝᵖ, one for each group.
#[derive(Clone, Debug, PartialEq)]
pub struct ClusterModel {
    means: DMatrix<f64>,
    noises: Vec<Noise>,
}

/// A centred law. A spherical one stores no p × p matrix, so p may be very large.
#[derive(Clone, Debug, PartialEq)]
enum Noise {
    Spherical(f64),
    General(Box<GaussianVector>),
}

impl ClusterModel {
    /// Groups whose means are the rows of `means`, with the given covariances Λₖ.
    ///
    /// # Errors
    /// If `means` is empty or not finite, or there is not one p × p covariance for each row.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let model = ClusterModel::new(&dmatrix![0.0, 0.0], &[dmatrix![2.0, 1.0; 1.0, 3.0]])?;
    /// assert_eq!(model.gamma(&[0])?, [5.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(means: &DMatrix<f64>, covariances: &[DMatrix<f64>]) -> Result<Self> {
        let noise = |covariance: &DMatrix<f64>| {
            require::length("a row of a covariance", covariance.ncols(), means.ncols())?;
            Ok(Noise::General(Box::new(GaussianVector::centred(covariance)?)))
        };
        Self::with(means, "the covariances", covariances.iter().map(noise).collect::<Result<_>>()?)
    }

    /// Round groups: Λₖ = σₖ² I, where σₖ is `deviations[k]`.
    ///
    /// # Errors
    /// If `means` is empty or not finite, or there is not one finite σₖ ≥ 0 for each row.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let model = ClusterModel::spherical(&dmatrix![1.0, 1.0; 0.0, 0.0], &[1.0, 3.0])?;
    /// assert_eq!(model.gamma(&[1, 0])?, [18.0, 2.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn spherical(means: &DMatrix<f64>, deviations: &[f64]) -> Result<Self> {
        for (k, &deviation) in deviations.iter().enumerate() {
            require::non_negative(format_args!("deviations[{k}]"), deviation)?;
        }
        Self::with(
            means,
            "the deviations",
            deviations.iter().map(|&s| Noise::Spherical(s)).collect(),
        )
    }

    fn with(means: &DMatrix<f64>, name: &str, noises: Vec<Noise>) -> Result<Self> {
        require::matrix("the means", means)?;
        require::length(name, noises.len(), means.nrows())?;
        Ok(Self { means: means.clone(), noises })
    }

    /// The K × p matrix Θ of the means.
    pub fn means(&self) -> &DMatrix<f64> {
        &self.means
    }

    /// The signal AΘ, whose row i is the mean of group `labels[i]`.
    ///
    /// # Errors
    /// If there are no labels, one is K or more, or np is above 500 million.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let model = ClusterModel::spherical(&dmatrix![5.0; 7.0], &[1.0, 1.0])?;
    /// assert_eq!(model.signal(&[1, 0, 1])?, dmatrix![7.0; 5.0; 7.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn signal(&self, labels: &[usize]) -> Result<DMatrix<f64>> {
        self.require_labels(labels)?;
        require::shape(labels.len(), self.means.ncols())?;
        Ok(self.means.select_rows(labels))
    }

    /// One independent draw for each label, from the law of that group.
    ///
    /// # Errors
    /// As [`Self::signal`], or if a draw overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let noiseless = ClusterModel::spherical(&dmatrix![5.0; 7.0], &[0.0, 0.0])?;
    /// assert_eq!(noiseless.sample(&[1, 0], &mut seeded(7))?, dmatrix![7.0; 5.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn sample(
        &self,
        labels: &[usize], // the group of each row
        rng: &mut Generator,
    ) -> Result<DMatrix<f64>> {
        let mut x = self.signal(labels)?;
        let (n, p) = x.shape();
        for (k, noise) in self.noises.iter().enumerate() {
            let rows: Vec<usize> = (0..n).filter(|&i| labels[i] == k).collect();
            let draws = match noise {
                _ if rows.is_empty() => continue,
                &Noise::Spherical(sd) => gaussian_matrix(rows.len(), p, rng)? * sd,
                Noise::General(law) => law.sample(rows.len(), rng)?,
            };
            for (mut column, draws) in x.column_iter_mut().zip(draws.column_iter()) {
                rows.iter().zip(&draws).for_each(|(&i, draw)| column[i] += draw);
            }
        }
        require::representable("a draw", largest_size(x.as_slice()))?;
        Ok(x)
    }

    /// The diagonal of Γ: for each label, the trace of its group's covariance. [`Self::spherical`]
    /// has an example.
    ///
    /// # Errors
    /// If there are no labels, one is K or more, or a trace overflows.
    pub fn gamma(&self, labels: &[usize]) -> Result<Vec<f64>> {
        self.require_labels(labels)?;
        labels.iter().map(|&k| require::representable("a trace", self.trace(k))).collect()
    }

    /// E\[XXᵀ\] = AΘΘᵀAᵀ + Γ.
    ///
    /// # Errors
    /// As [`Self::signal`], or if n² is above 500 million or an entry overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let model = ClusterModel::spherical(&dmatrix![2.0; -2.0], &[1.0, 3.0])?;
    /// assert_eq!(model.expected_gram(&[0, 1])?, dmatrix![5.0, -4.0; -4.0, 13.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn expected_gram(&self, labels: &[usize]) -> Result<DMatrix<f64>> {
        let signal = self.signal(labels)?;
        require::shape(labels.len(), labels.len())?;
        let mut gram = gram_of_rows(&signal);
        for (i, gamma) in self.gamma(labels)?.into_iter().enumerate() {
            gram[(i, i)] = require::representable("a squared norm", gram[(i, i)] + gamma)?;
        }
        Ok(gram)
    }

    fn trace(&self, k: usize) -> f64 {
        match &self.noises[k] {
            Noise::Spherical(sigma) => self.means.ncols() as f64 * sigma * sigma,
            Noise::General(law) => law.covariance().trace(),
        }
    }

    fn require_labels(&self, labels: &[usize]) -> Result<()> {
        require::at_least("the number of labels", labels.len(), 1)?;
        labels.iter().try_for_each(|&k| require::count_in("a label", k, 0..=self.noises.len() - 1))
    }
}

show_as_table!(ClusterModel, |model| {
    let (groups, p) = model.means.shape();
    grid(
        (groups, p + 1),
        Entry::from,
        |j| if j < p { format!("mean {}", j + 1) } else { "total variance".to_owned() },
        |k, j| if j < p { model.means[(k, j)].into() } else { model.trace(k).into() },
    )
    .with_corner("group")
});
