//! The decompositions, against their definitions and on inputs that break other libraries.

mod common;

use common::gaussian;
use mathia::prelude::*;

/// A random n × p matrix with the given singular values.
fn with_values(n: usize, p: usize, values: &[f64], rng: &mut Generator) -> Result<DMatrix<f64>> {
    let u = Svd::of(&gaussian(n, values.len(), rng))?.left().clone();
    let v = Svd::of(&gaussian(p, values.len(), rng))?.left().clone();
    Ok(u * DMatrix::from_diagonal(&DVector::from_row_slice(values)) * v.transpose())
}

#[track_caller]
fn assert_close(a: &DMatrix<f64>, b: &DMatrix<f64>, what: &str) {
    // A stable decomposition errs by a few ε times the norm of the matrix.
    let unit = b.amax().max(f64::MIN_POSITIVE);
    let (gap, norm) = (((a - b) / unit).norm(), (b / unit).norm());
    assert!(gap <= 1e-13 * norm, "{what}, {:?}: off by {:e}", a.shape(), gap / norm);
}

#[track_caller]
fn assert_orthonormal(q: &DMatrix<f64>, what: &str) {
    let gap = (q.transpose() * q - DMatrix::identity(q.ncols(), q.ncols())).amax();
    assert!(gap < 1e-13, "{what}, {:?}: not orthonormal by {gap:e}", q.shape());
}

#[track_caller]
fn verified_svd(a: &DMatrix<f64>, what: &str) -> Svd {
    let svd = Svd::of(a).unwrap();
    assert_close(
        &(svd.left() * DMatrix::from_diagonal(svd.values()) * svd.right().transpose()),
        a,
        what,
    );
    assert_orthonormal(svd.left(), what);
    assert_orthonormal(svd.right(), what);
    assert!(svd.values().as_slice().is_sorted_by(|a, b| a >= b) && svd.values().min() >= 0.0);
    let gap = (singular_values(a).unwrap() - svd.values()).amax();
    assert!(gap <= 1e-13 * svd.values()[0], "{what}: the values alone are off by {gap:e}");
    svd
}

#[track_caller]
fn verified_eigen(a: &DMatrix<f64>, what: &str) -> Eigen {
    let eigen = Eigen::of_symmetric(a).unwrap();
    let v = eigen.vectors();
    assert_close(&(v * DMatrix::from_diagonal(eigen.values()) * v.transpose()), a, what);
    assert_orthonormal(v, what);
    assert!(eigen.values().as_slice().is_sorted_by(|a, b| a >= b), "{what}");
    eigen
}

#[test]
fn constant_matrices_of_every_shape_have_one_singular_value() {
    for (n, p) in (1..=30).flat_map(|n| (1..=30).map(move |p| (n, p))) {
        for c in [1.0, -0.3] {
            let svd = verified_svd(&DMatrix::from_element(n, p, c), "constant");
            let expected = f64::abs(c) * ((n * p) as f64).sqrt();
            assert!((svd.values()[0] / expected - 1.0).abs() < 1e-14);
            assert_eq!(svd.rank(), 1, "{n} × {p}");
        }
    }
}

#[test]
fn nearly_singular_and_zero_matrices() {
    let svd = verified_svd(&dmatrix![0.8, 1.0; 0.0, 2e-15], "nearly singular");
    assert!((svd.values()[0] - 1.64f64.sqrt()).abs() < 1e-15);
    let zero = verified_svd(&DMatrix::zeros(3, 2), "zero");
    assert_eq!((zero.rank(), zero.pseudo_inverse()), (0, DMatrix::zeros(2, 3)));
}

#[test]
fn values_scale_with_the_matrix() {
    let rng = &mut seeded(1);
    // Past 128 columns faer divides and conquers, which has thresholds of its own.
    for (n, p) in [(4, 3), (3, 9), (150, 140)] {
        let a = gaussian(n, p, rng);
        let symmetric = a.transpose() * &a;
        let (svd, eigen) = (verified_svd(&a, "plain"), verified_eigen(&symmetric, "plain"));
        for exponent in [-300, -150, -20, -12, -10, -5, 5, 7, 9, 20, 150, 300] {
            let (factor, what) = (10f64.powi(exponent), format!("times 1e{exponent}"));
            let values = verified_svd(&(&a * factor), &what).values() / factor;
            assert!((values - svd.values()).amax() < 1e-13 * svd.values()[0], "{what}");
            let values = verified_eigen(&(&symmetric * factor), &what).values() / factor;
            assert!((values - eigen.values()).amax() < 1e-13 * eigen.values()[0], "{what}");
        }
    }
}

#[test]
fn large_matrices_with_ties_gaps_and_low_rank() -> Result<()> {
    let rng = &mut seeded(2);
    for (n, p) in [(140, 140), (200, 150), (135, 400), (256, 256), (420, 410)] {
        let r = n.min(p);
        let spectra: [(&str, Vec<f64>); 5] = [
            ("a projection", vec![1.0; r / 2]),
            ("all tied", vec![1.0; r]),
            ("three ties", (0..r).map(|k| (3 - 3 * k / r) as f64).collect()),
            ("graded", (0..r).map(|k| 0.7f64.powi(k as i32)).collect()),
            ("rank 3", vec![5.0, 2.0, 2.0]),
        ];
        for (what, values) in spectra {
            let a = with_values(n, p, &values, rng)?;
            let svd = verified_svd(&a, what);
            assert!(values.iter().zip(svd.values()).all(|(a, b)| (a - b).abs() < 1e-12), "{what}");
            verified_eigen(&(a.transpose() * &a), what);
        }
        let blocks = DMatrix::from_fn(n, p, |i, j| f64::from(i % 3 == j % 3));
        assert_eq!(verified_svd(&blocks, "blocks").rank(), 3);
        verified_eigen(&(blocks.transpose() * &blocks), "blocks");
        assert_eq!(verified_svd(&DMatrix::from_element(n, p, 1.0), "ones").rank(), 1);
        verified_eigen(&DMatrix::from_element(n, n, 1.0), "ones");
        assert_eq!(verified_svd(&DMatrix::identity(n, p), "identity").rank(), r);
        assert_eq!(verified_svd(&DMatrix::zeros(n, p), "zero").rank(), 0);
        verified_eigen(&DMatrix::zeros(n, n), "zero");
    }
    Ok(())
}

/// faer's divide and conquer, left to itself, loses up to ten digits on most such matrices.
#[test]
fn many_tied_values_above_many_zeros() -> Result<()> {
    let rng = &mut seeded(6);
    for _ in 0..8 {
        verified_svd(&with_values(260, 260, &[1.0; 130], rng)?, "a partial isometry");
    }
    Ok(())
}

#[test]
fn a_tall_matrix_keeps_its_small_singular_values() -> Result<()> {
    let a = with_values(3000, 40, &[1.0, 0.5, 1e-12], &mut seeded(5))?;
    for values in [Svd::of(&a)?.values(), &singular_values(&a)?, &singular_values(&a.transpose())?]
    {
        assert!((values[2] - 1e-12).abs() < 1e-15, "{:e}", values[2]);
    }
    Ok(())
}

#[test]
fn the_values_of_an_oblong_matrix_keep_the_digits_that_a_gram_matrix_loses() -> Result<()> {
    let rng = &mut seeded(8);
    for (n, p) in [(300, 100), (100, 130)] {
        for least in [0.5, 0.04, 0.02, 1e-6, 0.0] {
            // One value stands alone, at the top and then at the bottom.
            for split in [1, 99] {
                let values = DVector::from_fn(100, |k, _| if k < split { 1.0 } else { least });
                let found = singular_values(&with_values(n, p, values.as_slice(), rng)?)?;
                assert!((found - values).amax() < 2e-14, "{n} × {p}, {split} above {least}");
            }
        }
    }
    Ok(())
}

#[test]
fn bad_matrices_are_refused_by_cell_or_shape() {
    let refusals = [
        (dmatrix![1.0, f64::NAN; 0.0, 1.0], "entry (0, 1)"),
        (dmatrix![1.0, 0.0; f64::INFINITY, 1.0], "entry (1, 0)"),
        (DMatrix::zeros(0, 3), "0 × 3"),
        (DMatrix::from_element(2, 2, f64::MAX), "too large"),
    ];
    for (a, cause) in refusals {
        let errors = [
            Svd::of(&a).err(),
            singular_values(&a).err(),
            Svd::leading(&a, 1).err(),
            Eigen::of_symmetric(&a).err(),
        ];
        for error in errors {
            assert!(error.unwrap().to_string().contains(cause), "{cause}");
        }
    }
    let message = |a: DMatrix<f64>| Eigen::of_symmetric(&a).unwrap_err().to_string();
    assert_eq!(message(DMatrix::zeros(2, 3)), "the matrix must be square, but it is 2 × 3");
    assert_eq!(
        message(dmatrix![1e-20, 2e-20; 3e-20, 1e-20]),
        "entry (1, 0) of a symmetric matrix must be 2e-20, like entry (0, 1), but it is 3e-20"
    );
    assert!(Svd::leading(&DMatrix::zeros(2, 3), 3).is_err());
}

#[test]
fn eigenvalues_decrease_with_their_signs() {
    let path = DMatrix::from_fn(5, 5, |i, j| f64::from(i.abs_diff(j) == 1));
    let cases = [
        (dmatrix![5.0, 0.0, 1.0; 0.0, -7.0, 0.0; 1.0, 0.0, 5.0], dvector![6.0, 4.0, -7.0]),
        (dmatrix![1.0, 1e-9; 1e-9, 3.0], dvector![3.0, 1.0]),
        (path, dvector![3f64.sqrt(), 1.0, 0.0, -1.0, -3f64.sqrt()]),
        (dmatrix![-2.0], dvector![-2.0]),
    ];
    for (a, expected) in cases {
        assert!((verified_eigen(&a, "small").values() - expected).amax() < 1e-14);
    }
}

#[test]
fn the_first_of_the_largest_entries_is_positive() -> Result<()> {
    for nudge in [-1e-12, 0.0, 1e-12] {
        for sign in [1.0, -1.0] {
            let svd = Svd::of(&(dmatrix![0.1, 1.0, -1.0 + nudge] * sign))?;
            assert!(svd.right()[1] > 0.0 && svd.left()[0] * sign > 0.0);
        }
    }
    assert!(Svd::of(&dmatrix![1.0, -1.001])?.right()[1] > 0.0);
    Ok(())
}

#[test]
fn the_pseudo_inverse_meets_the_penrose_conditions() -> Result<()> {
    let rng = &mut seeded(3);
    for (n, p) in [(7, 4), (4, 7), (3, 3)] {
        let a = with_values(n, p, &[3.0, 2.0, 1.0], rng)?;
        let inverse = Svd::of(&a)?.pseudo_inverse();
        assert_close(&(&a * &inverse * &a), &a, "A A⁺ A");
        assert_close(&(&inverse * &a * &inverse), &inverse, "A⁺ A A⁺");
        for projection in [&a * &inverse, &inverse * &a] {
            assert_close(&projection, &projection.transpose(), "a projection");
        }
    }
    let tiny = Svd::of(&dmatrix![1e-310, 0.0; 0.0, 1e-310])?.pseudo_inverse();
    assert_eq!(tiny, dmatrix![f64::INFINITY, 0.0; 0.0, f64::INFINITY]);
    Ok(())
}

#[test]
fn leading_terms_keep_the_digits_that_a_gram_matrix_loses() -> Result<()> {
    let rng = &mut seeded(4);
    for (n, p) in [(300, 40), (40, 300), (160, 150), (300, 320)] {
        for third in [0.5, 0.04, 1e-4, 1e-9] {
            for factor in [1.0, 1e200] {
                let a = with_values(n, p, &[1.0, 0.7, third, third / 2.0], rng)? * factor;
                let (leading, whole) = (Svd::leading(&a, 3)?, Svd::of(&a)?);
                assert!((leading.values() / factor - dvector![1.0, 0.7, third]).amax() < 1e-14);
                assert!((leading.right() - whole.right().columns(0, 3)).amax() < 1e-14 / third);
                assert!((leading.left() - whole.left().columns(0, 3)).amax() < 1e-14 / third);
            }
        }
    }
    assert_eq!(Svd::leading(&DMatrix::zeros(50, 40), 2)?.rank(), 0);
    Ok(())
}

#[test]
fn leading_terms_of_large_matrices_with_ties_and_slow_decay() -> Result<()> {
    let rng = &mut seeded(7);
    let spectra: [fn(i32) -> f64; 5] = [
        |k| if k < 5 { 1.0 } else { 0.01 },
        |k| if k < 40 { 1.0 } else { 0.01 },
        |k| 0.8f64.powi(k),
        |k| 1.0 - 1e-3 * f64::from(k),
        |k| f64::from(k == 0),
    ];
    for spectrum in spectra {
        let values: Vec<f64> = (0..300).map(spectrum).collect();
        let a = with_values(340, 300, &values, rng)?;
        let svd = Svd::leading(&a, 3)?;
        assert!(svd.values().iter().zip(&values).all(|(a, b)| (a - b).abs() < 1e-13));
        let sigma = DMatrix::from_diagonal(svd.values());
        assert_close(&(&a * svd.right()), &(svd.left() * &sigma), "A v = σ u");
        assert_close(&a.tr_mul(svd.left()), &(svd.right() * &sigma), "Aᵀu = σ v");
        assert_orthonormal(svd.left(), "leading");
        assert_orthonormal(svd.right(), "leading");
    }
    Ok(())
}

#[test]
fn decompositions_display_their_terms() -> Result<()> {
    let text = Eigen::of_symmetric(&dmatrix![1.0, 2.0; 2.0, 1.0])?.to_text();
    let lines = [
        "        k = 1    k = 2",
        "λₖ          3       -1",
        "vₖ(1)  0.7071   0.7071",
        "vₖ(2)  0.7071  -0.7071",
    ];
    assert_eq!(text, lines.join("\n"));
    let text = Svd::of(&dmatrix![3.0, 4.0])?.to_text();
    assert_eq!(text, "       k = 1\nσₖ         5\nuₖ(1)      1\nvₖ(1)    0.6\nvₖ(2)    0.8");
    Ok(())
}
