//! Checks of the gradient flow, each allowed the error that its integration reports.

use super::instances::{Instance, parabola, valley, wedge, well};
use crate::check::{Check, Computed, Trial};
use crate::descent::{GradientFlow, flow_bound};
use crate::error::Result;
use crate::quadrature::Integral;
use crate::rounding::allowance;

pub const DISSIPATION: Check = Check {
    id: "eq-2.5",
    title: "The flow pays for its excess with squared distance",
    method: "The inequality integrated over 100 short spans of time, on each of which the excess \
             is at least its last value.",
    control: "The factor 1/4 in place of 1/2, which is right for every quadratic.",
    gather: |trial| {
        const SPAN: f64 = 0.02;
        let factor = trial.stated_or_control(0.5, 0.25);
        for f in [parabola(), valley(trial.rng()), wedge(1.0)] {
            let mut flow = GradientFlow::new(&f.start)?;
            for k in 1..=100 {
                let before = flow.point().norm_squared();
                flow = flow.until(SPAN * f64::from(k), &f.gradient)?;
                let excess = within_error((f.value)(flow.point())?, f.lipschitz, &f, &flow);
                let fall = factor * (before - flow.point().norm_squared()) / SPAN;
                let fall = within_error(fall, 2.0 * f.radius() / SPAN, &f, &flow);
                trial.case(f.name).at("t", SPAN * f64::from(k)).at_most(excess, fall)?;
            }
        }
        Ok(())
    },
};

pub const AVERAGE: Check = Check {
    id: "claim-2.2-flow-average-rate",
    title: "The average of the flow has excess at most R²/(2T)",
    method: "The flow and its average by Runge-Kutta integration.",
    control: "R²/(4T) in place of R²/(2T).",
    gather: |trial| {
        for time in [0.5, 3.0, 40.0] {
            for f in [parabola(), valley(trial.rng()), wedge(1.0 / time)] {
                let flow = GradientFlow::new(&f.start)?.until(time, &f.gradient)?;
                let excess = within_error((f.value)(flow.average())?, f.lipschitz, &f, &flow);
                let bound = trial.stated_or_control(1.0, 0.5) * flow_bound(f.radius(), time)?;
                trial.case(f.name).at("T", time).at_most(excess, bound)?;
            }
        }
        Ok(())
    },
};

pub const ENDPOINT: Check = Check {
    id: "claim-2.2-flow-last-iterate",
    title: "The flow only descends, and its end has excess at most R²/(2T)",
    method: "The flow by Runge-Kutta integration, looked at 20 times on its way.",
    control: "The same rate without convexity, from a plateau.",
    gather: |trial| {
        for time in [0.5, 3.0] {
            let last = trial.stated_or_control(wedge(0.5 / time), well());
            for f in [parabola(), valley(trial.rng()), last] {
                follow_to_the_end(trial, &f, time)?;
            }
        }
        Ok(())
    },
};

fn follow_to_the_end(trial: &mut Trial, f: &Instance, time: f64) -> Result<()> {
    let mut flow = GradientFlow::new(&f.start)?;
    let height = |flow: &GradientFlow| -> Result<Computed> {
        Ok(within_error((f.value)(flow.point())?, f.lipschitz, f, flow))
    };
    for k in 1..=20 {
        let before = height(&flow)?;
        flow = flow.until(time * f64::from(k) / 20.0, &f.gradient)?;
        trial.step("f never rises").at_most(height(&flow)?, before)?;
    }
    trial.case(f.name).at("T", time).at_most(height(&flow)?, flow_bound(f.radius(), time)?)
}

/// A quantity that moves by at most `sensitivity` times the error of the flow.
fn within_error(value: f64, sensitivity: f64, f: &Instance, flow: &GradientFlow) -> Computed {
    let magnitude = sensitivity * f.radius();
    let error = sensitivity * flow.error() + allowance(f.start.len(), magnitude);
    Integral { value, error, magnitude }.into()
}
