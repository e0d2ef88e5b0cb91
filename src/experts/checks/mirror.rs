//! Checks of the mirror step, and of the regret of mirror descent.

use std::f64::consts::SQRT_2;

use nalgebra::DVector;

use super::instances::{
    centre, in_simplex, of_order_one, random_losses, seesaw_losses, triangle, vertex,
};
use crate::check::{Check, Trial};
use crate::convex::{ConvexSet, Simplex};
use crate::descent::Descent;
use crate::error::Result;
use crate::experts::{
    BregmanSet, HalfSquaredNorm, MirrorDescent, MirrorMap, NegativeEntropy, linear_regret,
    mirror_descent_bound, mirror_descent_step,
};

pub const PROXIMAL_STEP: Check = Check {
    id: "eq-3.16",
    title: "A gradient step minimises the penalised tangent",
    method: "At random θ, the objective's excess over its value at the step, against the square \
             ‖θ − θₜ₊₁‖²/(2η).",
    control: "The penalty ‖θ − θₜ‖²/η, without its ½.",
    gather: |trial| {
        let penalty = trial.stated_or_control(0.5, 1.0);
        for eta in [0.1, 1.0, 3.0] {
            for _ in 0..30 {
                let [start, g, theta] = [(); 3].map(|()| trial.rng().uniform_vector(3, -1.0..1.0));
                let mut descent = Descent::new(&start, eta)?;
                descent.step(g.as_slice())?;
                let objective = |x: &DVector<f64>| {
                    g.dot(&(x - &start)) + penalty * (x - &start).norm_squared() / eta
                };
                let excess = of_order_one(objective(&theta) - objective(descent.point()), 60);
                let square = (&theta - descent.point()).norm_squared() / (2.0 * eta);
                trial.case("random, d = 3").at("η", eta).equals(excess, square)?;
            }
        }
        Ok(())
    },
};

pub const TWO_STEPS: Check = Check {
    id: "claim-3.4.1-two-step-form",
    title: "A mirror step and a projection solve the constrained problem",
    method: "η⟨g, θ⟩ + D(θ, θₜ) at the algorithm's next point, against its least value on a grid \
             on S₃, for random θₜ and g.",
    control: "The Euclidean projection after an entropic step.",
    gather: |trial| {
        against_a_grid(trial, "Euclidean", HalfSquaredNorm)?;
        against_a_grid(trial, "entropic", NegativeEntropy)
    },
};

/// ωₜ₊₁ and θₜ₊₁ on the simplex, with η = 1.
fn step_from<M: MirrorMap + Copy>(
    phi: M,
    theta: &DVector<f64>,
    g: &DVector<f64>,
) -> Result<(DVector<f64>, DVector<f64>)>
where
    Simplex: BregmanSet<M>,
{
    let mut free = MirrorDescent::new(phi, theta, 1.0)?;
    let mut projected = MirrorDescent::projected(phi, Simplex, theta, 1.0)?;
    free.step(g.as_slice())?;
    projected.step(g.as_slice())?;
    Ok((free.point().clone(), projected.point().clone()))
}

fn against_a_grid<M: MirrorMap + Copy>(trial: &mut Trial, name: &str, phi: M) -> Result<()>
where
    Simplex: BregmanSet<M>,
{
    for _ in 0..10 {
        let (theta, g) = (in_simplex(trial, 3), trial.rng().uniform_vector(3, 0.5..2.0));
        let (omega, next) = step_from(phi, &theta, &g)?;
        let next = trial.stated_or_control(next, Simplex.project(&omega)?);
        let objective = |x: &DVector<f64>| Ok(g.dot(x) + phi.divergence(x, &theta)?);
        let on_grid = triangle(60).map(|x| objective(&x)).collect::<Result<Vec<f64>>>()?;
        let least = on_grid.into_iter().fold(f64::INFINITY, f64::min);
        trial.case(name).at_most(of_order_one(objective(&next)?, 10), least)?;
    }
    Ok(())
}

pub const REGRET: Check = Check {
    id: "theorem-3.6",
    title: "The regret of projected mirror descent",
    method: "The algorithm on the simplex, for linear functions with slopes in [−1, 1].",
    control: "L = 1 for the Euclidean map too: a bound on the gradients in the wrong norm.",
    gather: |trial| {
        let length = trial.stated_or_control(SQRT_2, 1.0);
        let losses = seesaw_losses(10_000, 100, -1.0)?;
        on_simplex(trial, "Euclidean, seesaw", HalfSquaredNorm, &vertex(2, 0), length, &losses)?;
        let losses = seesaw_losses(10_000, 240, -1.0)?;
        on_simplex(trial, "entropic, seesaw", NegativeEntropy, &centre(2), 1.0, &losses)?;
        let (start, losses) = (in_simplex(trial, 20), random_losses(trial, 20, 500, -1.0));
        on_simplex(trial, "entropic, random start", NegativeEntropy, &start, 1.0, &losses)
    },
};

fn on_simplex<M: MirrorMap>(
    trial: &mut Trial,
    name: &str,
    phi: M,
    start: &DVector<f64>,
    lipschitz: f64,
    losses: &[impl AsRef<[f64]>],
) -> Result<()>
where
    Simplex: BregmanSet<M>,
{
    // For both maps, the furthest point is the vertex of the lightest weight.
    let radius = phi.divergence(&vertex(start.len(), start.argmin().0), start)?.sqrt();
    let horizon = losses.len();
    let eta = mirror_descent_step(radius, lipschitz, 1.0, horizon)?;
    let regret = linear_regret(MirrorDescent::projected(phi, Simplex, start, eta)?, losses)?;
    let bound = mirror_descent_bound(radius, lipschitz, 1.0, horizon)?;
    trial.case(name).at_most(of_order_one(regret, horizon), bound)
}

pub const ONE_STEP: Check = Check {
    id: "eq-3.24",
    title: "The cost of one mirror step",
    method: "Both sides of (3.24), and of (3.23) as a step, for random points of S₃ and η = 1.",
    control: "The cost η²|g|²/(4α).",
    gather: |trial| {
        one_step(trial, "Euclidean", HalfSquaredNorm, |g| g.norm())?;
        one_step(trial, "entropic", NegativeEntropy, |g| g.amax())
    },
};

fn one_step<M: MirrorMap + Copy>(
    trial: &mut Trial,
    name: &str,
    phi: M,
    dual_norm: fn(&DVector<f64>) -> f64,
) -> Result<()>
where
    Simplex: BregmanSet<M>,
{
    for size in [0.02, 0.3, 2.0] {
        for _ in 0..40 {
            let (theta, rival) = (in_simplex(trial, 3), in_simplex(trial, 3));
            // A small gradient along the simplex leaves the Euclidean projection nothing to do.
            let g = trial.rng().uniform_vector(3, -size..size);
            let g = g.add_scalar(-g.mean());
            let (omega, next) = step_from(phi, &theta, &g)?;
            let cost = phi.divergence(&theta, &omega)? - phi.divergence(&next, &omega)?;
            let bound = dual_norm(&g).powi(2) / trial.stated_or_control(2.0, 4.0);
            trial.case(name).at_most(of_order_one(cost, 30), bound)?;
            let progress = phi.divergence(&rival, &theta)? - phi.divergence(&rival, &next)?;
            let excess = of_order_one(g.dot(&(&theta - &rival)), 30);
            trial.step(format_args!("(3.23), {name}")).at_most(excess, cost + progress)?;
        }
    }
    Ok(())
}
