//! Lloyd's algorithm for K-means.

use std::ops::Range;

use nalgebra::DMatrix;
use rand::RngExt;

use super::blocks::Blocks;
use super::{Distance, mixture_labels};
use crate::display::{Entry, grid, show_as_table};
use crate::error::{Error, Result};
use crate::linalg::Observations;
use crate::random::Generator;
use crate::special::largest_size;
use crate::vector::distances::{WIDTH, nearest};
use crate::vector::{add_to_rows, sum};
use crate::{require, threads};

const MOST_STEPS: usize = 1_000_000;
const RESTARTS: usize = 10;
const STEPS_PER_RESTART: usize = 300;
/// Fixed, so that sums are rounded alike on any number of threads.
const BLOCKS_PER_TASK: usize = 128;

/// Where Lloyd's algorithm stopped.
#[derive(Clone, Debug, PartialEq)]
pub struct KMeans {
    centres: DMatrix<f64>,
    labels: Vec<usize>,
    /// The costs of the data times `scale`. They can be compared even if the true ones underflow.
    scaled_costs: Vec<f64>,
    scale: f64,
    has_converged: bool,
}

/// From the centres in the rows of `start`, repeats two moves: give each row of `x` to its nearest
/// centre, then move each centre to the mean of its rows. Stops when no centre moves, or after
/// `most_steps`.
///
/// A row at equal distances goes to the first centre. A centre with no rows stays where it is. A
/// step costs O(npK), on all cores.
///
/// # Errors
/// If a matrix is empty or not finite, their widths differ, or `most_steps` is above a million.
///
/// ```
/// # use mathia::prelude::*;
/// let fit = lloyd(&dmatrix![0.0; 2.0; 10.0], &dmatrix![0.0; 2.0], 100)?;
/// assert_eq!(fit.centres(), &dmatrix![1.0; 10.0]);
/// assert_eq!(fit.labels(), [0, 0, 1]);
/// assert_eq!(fit.costs()?, [64.0, 20.0, 2.0]);
/// # Ok::<(), Error>(())
/// ```
pub fn lloyd(x: &impl Observations, start: &DMatrix<f64>, most_steps: usize) -> Result<KMeans> {
    require::matrix("the centres", start)?;
    require::count_in("the number of steps", most_steps, 0..=MOST_STEPS)?;
    let points = Blocks::reaching(x.matrix(), largest_size(start.as_slice()))?;
    require::length("a centre", start.ncols(), points.dimension)?;
    iterate(&points, start.transpose() * points.scale, most_steps)
}

fn iterate(
    points: &Blocks,
    mut centres: DMatrix<f64>, // one in each column
    most_steps: usize,
) -> Result<KMeans> {
    let mut costs = Vec::new();
    loop {
        let groups = Groups::around(&centres, points)?;
        let means = groups.means_or(&centres);
        costs.push(groups.cost);
        let has_converged = means == centres;
        if has_converged || costs.len() > most_steps {
            return Ok(KMeans::new(points, &centres, costs, has_converged));
        }
        centres = means;
    }
}

/// K distinct rows of `x` that tend to lie far apart, by the rule known as k-means++: each is drawn
/// with a probability proportional to its squared distance from the nearest one drawn before.
///
/// # Errors
/// If `x` is empty or not finite, or `groups` is 0 or above its number of distinct rows.
///
/// ```
/// # use mathia::prelude::*;
/// let start = spread_centres(&dmatrix![4.0; 4.0; 4.0; 9.0], 2, &mut seeded(7))?;
/// assert_eq!((start.min(), start.max()), (4.0, 9.0));
/// # Ok::<(), Error>(())
/// ```
pub fn spread_centres(
    x: &impl Observations,
    groups: usize,
    rng: &mut Generator,
) -> Result<DMatrix<f64>> {
    Ok(x.matrix().select_rows(&spread_rows(&Blocks::of(x.matrix())?, groups, rng)?))
}

fn spread_rows(points: &Blocks, groups: usize, rng: &mut Generator) -> Result<Vec<usize>> {
    require::count_in("the number of groups K", groups, 1..=points.count)?;
    let mut rows = vec![rng.random_range(0..points.count)];
    let mut weights = vec![f64::INFINITY; points.count];
    for drawn in 1..groups {
        let gaps = points.distances(&points.point(rows[drawn - 1]), Distance::Euclidean);
        weights.iter_mut().zip(gaps).for_each(|(weight, gap)| *weight = weight.min(gap * gap));
        if weights.iter().all(|&weight| weight == 0.0) {
            let expected = format_args!("at most {drawn}, the number of distinct rows");
            return Err(Error::invalid("the number of groups K", expected, groups));
        }
        rows.extend(mixture_labels(1, &weights, rng)?);
    }
    Ok(rows)
}

/// The cheapest of ten runs of [`lloyd`], of at most 300 steps each, from [`spread_centres`].
///
/// # Errors
/// As [`spread_centres`].
///
/// ```
/// # use mathia::prelude::*;
/// let fit = k_means(&dmatrix![0.0; 2.0; 10.0], 2, &mut seeded(7))?;
/// assert_eq!((fit.centres().min(), fit.centres().max(), fit.cost()?), (1.0, 10.0, 2.0));
/// # Ok::<(), Error>(())
/// ```
pub fn k_means(x: &impl Observations, groups: usize, rng: &mut Generator) -> Result<KMeans> {
    let points = Blocks::of(x.matrix())?;
    let mut run = || {
        let start = x.matrix().select_rows(&spread_rows(&points, groups, rng)?);
        iterate(&points, start.transpose() * points.scale, STEPS_PER_RESTART)
    };
    let mut best = run()?;
    for _ in 1..RESTARTS {
        let other = run()?;
        if other.scaled_costs.last() < best.scaled_costs.last() {
            best = other;
        }
    }
    Ok(best)
}

impl KMeans {
    fn new(points: &Blocks, centres: &DMatrix<f64>, costs: Vec<f64>, has_converged: bool) -> Self {
        let labels = points.iter().flat_map(|block| nearest(block, centres.as_slice()).0);
        let labels = labels.take(points.count).map(|k| k as usize).collect();
        let (scale, centres) = (points.scale, centres.transpose() / points.scale);
        Self { centres, labels, scaled_costs: costs, scale, has_converged }
    }

    /// The centres, one a row.
    pub fn centres(&self) -> &DMatrix<f64> {
        &self.centres
    }

    /// For each row of the data, the number of its nearest centre.
    pub fn labels(&self) -> &[usize] {
        &self.labels
    }

    /// The sum of the squared distances from the rows to their nearest centres. [`k_means`] has an
    /// example.
    ///
    /// # Errors
    /// If it overflows.
    pub fn cost(&self) -> Result<f64> {
        self.unscaled(self.scaled_costs[self.scaled_costs.len() - 1])
    }

    /// The cost at the start and after each step. [`lloyd`] has an example.
    ///
    /// # Errors
    /// If one overflows.
    pub fn costs(&self) -> Result<Vec<f64>> {
        self.scaled_costs.iter().map(|&cost| self.unscaled(cost)).collect()
    }

    /// Whether a further step would change nothing.
    pub fn has_converged(&self) -> bool {
        self.has_converged
    }

    fn unscaled(&self, cost: f64) -> Result<f64> {
        require::representable("the cost", cost / self.scale / self.scale)
    }
}

show_as_table!(KMeans, |fit| grid(
    (fit.centres.nrows(), fit.centres.ncols() + 1),
    Entry::from,
    |j| if j == 0 { "size".to_owned() } else { format!("centre {j}") },
    |k, j| match j {
        0 => fit.labels.iter().filter(|&&label| label == k).count().into(),
        _ => fit.centres[(k, j - 1)].into(),
    },
)
.with_corner(if fit.has_converged { "group" } else { "group (not converged)" }));

/// The totals of the points that are nearest to each centre.
struct Groups {
    sums: DMatrix<f64>,
    sizes: Vec<f64>,
    cost: f64,
}

impl Groups {
    fn empty((p, groups): (usize, usize)) -> Self {
        Self { sums: DMatrix::zeros(p, groups), sizes: vec![0.0; groups], cost: 0.0 }
    }

    fn around(centres: &DMatrix<f64>, points: &Blocks) -> Result<Self> {
        // With many centres, longer tasks keep their totals smaller than the data.
        let (blocks, each) = (points.count.div_ceil(WIDTH), BLOCKS_PER_TASK.max(centres.ncols()));
        let parts = threads::try_map(blocks.div_ceil(each), |task| {
            Ok(Self::of_blocks(task * each..blocks.min((task + 1) * each), points, centres))
        })?;
        let mut all = Self::empty(centres.shape());
        for part in parts {
            all.sums += part.sums;
            all.sizes.iter_mut().zip(part.sizes).for_each(|(all, size)| *all += size);
            all.cost += part.cost;
        }
        Ok(all)
    }

    fn of_blocks(blocks: Range<usize>, points: &Blocks, centres: &DMatrix<f64>) -> Self {
        let mut part = Self::empty(centres.shape());
        for (block, index) in points.iter().skip(blocks.start).zip(blocks) {
            let (labels, squares) = nearest(block, centres.as_slice());
            // The last block is padded with zeros, which add nothing here but must not be counted.
            add_to_rows(block, &labels, part.sums.as_mut_slice());
            let real = WIDTH.min(points.count - index * WIDTH);
            labels[..real].iter().for_each(|&k| part.sizes[k as usize] += 1.0);
            part.cost += sum(&squares[..real]);
        }
        part
    }

    fn means_or(&self, centres: &DMatrix<f64>) -> DMatrix<f64> {
        centres.map_with_location(|j, k, old| match self.sizes[k] {
            0.0 => old,
            size => self.sums[(j, k)] / size,
        })
    }
}
