//! Certificates accept minimisers, reject everything else, and refuse bad input.

use mathia::prelude::*;

fn parabola() -> ConstrainedProblem {
    ConstrainedProblem::minimise(|x| x[0] * x[0], |x| 2.0 * x)
}

fn distance_on_simplex(v: &DVector<f64>) -> Result<ConstrainedProblem> {
    let (a, b) = (v.clone(), v.clone());
    ConstrainedProblem::minimise(move |u| (u - &a).norm_squared() / 2.0, move |u| u - &b)
        .on_simplex(v.len())
}

#[test]
fn each_condition_can_fail_alone() -> Result<()> {
    let above_one = parabola().inequality(|x| 1.0 - x[0], |_| dvector![-1.0]);
    let below_one = parabola().inequality(|x| x[0] - 1.0, |_| dvector![1.0]);
    for (problem, x, lambda, expected) in [
        (&above_one, 1.0, 2.0, [0.0; 4]),
        (&above_one, 1.0, 5.0, [3.0, 0.0, 0.0, 0.0]),
        (&above_one, 0.0, 0.0, [0.0, 1.0, 0.0, 0.0]),
        (&below_one, 1.0, -2.0, [0.0, 0.0, 2.0, 0.0]),
        (&above_one, 2.0, 4.0, [0.0, 0.0, 0.0, 4.0]),
    ] {
        let r = problem.kkt_residuals(&dvector![x], &Multipliers::new(&[lambda], &[]))?;
        assert_eq!([r.first_order, r.feasibility, r.sign, r.slackness].map(|r| r.gap()), expected);
        assert_eq!(r.vanish(), expected == [0.0; 4]);
    }
    Ok(())
}

#[test]
fn a_large_constraint_does_not_hide_a_small_one() -> Result<()> {
    let problem = ConstrainedProblem::minimise(|_| 0.0, |x| 0.0 * x)
        .equality(|x| 1e30 * (x[0] - 1.0), |_| dvector![1e30])
        .equality(|x| 1e-30 * (x[0] - 2.0), |_| dvector![1e-30]);
    let residuals =
        problem.kkt_residuals(&dvector![1.0 + f64::EPSILON], &Multipliers::new(&[], &[0.0; 2]))?;
    assert!(!residuals.vanish() && residuals.feasibility.gap() < 2e-30);
    Ok(())
}

#[test]
fn slackness_certifies_the_projection_and_bounds_the_loss_of_others() -> Result<()> {
    let mut rng = seeded(1);
    for d in [2, 5, 40, 300] {
        let v = DVector::from_fn(d, |_, _| rng.random_range(1.0..2.0));
        let (problem, best) = (distance_on_simplex(&v)?, project_on_simplex(&v)?);
        let judge =
            |x: &DVector<f64>| problem.kkt_residuals(x, &Multipliers::on_simplex(&(x - &v))?);
        assert!(judge(&best)?.vanish());
        let other = &v / v.sum();
        let loss = ((&other - &v).norm_squared() - (&best - &v).norm_squared()) / 2.0;
        assert!(!judge(&other)?.vanish() && judge(&other)?.slackness.gap() >= loss);
    }
    Ok(())
}

#[test]
fn a_minimiser_that_no_constraint_presses_on_is_certified() -> Result<()> {
    let v = dvector![0.1, 0.2, 0.7];
    let problem = distance_on_simplex(&v)?;
    for (shift, is_best) in [(f64::EPSILON, true), (1e-9, false)] {
        let x = &v + shift * dvector![1.0, -1.0, 0.0];
        let residuals = problem.kkt_residuals(&x, &Multipliers::on_simplex(&(&x - &v))?)?;
        assert_eq!(residuals.vanish(), is_best);
    }
    Ok(())
}

#[test]
fn bad_input_is_named() -> Result<()> {
    let problem = parabola().inequality(|x| -x[0].ln(), |_| dvector![1.0, 1.0]);
    let (x, priced) = (dvector![1.0], |lambda: f64| Multipliers::new(&[lambda], &[]));
    let refusal = |result: Result<f64>| result.unwrap_err().to_string();
    assert!(refusal(problem.lagrangian(&-&x, &priced(1.0))).contains("inequality 0 at x"));
    assert!(refusal(problem.lagrangian(&x, &priced(f64::NAN))).contains("λ[0]"));
    assert!(refusal(problem.lagrangian(&x, &Multipliers::new(&[], &[]))).contains("length of λ"));
    assert!(refusal(problem.dual_bound(&x, &priced(-1.0), 2.0)).contains("at least 0"));
    assert!(refusal(problem.dual_bound(&x, &priced(1.0), 0.0)).contains("curvature"));
    assert!(
        refusal(problem.dual_bound(&x, &priced(1.0), 2.0)).contains("gradient of inequality 0")
    );
    assert!(refusal(problem.dual_over(&[], &priced(1.0))).contains("candidates"));
    let multipliers = Multipliers::new(&[0.0; 2], &[0.0]);
    assert!(
        refusal(parabola().on_simplex(2)?.lagrangian(&x, &multipliers)).contains("length of x")
    );
    assert!(parabola().on_simplex(0).is_err() && parabola().on_simplex(2)?.on_simplex(1).is_err());
    Ok(())
}
