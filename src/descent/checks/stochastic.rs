//! Checks of the descents with random gradients. Each expectation is a sum over every path.

use nalgebra::{DMatrix, DVector, dvector};

use super::instances::{CORNER, Instance, flip, huber, huber_slope, staircase, valley, wedge};
use crate::check::{Check, Computed, Trial};
use crate::descent::{
    Descent, EmpiricalRisk, LinearPredictor, LogisticLoss, PowerLoss, Predictor, Staircase,
    descent_bound, descent_step,
};
use crate::error::Result;
use crate::vector::add_scaled;

const T: usize = 10;
const PATHS: u32 = 1 << (T - 1);

pub const RATE: Check = Check {
    id: "theorem-2.2",
    title: "SGD has expected excess at most LR/√T",
    method: "The mean over all 512 paths of a noise ±σ on one coordinate of the gradient, for T = 10.",
    control: "An L that bounds the true gradient and leaves the noise out.",
    gather: |trial| {
        for f in [valley(trial.rng()), wedge(1.0), staircase(T)?] {
            for sigma in [0.0, 0.1, 1.0, 10.0] {
                noisy_descent(trial, &f, sigma)?;
            }
        }
        trial.reaches("the staircase", 0.99)
    },
};

fn noisy_descent(trial: &mut Trial, f: &Instance, sigma: f64) -> Result<()> {
    let lipschitz = trial.stated_or_control(f.lipschitz.hypot(sigma), f.lipschitz);
    let start = Descent::new(&f.start, descent_step(f.radius(), lipschitz, T)?)?;
    let mut total = 0.0;
    for path in 0..PATHS {
        let run = start.clone().sequential(T, |t, theta| {
            let mut g = (f.gradient)(theta)?;
            g[0] += sigma * flip(path, t);
            Ok(g)
        })?;
        total += (f.value)(&run.average())?;
    }
    let excess = f.computed(total / f64::from(PATHS), PATHS as usize);
    trial.case(f.name).at("σ", sigma).at_most(excess, descent_bound(f.radius(), lipschitz, T)?)
}

pub const ONE_PASS: Check = Check {
    id: "claim-2.2-one-pass-risk",
    title: "One pass has expected excess risk at most LR/√n",
    method: "The true risk of the output, weighted over every sample that a finite law can give.",
    control: "The same without independence: one example, copied 400 times.",
    gather: |trial| {
        // X = 1, and Y = 1 four times in five: the best score is log 4, and slopes are below 1.
        let (ones, labels) = (DMatrix::repeat(5, 1, 1.0), dvector![1.0, 1.0, 1.0, 1.0, -1.0]);
        let risk = EmpiricalRisk::new(&ones, &labels, LogisticLoss, LinearPredictor)?;
        let best = 4.0_f64.ln();
        for (draws, copies) in [(4, 1), trial.stated_or_control((10, 1), (1, 400))] {
            let n = draws * copies;
            let start = Descent::new(&dvector![0.0], descent_step(best, 1.0, n)?)?;
            let (x, mut mean) = (DMatrix::repeat(n, 1, 1.0), 0.0);
            for sample in 0..1_u32 << draws {
                let y = DVector::from_fn(n, |i, _| flip(sample, 1 + i / copies));
                let chance: f64 = (1..=draws).map(|t| 0.5 + 0.3 * flip(sample, t)).product();
                let run = start.clone().one_pass_sgd(&x, &y, LogisticLoss, LinearPredictor)?;
                mean += chance * risk.value(&run.average())?;
            }
            let excess = Computed::new(mean - risk.value(&dvector![best])?, 1 << draws, mean);
            let case = trial.case("a logistic model").at("n", n as f64);
            case.at_most(excess, descent_bound(best, 1.0, n)?)?;
        }
        on_a_point_mass(trial)
    },
};

/// With Y = 0 and the absolute loss, the risk of this predictor is the staircase itself.
struct Stairs<'a>(&'a Staircase);

impl Predictor for Stairs<'_> {
    fn dimension(&self, _: usize) -> Result<usize> {
        Ok(self.0.minimiser().len())
    }

    fn value(&self, theta: &[f64], _: &[f64]) -> Result<f64> {
        self.0.value(&theta.to_vec().into())
    }

    fn add_gradient(&self, theta: &[f64], _: &[f64], factor: f64, total: &mut [f64]) -> Result<()> {
        add_scaled(total, factor, self.0.gradient(&theta.to_vec().into())?.as_slice());
        Ok(())
    }
}

fn on_a_point_mass(trial: &mut Trial) -> Result<()> {
    let (f, x, zeros) = (Staircase::new(T)?, DMatrix::zeros(T, 1), DVector::zeros(T));
    let start = Descent::new(&zeros, descent_step(1.0, 1.0, T)?)?;
    let run = start.one_pass_sgd(&x, &zeros, PowerLoss::new(1.0)?, Stairs(&f))?;
    let case = trial.case("a point mass whose risk is the staircase").at("n", T as f64);
    case.at_most(Computed::sum(f.value(&run.average())?, T), descent_bound(1.0, 1.0, T)?)
}

pub const REGRET: Check = Check {
    id: "theorem-2.3",
    title: "Sequential SGD has expected mean regret at most LR/√T",
    method: "The mean over all 512 paths of a noise ±σ, for T = 10; then costs that ask about a \
             new coordinate in each round.",
    control: "The same against the best parameter of each round, in place of the best constant one.",
    gather: |trial| {
        for sigma in [0.0, 0.5, 3.0] {
            moving_target(trial, sigma)?;
        }
        [4, 25].into_iter().try_for_each(|horizon| fresh_coordinates(trial, horizon))?;
        trial.reaches("a new coordinate each round", 0.99)
    },
};

/// fₜ is the rounded distance to a target that is −1 in rounds 3, 6 and 9, and 1 in the other seven.
fn moving_target(trial: &mut Trial, sigma: f64) -> Result<()> {
    let target = |t: usize| if t.is_multiple_of(3) { -1.0 } else { 1.0 };
    let best = 1.0 - 3.0 * CORNER / 7.0;
    let rival = |t: usize| trial.stated_or_control(best, target(t));
    let lipschitz = sigma.hypot(1.0);
    let start = Descent::new(&dvector![0.0], descent_step(1.0, lipschitz, T)?)?.keeping_path();
    let mut total = 0.0;
    for path in 0..PATHS {
        let run = start.clone().sequential(T, |t, theta| {
            Ok(dvector![huber_slope(theta[0] - target(t)) + sigma * flip(path, t)])
        })?;
        for (t, theta) in (1..).zip(run.path()) {
            total += huber(theta[0] - target(t)) - huber(rival(t) - target(t));
        }
    }
    let terms = PATHS as usize * T;
    let regret = Computed::new(total / terms as f64, terms, 2.0);
    let case = trial.case("a moving target").at("σ", sigma);
    case.at_most(regret, descent_bound(1.0, lipschitz, T)?)
}

/// fₜ is the rounded positive part of coordinate t plus c = 1/√T. At (−c, …, −c) each is 0.
fn fresh_coordinates(trial: &mut Trial, horizon: usize) -> Result<()> {
    let c = 1.0 / (horizon as f64).sqrt();
    let height = |t: usize, theta: &DVector<f64>| (theta[t - 1] + c).max(0.0);
    let start = Descent::new(&DVector::zeros(horizon), descent_step(1.0, 1.0, horizon)?)?;
    let run = start.keeping_path().sequential(horizon, |t, theta| {
        let slope = huber_slope(height(t, theta));
        Ok(DVector::from_fn(horizon, |i, _| if i == t - 1 { slope } else { 0.0 }))
    })?;
    let total: f64 = (1..).zip(run.path()).map(|(t, theta)| huber(height(t, theta))).sum();
    let case = trial.case("a new coordinate each round").at("T", horizon as f64);
    case.at_most(Computed::sum(total / horizon as f64, horizon), descent_bound(1.0, 1.0, horizon)?)
}
