//! Losses, risks and descents against literal formulas, and on bad input.

mod common;

use common::{assert_refused, gaussian};
use mathia::prelude::*;

type Outcome = Result<()>;

/// Features, and labels that follow the first of them noisily.
fn classes(n: usize, p: usize) -> (DMatrix<f64>, DVector<f64>) {
    let mut rng = seeded(1);
    let x = gaussian(n, p, &mut rng);
    let y = (x.column(0) + gaussian(n, 1, &mut rng).column(0)).map(|u| (u + 0.5).signum());
    (x, y)
}

fn answers(y: &DVector<f64>) -> Vec<bool> {
    y.iter().map(|&y| y > 0.0).collect()
}

fn gradient_matches_differences(loss: impl Loss, h: impl Predictor) -> Outcome {
    let (x, y) = classes(20, 3);
    let risk = EmpiricalRisk::new(&x, &y, loss, h)?.penalised(0.2)?;
    let theta = DVector::from_fn(risk.dimension(), |j, _| 0.7 - 0.4 * j as f64);
    let gradient = risk.gradient(&theta)?;
    for j in 0..theta.len() {
        let nudge = DVector::from_fn(theta.len(), |i, _| if i == j { 1e-6 } else { 0.0 });
        let slope = (risk.value(&(&theta + &nudge))? - risk.value(&(&theta - &nudge))?) / 2e-6;
        assert!((gradient[j] - slope).abs() < 1e-7, "{} against {slope}", gradient[j]);
    }
    Ok(())
}

#[test]
fn gradients_are_the_slopes_of_the_values() -> Outcome {
    let bumps = KernelPredictor::gaussian(&gaussian(5, 3, &mut seeded(2)), 1.5)?;
    gradient_matches_differences(SquareLoss, LogitPredictor)?;
    gradient_matches_differences(PowerLoss::new(1.5)?, LinearPredictor)?;
    gradient_matches_differences(PowerLoss::new(3.0)?, bumps)?;
    gradient_matches_differences(LogisticLoss, AffinePredictor)?;
    gradient_matches_differences(HingeLoss, AffinePredictor)
}

#[test]
fn the_logistic_loss_keeps_its_digits_at_any_margin() -> Outcome {
    assert!((LogisticLoss.value(1.0, 700.0)? / (-700.0_f64).exp() - 1.0).abs() < 1e-15);
    assert_eq!(LogisticLoss.value(1.0, -1e300)?, 1e300);
    assert_eq!((LogisticLoss.slope(1.0, -1e300)?, LogisticLoss.slope(1.0, 1e300)?), (-1.0, 0.0));
    assert_eq!(LogitPredictor.value(&[-1e3], &[1.0])?, 0.0);
    Ok(())
}

#[test]
fn one_pass_is_the_literal_recursion_across_blocks() -> Outcome {
    for (n, p) in [(1, 3), (2, 1), (1000, 101), (30, 5000)] {
        let (x, y) = classes(n, p);
        let (mut theta, mut total) = (DVector::zeros(p), DVector::zeros(p));
        for t in 0..n {
            total += &theta;
            let row = x.row(t).transpose();
            theta += 0.01 * y[t] / (1.0 + (y[t] * row.dot(&theta)).exp()) * row;
        }
        let start = Descent::new(&DVector::zeros(p), 0.01)?;
        let run = start.one_pass_sgd(&x, &y, LogisticLoss, LinearPredictor)?;
        assert_eq!(run.round(), n);
        assert!((run.average() - total / n as f64).amax() < 1e-13);
    }
    Ok(())
}

#[test]
fn a_full_batch_is_gradient_descent_and_a_run_can_be_resumed() -> Outcome {
    let (x, y) = classes(12, 2);
    let risk = EmpiricalRisk::new(&x, &y, LogisticLoss, AffinePredictor)?.penalised(0.1)?;
    let start = Descent::new(&DVector::zeros(3), 0.5)?;
    let gradient = |theta: &DVector<f64>| risk.gradient(theta);
    let whole = start.clone().gradient_descent(30, gradient)?;
    let batches = start.clone().batch_sgd(&risk, 12, 30, &mut seeded(1))?;
    assert!((whole.average() - batches.average()).amax() < 1e-14);
    let resumed = start.gradient_descent(7, gradient)?.gradient_descent(30, gradient)?;
    assert_eq!((resumed.point(), resumed.average()), (whole.point(), whole.average()));
    Ok(())
}

#[test]
fn batches_are_distinct_uniform_and_independent() -> Outcome {
    // Each step lands on the mean outcome of its batch, whose bits name the two examples.
    let (x, y) = (DMatrix::repeat(4, 1, 1.0), dvector![2.0, 4.0, 8.0, 16.0]);
    let risk = EmpiricalRisk::new(&x, &y, SquareLoss, LinearPredictor)?;
    let start = Descent::new(&dvector![0.0], 0.5)?.keeping_path();
    let run = start.batch_sgd(&risk, 2, 36_002, &mut seeded(1))?;
    let mut pairs = std::collections::BTreeMap::new();
    for pair in run.path()[1..].windows(2) {
        assert_eq!((pair[0][0] as u32).count_ones(), 2);
        *pairs.entry((pair[0][0] as u32, pair[1][0] as u32)).or_insert(0) += 1;
    }
    assert_eq!(pairs.len(), 36);
    assert!(pairs.values().all(|count| (800..1200).contains(count)), "{pairs:?}");
    Ok(())
}

#[test]
fn the_minimiser_solves_the_normal_equations_at_any_scale() -> Outcome {
    let mut rng = seeded(3);
    for (n, p, lambda) in [(40, 5, 0.0), (40, 5, 0.3), (5, 40, 0.01), (5, 5, 0.0)] {
        let (x, y) = (gaussian(n, p, &mut rng), gaussian(n, 1, &mut rng).column(0).into_owned());
        let normal = x.transpose() * &x + n as f64 * lambda * DMatrix::identity(p, p);
        let exact = Svd::of(&normal)?.pseudo_inverse() * x.transpose() * &y;
        for scale in [1.0, 1e-20, 1e20] {
            let risk = EmpiricalRisk::new(&x, &(scale * &y), SquareLoss, LinearPredictor)?;
            let found = risk.penalised(lambda)?.minimiser()? / scale;
            assert!((found - &exact).amax() < 1e-7 * exact.amax(), "{n} × {p} at {scale}");
        }
    }
    Ok(())
}

#[test]
fn a_logistic_fit_ignores_the_units_of_its_columns() -> Outcome {
    let (x, y) = classes(200, 3);
    let moved = x.map_with_location(|_, j, v| [1e-12 * v, 1e6 + v, -1e9 * v][j]);
    for lambda in [0.0, 0.05] {
        let plain = LogisticFit::of(&x, &answers(&y), lambda)?;
        let fit = LogisticFit::of(&moved, &answers(&y), lambda)?;
        assert!((plain.probabilities(&x)? - fit.probabilities(&moved)?).amax() < 1e-8);
        let by_hand = (&moved * fit.coefficients()).add_scalar(fit.intercept());
        assert!((by_hand - fit.scores(&moved)?).amax() < 1e-8);
        // A free intercept makes the mean probability the share of yes.
        assert!((plain.probabilities(&x)?.mean() - (y.mean() + 1.0) / 2.0).abs() < 1e-10);
    }
    Ok(())
}

#[test]
fn separable_classes_need_a_penalty() -> Outcome {
    let apart = dmatrix![-2.0; -1.0; 1.0; 3.0];
    assert_refused(LogisticFit::of(&apart, &[false, false, true, true], 0.0), "use a penalty");
    assert!(LogisticFit::of(&apart, &[false, false, true, true], 1e-4)?.coefficients()[0] > 1.0);
    let touching = dmatrix![0.0; 0.0; 0.0; 1.0; 1.0];
    assert_refused(
        LogisticFit::of(&touching, &[false, true, false, true, true], 0.0),
        "use a penalty",
    );
    let (x, y) = classes(10, 30);
    assert_refused(LogisticFit::of(&x, &answers(&y), 0.0), "use a penalty");
    let unrelated =
        LogisticFit::of(&dmatrix![0.0; 0.0; 1.0; 1.0], &[true, false, true, false], 0.0)?;
    assert_eq!(unrelated.coefficients()[0], 0.0);
    Ok(())
}

#[test]
fn the_flow_of_a_quadratic_is_within_its_reported_error() -> Outcome {
    let rates = dvector![0.1, 1.0, 50.0];
    for scale in [1.0, 1e-100, 1e100] {
        let gradient = |theta: &DVector<f64>| Ok(rates.component_mul(theta));
        let flow = GradientFlow::new(&DVector::repeat(3, scale))?;
        let flow = flow.until(0.5, gradient)?.until(2.0, gradient)?;
        let end = rates.map(|a: f64| scale * (-2.0 * a).exp());
        let average = rates.map(|a: f64| -scale * (-2.0 * a).exp_m1() / (2.0 * a));
        assert!((flow.point() - end).amax() <= flow.error());
        assert!((flow.average() - average).amax() <= flow.error());
        assert!(flow.error() < 1e-6 * scale);
    }
    let still = GradientFlow::new(&dvector![0.0])?.until(5.0, |theta| Ok(theta.clone()))?;
    assert_eq!(still.point()[0], 0.0);
    Ok(())
}

#[test]
fn divergence_is_an_error_that_names_the_step_size() -> Outcome {
    let start = Descent::new(&dvector![1.0], 3.0)?;
    assert_refused(start.clone().gradient_descent(5000, |theta| Ok(theta.clone())), "below η = 3");
    assert_refused(
        start.clone().gradient_descent(50, |theta| Ok(theta.map(|x| x.powi(9)))),
        "diverged",
    );
    let (x, y) = (DMatrix::repeat(900, 1, 1e3), DVector::repeat(900, 1.0));
    assert_refused(start.clone().one_pass_sgd(&x, &y, SquareLoss, LinearPredictor), "diverged");
    let risk = EmpiricalRisk::new(&x, &y, PowerLoss::new(8.0)?, LinearPredictor)?;
    assert_refused(start.clone().batch_sgd(&risk, 2, 900, &mut seeded(1)), "diverged");
    let mut learner = start.clone();
    assert_refused(learner.step(&[f64::NAN]), "gradient[0] must be a finite number");
    assert_eq!((learner.point(), learner.round()), (start.point(), 1));
    let blow_up = GradientFlow::new(&dvector![1.0])?.until(2.0, |x| Ok(x.map(|x| -x * x)));
    assert!(blow_up.is_err());
    Ok(())
}

#[test]
fn bad_input_is_named() -> Outcome {
    let (x, y) = classes(6, 2);
    let start = || Descent::new(&dvector![0.0, 0.0], 0.1);
    let risk = EmpiricalRisk::new(&x, &y, HingeLoss, LinearPredictor)?;
    assert_refused(Descent::new(&dvector![0.0], 0.0), "the step size η");
    assert_refused(Descent::new(&DVector::zeros(0), 1.0), "empty");
    assert_refused(
        Descent::projected(Simplex, &dvector![0.0, 0.0], 1.0),
        "distance from the start",
    );
    assert_refused(start()?.gradient_descent(0, |theta| Ok(theta.clone())), "the horizon T");
    assert_refused(start()?.gradient_descent(2, |_| Ok(dvector![1.0])), "length of the gradient");
    assert_refused(start()?.batch_sgd(&risk, 7, 5, &mut seeded(1)), "the batch size B");
    assert_refused(start()?.one_pass_sgd(&x, &y, HardLoss, LinearPredictor), "the hard loss");
    assert_refused(start()?.one_pass_sgd(&x, &y, HingeLoss, AffinePredictor), "length of θ");
    for row in [0, 5] {
        let holed = x.map_with_location(|i, j, v| if (i, j) == (row, 1) { f64::NAN } else { v });
        let run = start()?.one_pass_sgd(&holed, &y, HingeLoss, LinearPredictor);
        assert_refused(run, &format!("entry ({row}, 1)"));
    }
    assert_refused(
        EmpiricalRisk::new(&x, &DVector::zeros(6), LogisticLoss, LinearPredictor),
        "y[0]",
    );
    assert_refused(risk.batch_gradient(&dvector![0.0, 0.0], &[6]), "a row of the batch");
    assert_refused(risk.clone().penalised(-1.0), "the penalty λ");
    assert_refused(PowerLoss::new(0.5), "the exponent q");
    assert_refused(descent_step(1e300, 1e-300, 1), "the step size");
    assert_refused(descent_bound(1.0, f64::NAN, 1), "the gradient bound L");
    assert_refused(GradientFlow::new(&dvector![1.0])?.until(-1.0, |x| Ok(x.clone())), "the time T");

    let named = |columns| Labelled::new(x.clone(), 1..=6, columns);
    let mixed = [true, false, true, false, true, false];
    let fit = LogisticFit::of(&named(["age", "dose"])?, &mixed, 0.1)?;
    assert_refused(fit.scores(&named(["dose", "age"])?), "must be age, dose");
    assert_refused(LogisticFit::of(&x, &[true; 6], 0.1), "all true");
    assert_refused(LogisticFit::of(&DMatrix::repeat(6, 1, 0.1), &mixed, 0.1), "constant");
    Ok(())
}

#[test]
fn a_flow_gets_under_way_from_the_smallest_start() -> Result<()> {
    let flow = GradientFlow::new(&dvector![5e-324])?.until(1.0, |_| Ok(dvector![-1.0]))?;
    assert!((flow.point()[0] - 1.0).abs() < 1e-12);
    Ok(())
}

#[test]
fn the_limit_of_divergence_is_on_each_coordinate_and_not_on_their_sum() -> Result<()> {
    let mut descent = Descent::new(&DVector::zeros(3), 1.0)?;
    descent.step(&[9e149; 3])?;
    assert_refused(descent.step(&[9e149, 0.0, 0.0]), "passed 1e150");
    Ok(())
}
