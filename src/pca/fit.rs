//! Fitting a PCA, and moving between observations and their coordinates.

use nalgebra::{DMatrix, DVector};

use super::scaling::{Scaling, standardise_with_units};
use crate::error::{Error, Result};
use crate::linalg::{Labelled, Observations, Svd, product, product_transposed};
use crate::require;
use crate::special::norm;
use crate::units::Unit;

/// The first d principal axes and components of a data matrix.
///
/// X stands below for the n × p matrix after its [`Scaling`]. It displays as a table of the
/// variance that each axis keeps.
#[derive(Clone, Debug, PartialEq)]
pub struct Pca {
    pub(super) data: Labelled,
    pub(super) units: Vec<Unit>,
    /// The Frobenius norm of X, which may be finite where its square is not.
    pub(super) norm: f64,
    pub(super) svd: Svd,
    components: DMatrix<f64>,
}

impl Pca {
    /// Finds the subspace of dimension `d` that is closest to the rows of `x`, once scaled.
    ///
    /// `x` is a `DMatrix` or a [`Labelled`], whose names then appear in tables and figures. Each
    /// axis follows the [sign rule](crate::linalg#signs). Axes with equal σₖ, such as those beyond
    /// the rank, are one orthonormal choice among many. Costs as much as [`Svd::leading`].
    ///
    /// # Errors
    /// If `x` is empty or has an entry that is not finite, if `d` is not between 1 and min(n, p),
    /// if a column to be scaled is constant, or if X is zero.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // Three points on a line of direction (3, 4), five apart.
    /// let x = dmatrix![1.0, 1.0; 4.0, 5.0; 7.0, 9.0];
    /// let pca = Pca::fit(&x, 1, Scaling::Centred)?;
    /// assert!((pca.axes() - dmatrix![0.6; 0.8]).norm() < 1e-14);
    /// assert!((pca.components() - dmatrix![-5.0; 0.0; 5.0]).norm() < 1e-14);
    /// assert!((pca.singular_values()[0] - 50f64.sqrt()).abs() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fit(x: &impl Observations, d: usize, scaling: Scaling) -> Result<Self> {
        let (data, units) = standardise_with_units(x, scaling)?;
        require::count_in("the dimension d", d, 1..=data.nrows().min(data.ncols()))?;
        let norm = norm(data.as_slice());
        require::representable("the norm of the data", norm)?;
        require::positive("the total variance of the data", norm)?;
        let svd = Svd::leading(&data, d)?;
        let components = times_values(svd.left(), svd.values());
        let data = Labelled::new(data, x.row_names(), x.column_names())?;
        Ok(Self { data, units, norm, svd, components })
    }

    /// The number d of axes.
    pub fn dimension(&self) -> usize {
        self.singular_values().len()
    }

    /// The matrix X that was decomposed: the data after its [`Scaling`].
    pub fn standardised(&self) -> &DMatrix<f64> {
        self.data.matrix()
    }

    /// σ₁ ≥ … ≥ σ_d.
    pub fn singular_values(&self) -> &DVector<f64> {
        self.svd.values()
    }

    /// The p × d matrix whose columns are the axes vₖ. Its row a is v(a).
    pub fn axes(&self) -> &DMatrix<f64> {
        self.svd.right()
    }

    /// The n × d matrix whose columns are the components cₖ = σₖ uₖ = X vₖ. Its row i is c(i), the
    /// coordinates of observation i on the axes.
    pub fn components(&self) -> &DMatrix<f64> {
        &self.components
    }

    /// The [axes](Self::axes), with the name of each variable.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let x = Labelled::new(dmatrix![3.0, 4.0], ["Ada"], ["left", "right"])?;
    /// let pca = Pca::fit(&x, 1, Scaling::Raw)?;
    /// assert_eq!(pca.labelled_axes()?.to_text(), "2 × 1   v1\nleft   0.6\nright  0.8");
    /// assert_eq!(pca.labelled_components()?.to_text(), "1 × 1  c1\nAda     5");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn labelled_axes(&self) -> Result<Labelled> {
        Labelled::new(self.axes().clone(), self.data.column_names(), self.headers('v'))
    }

    /// The [components](Self::components), with the name of each observation.
    pub fn labelled_components(&self) -> Result<Labelled> {
        Labelled::new(self.components.clone(), self.data.row_names(), self.headers('c'))
    }

    /// The p × d matrix whose row a is (σₖ vₖ(a))ₖ: the coordinates of variable a's projection in
    /// the orthonormal basis u₁, …, u_d.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let pca = Pca::fit(&dmatrix![3.0, 4.0], 1, Scaling::Raw)?;
    /// assert!((pca.variable_coordinates() - dmatrix![3.0; 4.0]).norm() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn variable_coordinates(&self) -> DMatrix<f64> {
        times_values(self.axes(), self.singular_values())
    }

    /// The coordinates on the axes of m new rows, which are first centred and scaled with the means
    /// and norms of the *fitted* data. Costs O(mpd).
    ///
    /// # Errors
    /// If `rows` is empty, does not have p columns, or has an entry that is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let pca = Pca::fit(&dmatrix![0.0, 1.0; 4.0, 1.0], 1, Scaling::Centred)?;
    /// assert_eq!(pca.project(&dmatrix![7.0, 9.0])?, dmatrix![5.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn project(&self, rows: &DMatrix<f64>) -> Result<DMatrix<f64>> {
        require_columns("the new rows", rows, self.units.len())?;
        let scaled = rows.map_with_location(|_, a, x| self.units[a].apply(x));
        require::representable_entries("a coordinate", product(&scaled, self.axes()))
    }

    /// The points that have the given coordinates on the axes, back in the data's own units.
    /// Costs O(pd) a row.
    ///
    /// Given the [components](Self::components), it returns the approximation of the data.
    ///
    /// # Errors
    /// If `coordinates` is empty, does not have d columns, or has an entry that is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let pca = Pca::fit(&dmatrix![0.0, 1.0; 4.0, 1.0], 1, Scaling::Centred)?;
    /// assert_eq!(pca.reconstruct(&dmatrix![5.0])?, dmatrix![7.0, 1.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reconstruct(&self, coordinates: &DMatrix<f64>) -> Result<DMatrix<f64>> {
        require_columns("the coordinates", coordinates, self.dimension())?;
        require::shape(coordinates.nrows(), self.units.len())?;
        let scaled = product_transposed(coordinates, self.axes());
        let points = scaled.map_with_location(|_, a, z| self.units[a].undo(z));
        require::representable_entries("a reconstructed value", points)
    }

    fn headers(&self, symbol: char) -> impl Iterator<Item = String> {
        (1..=self.dimension()).map(move |k| format!("{symbol}{k}"))
    }
}

fn times_values(vectors: &DMatrix<f64>, values: &DVector<f64>) -> DMatrix<f64> {
    vectors.map_with_location(|_, k, x| x * values[k])
}

fn require_columns(name: &str, matrix: &DMatrix<f64>, columns: usize) -> Result<()> {
    require::matrix(name, matrix)?;
    if matrix.ncols() == columns {
        return Ok(());
    }
    Err(Error::invalid(format_args!("the number of columns of {name}"), columns, matrix.ncols()))
}
