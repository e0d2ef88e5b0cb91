//! Chapter 3: learners, aggregation, hindsight and mirror descent.

mod common;

use common::assert_refused;
use mathia::prelude::*;

fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_close, "{found:?} is not {expected:?}");
}

/// Biased and noisy forecasts of outcomes in [0, 1], all of them moved by `change`.
fn season(d: usize, rounds: usize, seed: u64, change: impl Fn(f64) -> f64) -> Result<Forecasts> {
    let mut rng = seeded(seed);
    let y = DVector::from_fn(rounds, |_, _| rng.random::<f64>());
    let h = DMatrix::from_fn(rounds, d, |t, j| {
        y[t] + (j as f64 / d as f64 - 0.3) + (1 + j % 3) as f64 * (rng.random::<f64>() - 0.5)
    });
    Forecasts::new(&h.map(&change), &y.map(&change))
}

#[test]
fn weights_survive_huge_totals_of_either_sign() -> Result<()> {
    for totals in [[800.0, 801.0], [-800.0, -799.0]] {
        let mut learner = ExponentialWeights::new(2, 1.0)?;
        learner.observe(&totals)?;
        assert_close(learner.weights(), &[0.731_058_578_630, 0.268_941_421_370], 1e-12);
    }
    let mut learner = ExponentialWeights::new(2, 1e300)?;
    learner.observe(&[1e290, -1e290])?;
    assert_eq!(learner.weights(), [0.0, 1.0]);
    Ok(())
}

#[test]
fn a_weight_that_underflows_comes_back() -> Result<()> {
    fn fall_and_rise(mut learner: impl SimplexLearner) -> Result<()> {
        learner.observe(&[5000.0, 0.0])?;
        assert_eq!(learner.weights(), [0.0, 1.0]);
        learner.observe(&[0.0, 5000.0])?;
        assert_close(learner.weights(), &[0.5, 0.5], 1e-12);
        Ok(())
    }
    fall_and_rise(ExponentialWeights::new(2, 1.0)?)?;
    fall_and_rise(MirrorDescent::projected(NegativeEntropy, Simplex, &dvector![0.5, 0.5], 1.0)?)
}

#[test]
fn the_fast_aggregation_is_the_literal_one() -> Result<()> {
    for d in [1, 2, 15, 16, 17, 100] {
        let forecasts = season(d, 200, 1, |x| x)?;
        for feedback in [Feedback::Losses, Feedback::Gradients] {
            let (mut theta, mut predictions) = (DVector::repeat(d, 1.0 / d as f64), Vec::new());
            for (h, y) in forecasts.iter() {
                let h = DVector::from_column_slice(h);
                let prediction = theta.dot(&h);
                let charges = match feedback {
                    Feedback::Losses => h.map(|h| (h - y).powi(2)),
                    Feedback::Gradients => 2.0 * (prediction - y) * h,
                };
                theta.component_mul_assign(&charges.map(|charge| (-0.1 * charge).exp()));
                theta /= theta.sum();
                predictions.push(prediction);
            }
            let run =
                forecasts.aggregate(ExponentialWeights::new(d, 0.1)?, feedback, SquareLoss)?;
            assert_close(run.predictions().as_slice(), &predictions, 1e-12);
            assert_close(run.weights(), theta.as_slice(), 1e-12);
        }
    }
    Ok(())
}

#[test]
fn a_prediction_never_depends_on_its_own_outcome() -> Result<()> {
    let advice = dmatrix![1.0, 2.0; 3.0, 5.0; 2.0, 7.0];
    let predictions = |last: f64| -> Result<DVector<f64>> {
        let forecasts = Forecasts::new(&advice, &dvector![1.0, 4.0, last])?;
        let learner = ExponentialWeights::new(2, 0.5)?;
        Ok(forecasts.aggregate(learner, Feedback::Gradients, SquareLoss)?.predictions().clone())
    };
    assert_eq!(predictions(0.0)?, predictions(100.0)?);
    Ok(())
}

#[test]
fn the_best_mixture_is_certified_for_smooth_losses() -> Result<()> {
    for (d, rounds) in [(1, 5), (2, 1), (3, 50), (10, 4), (20, 300), (60, 100)] {
        for seed in 0..5 {
            let forecasts = season(d, rounds, seed, |x| x)?;
            let best = forecasts.best_mixture(SquareLoss)?;
            let theta = best.weights.as_slice();
            assert_eq!(forecasts.mixture_loss(theta, SquareLoss)?, best.total_loss);
            let mut gradient = DVector::zeros(d);
            for (h, y) in forecasts.iter() {
                let h = DVector::from_column_slice(h);
                gradient += 2.0 * (best.weights.dot(&h) - y) * h;
            }
            let gap = gradient.dot(&best.weights) - gradient.min();
            assert!(gap.max(best.gap) < 1e-9, "d = {d}, T = {rounds}: {gap:e}, {:e}", best.gap);
            let cubic = forecasts.best_mixture(PowerLoss::new(3.0)?)?;
            assert!(cubic.gap < 1e-7, "d = {d}, T = {rounds}: {:e}", cubic.gap);
        }
    }
    Ok(())
}

#[test]
fn the_best_mixture_gets_past_the_corners_of_the_absolute_loss() -> Result<()> {
    let absolute = PowerLoss::new(1.0)?;
    for (d, seed) in [(2, 0), (3, 1), (3, 2), (5, 3), (10, 4)] {
        let best = season(d, 101, seed, |x| x)?.best_mixture(absolute)?;
        assert!(best.gap < 1e-5 * best.total_loss, "d = {d}: {best:?}");
    }
    // The best constant is the median, 3, which costs 2 + 0 + 6.
    let advice = DMatrix::from_fn(3, 2, |_, j| 10.0 * j as f64);
    let best = Forecasts::new(&advice, &dvector![1.0, 3.0, 9.0])?.best_mixture(absolute)?;
    assert_close(&[best.weights[1], best.total_loss], &[0.3, 8.0], 1e-6);
    assert!(best.total_loss - best.gap <= 8.0 + 1e-12);
    Ok(())
}

#[test]
fn the_best_mixture_ignores_units_origins_and_copies() -> Result<()> {
    let plain = season(6, 80, 3, |x| x)?.best_mixture(SquareLoss)?.weights;
    for (scale, shift) in [(1e-100, 0.0), (1e100, 0.0), (1.0, 1e6)] {
        let moved = season(6, 80, 3, |x| scale * x + shift)?.best_mixture(SquareLoss)?;
        assert_close(moved.weights.as_slice(), plain.as_slice(), 1e-7);
    }
    let copies = Forecasts::new(&dmatrix![0.0, 0.0, 4.0, 4.0], &dvector![1.0])?;
    assert!(copies.best_mixture(SquareLoss)?.total_loss < 1e-28);
    Ok(())
}

/// φ(θ) = −Σ log θⱼ, whose gradients are the negative vectors only.
struct LogBarrier;

impl MirrorMap for LogBarrier {
    fn value(&self, theta: &DVector<f64>) -> Result<f64> {
        Ok(-theta.map(f64::ln).sum())
    }

    fn gradient(&self, theta: &DVector<f64>) -> Result<DVector<f64>> {
        Ok(theta.map(|x| -1.0 / x))
    }

    fn gradient_inverse(&self, dual: &DVector<f64>) -> Result<DVector<f64>> {
        if dual.max() >= 0.0 {
            return Err(Error::invalid("the dual point", "negative", dual.max()));
        }
        self.gradient(dual)
    }
}

impl BregmanSet<LogBarrier> for Cuboid {
    fn bregman_projection(&self, _: &LogBarrier, omega: &DVector<f64>) -> Result<DVector<f64>> {
        self.project(omega)
    }
}

#[test]
fn a_readers_map_descends_and_may_refuse_a_step() -> Result<()> {
    let set = Cuboid::new(&[0.25], &[2.0])?;
    let mut descent = MirrorDescent::projected(LogBarrier, set, &dvector![1.0], 1.0)?;
    descent.step(&[1.0])?;
    assert_eq!(descent.point()[0], 0.5);
    assert_refused(descent.step(&[-3.0]), "the dual point must be negative");
    assert_eq!(descent.point()[0], 0.5);
    descent.step(&[6.0])?;
    assert_eq!(descent.point()[0], 0.25);
    assert_refused(LogBarrier.divergence(&dvector![-1.0], &dvector![1.0]), "NaN");
    Ok(())
}

#[test]
fn close_points_and_small_steps_keep_their_digits() -> Result<()> {
    let h = 2.0_f64.powi(-40);
    let divergence = NegativeEntropy.divergence(&dvector![1.0 + h], &dvector![1.0])?;
    assert_close(&[divergence / (h * h)], &[0.5], 1e-11);
    assert_close(&[soft_minimum(&[0.5, 0.5], &[0.0, 1.0], 1e-20)?], &[0.5], 1e-15);
    assert_eq!(soft_minimum(&[0.0, 1.0], &[0.0, 5000.0], 1.0)?, 5000.0);
    assert_eq!(coin_flip_regret(1, 1000)?, 0.0);
    Ok(())
}

#[test]
fn bad_input_is_named_and_changes_nothing() -> Result<()> {
    assert_refused(ExponentialWeights::new(0, 1.0), "the number of experts d");
    assert_refused(ExponentialWeights::new(usize::MAX, 1.0), "the number of experts d");
    for eta in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_refused(ExponentialWeights::new(2, eta), "the step size η");
        assert_refused(MirrorDescent::new(HalfSquaredNorm, &dvector![1.0], eta), "the step size η");
    }
    let mut learner = ExponentialWeights::new(2, 1.0)?;
    assert_refused(learner.observe(&[1.0]), "the length of losses");
    for loss in [f64::NAN, f64::INFINITY, 1e300] {
        assert_refused(learner.observe(&[1.0, loss]), "losses[1]");
    }
    assert_eq!(learner, ExponentialWeights::new(2, 1.0)?);
    assert_refused(linear_regret(learner.clone(), [[0.0; 2]; 0]), "the number of rounds");
    assert_refused(linear_regret(learner.clone(), [[0.0; 2], [f64::NAN; 2]]), "in round 2");

    assert_refused(Forecasts::new(&dmatrix![1.0, f64::NAN], &dvector![1.0]), "entry (0, 1)");
    assert_refused(Forecasts::new(&dmatrix![1.0], &dvector![1.0, 2.0]), "length of outcomes");
    let forecasts = Forecasts::new(&dmatrix![1.0, 2.0; 1e200, 0.0], &dvector![1.0, 1.0])?;
    assert_refused(forecasts.aggregate(learner, Feedback::Losses, SquareLoss), "in round 2");
    let three = ExponentialWeights::new(3, 1.0)?;
    assert_refused(forecasts.aggregate(three, Feedback::Losses, SquareLoss), "weights");
    assert_refused(forecasts.mixture_loss(&[0.5, 0.6], SquareLoss), "the sum of weights");

    let on_simplex = |start| MirrorDescent::projected(NegativeEntropy, Simplex, &start, 1.0);
    assert_refused(on_simplex(dvector![1.0, 0.0]), "θ[1] must be positive");
    assert_refused(on_simplex(dvector![1.0, 1.0]), "the distance from the start");
    assert_refused(exponential_weights_step(1, 10, 1.0), "at least 2");
    assert_refused(exponential_weights_bound(2, 0, 1.0), "the horizon T");
    assert_refused(seesaw_outcomes(5, 6), "the length of the run");
    Ok(())
}

#[cfg(feature = "data")]
mod tables {
    use super::*;

    /// The total squared errors of Heat, Sun, Local, (3.7) and (3.13).
    fn ozone_totals(table: &DataFrame) -> Result<Vec<f64>> {
        let forecasts = ozone_forecasts(table)?;
        let mut totals = forecasts.expert_losses(SquareLoss)?.as_slice().to_vec();
        for (eta, feedback) in [(0.004, Feedback::Losses), (0.002, Feedback::Gradients)] {
            let learner = ExponentialWeights::new(3, eta)?;
            totals.push(forecasts.aggregate(learner, feedback, SquareLoss)?.total_loss());
        }
        Ok(totals)
    }

    #[test]
    fn the_embedded_ozone_days_give_the_reference_totals() -> Result<()> {
        let expected = [12176.288, 15968.749, 15637.317, 12735.510, 12262.042];
        assert_close(&ozone_totals(&rennes_ozone()?)?, &expected, 1e-3);
        Ok(())
    }

    #[test]
    #[ignore = "needs the complete ozone file, which is not ours to ship: set MATHIA_OZONE to its path"]
    fn the_complete_ozone_file_gives_the_table_of_the_notes() -> Result<()> {
        let path = std::env::var("MATHIA_OZONE").expect("MATHIA_OZONE names the complete file");
        let expected = [26348.0, 29013.0, 35930.0, 26577.0, 23381.0];
        assert_close(&ozone_totals(&read_table(path)?)?, &expected, 1.0);
        Ok(())
    }

    #[test]
    fn faults_in_a_table_are_named() -> Result<()> {
        let table = parse_table("day,sold,Ada,Bo\nMon,10,9,13\nTue,20,,20")?;
        assert_refused(Forecasts::of(&table, "sold", &["Ada", "Bo"]), "row 2 of column \"Ada\"");
        assert_refused(Forecasts::of(&table, "sold", &["Bo", "sold"]), "other than the outcome");
        assert_refused(Forecasts::of(&table, "bought", &["Bo"]), "\"bought\"");
        assert_refused(ozone_forecasts(&table), "\"maxO3\"");
        Ok(())
    }
}
