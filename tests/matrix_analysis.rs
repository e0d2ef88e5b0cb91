//! Matrix norms, low-rank approximation and the generators.

use mathia::prelude::*;

fn norms(a: &DMatrix<f64>) -> Result<[f64; 4]> {
    Ok([operator_norm(a)?, ky_fan_norm(a, 2.0, 2)?, frobenius_norm(a)?, nuclear_norm(a)?])
}

#[test]
fn norms_see_only_the_singular_values_at_any_scale() -> Result<()> {
    let a = matrix_with_singular_values(7, 5, &[3.0, 12.0, 4.0], &mut seeded(1))?;
    for scale in [1.0, -1e-200, 1e200] {
        for matrix in [&a * scale, a.transpose() * scale] {
            for (found, known) in norms(&matrix)?.into_iter().zip([12.0, 160f64.sqrt(), 13.0, 19.0])
            {
                assert!((found / scale.abs() - known).abs() < 1e-13);
            }
        }
    }
    assert_eq!(norms(&DMatrix::zeros(3, 2))?, [0.0; 4]);
    Ok(())
}

#[test]
fn ky_fan_norms_reach_the_other_three() -> Result<()> {
    let a = matrix_with_singular_values(4, 3, &[3.0, 12.0, 4.0], &mut seeded(2))?;
    for (p, q, known) in [(1.0, 99, 19.0), (2.0, 3, 13.0), (1e4, 3, 12.0), (f64::INFINITY, 3, 12.0)]
    {
        assert!((ky_fan_norm(&a, p, q)? - known).abs() < 1e-13);
    }
    Ok(())
}

#[test]
fn truncation_has_the_rank_and_the_error_foreseen() -> Result<()> {
    let values: Vec<f64> = (0..40).map(|k| 0.7f64.powi(k)).collect();
    let a = matrix_with_singular_values(90, 40, &values, &mut seeded(3))?;
    let errors = low_rank_errors(&a)?;
    for q in [0, 1, 5, 20, 39, 40, usize::MAX] {
        let best = best_low_rank(&a, q)?;
        assert_eq!(Svd::of(&best)?.rank(), q.min(40));
        assert!((frobenius_norm(&(&a - best))? - errors[q.min(40)]).abs() < 1e-13);
    }
    Ok(())
}

#[test]
fn orthonormal_frames_favour_no_sign_and_no_entry() -> Result<()> {
    let runs = 4000;
    let frames = simulate(runs, &mut seeded(4), |rng| random_orthonormal(3, 3, rng))?;
    // On the sphere of ℝ³ each coordinate is uniform on [−1, 1], and half of the frames are direct.
    let margin = hoeffding_deviation(runs, 1.0, 25.0)?;
    let share = |event: &dyn Fn(&DMatrix<f64>) -> bool| {
        frames.iter().filter(|q| event(q)).count() as f64 / runs as f64
    };
    for entry in 0..9 {
        for t in [-0.5, 0.0, 0.5] {
            assert!((share(&|q| q[entry] < t) - (1.0 + t) / 2.0).abs() < margin);
        }
    }
    assert!((share(&|q| q.determinant() > 0.0) - 0.5).abs() < margin);
    Ok(())
}

#[test]
fn a_subspace_that_meets_the_kernel_has_no_least_stretch() -> Result<()> {
    let (least, greatest) = stretch_on(&dmatrix![3.0, 4.0], &DMatrix::identity(2, 2))?;
    assert_eq!(least, 0.0);
    assert!((greatest - 5.0).abs() < 1e-14);
    Ok(())
}

#[test]
fn bad_input_is_named() {
    let (a, rng) = (dmatrix![1.0, 2.0; 3.0, 4.0], &mut seeded(5));
    for (error, words) in [
        (frobenius_norm(&dmatrix![1.0, f64::NAN]).err(), "entry (0, 1)"),
        (nuclear_norm(&(DMatrix::identity(2, 2) * 1e308)).err(), "too large"),
        (frobenius_product(&a, &dmatrix![1.0, 2.0]).err(), "1 × 2"),
        (ky_fan_norm(&a, 0.5, 1).err(), "the exponent p"),
        (ky_fan_norm(&a, 2.0, 0).err(), "the number of terms q"),
        (best_low_rank(&DMatrix::zeros(0, 3), 0).err(), "0 × 3"),
        (stretch_on(&a, &dmatrix![0.0; 0.0]).err(), "the dimension of the span"),
        (stretch_on(&a, &dmatrix![1.0]).err(), "the length of a spanning column"),
        (random_orthonormal(2, 3, rng).err(), "between 1 and 2"),
        (random_orthonormal(usize::MAX, 2, rng).err(), "entries"),
        (matrix_with_singular_values(3, 2, &[1.0; 3], rng).err(), "between 1 and 2"),
        (matrix_with_singular_values(3, 2, &[1.0, -1.0], rng).err(), "values[1]"),
        (matrix_with_singular_values(1 << 20, 1 << 20, &[1.0], rng).err(), "entries"),
        (symmetric_with_eigenvalues(&[], rng).err(), "empty"),
    ] {
        let message = error.map(|error| error.to_string()).unwrap_or_default();
        assert!(message.contains(words), "{message:?} lacks {words:?}");
    }
}

#[test]
fn values_tied_to_the_last_bit_do_not_stall_the_iterations() -> Result<()> {
    // A first run of faer's QR iterations does not converge on this matrix.
    let u = DVector::from_vec(seeded(32278).draws(StandardNormal, 10)).normalize();
    let a = DMatrix::identity(10, 10) * 0.1 + &u * u.transpose() * 0.9;
    let known = DVector::from_fn(10, |k, _| if k == 0 { 1.0 } else { 0.1 });
    assert!((singular_values(&a)? - &known).amax() < 1e-14);
    assert!((Svd::of(&a)?.values() - known).amax() < 1e-14);
    assert!((best_low_rank(&a, 1)? - &u * u.transpose()).amax() < 1e-14);
    Ok(())
}
