//! Checks of the fast rate for the square loss. Throughout, B = 1.

use super::instances::{constant_forecasts, in_simplex, of_order_one, random_forecasts};
use crate::check::{Check, Computed, evenly};
use crate::descent::SquareLoss;
use crate::error::Result;
use crate::experts::{
    ExponentialWeights, Feedback, Forecasts, exp_concave_bound, exponential_weights_step,
    soft_minimum, square_loss_bound, square_loss_step,
};

/// The outcome is always ½. The first expert says `first`, and all the others −½.
fn one_better(d: usize, first: f64, horizon: usize) -> Result<Forecasts> {
    let advice = Vec::from_fn(d, |j| if j == 0 { first } else { -0.5 });
    constant_forecasts(&advice, 0.5, horizon)
}

fn regret(forecasts: &Forecasts, eta: f64) -> Result<Computed> {
    let learner = ExponentialWeights::new(forecasts.experts(), eta)?;
    let run = forecasts.aggregate(learner, Feedback::Losses, SquareLoss)?;
    Ok(of_order_one(run.regret(forecasts.best_expert(SquareLoss)?.1)?, forecasts.rounds()))
}

pub const FAST_RATE: Check = Check {
    id: "theorem-3.3",
    title: "The regret of exponential weights for the square loss",
    method: "The strategy (3.7), with forecasts and outcomes in [−½, ½].",
    control: "The bound B log(d)/T.",
    gather: |trial| {
        for d in [2, 10] {
            for (name, forecasts) in [
                ("one is slightly less wrong", one_better(d, -0.49, 3000)?),
                ("one is perfect", one_better(d, 0.5, 3000)?),
                ("random", random_forecasts(trial, (d, 3000), (-0.5, 0.5))?),
            ] {
                let bound = square_loss_bound(d, 3000, 1.0)? * trial.stated_or_control(1.0, 0.5);
                let regret = regret(&forecasts, square_loss_step(1.0)?)?;
                trial.case(name).at("d", d as f64).at_most(regret, bound)?;
            }
        }
        Ok(())
    },
};

pub const EXP_CONCAVITY: Check = Check {
    id: "eq-3.12",
    title: "The squared error of a mixture is at most the soft minimum",
    method: "Both sides of the logarithm of (3.12), divided by −η.",
    control: "The same with η = 0.6/B.",
    gather: |trial| {
        let eta = trial.stated_or_control(square_loss_step(1.0)?, 0.6);
        let mut rounds = Vec::new();
        for error in evenly(-1.0, 0.95, 40) {
            rounds.push(("errors 1 and x", vec![0.5, 0.5].into(), vec![1.0, error].into()));
        }
        for _ in 0..50 {
            rounds.push((
                "random, d = 5",
                in_simplex(trial, 5),
                trial.rng().uniform_vector(5, -1.0..1.0),
            ));
        }
        for (name, theta, errors) in rounds {
            let soft = soft_minimum(theta.as_slice(), errors.map(|x| x * x).as_slice(), eta)?;
            trial.case(name).at_most(of_order_one(theta.dot(&errors).powi(2), 5), soft)?;
        }
        Ok(())
    },
};

pub const SMALL_STEP: Check = Check {
    id: "claim-3.3.2-small-step",
    title: "The square loss with the step size of Theorem 3.2",
    method: "The strategy (3.7) from T = 32 log d on, when one expert is better than the rest.",
    control: "The same bound from T = 2 log d on.",
    gather: |trial| {
        for d in [2_usize, 10, 1000] {
            let shortest = (trial.stated_or_control(32.0, 2.0) * (d as f64).ln()).ceil() as usize;
            for horizon in [shortest, 4 * shortest] {
                let eta = exponential_weights_step(d, horizon, 1.0)?;
                let bound = ((d as f64).ln() / (8.0 * horizon as f64)).sqrt();
                let step = trial.step("the bound is log(d)/(ηT)");
                step.equals(exp_concave_bound(d, horizon, eta)?, bound)?;
                for first in evenly(-0.4, 0.5, 10) {
                    let regret = regret(&one_better(d, first, horizon)?, eta)?;
                    let case = trial.case(format_args!("d = {d}")).at("T", horizon as f64);
                    case.at_most(regret, bound)?;
                }
            }
        }
        Ok(())
    },
};
