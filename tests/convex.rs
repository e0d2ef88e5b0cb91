//! Projections and convex functions, against literal computations and on hard inputs.

use mathia::prelude::*;

fn assert_close(found: &DVector<f64>, expected: &DVector<f64>) {
    assert!((found - expected).amax() <= 1e-14 * expected.amax(), "{found} is not {expected}");
}

fn project_by_sorting(v: &DVector<f64>) -> DVector<f64> {
    let mut sorted = v.as_slice().to_vec();
    sorted.sort_by(|a, b| b.total_cmp(a));
    let levels = (1..=v.len()).map(|k| (sorted[..k].iter().sum::<f64>() - 1.0) / k as f64);
    let level = levels.fold(f64::MIN, f64::max);
    v.map(|x| (x - level).max(0.0))
}

#[test]
fn the_simplex_takes_hard_points() -> Result<()> {
    assert_close(&project_on_simplex(&dvector![0.9, 0.5, -1.0])?, &dvector![0.7, 0.3, 0.0]);
    assert_eq!(project_on_simplex(&dvector![3e17, 1e17, 0.0])?, dvector![1.0, 0.0, 0.0]);
    assert_eq!(project_on_simplex(&dvector![f64::MIN, f64::MAX])?, dvector![0.0, 1.0]);
    assert_eq!(project_on_simplex(&dvector![-5.0])?, dvector![1.0]);
    let flat = project_on_simplex(&DVector::from_element(100_000, 1e300))?;
    assert!(flat.iter().all(|x| (x * 1e5 - 1.0).abs() < 1e-11));
    Ok(())
}

#[test]
fn the_simplex_agrees_with_sorting_even_on_ties() -> Result<()> {
    let mut rng = seeded(1);
    for d in 1..100 {
        let smooth = DVector::from_fn(d, |_, _| rng.random_range(-0.3..0.3));
        for v in [smooth.map(|x: f64| (10.0 * x).round() / 10.0), smooth] {
            assert_close(&project_on_simplex(&v)?, &project_by_sorting(&v));
        }
    }
    Ok(())
}

#[test]
fn the_ball_projects_at_every_scale() -> Result<()> {
    let direction = dvector![0.6, -0.8];
    for length in [1e-300, 1e-160, 1e-90, 1.0, 1e90, 1e160, 1.7e308] {
        for radius in [0.0, 1e-290, 1e-95, 0.5, 1e200] {
            let nearest = project_on_ball(&(&direction * length), radius)?;
            assert_close(&nearest, &(&direction * f64::min(length, radius)));
        }
    }
    let corner = DVector::from_element(4, f64::MAX);
    assert_eq!(project_on_ball(&corner, 2.0)?, DVector::from_element(4, 1.0));
    assert_eq!(project_on_ball(&dvector![0.0], 1.0)?, dvector![0.0]);
    Ok(())
}

#[test]
fn every_set_refuses_bad_points() -> Result<()> {
    let orthant = Cuboid::new(&[0.0; 2], &[f64::INFINITY; 2])?;
    let sets: [&dyn ConvexSet; 4] = [&WholeSpace, &Ball::new(1.0)?, &orthant, &Simplex];
    for set in sets {
        assert!(set.project(&DVector::zeros(0)).is_err());
        for bad in [f64::NAN, f64::INFINITY] {
            let error = set.project(&dvector![0.0, bad]).unwrap_err();
            assert!(error.to_string().starts_with("point[1] must be a finite number"));
        }
    }
    assert!(orthant.project(&dvector![1.0]).is_err());
    assert!(Ball::new(-1.0).is_err() && Ball::new(f64::NAN).is_err());
    for (low, high) in
        [(1.0, 0.0), (f64::NAN, 0.0), (0.0, f64::NAN), (f64::INFINITY, f64::INFINITY)]
    {
        assert!(Cuboid::new(&[low], &[high]).is_err());
    }
    assert!(Cuboid::new(&[], &[]).is_err() && Cuboid::new(&[0.0], &[1.0, 1.0]).is_err());
    Ok(())
}

#[test]
fn chords_tangents_and_jensen_refuse_bad_input() {
    let (log, one, pair) = (|x: &DVector<f64>| x[0].ln(), dvector![1.0], dvector![1.0, 2.0]);
    assert!(chord_height(log, &one, &one, 1.5).is_err());
    assert!(chord_height(log, &one, &pair, 0.5).is_err());
    assert!(chord_height(log, &one, &-&one, 0.5).unwrap_err().to_string().contains("at y"));
    assert!(tangent_height(log, &pair, &one, &one).is_err());
    assert!(tangent_height(log, &dvector![1e200], &one, &dvector![1e200]).is_err());
    for weights in [&[1.0][..], &[0.5, 0.6], &[1.5, -0.5], &[f64::NAN, 1.0]] {
        assert!(jensen_sides(log, &dmatrix![1.0; 2.0], weights).is_err());
    }
}
