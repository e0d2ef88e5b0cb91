//! Chapter 1's estimators and exact laws, against their definitions and on hard inputs.

use mathia::prelude::*;

#[test]
fn median_of_means_follows_its_definition() -> Result<()> {
    let sample = seeded(1).draws(StudentT::new(3.0).unwrap(), 60);
    for blocks in [1, 2, 3, 10, 60] {
        let size = 60 / blocks;
        let mut means: Vec<f64> =
            sample.chunks(size).map(|b| b.iter().sum::<f64>() / size as f64).collect();
        means.sort_by(f64::total_cmp);
        let literal = (means[(blocks - 1) / 2] + means[blocks / 2]) / 2.0;
        assert!((median_of_means(&sample, blocks)? - literal).abs() < 1e-14, "K = {blocks}");
    }
    Ok(())
}

#[test]
fn left_over_points_are_used() -> Result<()> {
    // The blocks are (1, 2, 3) and (4, 10).
    assert_eq!(median_of_means(&[1.0, 2.0, 3.0, 4.0, 10.0], 2)?, 4.5);
    Ok(())
}

#[test]
fn huge_values_do_not_overflow() -> Result<()> {
    assert_eq!(median_of_means(&[f64::MAX; 8], 2)?, f64::MAX);
    assert_eq!(median(&[-f64::MAX, f64::MAX])?, 0.0);
    assert_eq!(hoeffding_tail(&[1e300; 4], 0.5e300)?, hoeffding_tail(&[1.0; 4], 0.5)?);
    assert_eq!(weighted_sum_tail(&[1e-300], 1.0, 1e300)?, 0.0);
    Ok(())
}

#[test]
fn a_long_mean_keeps_its_digits() -> Result<()> {
    assert!((mean(&vec![0.1; 10_000_000])? - 0.1).abs() < 1e-15);
    Ok(())
}

#[test]
fn bad_input_is_named() {
    let cases = [
        (median_of_means(&[], 1), "empty"),
        (median_of_means(&[1.0, 2.0, f64::NAN], 3), "sample[2]"),
        (median_of_means(&[1.0, 2.0], 0), "but it is 0"),
        (median_of_means(&[1.0, 2.0], 3), "but it is 3"),
        (sub_gaussian_tail(0.0, 1.0), "proxy"),
        (hoeffding_tail(&[1.0, -2.0], 1.0), "widths[1]"),
        (hoeffding_tail(&[0.0], 1.0), "norm of the widths"),
        (bennett_tail(100, 1.0, -0.1), "-0.1"),
        (mean_deviation(0, 1.0, 1.0), "sample size"),
        (maximum_deviation(10, 1.0, -1.0), "level"),
        (square_mgf_bound(1.0, f64::NAN), "NaN"),
        (FiniteLaw::new([(0.0, 0.5), (1.0, 0.4)]).map(|law| law.mean()), "0.9"),
        (FiniteLaw::new([]).map(|law| law.mean()), "sum of the probabilities"),
    ];
    for (result, wanted) in cases {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(wanted), "{message:?} lacks {wanted:?}");
    }
}

#[test]
fn sums_of_coins_are_binomial() -> Result<()> {
    let sum = FiniteLaw::bernoulli(0.3)?.weighted_sum(&[0.1; 200])?;
    assert_eq!(sum.atoms().len(), 201);
    for k in [0, 1, 60, 150, 200] {
        let ratio = sum.tail(0.1 * k as f64)? / binomial_tail(200, 0.3, k)?;
        assert!((ratio - 1.0).abs() < 1e-11, "k = {k}");
    }
    Ok(())
}

#[test]
fn an_enumeration_that_explodes_is_refused() {
    let weights = seeded(1).draws(StandardNormal, 3000);
    let law = FiniteLaw::uniform(&weights).unwrap();
    assert!(law.plus(&law).unwrap_err().to_string().contains("9000000"));
}

#[test]
fn the_optimal_proxy_is_found_at_any_scale() -> Result<()> {
    for p in [1e-300, 1e-30, 1e-3, 0.499, 0.5, 0.9] {
        for scale in [1e-100, 1.0, 1e100] {
            let found = FiniteLaw::bernoulli(p)?.scaled(scale)?.optimal_proxy() / scale / scale;
            assert!((found / bernoulli_proxy(p)? - 1.0).abs() < 1e-12, "p = {p}, scale = {scale}");
        }
    }
    assert_eq!(FiniteLaw::bernoulli(1.0)?.optimal_proxy(), 0.0);
    Ok(())
}

#[test]
fn the_triangle_inequality_holds_for_any_coupling() -> Result<()> {
    let mut rng = seeded(1);
    for _ in 0..50 {
        let (x, y) = (rng.draws(StandardNormal, 5), rng.draws(Exp::new(1.0).unwrap(), 5));
        let sum: Vec<f64> = x.iter().zip(&y).map(|(x, y)| x + y).collect();
        let proxy = |values: &[f64]| FiniteLaw::uniform(values).map(|law| law.optimal_proxy());
        assert!(proxy(&sum)? <= dependent_sum_proxy(proxy(&x)?, proxy(&y)?)?);
    }
    Ok(())
}

#[test]
fn a_centred_law_stays_exactly_centred() -> Result<()> {
    for p in evenly(0.01, 0.99, 99) {
        let law = FiniteLaw::bernoulli(p)?.centred();
        assert_eq!((law.scaled(0.7)?.mean(), law.plus(&law)?.mean()), (0.0, 0.0), "{p}");
    }
    Ok(())
}
