//! Tails against values computed to fifty digits with mpmath, and on the edges of their domains.

use mathia::prelude::*;

#[track_caller]
fn assert_digits(found: Result<f64>, expected: f64, digits: i32) {
    let found = found.unwrap();
    assert!((found / expected - 1.0).abs() < 10.0_f64.powi(-digits), "{found:e} ≠ {expected:e}");
}

#[test]
fn a_large_binomial_splits_evenly() {
    assert_digits(binomial_lower_tail(4_000_001, 0.5, 2_000_000), 0.5, 12);
    assert_digits(binomial_tail(4_000_001, 0.5, 2_000_000), 0.500_398_942, 9);
}

#[test]
fn far_tails_keep_their_digits() {
    assert_digits(gaussian_tail(10.0), 7.619_853_024_160_53e-24, 13);
    assert_digits(binomial_tail(100, 0.5, 70), 3.925_069_822_796_835e-5, 12);
    assert_digits(binomial_tail(1000, 0.001, 50), 3.726_467_079_267_589e-66, 12);
    assert_digits(binomial_tail(20, 0.3, 2), 0.992_362_740_225_8, 12);
    assert_digits(binomial_tail(1000, 0.999, 1000), 0.367_695_424_770_963_7, 12);
    assert_digits(poisson_tail(1.0, 100), 3.981_280_818_956_854e-159, 12);
    assert_digits(poisson_tail(1000.0, 900), 0.999_377_402_215_725, 12);
    assert_digits(poisson_tail(1e6, 1_005_000), 2.934_034_048_031_641e-7, 12);
}

#[test]
fn chi_square_tails_keep_nine_digits() {
    assert_digits(chi_square_tail(1, 1e-20), 0.999_999_999_920_211_5, 14);
    assert_digits(chi_square_tail(3, 5.0), 0.171_797_144_296_733_14, 9);
    assert_digits(chi_square_tail(100, 300.0), 7.412_100_857_322_877e-22, 9);
    assert_digits(chi_square_tail(1000, 2600.0), 1.251_533_134_027_511e-142, 9);
    assert_digits(chi_square_tail(1_000_000, 1_005_000.0), 2.076_780_094_670_3e-4, 9);
}

#[test]
fn clopper_pearson_limits_solve_their_equations() -> Result<()> {
    assert_digits(clopper_pearson_upper(0, 1000, 1e-6), 0.013_720_514_368_789_5, 12);
    assert_digits(binomial_tail(500, clopper_pearson_lower(40, 500, 1e-10)?, 40), 1e-10, 10);
    assert_eq!(clopper_pearson_lower(0, 10, 0.05)?, 0.0);
    assert_eq!(clopper_pearson_upper(10, 10, 0.05)?, 1.0);
    Ok(())
}

#[test]
fn extreme_arguments_give_probabilities() -> Result<()> {
    let is_probability = |p: f64| assert!((0.0..=1.0).contains(&p), "{p}");
    for x in [f64::NEG_INFINITY, -1.0, 0.0, 5e-324, 1e-300, 1.0, 1e7, 1e300, f64::INFINITY] {
        is_probability(gaussian_tail(x)?);
        for n in [1, 2, 7, 1_000_000] {
            is_probability(chi_square_tail(n, x)?);
            is_probability(frequency_tail(n, 0.3, x)?);
        }
    }
    for k in [0, 1, 9, 10, 11, usize::MAX] {
        for p in [0.0, 5e-324, 1e-300, 0.5, 1.0 - f64::EPSILON, 1.0] {
            is_probability(binomial_mass(10, p, k)?);
            is_probability(poisson_tail(p, k)?);
            let total = binomial_lower_tail(10, p, k)? + binomial_tail(10, p, k.saturating_add(1))?;
            assert!((total - 1.0).abs() < 1e-14, "p = {p}, k = {k}");
        }
    }
    Ok(())
}

#[test]
fn a_threshold_on_an_outcome_includes_it() -> Result<()> {
    for k in 0..=100 {
        assert_eq!(frequency_tail(100, 0.3, k as f64 / 100.0 - 0.3)?, binomial_tail(100, 0.3, k)?);
    }
    Ok(())
}

#[test]
fn a_negative_zero_is_zero() -> Result<()> {
    assert_eq!([binomial_mass(2, -0.0, 0)?, binomial_mass(2, -0.0, 2)?], [1.0, 0.0]);
    assert_eq!([poisson_mass(-0.0, 0)?, poisson_mass(-0.0, 3)?], [1.0, 0.0]);
    Ok(())
}
