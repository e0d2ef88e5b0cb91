//! Checks of exponential weights, on losses and on gradients.

use nalgebra::DVector;

use super::instances::{
    absolute_loss, centre, constant_forecasts, every_sequence, in_simplex, of_order_one,
    random_forecasts, random_losses, seesaw_forecasts, seesaw_losses,
};
use crate::check::{Check, Computed, Trial};
use crate::descent::{Loss, SquareLoss};
use crate::error::Result;
use crate::experts::{
    ExponentialWeights, Feedback, Forecasts, SimplexLearner, coin_flip_regret,
    exponential_weights_bound, exponential_weights_step, exponentiated_gradient_bound,
    exponentiated_gradient_step, linear_regret, simplex_descent, soft_minimum,
};
use crate::summary::mean;

pub const CLOSED_FORM: Check = Check {
    id: "eq-3.8",
    title: "The closed form of exponential weights",
    method: "The library, which uses the closed form, against the recursion (3.7), on losses of \
             both signs.",
    control: "The closed form with its sums running to t in place of t − 1.",
    gather: |trial| {
        let (mut learner, mut recursion) = (ExponentialWeights::new(5, 0.3)?, centre(5));
        for (t, losses) in random_losses(trial, 5, 50, -1.0).iter().enumerate() {
            let before = learner.clone();
            learner.observe(losses)?;
            let closed = trial.stated_or_control(&before, &learner).weights();
            for (&closed, &weight) in closed.iter().zip(&recursion) {
                let case = trial.case("random, d = 5").at("t", t as f64 + 1.0);
                case.equals(Computed::sum(closed, 50), Computed::sum(weight, 50))?;
            }
            recursion.iter_mut().zip(losses).for_each(|(w, loss)| *w *= (-0.3 * loss).exp());
            recursion /= recursion.sum();
        }
        Ok(())
    },
};

pub const LINEAR_REGRET: Check = Check {
    id: "lemma-3.1",
    title: "The linearised regret of exponential weights",
    method: "The algorithm on every short sequence of 0s and 1s, on the seesaw, and on random \
             losses. Both sides are divided by T.",
    control: "The same bound with twice the step size, to learn faster.",
    gather: |trial| {
        for (d, horizon) in [(2, 6), (3, 4)] {
            for losses in every_sequence(d, horizon) {
                on_losses(trial, &format!("every sequence, d = {d}"), &losses, 1.0)?;
            }
        }
        for (horizon, run) in [(100, 16), (1000, 60), (10_000, 240)] {
            on_losses(trial, "seesaw", &seesaw_losses(horizon, run, 0.0)?, 1.0)?;
        }
        let losses = random_losses(trial, 100, 500, -2.0);
        on_losses(trial, "random in [−2, 1], d = 100", &losses, 3.0)
    },
};

fn on_losses(
    trial: &mut Trial,
    name: &str,
    losses: &[impl AsRef<[f64]>],
    width: f64,
) -> Result<()> {
    let (d, horizon) = (losses[0].as_ref().len(), losses.len());
    let eta = exponential_weights_step(d, horizon, width)? * trial.stated_or_control(1.0, 2.0);
    let regret = linear_regret(ExponentialWeights::new(d, eta)?, losses)?;
    let case = trial.case(name).at("T", horizon as f64);
    case.at_most(of_order_one(regret, horizon), exponential_weights_bound(d, horizon, width)?)
}

pub const ONE_ROUND: Check = Check {
    id: "eq-3.10",
    title: "The mixed loss exceeds the soft minimum by at most η(b − a)²/8",
    method: "The excess itself, for losses in [0, 1].",
    control: "Half the variance of the losses under θ in place of (b − a)²/8.",
    gather: |trial| {
        let pair = |x: f64, y: f64| DVector::from_vec(vec![x, y]);
        let mut rounds = vec![
            ("equal weights, losses 0 and 1", pair(0.5, 0.5), pair(0.0, 1.0)),
            ("a light expert is right", pair(0.1, 0.9), pair(0.0, 1.0)),
        ];
        for _ in 0..20 {
            rounds.push((
                "random, d = 5",
                in_simplex(trial, 5),
                trial.rng().uniform_vector(5, 0.0..1.0),
            ));
        }
        for (name, theta, losses) in rounds {
            let mixed = theta.dot(&losses);
            let variance = theta.dot(&losses.map(|loss| (loss - mixed).powi(2)));
            for eta in [0.01, 0.3, 1.0, 10.0] {
                let excess = mixed - soft_minimum(theta.as_slice(), losses.as_slice(), eta)?;
                let bound = eta * trial.stated_or_control(1.0 / 8.0, variance / 2.0);
                trial.case(name).at("η", eta).at_most(of_order_one(excess, 5), bound)?;
            }
        }
        Ok(())
    },
};

pub const BEST_EXPERT: Check = Check {
    id: "theorem-3.2",
    title: "The regret of exponential weights to the best expert",
    method: "The strategy (3.7), with forecasts and outcomes in [0, 1].",
    control: "The same bound against the best mixture.",
    gather: |trial| {
        against_experts(trial, "seesaw", &seesaw_forecasts(1000, 60, 0.0)?, absolute_loss()?)?;
        let straddling = constant_forecasts(&[0.0, 1.0], 0.4, 1000)?;
        against_experts(trial, "one too low, one too high", &straddling, SquareLoss)?;
        let random = random_forecasts(trial, (10, 500), (0.0, 1.0))?;
        against_experts(trial, "random, d = 10", &random, SquareLoss)?;
        trial.reaches("seesaw", 0.97)
    },
};

fn against_experts(
    trial: &mut Trial,
    name: &str,
    forecasts: &Forecasts,
    loss: impl Loss + Copy,
) -> Result<()> {
    let (d, horizon) = (forecasts.experts(), forecasts.rounds());
    let learner = ExponentialWeights::new(d, exponential_weights_step(d, horizon, 1.0)?)?;
    let run = forecasts.aggregate(learner, Feedback::Losses, loss)?;
    let rival = trial.stated_or_control(
        forecasts.best_expert(loss)?.1,
        forecasts.best_mixture(loss)?.total_loss,
    );
    let regret = of_order_one(run.regret(rival)?, horizon);
    trial.case(name).at_most(regret, exponential_weights_bound(d, horizon, 1.0)?)
}

pub const LOWER_BOUND: Check = Check {
    id: "claim-3.3.2-lower-bound",
    title: "No strategy improves on the constant of Lemma 3.1",
    method: "The exact expected regret on fair flips, against the bound of Lemma 3.1, which it \
             approaches; and the mean regret of two strategies over every short sequence.",
    control: "Some strategy guarantees nine tenths of that bound.",
    gather: |trial| {
        let mut earlier_share = 0.0;
        for d in [2, 100, 1_000_000, 1_000_000_000] {
            let (regret, bound) =
                (coin_flip_regret(d, 10_000)?, exponential_weights_bound(d, 10_000, 1.0)?);
            let claimed = bound * trial.stated_or_control(1.0, 0.9);
            let case = trial.case("fair flips, T = 10,000").at("d", d as f64);
            case.at_most(Computed::sum(regret, 10_000), claimed)?;
            let step = trial.step("the ratio grows with d").at("d", d as f64);
            step.at_most(earlier_share, regret / bound)?;
            earlier_share = regret / bound;
        }
        on_every_sequence(trial, "exponential weights", ExponentialWeights::new(3, 0.7)?)?;
        on_every_sequence(trial, "projected descent", simplex_descent(3, 0.2)?)
    },
};

fn on_every_sequence(
    trial: &mut Trial,
    name: &str,
    learner: impl SimplexLearner + Clone,
) -> Result<()> {
    let regrets = every_sequence(3, 4).map(|losses| linear_regret(learner.clone(), losses));
    let average = mean(&regrets.collect::<Result<Vec<_>>>()?)?;
    let step = trial.step(format_args!("mean regret of {name}"));
    step.equals(of_order_one(average, 12), coin_flip_regret(3, 4)?)
}

pub const BEST_MIXTURE: Check = Check {
    id: "theorem-3.4",
    title: "The regret of exponential weights on gradients to the best mixture",
    method: "The strategy (3.13) against the best mixture, whose gap is counted as regret.",
    control: "The same bound for weights that are fed the losses, as in (3.7).",
    gather: |trial| {
        let seesaw = seesaw_forecasts(1000, 60, -1.0)?;
        against_mixtures(trial, "seesaw", &seesaw, absolute_loss()?, 1.0)?;
        // In [0, 1], the slope of the square loss is at most 2.
        let straddling = constant_forecasts(&[0.0, 1.0], 0.4, 5000)?;
        against_mixtures(trial, "one too low, one too high", &straddling, SquareLoss, 2.0)?;
        let random = random_forecasts(trial, (10, 500), (0.0, 1.0))?;
        against_mixtures(trial, "random, d = 10", &random, SquareLoss, 2.0)?;
        trial.reaches("seesaw", 0.97)
    },
};

fn against_mixtures(
    trial: &mut Trial,
    name: &str,
    forecasts: &Forecasts,
    loss: impl Loss + Copy,
    largest: f64,
) -> Result<()> {
    let (d, horizon) = (forecasts.experts(), forecasts.rounds());
    let learner = ExponentialWeights::new(d, exponentiated_gradient_step(d, horizon, largest)?)?;
    let feedback = trial.stated_or_control(Feedback::Gradients, Feedback::Losses);
    let (run, best) =
        (forecasts.aggregate(learner, feedback, loss)?, forecasts.best_mixture(loss)?);
    let regret = of_order_one(run.regret(best.total_loss - best.gap)?, horizon);
    trial.case(name).at_most(regret, exponentiated_gradient_bound(d, horizon, largest)?)
}
