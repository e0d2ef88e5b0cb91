//! Gaussian vectors: their draws, their units, and bad input.

mod common;

use common::assert_refused;
use mathia::prelude::*;

fn walk(steps: usize) -> DMatrix<f64> {
    DMatrix::from_fn(steps, steps, |a, b| (a.min(b) + 1) as f64)
}

#[test]
fn entries_are_standard_and_never_repeat() -> Result<()> {
    let mut entries = gaussian_matrix(300, 400, &mut seeded(1))?.as_slice().to_vec();
    entries.sort_by(f64::total_cmp);
    assert!(entries.windows(2).all(|pair| pair[0] < pair[1]));
    // The Dvoretzky-Kiefer-Wolfowitz band at level 1e-10.
    let n = entries.len() as f64;
    let band = (2e10_f64.ln() / (2.0 * n)).sqrt();
    for (i, &z) in entries.iter().enumerate() {
        assert!((gaussian_tail(-z)? - i as f64 / n).abs() <= band);
    }
    Ok(())
}

#[cfg(feature = "threads")]
#[test]
fn entries_do_not_depend_on_the_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| gaussian_matrix(300, 400, &mut seeded(1)).unwrap())
    };
    assert_eq!(on(1), on(3));
    let one_piece = gaussian_matrix(300, 1, &mut seeded(1)).unwrap();
    assert_eq!(on(2).column(0), one_piece.column(0));
}

#[test]
fn draws_have_the_mean_and_the_covariance() -> Result<()> {
    let mean = dvector![1.0, -2.0, 30.0];
    let draws = GaussianVector::new(&mean, &walk(3))?.sample(100_000, &mut seeded(2))?;
    let centred = draws.map_with_location(|_, j, y| y - mean[j]);
    // Seven standard errors of the most variable entry.
    assert!(centred.row_mean().amax() < 7.0 * (3.0 / 1e5_f64).sqrt());
    assert!((centred.tr_mul(&centred) / 1e5 - walk(3)).amax() < 7.0 * (18.0 / 1e5_f64).sqrt());
    Ok(())
}

#[test]
fn singular_laws_stay_in_their_subspace() -> Result<()> {
    let mut rng = seeded(3);
    for rank in 1..8 {
        let span = gaussian_matrix(8, rank, &mut rng)?;
        let law = GaussianVector::centred(&(&span * span.transpose()))?;
        let outside = DMatrix::identity(8, 8) - projector_on_span(&span)?;
        assert_eq!(law.rank(), rank);
        assert!((law.sample(20, &mut rng)? * outside).amax() < 1e-11);
        assert!(law.density(&DVector::zeros(8)).is_err() && law.given(&[(0, 1.0)]).is_err());
    }
    let constant = GaussianVector::new(&dvector![4.0], &dmatrix![0.0])?;
    assert_eq!(constant.sample(2, &mut rng)?, dmatrix![4.0; 4.0]);
    let line = GaussianVector::centred(&dmatrix![1.0, 3.0; 3.0, 9.0])?;
    assert_eq!(line.affine(&dmatrix![0.3, -0.1], &dvector![0.0])?.rank(), 0);
    assert_eq!(projector_on_span(&DMatrix::zeros(2, 1))?, DMatrix::zeros(2, 2));
    Ok(())
}

#[test]
fn units_do_not_matter() -> Result<()> {
    let units = DMatrix::from_diagonal(&dvector![1e-120, 1.0, 1e120]);
    let plain = GaussianVector::centred(&walk(3))?;
    let scaled = plain.affine(&units, &DVector::zeros(3))?;
    assert!((scaled.partial_correlations()? - plain.partial_correlations()?).amax() < 1e-13);
    assert!((scaled.given(&[(2, 3e120)])?.mean()[0] / 1e-120 - 1.0).abs() < 1e-13);
    let y = dvector![1.0, 0.0, 2.0];
    assert!((scaled.log_density(&(units * &y))? - plain.log_density(&y)?).abs() < 1e-12);
    Ok(())
}

#[test]
fn a_pinned_walk_is_a_bridge() -> Result<()> {
    let law = GaussianVector::new(&DVector::from_element(50, 7.0), &walk(50))?;
    let bridge = law.given(&[(49, 107.0)])?;
    for t in 1..50 {
        let time = t as f64;
        assert!((bridge.mean()[t - 1] - (7.0 + 2.0 * time)).abs() < 1e-9);
        assert!((bridge.covariance()[(t - 1, t - 1)] - time * (50.0 - time) / 50.0).abs() < 1e-9);
    }
    Ok(())
}

#[test]
fn bad_input_is_named() -> Result<()> {
    let refusal = |covariance| GaussianVector::centred(&covariance).unwrap_err().to_string();
    assert!(refusal(dmatrix![1e20, 0.0; 0.0, -1.0]).contains("variance of coordinate 1"));
    assert!(refusal(dmatrix![0.0, 1.0; 1.0, 1.0]).contains("coordinates 0 and 1"));
    assert!(refusal(dmatrix![4.0, 1.0; 0.0, 4.0]).contains("symmetric"));
    assert!(refusal(dmatrix![1.0, 0.0]).contains("square"));
    assert!(refusal(dmatrix![f64::NAN]).contains("NaN"));
    assert!(refusal(DMatrix::zeros(0, 0)).contains("0 × 0"));
    assert!(refusal(DMatrix::identity(3, 3).add_scalar(-0.45)).contains("least eigenvalue"));
    let law = GaussianVector::centred(&walk(2))?;
    assert_refused(law.given(&[(2, 0.0)]), "coordinate must be between 0 and 1, but it is 2");
    assert_refused(law.given(&[(0, f64::NAN)]), "the value of coordinate 0");
    assert_refused(law.given(&[(0, 1.0), (0, 1.0)]), "coordinate 0 must be given once");
    assert_refused(law.given(&[(0, 1.0), (1, 1.0)]), "coordinates must be between 0 and 1");
    assert!(law.regression(2).is_err() && law.density(&dvector![0.0]).is_err());
    assert!(law.affine(&dmatrix![1e200, 0.0], &dvector![0.0]).is_err());
    assert!(law.affine(&dmatrix![1.0], &dvector![0.0]).is_err());
    for (rows, columns) in [(0, 1), (1, 0), (usize::MAX, 2), (100_000, 100_000)] {
        assert!(gaussian_matrix(rows, columns, &mut seeded(0)).is_err());
    }
    assert!(chi_square_density(0, 1.0).is_err() && chi_square_density(1, f64::NAN).is_err());
    Ok(())
}
