//! Distances between points, and between groups of points.

use nalgebra::DMatrix;

use super::blocks::Blocks;
use crate::error::Result;
use crate::require;
use crate::special::largest_size;
use crate::summary::mean;

/// A distance d(x, y) between points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    /// ‖x − y‖, as the crow flies.
    Euclidean,
    /// Σⱼ |xⱼ − yⱼ|, along the axes.
    Manhattan,
}

/// A measure ℓ(G, G′) of how far apart two groups are, from the distances between their points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// The smallest distance.
    Single,
    /// The largest distance.
    Complete,
    /// The mean of the distances, not of their squares.
    Average,
}

impl Distance {
    /// The matrix of distances from each row of `first` to each row of `second`.
    ///
    /// # Errors
    /// If a matrix is empty or not finite, their widths differ, a distance overflows, or there are
    /// more than 500 million pairs.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let (origin, point) = (dmatrix![0.0, 0.0], dmatrix![3.0, 4.0]);
    /// assert_eq!(Distance::Euclidean.between(&origin, &point)?, dmatrix![5.0]);
    /// assert_eq!(Distance::Manhattan.between(&origin, &point)?, dmatrix![7.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn between(self, first: &DMatrix<f64>, second: &DMatrix<f64>) -> Result<DMatrix<f64>> {
        require::matrix("the second group", second)?;
        let points = Blocks::reaching(first, largest_size(second.as_slice()))?;
        require::length("a row of the second group", second.ncols(), first.ncols())?;
        require::shape(first.nrows(), second.nrows())?;
        let columns = second
            .row_iter()
            .flat_map(|row| points.distances((row.transpose() * points.scale).as_slice(), self));
        let all = DMatrix::from_iterator(first.nrows(), second.nrows(), columns) / points.scale;
        require::representable("a distance", all.max())?;
        Ok(all)
    }
}

impl Linkage {
    /// The three linkages.
    pub const ALL: [Self; 3] = [Self::Single, Self::Complete, Self::Average];

    /// ℓ(G, G′) by its definition, for the groups of rows `first` and `second`.
    ///
    /// # Errors
    /// As [`Distance::between`].
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let (pair, point) = (dmatrix![0.0; 2.0], dmatrix![7.0]);
    /// assert_eq!(Linkage::Average.between(&pair, &point, Distance::Euclidean)?, 6.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn between(
        self,
        first: &DMatrix<f64>,
        second: &DMatrix<f64>,
        distance: Distance,
    ) -> Result<f64> {
        let distances = distance.between(first, second)?;
        match self {
            Self::Single => Ok(distances.min()),
            Self::Complete => Ok(distances.max()),
            Self::Average => mean(distances.as_slice()),
        }
    }

    /// ℓ(A ∪ B, C).
    #[inline(always)]
    pub(super) fn after_merge(
        self,
        from_a: f64,     // ℓ(A, C)
        from_b: f64,     // ℓ(B, C)
        share_of_b: f64, // |B| / |A ∪ B|
    ) -> f64 {
        let (least, most) = (from_a.min(from_b), from_a.max(from_b));
        match self {
            Self::Single => least,
            Self::Complete => most,
            // Rounding must not take an average below its least term.
            Self::Average => least.max(from_a + share_of_b * (from_b - from_a)),
        }
    }
}

impl std::fmt::Display for Linkage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Single => "single linkage",
            Self::Complete => "complete linkage",
            Self::Average => "average linkage",
        })
    }
}
