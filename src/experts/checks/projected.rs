//! Checks of Section 3.2: projected descent on the simplex, and the linearised problem.

use std::f64::consts::SQRT_2;

use super::instances::{
    absolute_loss, constant_forecasts, in_simplex, of_order_one, random_forecasts, random_losses,
    seesaw_forecasts, seesaw_losses, triangle, vertex,
};
use crate::check::{Check, Trial};
use crate::convex::Simplex;
use crate::descent::{Descent, Loss, SquareLoss};
use crate::error::Result;
use crate::experts::{
    Feedback, Forecasts, linear_regret, simplex_descent, simplex_descent_bound,
    simplex_descent_step,
};

pub const DIAMETER: Check = Check {
    id: "claim-3.2.1-simplex-diameter",
    title: "The simplex has squared diameter at most 2",
    method: "Every pair from a grid on S₃, and random pairs in S₅₀.",
    control: "The bound 1, since no weight changes by more than 1.",
    gather: |trial| {
        let bound = trial.stated_or_control(2.0, 1.0);
        for a in triangle(8) {
            for b in triangle(8) {
                trial.case("a grid on S₃").at_most((&a - b).norm_squared(), bound)?;
            }
        }
        for _ in 0..100 {
            let difference = in_simplex(trial, 50) - in_simplex(trial, 50);
            trial.case("random, d = 50").at_most(difference.norm_squared(), bound)?;
        }
        Ok(())
    },
};

pub const REGRET: Check = Check {
    id: "eq-3.3",
    title: "The regret of projected descent on the simplex",
    method: "The algorithm against the best mixture. That is a vertex on the seesaw; elsewhere its \
             gap is counted as regret.",
    control: "The bound CM√(d/T), as if the simplex had diameter 1.",
    gather: |trial| {
        let shrink = trial.stated_or_control(1.0, SQRT_2);
        for (horizon, run) in [(100, 10), (10_000, 100)] {
            let forecasts = seesaw_forecasts(horizon, run, -1.0)?;
            let eta = simplex_descent_step(2, horizon, 1.0)?;
            let learner = Descent::projected(Simplex, &vertex(2, 0), eta)?;
            let run = forecasts.aggregate(learner, Feedback::Gradients, absolute_loss()?)?;
            // With outcomes at the two ends, the loss is linear in θ: no mixture beats both experts.
            let (_, best) = forecasts.best_expert(absolute_loss()?)?;
            let regret = of_order_one(run.regret(best)?, horizon);
            let case = trial.case("seesaw, from a vertex").at("T", horizon as f64);
            case.at_most(regret, simplex_descent_bound(2, horizon, 1.0)? / shrink)?;
        }
        // With M = 1, the slope of the square loss is at most C = 4.
        let forecasts = random_forecasts(trial, (10, 500), (-1.0, 1.0))?;
        let learner = simplex_descent(10, simplex_descent_step(10, 500, 4.0)?)?;
        let run = forecasts.aggregate(learner, Feedback::Gradients, SquareLoss)?;
        let best = forecasts.best_mixture(SquareLoss)?;
        let regret = of_order_one(run.regret(best.total_loss - best.gap)?, 500);
        trial.case("random, d = 10").at_most(regret, simplex_descent_bound(10, 500, 4.0)? / shrink)
    },
};

/// √|y − p|, which is not convex.
struct RootLoss;

impl Loss for RootLoss {
    fn value(&self, y: f64, prediction: f64) -> Result<f64> {
        Ok((prediction - y).abs().sqrt())
    }

    fn slope(&self, y: f64, prediction: f64) -> Result<f64> {
        Ok((prediction - y).signum() / (2.0 * self.value(y, prediction)?))
    }
}

pub const JENSEN: Check = Check {
    id: "eq-3.4",
    title: "The loss of a mixture is at most the mixture of the losses",
    method: "Both sides, for random weights and forecasts.",
    control: "The same for the loss √|y − p|, which is not convex.",
    gather: |trial| {
        for _ in 0..100 {
            let (theta, h) = (in_simplex(trial, 4), trial.rng().uniform_vector(4, 0.0..1.0));
            let sides = |forecasts: &Forecasts, is_root: bool| -> Result<(f64, f64)> {
                let (mixture, each) = if is_root {
                    let each = forecasts.expert_losses(RootLoss)?;
                    (forecasts.mixture_loss(theta.as_slice(), RootLoss)?, each)
                } else {
                    let each = forecasts.expert_losses(absolute_loss()?)?;
                    (forecasts.mixture_loss(theta.as_slice(), absolute_loss()?)?, each)
                };
                Ok((mixture, theta.dot(&each)))
            };
            for (name, y) in [("outcome ½", 0.5), ("experts on one side", 0.0)] {
                let forecasts = constant_forecasts(h.as_slice(), y, 1)?;
                let (mixture, mixed) = sides(&forecasts, trial.is_control())?;
                trial.case(name).at_most(of_order_one(mixture, 4), mixed)?;
            }
            let forecasts = constant_forecasts(h.as_slice(), 0.5, 1)?;
            let gain = theta.dot(&forecasts.expert_losses(SquareLoss)?)
                - forecasts.mixture_loss(theta.as_slice(), SquareLoss)?;
            let variance = theta.dot(&h.add_scalar(-theta.dot(&h)).map(|x| x * x));
            trial
                .step("square loss: the gain is a variance")
                .equals(of_order_one(gain, 4), variance)?;
        }
        Ok(())
    },
};

pub const BEST_IS_A_VERTEX: Check = Check {
    id: "eq-3.5",
    title: "In the linearised problem, the best mixture is one expert",
    method: "The least total over a grid on S₃, against the best expert's.",
    control: "The same for the loss of the mixed forecast, which is not linear.",
    gather: |trial| {
        for _ in 0..10 {
            let forecasts = random_forecasts(trial, (3, 20), (0.0, 1.0))?;
            let totals = forecasts.expert_losses(SquareLoss)?;
            let mut least = f64::INFINITY;
            for theta in triangle(20) {
                let mixed_forecast = forecasts.mixture_loss(theta.as_slice(), SquareLoss)?;
                least = least.min(trial.stated_or_control(theta.dot(&totals), mixed_forecast));
            }
            trial.case("random, d = 3").equals(least, forecasts.best_expert(SquareLoss)?.1)?;
        }
        Ok(())
    },
};

pub const LINEAR_REGRET: Check = Check {
    id: "eq-3.6",
    title: "The linearised regret of projected descent",
    method: "The algorithm on the seesaw, and on random losses.",
    control: "The bound B√(2/T), with no factor √d.",
    gather: |trial| {
        let eta = simplex_descent_step(2, 10_000, 1.0)?;
        for (name, low) in [("seesaw, losses ±1", -1.0), ("seesaw, losses 0 and 1", 0.0)] {
            let learner = Descent::projected(Simplex, &vertex(2, 0), eta)?;
            let regret = linear_regret(learner, seesaw_losses(10_000, 100, low)?)?;
            compare(trial, name, regret, (2, 10_000))?;
        }
        let learner = simplex_descent(20, simplex_descent_step(20, 500, 1.0)?)?;
        let regret = linear_regret(learner, random_losses(trial, 20, 500, -1.0))?;
        compare(trial, "random, d = 20", regret, (20, 500))
    },
};

fn compare(trial: &mut Trial, name: &str, regret: f64, (d, horizon): (usize, usize)) -> Result<()> {
    let bound = simplex_descent_bound(trial.stated_or_control(d, 1), horizon, 1.0)?;
    trial.case(name).at_most(of_order_one(regret, horizon), bound)
}
