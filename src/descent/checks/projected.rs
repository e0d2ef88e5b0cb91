//! Checks of projections and of projected descent.

use nalgebra::{DVector, dvector};

use crate::check::{Check, Computed, Trial};
use crate::convex::{Ball, ConvexSet, Cuboid, Simplex};
use crate::descent::{Descent, descent_bound, descent_step};
use crate::error::Result;

pub const OBTUSE_ANGLE: Check = Check {
    id: "eq-2.18",
    title: "A projection makes an obtuse angle with the set",
    method: "Both inequalities for 100 random points z, against every vertex u of a box and of \
             the simplex, and against random points of a sphere.",
    control: "On the simplex, clipping at 0 and rescaling in place of the projection.",
    gather: |trial| {
        let cube = Cuboid::new(&[0.0; 3], &[1.0; 3])?;
        let corner = |bits: usize| DVector::from_fn(3, |i, _| (bits >> i & 1) as f64);
        for _ in 0..100 {
            let z = trial.rng().gaussian_vector(3).add_scalar(0.5);
            let sphere: Vec<_> =
                (0..8).map(|_| trial.rng().gaussian_vector(3).normalize()).collect();
            angles(trial, "a ball", &z, &Ball::new(1.0)?.project(&z)?, sphere)?;
            angles(trial, "a box", &z, &cube.project(&z)?, (0..8).map(corner))?;
            let clipped = z.map(|x| x.max(f64::MIN_POSITIVE));
            let image = trial.stated_or_control(Simplex.project(&z)?, &clipped / clipped.sum());
            angles(trial, "the simplex", &z, &image, [1, 2, 4].map(corner))?;
        }
        Ok(())
    },
};

fn angles(
    trial: &mut Trial,
    set: &str,
    z: &DVector<f64>,
    image: &DVector<f64>,
    points: impl IntoIterator<Item = DVector<f64>>,
) -> Result<()> {
    let computed = |value: f64| Computed::new(value, z.len(), (2.0 + z.norm()).powi(2));
    for u in points {
        let (inward, outward) = (&u - image, z - image);
        // ⟨u − p, z − p⟩ ≤ 0, rearranged so that the ratio of its sides says how close it came.
        let step = trial.step("the angle, as ‖z − p‖² ≤ ⟨z − u, z − p⟩");
        step.at_most(computed(outward.norm_squared()), (z - &u).dot(&outward))?;
        let legs = computed(outward.norm_squared() + inward.norm_squared());
        trial.case(set).at_most(legs, (u - z).norm_squared())?;
    }
    Ok(())
}

pub const REGRET: Check = Check {
    id: "theorem-2.4",
    title: "Sequential projected descent has mean regret at most LR/√T",
    method: "The descent on linear costs with gradients of norm 1, whose best constant point is \
             known in closed form.",
    control: "The step size R/L, without the √T.",
    gather: |trial| {
        let on_ball = |total: &DVector<f64>| -total.norm();
        for horizon in [4, 16, 100] {
            let axis = |t| DVector::from_fn(horizon, |i, _| f64::from(i == t));
            let game = Game::new("a new axis each round", DVector::zeros(horizon), 1.0);
            game.play(trial, Ball::new(1.0)?, (0..horizon).map(axis).collect(), on_ball)?;

            let signs = (0..horizon).map(|t| dvector![if t % 2 == 0 { 1.0 } else { -1.0 }]);
            let game = Game::new("alternating slopes on a segment", dvector![0.0], 1.0);
            game.play(trial, Ball::new(1.0)?, signs.collect(), on_ball)?;

            let mut drifting =
                || (trial.rng().gaussian_vector(3) + dvector![1.0, 0.0, -1.0]).normalize();
            let slopes = Vec::from_fn(horizon, |_| drifting());
            let cube = Cuboid::new(&[-1.0; 3], &[1.0; 3])?;
            let game = Game::new("random slopes on a box", DVector::zeros(3), 3.0_f64.sqrt());
            game.play(trial, cube, slopes.clone(), |total| -total.abs().sum())?;
            let vertex = dvector![1.0, 0.0, 0.0];
            let game = Game::new("random slopes on the simplex", vertex, 2.0_f64.sqrt());
            game.play(trial, Simplex, slopes, |total| total.min())?;
        }
        trial.reaches("a new axis each round", 1.0)
    },
};

struct Game {
    name: &'static str,
    start: DVector<f64>,
    radius: f64,
}

impl Game {
    fn new(name: &'static str, start: DVector<f64>, radius: f64) -> Self {
        Self { name, start, radius }
    }

    /// `least(v)` is the minimum of ⟨v, θ⟩ over the set.
    fn play(
        &self,
        trial: &mut Trial,
        set: impl ConvexSet,
        slopes: Vec<DVector<f64>>,
        least: impl Fn(&DVector<f64>) -> f64,
    ) -> Result<()> {
        let horizon = slopes.len();
        let eta = descent_step(self.radius, 1.0, trial.stated_or_control(horizon, 1))?;
        let start = Descent::projected(set, &self.start, eta)?.keeping_path();
        let run = start.sequential(horizon, |t, _| Ok(slopes[t - 1].clone()))?;
        let paid: f64 = slopes.iter().zip(run.path()).map(|(g, theta)| g.dot(theta)).sum();
        let regret = (paid - least(&slopes.iter().sum())) / horizon as f64;
        let (regret, bound) = (
            Computed::new(regret, horizon, self.radius),
            descent_bound(self.radius, 1.0, horizon)?,
        );
        trial.case(self.name).at("T", horizon as f64).at_most(regret, bound)
    }
}

pub const FIXED_FUNCTION: Check = Check {
    id: "corollary-2.5",
    title: "Projected descent on one function has excess at most LR/√T",
    method: "The descent itself, on functions whose minimum over the set is known.",
    control: "Descending with no constraint, and projecting the average once at the end.",
    gather: |trial| {
        let (segment, square) = (Cuboid::new(&[0.0], &[1.0])?, Cuboid::new(&[0.0; 2], &[1.0; 2])?);
        for horizon in [1, 100, 10_000] {
            let bound = descent_bound(1.0, 1.0, horizon)?;
            let start = (dvector![1.0], descent_step(1.0, 1.0, horizon)?);
            let average = constrained(trial, &segment, start, horizon, |_| Ok(dvector![1.0]))?;
            let excess = Computed::new(average[0], horizon, 1.0);
            // Each horizon has its own line, or T = 1, where no step is taken, would hide the others.
            trial
                .case(format_args!("a slope on a segment, T = {horizon}"))
                .at_most(excess, bound)?;

            // ((x − 2)² + (y − x + 1)²)/2 is least on the square at (1, 0), and steepest at (0, 1).
            let residuals = |v: &DVector<f64>| dvector![v[0] - 2.0, v[1] - v[0] + 1.0];
            let (radius, lipschitz) = (2.0_f64.sqrt(), 20.0_f64.sqrt());
            let start = (dvector![0.0, 1.0], descent_step(radius, lipschitz, horizon)?);
            let average = constrained(trial, &square, start, horizon, |v| {
                let r = residuals(v);
                Ok(dvector![r[0] - r[1], r[1]])
            })?;
            let excess = (residuals(&average).norm_squared() - 1.0) / 2.0;
            let bound = descent_bound(radius, lipschitz, horizon)?;
            let case = trial.case(format_args!("a tilted bowl on a square, T = {horizon}"));
            case.at_most(Computed::new(excess, horizon, lipschitz), bound)?;
        }
        trial.reaches("a slope on a segment, T = 1", 1.0)
    },
};

fn constrained(
    trial: &Trial,
    set: &Cuboid,
    (start, eta): (DVector<f64>, f64),
    horizon: usize,
    gradient: impl Fn(&DVector<f64>) -> Result<DVector<f64>>,
) -> Result<DVector<f64>> {
    if trial.is_control() {
        return set
            .project(&Descent::new(&start, eta)?.gradient_descent(horizon, gradient)?.average());
    }
    Ok(Descent::projected(set.clone(), &start, eta)?.gradient_descent(horizon, gradient)?.average())
}
