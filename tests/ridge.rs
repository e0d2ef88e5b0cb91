//! Least squares, ridge, and the exact risk of ridge.

use mathia::prelude::*;

fn assert_close(found: &DVector<f64>, expected: &DVector<f64>, tolerance: f64) {
    let gap = (found - expected).amax();
    assert!(gap <= tolerance * expected.amax(), "off by {gap:e}: {found} for {expected}");
}

fn normal_vector(n: usize, rng: &mut Generator) -> DVector<f64> {
    DVector::from_vec(rng.draws(StandardNormal, n))
}

/// `count` singular values that fall evenly, on a log scale, from 1 to 1/`spread`.
fn falling(count: usize, spread: f64) -> Vec<f64> {
    evenly(0.0, -1.0, count).map(|power| spread.powf(power)).collect()
}

#[test]
fn twin_columns_share_their_coefficient_at_any_penalty() -> Result<()> {
    let x = dmatrix![1.0, 1.0; 2.0, 2.0; 3.0, 3.0];
    // The second response adds a residual, which a singular value born of rounding would amplify.
    for y in [dvector![2.0, 4.0, 6.0], dvector![3.0, 5.0, 5.0]] {
        for lambda in [1e6, 1.0, 1e-6, 1e-12, 1e-15, 1e-18, 0.0] {
            assert_close(
                &ridge(&x, &y, lambda)?,
                &DVector::repeat(2, 28.0 / (28.0 + lambda)),
                1e-14,
            );
        }
    }
    Ok(())
}

#[test]
fn a_wide_problem_tends_to_the_shortest_solution() -> Result<()> {
    let (x, y) = (dmatrix![1.0, 0.0, 0.0; 0.0, 1.0, 0.0], dvector![1.0, 3.0]);
    assert_close(&ridge(&x, &y, 1e-18)?, &dvector![1.0, 3.0, 0.0], 1e-15);
    assert_close(&least_squares(&x, &y)?, &dvector![1.0, 3.0, 0.0], 1e-15);
    Ok(())
}

#[test]
fn every_shape_and_conditioning_gives_the_formula() -> Result<()> {
    let mut rng = seeded(1);
    let lambdas = [0.0, 1e-8, 0.01, 5.0];
    for (n, p, rank) in [(7, 3, 3), (3, 7, 3), (200, 40, 40), (200, 40, 25), (40, 200, 40)] {
        for spread in [1.0, 20.0, 40.0, 1e4] {
            let x = matrix_with_singular_values(n, p, &falling(rank, spread), &mut rng)?;
            let y = normal_vector(n, &mut rng);
            let path = ridge_path(&x, &y, &lambdas)?;
            for (beta, lambda) in path.column_iter().zip(lambdas) {
                let formula = ridge_matrix(&x, lambda)? * &y;
                assert_close(&beta.into(), &formula, 1e-13 * spread);
                let gradient = x.tr_mul(&(&x * beta - &y)) + beta * lambda;
                assert!(gradient.norm() <= 1e-13 * (beta.norm() + y.norm()));
            }
        }
    }
    Ok(())
}

#[test]
fn an_ill_conditioned_system_keeps_the_digits_that_its_gram_matrix_would_lose() -> Result<()> {
    let mut rng = seeded(2);
    let x = matrix_with_singular_values(300, 40, &falling(40, 1e8), &mut rng)?;
    let beta = normal_vector(40, &mut rng);
    assert_close(&least_squares(&x, &(&x * &beta))?, &beta, 1e-7);
    Ok(())
}

#[test]
fn units_do_not_matter() -> Result<()> {
    let mut rng = seeded(3);
    for (n, p, spread) in [(6, 4, 3.0), (100, 32, 3.0), (100, 32, 100.0)] {
        let x = matrix_with_singular_values(n, p, &falling(p, spread), &mut rng)?;
        let y = normal_vector(n, &mut rng);
        let beta = ridge(&x, &y, 0.5)?;
        for scale in [1e-150, 1e150] {
            let scaled = ridge(&(&x * scale), &(&y * scale), 0.5 * scale * scale)?;
            assert_close(&scaled, &beta, 1e-12);
        }
    }
    Ok(())
}

#[test]
fn a_zero_design_estimates_zero() -> Result<()> {
    for (n, p) in [(3, 2), (80, 40)] {
        let (x, y) = (DMatrix::zeros(n, p), DVector::repeat(n, 1.0));
        assert_eq!(least_squares(&x, &y)?, DVector::zeros(p));
        assert_eq!(ridge_matrix(&x, 0.0)?, DMatrix::zeros(p, n));
        let risk = RidgeRisk::of(&x, &DVector::repeat(p, 1.0), 1.0)?;
        assert!((risk.mean_squared_error(0.0)? - p as f64).abs() < 1e-13);
    }
    Ok(())
}

#[test]
fn the_risk_is_the_average_over_every_sign_of_the_noise() -> Result<()> {
    let mut rng = seeded(4);
    for (p, rank) in [(3, 3), (9, 6), (9, 2)] {
        let x = matrix_with_singular_values(6, p, &falling(rank, 5.0), &mut rng)?;
        let beta = normal_vector(p, &mut rng);
        let risk = RidgeRisk::of(&x, &beta, 0.25)?;
        for lambda in [0.0, 0.1, 30.0] {
            let mut total = 0.0;
            for signs in 0..64 {
                let noise = DVector::from_fn(6, |i, _| f64::from(signs >> i & 1) - 0.5);
                total += (ridge(&x, &(&x * &beta + noise), lambda)? - &beta).norm_squared();
            }
            let bias = (ridge(&x, &(&x * &beta), lambda)? - &beta).norm_squared();
            assert!((risk.squared_bias(lambda)? - bias).abs() < 1e-12);
            assert!((risk.mean_squared_error(lambda)? - total / 64.0).abs() < 1e-12);
        }
    }
    Ok(())
}

#[test]
fn a_part_of_beta_that_is_only_rounding_displays_as_zero() -> Result<()> {
    let x = matrix_with_singular_values(4, 6, &[3.0, 1.0], &mut seeded(1))?;
    let beta = Svd::of(&x)?.right().column(0) * 2.0;
    let text = RidgeRisk::of(&x, &beta, 1.0)?.to_text();
    let parts: Vec<_> = text.lines().skip(1).filter_map(|line| line.rsplit(' ').next()).collect();
    assert_eq!(parts, ["2", "0", "0"], "{text}");
    Ok(())
}

#[test]
fn bad_input_is_named() {
    let (x, y) = (dmatrix![1.0, 0.0; 0.0, 1.0], dvector![1.0, 2.0]);
    for (error, words) in [
        (ridge(&x, &y, -1.0).err(), "the penalty λ must be finite and at least 0, but it is -1"),
        (ridge(&x, &y, f64::NAN).err(), "NaN"),
        (ridge(&x, &dvector![1.0], 1.0).err(), "the length of y must be 2"),
        (ridge(&x, &dvector![1.0, f64::NAN], 1.0).err(), "y[1]"),
        (ridge(&dmatrix![1.0; f64::INFINITY], &y, 1.0).err(), "entry (1, 0) of X"),
        (ridge(&DMatrix::zeros(0, 2), &y, 1.0).err(), "0 × 2"),
        (ridge_path(&x, &y, &[]).err(), "the number of penalties"),
        (least_squares(&(&x * 1e-200), &(&y * 1e200)).err(), "too large"),
        (RidgeRisk::of(&x, &dvector![1.0], 1.0).err(), "the length of β"),
        (RidgeRisk::of(&x, &y, -1.0).err(), "the variance of the noise"),
        (ridge_shrinkage(-2.0, 1.0).err(), "-2"),
    ] {
        let message = error.map(|error| error.to_string()).unwrap_or_default();
        assert!(message.contains(words), "{message:?} lacks {words:?}");
    }
}
