//! The step that every descent takes, and the loop that repeats it.

use nalgebra::DVector;

use crate::convex::{ConvexSet, WholeSpace};
use crate::display::{Rich, Show, Table, grid};
use crate::error::{Error, Result};
use crate::require;
use crate::rounding::allowance;
use crate::special::{largest_size, norm};
use crate::vector::{add_scaled, sum_of_sizes, vectorised};

/// Past this size an iterate's square would overflow, and the descent is declared to diverge.
const LARGEST: f64 = 1e150;
const MOST_ROUNDS: usize = 1_000_000_000;
const MOST_KEPT: usize = 20_000_000;

/// A descent under way: the iterates θ₁, …, θₜ of θₜ₊₁ = π(θₜ − ηgₜ), where π projects on a convex
/// set, by default the whole space.
///
/// Drive it one [`step`](Self::step) at a time, or run an algorithm up to a horizon T. That makes
/// T − 1 updates, since θ₁ counts. A descent that has stopped can be run on to a later horizon.
///
/// # Limits
/// A horizon is at most 10⁹, and a kept path at most 2 · 10⁷ numbers. A descent is reported as
/// diverging once a coordinate passes 10¹⁵⁰.
///
/// ```
/// # use mathia::prelude::*;
/// let mut learner = Descent::projected(Ball::new(1.0)?, &dvector![0.0, 0.0], 1.0)?;
/// learner.step(&[-2.0, 0.0])?;
/// assert_eq!(learner.point(), &dvector![1.0, 0.0]);
/// assert_eq!((learner.round(), learner.average()), (2, dvector![0.5, 0.0]));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Descent<C = WholeSpace> {
    /// `None` for the whole space, which spares each step a call.
    set: Option<C>,
    eta: f64,
    round: usize,
    theta: DVector<f64>,
    total: DVector<f64>,
    /// Where the next iterate is prepared, so that a refused step changes nothing.
    next: DVector<f64>,
    path: Option<Vec<DVector<f64>>>,
}

impl Descent {
    /// A descent in the whole space, from θ₁ = `start`, with step size η.
    ///
    /// # Errors
    /// If `start` is empty or not finite, or η is not positive and finite.
    pub fn new(start: &DVector<f64>, eta: f64) -> Result<Self> {
        Ok(Self { set: None, ..Self::projected(WholeSpace, start, eta)? })
    }
}

impl<C: ConvexSet> Descent<C> {
    /// A descent that is projected on `set` after each step.
    ///
    /// # Errors
    /// As [`Descent::new`], and if `start` is further from the set than rounding explains.
    pub fn projected(set: C, start: &DVector<f64>, eta: f64) -> Result<Self> {
        require::sample("the start θ₁", start.as_slice())?;
        require::positive("the step size η", eta)?;
        let size = largest_size(start.as_slice());
        require::that(size <= LARGEST, "the size of the start θ₁", "at most 1e150", size)?;
        let distance = norm((set.project(start)? - start).as_slice());
        let is_inside = distance <= allowance(start.len(), size);
        require::that(is_inside, "the distance from the start θ₁ to the set", "0", distance)?;
        let (theta, total, next) = (start.clone(), start.clone(), start.clone());
        Ok(Self { set: Some(set), eta, round: 1, theta, total, next, path: None })
    }

    /// Keeps every iterate from the present one on, for [`path`](Self::path).
    #[must_use]
    pub fn keeping_path(mut self) -> Self {
        self.path.get_or_insert_with(|| vec![self.theta.clone()]);
        self
    }

    /// One update: θ ← π(θ − ηg). Costs O(d) and a projection.
    ///
    /// # Errors
    /// If g has the wrong length or is not finite, or the descent diverges. It is then unchanged.
    #[inline(always)]
    pub fn step(&mut self, g: &[f64]) -> Result<()> {
        require::length("the gradient", g.len(), self.theta.len())?;
        let coordinates = self.theta.as_slice().iter().zip(g);
        let places = self.next.as_mut_slice().iter_mut();
        for (next, (theta, g)) in places.zip(coordinates) {
            *next = theta - self.eta * g;
        }
        self.require_no_divergence(g)?;
        if let Some(set) = &self.set {
            set.project_in_place(self.next.as_mut_slice())?;
            require::sample("projection", self.next.as_slice())?;
        }
        self.move_to_next()
    }

    /// Steps until θ_T is reached. `gradient(t, θₜ, g)` adds gₜ to `g`, which arrives as zero.
    #[inline(always)]
    pub(super) fn run(
        mut self,
        horizon: usize,
        mut gradient: impl FnMut(usize, &DVector<f64>, &mut [f64]) -> Result<()>,
    ) -> Result<Self> {
        require::count_in("the horizon T", horizon, self.round..=MOST_ROUNDS)?;
        let mut g = vec![0.0; self.theta.len()];
        vectorised(
            #[inline(always)]
            || {
                for t in self.round..horizon {
                    g.fill(0.0);
                    gradient(t, &self.theta, &mut g).map_err(|e| self.blame_the_step(e))?;
                    self.step(&g)?;
                }
                Ok(self)
            },
        )
    }

    #[inline(always)]
    fn require_no_divergence(&self, g: &[f64]) -> Result<()> {
        // The sum is quick, and nearly every iterate passes on it alone.
        let next = self.next.as_slice();
        if sum_of_sizes(next) <= LARGEST || next.iter().all(|x| x.abs() <= LARGEST) {
            return Ok(());
        }
        if self.round == 1 || g.iter().any(|x| x.is_nan()) {
            require::sample(&format!("in round {}, gradient", self.round), g)?;
        }
        Err(self.diverged("a coordinate passed 1e150"))
    }

    #[inline(always)]
    fn move_to_next(&mut self) -> Result<()> {
        if let Some(path) = &mut self.path {
            let most = MOST_KEPT / self.next.len();
            require::count_in("the number of iterates kept", path.len() + 1, 1..=most)?;
            path.push(self.next.clone());
        }
        std::mem::swap(&mut self.theta, &mut self.next);
        add_scaled(self.total.as_mut_slice(), 1.0, self.theta.as_slice());
        self.round += 1;
        Ok(())
    }

    /// An overflow that was not there at the start comes from where the steps have led.
    #[cold]
    fn blame_the_step(&self, error: Error) -> Error {
        match error {
            Error::Numerical(reason) if self.round > 1 => self.diverged(&reason),
            error => error,
        }
    }

    #[cold]
    fn diverged(&self, symptom: &str) -> Error {
        let (round, eta) = (self.round, crate::display::rounded(self.eta));
        Error::Numerical(format!(
            "the descent diverged in round {round}: {symptom}; try a step size below η = {eta}"
        ))
    }
}

impl<C> Descent<C> {
    /// The present iterate θₜ.
    pub fn point(&self) -> &DVector<f64> {
        &self.theta
    }

    /// The average (θ₁ + … + θₜ)/t.
    pub fn average(&self) -> DVector<f64> {
        &self.total / self.round as f64
    }

    /// The number t of the present iterate, which is 1 before any step.
    pub fn round(&self) -> usize {
        self.round
    }

    /// The iterates since [`keeping_path`](Self::keeping_path), or the present one if none is kept.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let mut descent = Descent::new(&dvector![3.0], 1.0)?.keeping_path();
    /// descent.step(&[2.0])?;
    /// assert_eq!(descent.path(), [dvector![3.0], dvector![1.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn path(&self) -> &[DVector<f64>] {
        self.path.as_deref().unwrap_or(std::slice::from_ref(&self.theta))
    }

    fn table(&self) -> Table {
        end_and_average(&format!("iterate {}", self.round), &self.theta, &self.average())
    }
}

impl<C> Show for Descent<C> {
    fn to_text(&self) -> String {
        self.table().to_text()
    }

    fn to_rich(&self) -> Option<Rich> {
        self.table().to_rich()
    }
}

/// Where a path ends and its average, a row each.
pub(super) fn end_and_average(name: &str, end: &DVector<f64>, average: &DVector<f64>) -> Table {
    grid(
        (2, end.len()),
        |i| [name, "average"][i].into(),
        |j| format!("θ[{j}]"),
        |i, j| [end, average][i][j].into(),
    )
}
