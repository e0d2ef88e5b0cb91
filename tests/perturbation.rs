//! Chapter 6: accuracy at tiny angles, invariances, the covering of nets, and bad input.

mod common;

use std::f64::consts::{FRAC_PI_2, SQRT_2};

use common::assert_refused;
use mathia::prelude::*;

#[track_caller]
fn assert_close(found: f64, expected: f64, relative: f64) {
    assert!((found - expected).abs() <= relative * expected.abs(), "{found} is not {expected}");
}

#[test]
fn tiny_angles_keep_their_digits_in_any_basis() -> Result<()> {
    let basis = random_orthonormal(30, 4, &mut seeded(1))?;
    let u = basis.columns(0, 2).into_owned();
    for angle in [1e-12_f64, 1e-8, 1e-3, 1.0, FRAC_PI_2] {
        let v = &u * angle.cos() + basis.columns(2, 2) * angle.sin();
        let mixed = v * random_orthonormal(2, 2, &mut seeded(2))?;
        assert!((subspace_distance(&u, &mixed)? - SQRT_2 * angle.sin()).abs() < 5e-15);
        assert!((subspace_distance(&mixed, &u)? - SQRT_2 * angle.sin()).abs() < 5e-15);
    }
    Ok(())
}

#[test]
fn a_sine_ignores_lengths_and_signs() -> Result<()> {
    for scale in [1e-310, -1.0, 4e307] {
        assert_close(sine_between(&dvector![1.0, 0.0], &(dvector![4.0, 3.0] * scale))?, 0.6, 1e-12);
    }
    Ok(())
}

#[test]
fn davis_kahan_ignores_the_scale_and_the_basis() -> Result<()> {
    let mut rng = seeded(3);
    let a = symmetric_with_gap(8, 3, 2.0, &mut rng)?;
    let b = &a + symmetric_noise(8, 0.1, &mut rng)?;
    let q = random_orthonormal(8, 8, &mut rng)?;
    for quantity in [eigenspace_distance, davis_kahan_bound, davis_kahan_mixed_bound] {
        for scale in [1e-200, 1.0, 1e200] {
            let moved = |m: &DMatrix<f64>| &q * m * q.transpose() * scale;
            assert_close(quantity(&moved(&a), &moved(&b), 3)?, quantity(&a, &b, 3)?, 1e-11);
        }
    }
    Ok(())
}

#[test]
fn the_numerator_takes_the_smaller_norm() -> Result<()> {
    let a = DMatrix::from_diagonal(&dvector![9.0, 9.0, 9.0, 9.0, 1.0]);
    let spike = DMatrix::from_diagonal(&dvector![1.0, 0.0, 0.0, 0.0, 0.0]);
    assert_close(davis_kahan_bound(&a, &(&a + spike), 4)?, 0.25, 1e-14);
    assert_close(davis_kahan_bound(&a, &(&a + DMatrix::identity(5, 5)), 4)?, 0.5, 1e-14);
    Ok(())
}

#[test]
fn matrices_that_differ_by_rounding_are_accepted() -> Result<()> {
    let (a, b) = (dmatrix![2.0, 1.0; 1.0, 2.0], dmatrix![2.0, 1.0; 1.0 + f64::EPSILON, 2.0]);
    assert!(davis_kahan_bound(&a, &b, 1)? < 1e-15);
    Ok(())
}

#[test]
fn a_tie_blurred_by_rounding_is_no_gap() -> Result<()> {
    let a = symmetric_with_gap(6, 2, 0.0, &mut seeded(4))?;
    assert_refused(davis_kahan_bound(&a, &a, 2), "gap");
    assert_refused(davis_kahan_mixed_bound(&a, &a, 2), "gap");
    assert_refused(leading_eigenvector_bound(&DMatrix::zeros(6, 6), &a), "gap");
    Ok(())
}

#[test]
fn the_gram_error_matches_its_definition() -> Result<()> {
    let mut rng = seeded(5);
    for (n, p) in [(1, 1), (3, 8), (8, 3), (6, 6)] {
        let e = gaussian_matrix(n, p, &mut rng)?;
        for sigma in [0.0, 1.0, 5.0] {
            let centred = &e * e.transpose() - DMatrix::identity(n, n) * (p as f64 * sigma * sigma);
            assert_close(gram_error(&e, sigma)?, operator_norm(&centred)?, 1e-12);
        }
    }
    Ok(())
}

#[test]
fn the_cross_product_tail_matches_closed_forms() -> Result<()> {
    for t in [0.0_f64, 0.5, 10.0, 100.0] {
        assert_close(cross_product_tail(2, t)?.value, (-t).exp() / 2.0, 1e-11);
        assert_close(cross_product_tail(4, t)?.value, (2.0 + t) * (-t).exp() / 4.0, 1e-11);
    }
    for p in [1, 7, 10_000] {
        let both = cross_product_tail(p, 2.0)?.value + cross_product_tail(p, -2.0)?.value;
        assert_close(both, 1.0, 1e-9);
    }
    Ok(())
}

#[test]
fn the_log_mgf_of_a_square_does_not_cancel() -> Result<()> {
    assert_close(centred_square_log_mgf(1e-20)?, 1e-40, 1e-14);
    assert_close(centred_square_log_mgf(-4.0)?, 4.0 - 3f64.ln(), 1e-14);
    Ok(())
}

#[test]
fn greedy_nets_are_separated_and_cover_the_sphere() -> Result<()> {
    let mut rng = seeded(6);
    for (n, radius) in [(1, 0.1), (2, 0.01), (3, 0.25), (3, SQRT_2), (4, 0.5), (5, 1.0), (10, 2.0)]
    {
        let net = SphereNet::greedy(n, radius, &mut rng)?;
        let points = net.points();
        for (k, x) in points.iter().enumerate() {
            assert_close(x.norm(), 1.0, 1e-14);
            assert!(points[..k].iter().all(|y| (x - y).norm() > radius));
        }
        for _ in 0..3000 {
            let x = DVector::from_vec(rng.draws(StandardNormal, n)).normalize();
            assert!(points.iter().any(|y| y.metric_distance(&x) <= radius));
        }
    }
    Ok(())
}

#[test]
fn a_net_that_is_out_of_reach_is_refused() {
    assert_refused(SphereNet::greedy(10, 0.01, &mut seeded(7)), "radius ε");
    assert_refused(SphereNet::greedy(11, 1.0, &mut seeded(7)), "dimension n");
}

#[test]
fn marchenko_pastur_is_a_law_for_every_ratio() -> Result<()> {
    for beta in [1e-12, 1e-4, 0.5, 1.0 - 1e-9, 1.0] {
        let law = MarchenkoPastur::new(beta)?;
        let (a, b) = law.support().into_inner();
        let masses: Vec<f64> =
            evenly(a, b, 101).map(|x| law.mass_below(x)).collect::<Result<_>>()?;
        assert!(masses.is_sorted() && masses[0] == 0.0 && masses[100] == 1.0);
        assert!(masses[1] < 0.02 && masses[99] > 0.99);
        assert_eq!((law.density(b)?, law.density(f64::NEG_INFINITY)?), (0.0, 0.0));
    }
    assert_close(MarchenkoPastur::new(0.5)?.mass_below(1.0)?, 0.576, 1e-3);
    Ok(())
}

#[test]
fn bad_input_is_named() -> Result<()> {
    let (square, rng) = (dmatrix![2.0, 0.0; 0.0, 1.0], &mut seeded(8));
    let skew = dmatrix![0.0, 1.0; -1.0, 0.0];
    assert_refused(weyl_bound(&square, &DMatrix::zeros(2, 3)), "2 × 3");
    assert_refused(weyl_bound(&square, &(&square * f64::NAN)), "entry (0, 0)");
    assert_refused(weyl_bound(&dmatrix![f64::MAX], &dmatrix![f64::MIN]), "too large");
    assert_refused(generalised_weyl_bound(&square, &square, 2, 2), "index j");
    assert_refused(generalised_weyl_bound(&square, &square, 0, 1), "index i");
    assert_refused(subspace_distance(&square, &square), "orthonormal");
    assert_refused(subspace_distance(&(&square * 1e200), &square), "orthonormal");
    assert_refused(subspace_distance(&dmatrix![1.0, 0.0], &dmatrix![1.0, 0.0]), "columns");
    assert_refused(sine_between(&dvector![0.0], &dvector![1.0]), "norm of u");
    assert_refused(davis_kahan_bound(&square, &skew, 1), "symmetric");
    assert_refused(davis_kahan_bound(&square, &square, 2), "dimension r");
    assert_refused(eigengap(&dmatrix![1.0], 1), "rows");
    assert_refused(symmetric_with_gap(usize::MAX, 1, 1.0, rng), "entries");
    assert_refused(symmetric_noise(3, -1.0, rng), "size");
    assert_refused(hanson_wright_deviation(1.0, 10.0, 1.0), "at most the Frobenius norm");
    assert_refused(cross_product_deviation(0.0, 0.0, f64::MAX), "too large");
    assert_refused(centred_square_log_mgf(0.5), "below 1/2");
    assert_refused(gram_deviation(0, 1, 1.0, 1.0), "rows n");
    assert_refused(gaussian_norm_bound(1, 1, f64::NAN, 1.0), "σ");
    assert_refused(gram_error(&(&square * 1e200), 1.0), "too large");
    assert_refused(union_level(0.0, 1.0), "N");
    assert_refused(net_size_bound(1000, 0.25), "too large");
    assert_refused(MarchenkoPastur::new(2.0), "β");
    let coarse = SphereNet::on_circle(&[0.0])?;
    assert_refused(coarse.norm_bound(&square), "below 1/2");
    assert_refused(coarse.largest_form(&skew), "symmetric");
    assert_refused(coarse.largest_form(&dmatrix![1.0]), "length");
    Ok(())
}
