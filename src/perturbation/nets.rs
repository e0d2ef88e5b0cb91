//! Finite sets that come within ε of every point of the unit sphere.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use nalgebra::{DMatrix, DVector, dvector};
use rand::RngExt;

use crate::display::{Table, show_as_table};
use crate::error::{Error, Result};
use crate::linalg::Eigen;
use crate::random::Generator;
use crate::require;
use crate::vector::dot;

const MOST_DIMENSIONS: usize = 10;
/// The distances that the greedy construction may compute, in a few seconds at most.
const MOST_DISTANCES: usize = 300_000_000;
/// A patch counts for this many distances, which also keeps those that wait under 200 MB.
const COST_OF_A_PATCH: usize = 400;

/// Lemma 6.11: the unit sphere of ℝⁿ has an ε-net of at most (1 + 2/ε)ⁿ points.
///
/// # Errors
/// If `n` is 0, `radius` is not positive and finite, or the result overflows.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(net_size_bound(3, 0.25)?, 729.0); // 9³
/// # Ok::<(), Error>(())
/// ```
pub fn net_size_bound(n: usize, radius: f64) -> Result<f64> {
    require::at_least("the dimension n", n, 1)?;
    require::positive("the radius ε", radius)?;
    require::representable("the size of the net", (1.0 + 2.0 / radius).powf(n as f64))
}

/// An ε-net: unit vectors such that every unit vector lies within ε of one of them.
///
/// The covering is established by the construction, up to rounding, and not estimated by sampling.
#[derive(Clone, Debug, PartialEq)]
pub struct SphereNet {
    points: Vec<DVector<f64>>,
    radius: f64,
}

impl SphereNet {
    /// The greedy net of Section 6.4.2: points more than ε apart, added until there is no room left.
    ///
    /// The sphere is cut into patches, and a patch is halved until one ball of the net holds it.
    /// The cost grows like ε^(2 − 2n), so this is for small dimensions: ε = ¼ is within reach up to
    /// n = 3, and ε = ½ up to n = 4.
    ///
    /// # Errors
    /// If `n` is not between 1 and 10, if `radius` is not positive and finite, or if 3 · 10⁸
    /// steps, a few seconds at most, are not enough.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// assert_eq!(SphereNet::greedy(1, 0.5, &mut seeded(7))?.points().len(), 2); // −1 and 1
    /// // Neighbours on the circle are more than 60° and at most 120° apart.
    /// assert!((3..=5).contains(&SphereNet::greedy(2, 1.0, &mut seeded(7))?.points().len()));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn greedy(n: usize, radius: f64, rng: &mut Generator) -> Result<Self> {
        require::count_in("the dimension n", n, 1..=MOST_DIMENSIONS)?;
        require::positive("the radius ε", radius)?;
        let (mut net, mut work) = (Self { points: Vec::new(), radius }, 0);
        // A point covers at most εⁿ⁻¹/2 of the sphere, and is compared with each
        // earlier one.
        let fewest = 2.0 / radius.min(1.0).powi(n as i32 - 1);
        net.require_affordable(fewest * (fewest - 1.0) / 2.0, n)?;
        let mut patches = Patch::faces_of_the_cube(n);
        while let Some(patch) = patches.pop_front() {
            net.count_work(&mut work, n)?;
            let candidate = patch.random_point(rng);
            if !net.reaches(&candidate, radius) {
                net.points.push(candidate);
            }
            if !net.holds(&patch) {
                patches.extend(patch.halves());
            }
        }
        Ok(net)
    }

    /// The points of the unit circle at the given angles, in radians, with the least ε for which
    /// they form an ε-net.
    ///
    /// # Errors
    /// If there is no angle, or one is not finite.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// // The farthest points are 60° away from the corners of a triangle.
    /// let net = SphereNet::on_circle(&[0.0, 120.0, 240.0].map(f64::to_radians))?;
    /// assert_eq!(rounded(net.radius()), "1");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn on_circle(angles: &[f64]) -> Result<Self> {
        require::sample("angles", angles)?;
        let points: Vec<_> = angles.iter().map(|t| dvector![t.cos(), t.sin()]).collect();
        let mut turns: Vec<f64> = points.iter().map(|x| x[1].atan2(x[0])).collect();
        turns.sort_by(f64::total_cmp);
        turns.push(turns[0] + TAU);
        let widest = turns.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
        Ok(Self { points, radius: 2.0 * (widest / 4.0).sin() })
    }

    /// The unit vectors, in the order in which they were chosen.
    pub fn points(&self) -> &[DVector<f64>] {
        &self.points
    }

    /// The radius ε.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The largest |⟨Ax, x⟩| over the points x of the net, for a symmetric A. It is at most ‖A‖_op.
    ///
    /// # Errors
    /// As [`Eigen::of_symmetric`], or if the dimensions differ.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let axes = SphereNet::on_circle(&[0.0, 90.0].map(f64::to_radians))?;
    /// assert_eq!(rounded(axes.largest_form(&dmatrix![1.0, 5.0; 5.0, -2.0])?), "2");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn largest_form(&self, a: &DMatrix<f64>) -> Result<f64> {
        require::length("a row of the matrix", a.ncols(), self.points[0].len())?;
        Eigen::of_symmetric(a)?;
        let forms = self.points.iter().map(|x| dot((a * x).as_slice(), x.as_slice()).abs());
        require::representable("the quadratic form", forms.fold(0.0, f64::max))
    }

    /// Lemma 6.10: ‖A‖_op is at most the [largest form](Self::largest_form) divided by 1 − 2ε.
    ///
    /// # Errors
    /// As [`Self::largest_form`], or if ε is at least ½.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let net = SphereNet::greedy(2, 0.25, &mut seeded(7))?;
    /// assert_eq!(rounded(net.norm_bound(&dmatrix![3.0, 0.0; 0.0, 3.0])?), "6");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn norm_bound(&self, a: &DMatrix<f64>) -> Result<f64> {
        require::that(self.radius < 0.5, "the radius ε", "below 1/2", self.radius)?;
        require::representable("the bound", self.largest_form(a)? / (1.0 - 2.0 * self.radius))
    }

    /// Whether a point of the net lies within `distance` of `x`.
    fn reaches(&self, x: &DVector<f64>, distance: f64) -> bool {
        let square = |y: &DVector<f64>| -> f64 {
            x.as_slice().iter().zip(y.as_slice()).map(|(a, b)| (a - b) * (a - b)).sum()
        };
        // The latest points are the likeliest to be near.
        distance >= 0.0 && self.points.iter().rev().any(|y| square(y).sqrt() <= distance)
    }

    /// Whether one ball holds the whole patch. The first point of the net must have been chosen.
    fn holds(&self, patch: &Patch) -> bool {
        let reach = patch.reach();
        self.radius >= 2.0
            || reach < f64::EPSILON
            || self.reaches(&patch.centre.normalize(), self.radius - reach)
    }

    fn count_work(&self, work: &mut usize, n: usize) -> Result<()> {
        *work += self.points.len() + COST_OF_A_PATCH;
        self.require_affordable(*work as f64, n)
    }

    fn require_affordable(&self, work: f64, n: usize) -> Result<()> {
        if work <= MOST_DISTANCES as f64 {
            return Ok(());
        }
        let expected = format_args!("large enough to cover the sphere in 3 · 10⁸ steps at n = {n}");
        Err(Error::invalid("the radius ε", expected, format_args!("{:?}", self.radius)))
    }
}

show_as_table!(SphereNet, |net| Table::from_rows(
    ["dimension n", "radius ε", "points"],
    [(net.points[0].len(), net.radius, net.points.len())]
));

/// A box on a face of the cube [−1, 1]ⁿ, which stands for its radial projection on the sphere.
struct Patch {
    centre: DVector<f64>,
    half_sides: DVector<f64>,
}

impl Patch {
    fn faces_of_the_cube(n: usize) -> VecDeque<Self> {
        let face = |axis: usize, sign: f64| Self {
            centre: DVector::from_fn(n, |i, _| if i == axis { sign } else { 0.0 }),
            half_sides: DVector::from_fn(n, |i, _| f64::from(i != axis)),
        };
        (0..n).flat_map(|axis| [face(axis, -1.0), face(axis, 1.0)]).collect()
    }

    /// A bound on the distance, on the sphere, from the centre to any point of the patch.
    fn reach(&self) -> f64 {
        // Normalising x and c leaves them at most 2‖x − c‖/(‖x‖ + ‖c‖) apart (Dunkl-Williams).
        let (half_diagonal, length) = (self.half_sides.norm(), self.centre.norm());
        2.0 * half_diagonal / (length + (length - half_diagonal).max(1.0))
    }

    fn random_point(&self, rng: &mut Generator) -> DVector<f64> {
        (self.half_sides.map(|half| half * rng.random_range(-1.0..1.0)) + &self.centre).normalize()
    }

    fn halves(mut self) -> [Self; 2] {
        let longest = self.half_sides.imax();
        self.half_sides[longest] /= 2.0;
        [-1.0, 1.0].map(|side| {
            let mut centre = self.centre.clone();
            centre[longest] += side * self.half_sides[longest];
            Self { centre, half_sides: self.half_sides.clone() }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::seeded;

    #[test]
    fn no_point_of_a_patch_is_beyond_its_reach() {
        let rng = &mut seeded(1);
        for n in 2..=5 {
            let mut patches = Patch::faces_of_the_cube(n);
            for _ in 0..200 {
                let patch = patches.pop_front().unwrap();
                let centre = patch.centre.normalize();
                for _ in 0..100 {
                    assert!((patch.random_point(rng) - &centre).norm() <= patch.reach());
                }
                patches.extend(patch.halves());
            }
        }
    }
}
