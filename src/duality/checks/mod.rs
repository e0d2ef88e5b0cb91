//! The checks of Appendix C.

use nalgebra::{DVector, dvector};

use crate::check::{Check, Computed, Trial, evenly};
use crate::convex::project_on_simplex;
use crate::duality::{ConstrainedProblem, Multipliers};
use crate::error::Result;

pub(crate) const CHECKS: &[Check] = &[CONCAVITY, WEAK_DUALITY, KKT];

const CONCAVITY: Check = Check {
    id: "claim-c.1.1-dual-concave",
    title: "The dual function is concave",
    method: "The midpoint inequality at random multipliers, with q exact over the 16 ways to hire \
             some of four lorries. One multiplier prices the load, and one a limit of three lorries.",
    control: "The maximum over x in place of the minimum.",
    gather: |trial| {
        let (problem, choices, is_control) = (hiring(), choices(), trial.is_control());
        let q = |lambda: &DVector<f64>| {
            let multipliers = Multipliers::new(lambda.as_slice(), &[]);
            if is_control {
                let mut values = choices.iter().map(|x| problem.lagrangian(x, &multipliers));
                return values.try_fold(f64::MIN, |most, value| Ok(most.max(value?)));
            }
            problem.dual_over(&choices, &multipliers)
        };
        for _ in 0..200 {
            let (a, b) =
                (trial.rng().uniform_vector(2, 0.0..2.0), trial.rng().uniform_vector(2, 0.0..2.0));
            let (chord, middle) = (q(&a)?.midpoint(q(&b)?), q(&((a + b) / 2.0))?);
            trial.case("hiring lorries").at_most(Computed::new(chord, 8, 30.0), middle)?;
        }
        Ok(())
    },
};

const WEAK_DUALITY: Check = Check {
    id: "eq-c.4",
    title: "Weak duality",
    method: "Exact dual values on a grid of multipliers, against the known minimum of a convex \
             problem, and the cheapest way to hire lorries for 8 tonnes (λ₁), three at most (λ₂).",
    control: "Negative λ allowed.",
    gather: |trial| {
        let parabola = ConstrainedProblem::minimise(|x| x[0] * x[0], |x| 2.0 * x)
            .inequality(|x| 1.0 - x[0], |_| dvector![-1.0]);
        for lambda in evenly(0.0, 4.0, 17) {
            let x = trial.rng().uniform_vector(1, -2.0..2.0);
            let bound = parabola.dual_bound(&x, &Multipliers::new(&[lambda], &[]), 2.0)?;
            let bound = Computed::new(bound, 1, 16.0);
            trial.case("x² subject to x ≥ 1").at("λ", lambda).at_most(bound, 1.0)?;
            trial.step("its dual is λ − λ²/4").equals(bound, lambda - lambda * lambda / 4.0)?;
        }
        let (problem, choices) = (hiring(), choices());
        let feasible = choices.iter().filter(|x| x.dot(&tonnes()) >= 8.0 && x.sum() <= 3.0);
        let least = feasible.map(|x| x.dot(&costs())).fold(f64::MAX, f64::min);
        for price in evenly(0.0, 3.0, 13) {
            for wage in evenly(trial.stated_or_control(0.0, -4.0), 4.0, 9) {
                let q = problem.dual_over(&choices, &Multipliers::new(&[price, wage], &[]))?;
                trial.case("hiring lorries").at("λ₁", price).at("λ₂", wage).at_most(q, least)?;
            }
        }
        Ok(())
    },
};

const KKT: Check = Check {
    id: "lemma-c.1",
    title: "The KKT conditions are sufficient",
    method: "The Euclidean and entropic projections of random vectors on the simplex of ℝ⁶: the \
             residuals, the duality gap, and random rival points.",
    control: "Slackness dropped: the first-order and feasibility conditions are enough.",
    gather: |trial| {
        for _ in 0..30 {
            let v = trial.rng().uniform_vector(6, 0.05..1.0);
            let (nearest, rescaled) = (project_on_simplex(&v)?, &v / v.sum());

            let x = trial.stated_or_control(&nearest, &rescaled);
            let (a, b) = (v.clone(), v.clone());
            let distance = move |u: &DVector<f64>| (u - &a).norm_squared() / 2.0;
            let problem =
                ConstrainedProblem::minimise(distance.clone(), move |u| u - &b).on_simplex(6)?;
            let multipliers = Multipliers::on_simplex(&(x - &v))?;
            certify(trial, "Euclidean", &problem, x, &multipliers, &distance)?;
            let dual = problem.dual_bound(x, &multipliers, 1.0)?;
            trial.case("Euclidean: no duality gap").equals(computed(dual), distance(x))?;

            let (a, b) = (v.clone(), v.clone());
            let entropy =
                move |u: &DVector<f64>| u.zip_map(&a, |u, v| u * (u / v).ln() - u + v).sum();
            let gradient = move |u: &DVector<f64>| u.zip_map(&b, |u, v| (u / v).ln());
            let multipliers = Multipliers::on_simplex(&gradient(&rescaled))?;
            let problem = ConstrainedProblem::minimise(entropy.clone(), gradient).on_simplex(6)?;
            certify(trial, "entropic", &problem, &rescaled, &multipliers, &entropy)?;
        }
        Ok(())
    },
};

/// Tests the hypotheses of Lemma C.1 at a point of the simplex, and that no point nearby beats it.
fn certify(
    trial: &mut Trial,
    name: &str,
    problem: &ConstrainedProblem,
    x: &DVector<f64>,
    multipliers: &Multipliers,
    f: impl Fn(&DVector<f64>) -> f64,
) -> Result<()> {
    let found = problem.kkt_residuals(x, multipliers)?;
    let conditions = [found.first_order, found.feasibility, found.sign, found.slackness];
    for residual in &conditions[..trial.stated_or_control(4, 3)] {
        trial.step(format_args!("{name}: residuals")).equals(computed(residual.gap()), 0.0)?;
    }
    for share in [1.0, 0.1, 0.001] {
        let other = trial.rng().uniform_vector(x.len(), 0.01..1.0);
        let rival = x.lerp(&(&other / other.sum()), share);
        trial.case(format_args!("{name}: rivals")).at_most(computed(f(x)), f(&rival))?;
    }
    Ok(())
}

/// A sum over six coordinates, of terms no larger than 6.
fn computed(value: f64) -> Computed {
    Computed::new(value, 6, 6.0)
}

fn costs() -> DVector<f64> {
    dvector![2.0, 4.0, 6.0, 10.0]
}

fn tonnes() -> DVector<f64> {
    dvector![3.0, 4.0, 4.0, 5.0]
}

/// Carry 8 tonnes at the least cost, with at most three of four lorries.
fn hiring() -> ConstrainedProblem {
    ConstrainedProblem::minimise(|x| x.dot(&costs()), |_| costs())
        .inequality(|x| 8.0 - x.dot(&tonnes()), |_| -tonnes())
        .inequality(|x| x.sum() - 3.0, |x| x.map(|_| 1.0))
}

/// Every choice of lorries: {0, 1}⁴.
fn choices() -> Vec<DVector<f64>> {
    (0..16).map(|bits: u32| DVector::from_fn(4, |j, _| f64::from(bits >> j & 1))).collect()
}
