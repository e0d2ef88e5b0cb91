//! Symmetries and deterministic inequalities, on generated instances of every small shape.

use mathia::prelude::rand::seq::SliceRandom;
use mathia::prelude::*;

fn for_many(property: fn(&mut Generator) -> Result<()>) {
    for seed in 0..300 {
        println!("seed {seed}");
        property(&mut seeded(seed)).unwrap();
    }
}

/// At least 2 × 2. One in three has whole entries, hence ties, and one in three has low rank.
fn matrix(rng: &mut Generator) -> Result<DMatrix<f64>> {
    let (n, p) = (rng.random_range(2..40), rng.random_range(2..20));
    Ok(match rng.random_range(0..3) {
        0 => gaussian_matrix(n, p, rng)?,
        1 => gaussian_matrix(n, p, rng)?.map(f64::round),
        _ => gaussian_matrix(n, 2, rng)? * gaussian_matrix(2, p, rng)?,
    })
}

fn noise_like(a: &DMatrix<f64>, rng: &mut Generator) -> Result<DMatrix<f64>> {
    Ok(10_f64.powf(rng.random_range(-4.0..1.0)) * gaussian_matrix(a.nrows(), a.ncols(), rng)?)
}

fn order(count: usize, rng: &mut Generator) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.shuffle(rng);
    order
}

fn unit(rng: &mut Generator) -> f64 {
    10_f64.powf(rng.random_range(-100.0..100.0))
}

fn law(count: usize, rng: &mut Generator) -> Vec<f64> {
    let masses = Vec::from_fn(count, |_| 1e-9 + rng.random::<f64>().powi(4));
    masses.iter().map(|mass| mass / masses.iter().sum::<f64>()).collect()
}

/// Equal to ten digits of the largest entry, or of 1.
#[track_caller]
fn assert_same(a: &[f64], b: &[f64]) {
    let allowance = 1e-10 * a.iter().fold(1.0, |most, x| x.abs().max(most));
    assert_eq!(a.len(), b.len());
    assert!(a.iter().zip(b).all(|(x, y)| (x - y).abs() <= allowance), "{a:?} ≠ {b:?}");
}

#[track_caller]
fn assert_below(observed: f64, bound: f64) {
    assert!(observed <= bound + 1e-10 * bound.abs().max(1.0), "{observed} > {bound}");
}

#[test]
fn estimates_of_location_follow_a_change_of_unit_and_origin() {
    for_many(|rng| {
        let (x, unit, origin) = (matrix(rng)?, unit(rng), rng.random_range(-100.0..100.0));
        let (blocks, level) = (rng.random_range(1..=x.len()), rng.random());
        let estimates = |x: &[f64]| -> Result<_> {
            Ok([mean(x)?, median(x)?, quantile(x, level)?, median_of_means(x, blocks)?])
        };
        let moved = estimates((x.add_scalar(origin) * unit).as_slice())?;
        assert_same(&estimates(x.as_slice())?, &moved.map(|value| value / unit - origin));
        let shuffled = x.select_rows(&order(x.nrows(), rng));
        assert_same(&estimates(x.as_slice())?[..3], &estimates(shuffled.as_slice())?[..3]);
        Ok(())
    });
}

#[test]
fn singular_values_ignore_order_and_transposition_and_follow_the_unit() {
    for_many(|rng| {
        let (a, unit) = (matrix(rng)?, unit(rng));
        let b = a.select_rows(&order(a.nrows(), rng)).select_columns(&order(a.ncols(), rng));
        let values = Svd::of(&(b.transpose() * unit))?.values() / unit;
        assert_same(singular_values(&a)?.as_slice(), values.as_slice());
        Ok(())
    });
}

#[test]
fn a_pca_ignores_order_origin_and_unit() {
    for_many(|rng| {
        let x = gaussian_matrix(rng.random_range(3..40), rng.random_range(2..20), rng)?;
        let mut y = x.select_rows(&order(x.nrows(), rng));
        for mut column in y.column_iter_mut() {
            column.add_scalar_mut(rng.random_range(-100.0..100.0));
            column *= unit(rng);
        }
        let [a, b] = [x, y].map(|x| Pca::fit(&x, 2, Scaling::UnitNorm));
        assert_same(a?.singular_values().as_slice(), b?.singular_values().as_slice());
        Ok(())
    });
}

#[test]
fn a_dendrogram_ignores_order_and_origin_and_follows_the_unit() {
    for_many(|rng| {
        let x = gaussian_matrix(rng.random_range(2..40), rng.random_range(1..20), rng)?;
        let (rows, unit) = (order(x.nrows(), rng), unit(rng));
        let y = x.select_rows(&rows).add_scalar(rng.random_range(-100.0..100.0)) * unit;
        let distance = [Distance::Euclidean, Distance::Manhattan][rng.random_range(0..2)];
        for linkage in [Linkage::Single, Linkage::Complete, Linkage::Average] {
            let [a, b] = [&x, &y].map(|x| Dendrogram::of(x, distance, linkage));
            let (a, b, groups) = (a?, b?, rng.random_range(1..=x.nrows().min(5)));
            assert_same(a.heights(), &b.heights().iter().map(|h| h / unit).collect::<Vec<_>>());
            let labels = a.cut(groups)?;
            let reordered: Vec<usize> = rows.iter().map(|&i| labels[i]).collect();
            assert_eq!(recovery_error(&reordered, &b.cut(groups)?)?, 0.0);
        }
        Ok(())
    });
}

#[test]
fn weights_ignore_a_loss_common_to_all_and_follow_their_experts() {
    for_many(|rng| {
        let losses = matrix(rng)?.transpose();
        let (d, eta) = (losses.nrows(), rng.random_range(0.01..3.0));
        let experts = order(d, rng);
        let (mut a, mut b) = (ExponentialWeights::new(d, eta)?, ExponentialWeights::new(d, eta)?);
        for round in losses.column_iter() {
            let moved = round.select_rows(&experts).add_scalar(rng.random_range(-100.0..100.0));
            a.observe(round.as_slice())?;
            b.observe(moved.as_slice())?;
            let projected = project_on_simplex(&round.into())?.select_rows(&experts);
            assert_same(projected.as_slice(), project_on_simplex(&moved)?.as_slice());
        }
        assert_same(&experts.iter().map(|&j| a.weights()[j]).collect::<Vec<_>>(), b.weights());
        Ok(())
    });
}

#[test]
fn ridge_solves_its_normal_equations_in_any_order_and_unit() {
    for_many(|rng| {
        let (x, lambda, unit) = (matrix(rng)?, rng.random_range(0.01..10.0), unit(rng));
        let y: DVector<f64> = rng.draws(StandardNormal, x.nrows()).into();
        let (beta, rows) = (ridge(&x, &y, lambda)?, order(x.nrows(), rng));
        assert_same(x.tr_mul(&(&y - &x * &beta)).as_slice(), (lambda * &beta).as_slice());
        let other =
            ridge(&(x.select_rows(&rows) * unit), &y.select_rows(&rows), lambda * unit * unit)?;
        assert_same(beta.as_slice(), (other * unit).as_slice());
        Ok(())
    });
}

#[test]
fn hoeffding_and_bernstein_bound_the_exact_tail() {
    for_many(|rng| {
        let values = rng.draws(StandardNormal, 3);
        let x = FiniteLaw::new(values.into_iter().zip(law(3, rng)))?.centred();
        let (n, level) = (rng.random_range(1..8), rng.random_range(0.0..6.0_f64));
        let average = x.weighted_sum(&vec![1.0 / n as f64; n])?;
        let ceiling = x.atoms().iter().map(|&(value, _)| value).fold(0.0, f64::max);
        assert_below(average.tail(hoeffding_deviation(n, x.width(), level)?)?, (-level).exp());
        assert_below(
            average.tail(bernstein_deviation(n, x.variance(), ceiling, level)?)?,
            (-level).exp(),
        );
        Ok(())
    });
}

#[test]
fn descent_meets_its_bound_on_a_distance() {
    for_many(|rng| {
        let (d, horizon) = (rng.random_range(1..10), rng.random_range(1..200));
        let start: DVector<f64> = rng.draws(StandardNormal, d).into();
        let (radius, slope) = (start.norm(), rng.random_range(0.1..10.0));
        let f = |theta: &DVector<f64>| theta.norm().hypot(1e-3);
        let run = Descent::new(&start, descent_step(radius, slope, horizon)?)?
            .gradient_descent(horizon, |theta| Ok(theta * slope / f(theta)))?;
        assert_below(slope * (f(&run.average()) - 1e-3), descent_bound(radius, slope, horizon)?);
        Ok(())
    });
}

#[test]
fn regrets_and_divergences_meet_their_bounds() {
    for_many(|rng| {
        let losses = matrix(rng)?.map(|x| x.clamp(0.0, 1.0));
        let (d, horizon) = losses.shape();
        let rounds = || losses.as_slice().chunks(d);
        let weights = ExponentialWeights::new(d, exponential_weights_step(d, horizon, 1.0)?)?;
        assert_below(
            linear_regret(weights, rounds())?,
            exponential_weights_bound(d, horizon, 1.0)?,
        );
        let descent = simplex_descent(d, simplex_descent_step(d, horizon, 1.0)?)?;
        assert_below(linear_regret(descent, rounds())?, simplex_descent_bound(d, horizon, 1.0)?);
        let (p, q) = (law(d, rng), law(d, rng));
        assert_below(pinsker_lower_bound(&p, &q)?, kl_divergence(&p, &q)?);
        Ok(())
    });
}

#[test]
fn noise_moves_values_and_estimates_no_more_than_is_proved() {
    for_many(|rng| {
        let a = matrix(rng)?;
        let e = noise_like(&a, rng)?;
        let (b, noise, values) = (&a + &e, operator_norm(&e)?, singular_values(&a)?);
        assert_below((singular_values(&b)? - &values).amax(), weyl_bound(&a, &b)?);

        let q = rng.random_range(1..=values.len());
        let error = (best_low_rank(&b, q)? - &a).norm();
        assert_same(&[(best_low_rank(&a, q)? - &a).norm()], &[low_rank_errors(&a)?[q]]);
        assert_below(low_rank_errors(&a)?[q], error);
        assert_below(error * error, denoising_bound(values.as_slice(), noise, q)?);
        assert_below(
            (denoise(&b, noise)? - &a).norm_squared(),
            selection_bound(values.as_slice(), noise)?,
        );
        Ok(())
    });
}

#[test]
fn eigenspaces_turn_no_more_than_is_proved() {
    for_many(|rng| {
        let n = rng.random_range(2..15);
        let r = rng.random_range(1..n);
        let a = symmetric_with_gap(n, r, rng.random_range(0.01..2.0), rng)?;
        let e = noise_like(&a, rng)?;
        let b = &a + (&e + e.transpose());
        assert_below(eigenspace_distance(&a, &b, r)?, davis_kahan_mixed_bound(&a, &b, r)?);
        assert_below(davis_kahan_mixed_bound(&a, &b, r)?, davis_kahan_bound(&a, &b, r)?);
        Ok(())
    });
}

#[test]
fn each_step_of_lloyd_lowers_the_cost() {
    for_many(|rng| {
        let x = matrix(rng)?;
        let start = gaussian_matrix(rng.random_range(1..=x.nrows().min(5)), x.ncols(), rng)?;
        let fit = lloyd(&x, &start, 1000)?;
        fit.costs()?.windows(2).for_each(|pair| assert_below(pair[1], pair[0]));
        let distances = Distance::Euclidean.between(&x, fit.centres())?;
        let nearest = distances.row_iter().map(|row| row.min().powi(2));
        assert_same(&[fit.cost()?], &[nearest.sum()]);
        Ok(())
    });
}
