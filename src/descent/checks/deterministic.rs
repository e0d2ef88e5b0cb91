//! Checks of Theorem 2.1 and of the steps that lead to it.

use super::instances::{Instance, gutter, parabola, staircase, valley, wedge, well};
use crate::check::{Check, Computed, Trial};
use crate::descent::{
    Descent, cumulative_excess_bound, descent_bound, descent_step, untuned_descent_bound,
};
use crate::error::Result;

pub const TANGENTS: Check = Check {
    id: "eq-2.6",
    title: "The excess of a convex function is at most its linear estimate",
    method: "Both sides at 200 random points for each function.",
    control: "The same for a function with a single minimum that is not convex.",
    gather: |trial| {
        let last = trial.stated_or_control(wedge(1.0), well());
        for f in [parabola(), valley(trial.rng()), staircase(5)?, last] {
            for _ in 0..200 {
                let theta = trial.rng().gaussian_vector(f.start.len());
                let offset = &theta - &f.minimiser;
                let linear = (f.gradient)(&theta)?.dot(&offset);
                let linear = Computed::new(linear, theta.len(), f.lipschitz * offset.norm());
                trial.case(f.name).at_most((f.value)(&theta)?, linear)?;
            }
        }
        Ok(())
    },
};

pub const TELESCOPING: Check = Check {
    id: "eq-2.8",
    title: "The linear estimates along a descent telescope",
    method: "Both sides on descents whose directions are arbitrary Gaussian vectors.",
    control: "The last iterate, number T, in place of the one after it.",
    gather: |trial| {
        for (horizon, eta) in [(1, 0.5), (10, 0.01), (10, 3.0), (200, 0.1)] {
            let (start, target) = (trial.rng().gaussian_vector(4), trial.rng().gaussian_vector(4));
            let mut descent = Descent::new(&start, eta)?.keeping_path();
            let (mut linear, mut squares) = (0.0, 0.0);
            for _ in 0..horizon {
                let g = trial.rng().gaussian_vector(4);
                linear += g.dot(&(descent.point() - &target));
                squares += g.norm_squared();
                descent.step(g.as_slice())?;
            }
            let end = &descent.path()[trial.stated_or_control(horizon, horizon - 1)];
            let [first, last] = [&start, end].map(|x| (x - &target).norm_squared() / (2.0 * eta));
            let overshoot = eta * squares / 2.0;
            let right = Computed::new(first - last + overshoot, horizon, first + last + overshoot);
            let case = trial.case("arbitrary directions").at("T", horizon as f64).at("η", eta);
            case.equals(linear, right)?;
        }
        Ok(())
    },
};

pub const ANY_STEP: Check = Check {
    id: "eq-2.9",
    title: "The sum of the excesses, for any step size",
    method: "25 iterates of the descent, for step sizes from 1/64 to 64 times the tuned one.",
    control: "The term R²/(2η) alone, as for the flow.",
    gather: |trial| {
        const T: usize = 25;
        for f in [valley(trial.rng()), wedge(1.0), staircase(T)?] {
            for power in -6..=6 {
                let eta = descent_step(f.radius(), f.lipschitz, T)? * 2.0_f64.powi(power);
                let total: Result<f64> = descend(&f, T, eta)?.path().iter().map(&f.value).sum();
                let stated = cumulative_excess_bound(f.radius(), f.lipschitz, T, eta)?;
                let bound = trial.stated_or_control(stated, f.radius().powi(2) / (2.0 * eta));
                trial.case(f.name).at("η", eta).at_most(f.computed(total?, T * T), bound)?;
            }
        }
        trial.reaches("the staircase", 0.99)
    },
};

pub const RATE: Check = Check {
    id: "theorem-2.1",
    title: "Gradient descent has excess at most LR/√T",
    method: "The descent itself, on functions whose minimum is known.",
    control: "The last iterate in place of the average.",
    gather: |trial| {
        for horizon in [2, 9, 25, 100] {
            for f in [valley(trial.rng()), wedge(1.0), gutter(horizon), staircase(horizon)?] {
                tuned(trial, &f, horizon)?;
            }
        }
        Ok(())
    },
};

fn tuned(trial: &mut Trial, f: &Instance, horizon: usize) -> Result<()> {
    let run = descend(f, horizon, descent_step(f.radius(), f.lipschitz, horizon)?)?;
    let output = trial.stated_or_control(run.average(), run.point().clone());
    let excess = f.computed((f.value)(&output)?, horizon);
    let bound = descent_bound(f.radius(), f.lipschitz, horizon)?;
    trial.case(f.name).at("T", horizon as f64).at_most(excess, bound)?;
    for theta in run.path() {
        let norm = Computed::sum((f.gradient)(theta)?.norm(), theta.len());
        trial.step("L bounds the gradients").at_most(norm, f.lipschitz)?;
    }
    Ok(())
}

pub const UNTUNED_STEP: Check = Check {
    id: "claim-2.2-untuned-step",
    title: "The rate with the step size α/√T",
    method: "25 iterates of the descent, for α from 1/64 to 64.",
    control: "The tuned bound LR/√T, whatever α.",
    gather: |trial| {
        const T: usize = 25;
        for f in [valley(trial.rng()), wedge(2.0), staircase(T)?] {
            let (radius, lipschitz) = (f.radius(), f.lipschitz);
            let best = descent_bound(radius, lipschitz, T)?;
            for alpha in (-6..=6).map(|power| 2.0_f64.powi(power)) {
                let run = descend(&f, T, alpha / (T as f64).sqrt())?;
                let excess = f.computed((f.value)(&run.average())?, T);
                let stated = untuned_descent_bound(radius, lipschitz, T, alpha)?;
                let bound = trial.stated_or_control(stated, best);
                trial.case(f.name).at("α", alpha).at_most(excess, bound)?;
                trial.step("no α beats the tuned bound").at("α", alpha).at_most(best, stated)?;
            }
            let at_best = untuned_descent_bound(radius, lipschitz, T, radius / lipschitz)?;
            trial.step("α = R/L gives it").equals(at_best, best)?;
        }
        Ok(())
    },
};

fn descend(f: &Instance, horizon: usize, eta: f64) -> Result<Descent> {
    Descent::new(&f.start, eta)?.keeping_path().gradient_descent(horizon, &f.gradient)
}
