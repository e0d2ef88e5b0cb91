//! From a table with gaps to a fit that is judged on held-out rows.
#![cfg(feature = "data")]

mod common;

use common::assert_refused;
use mathia::prelude::*;

#[test]
fn complete_rows_keep_their_names_and_their_answers() -> Result<()> {
    let table = parse_table("who,x,ok,z\nAda,1,yes,NA\nBo,NA,no,1\nCy,3,,1\nDi,4,no,NA")?;
    let kept = complete_rows(&table, &["x", "ok"])?;
    assert_eq!(
        Labelled::of(&kept, &["x"])?,
        Labelled::new(dmatrix![1.0; 4.0], ["Ada", "Di"], ["x"])?
    );
    assert_eq!(yes_or_no(&kept, "ok", "yes", "no")?, [true, false]);
    assert_refused(yes_or_no(&table, "ok", "yes", "no"), "row 3 of column \"ok\"");
    assert_refused(yes_or_no(&kept, "ok", "yes", "No"), "but it is \"no\"");
    assert_refused(complete_rows(&table, &["x", "ok", "z"]), "complete in");
    assert_refused(complete_rows(&table, &["X"]), "one of [\"who\"");
    assert_refused(missing_cells(&table, &["X"]), "one of [\"who\"");
    Ok(())
}

#[test]
fn a_random_split_holds_out_each_row_equally_often() -> Result<()> {
    let (rows, rng, mut counts) = ([0, 1, 2, 3, 4], &mut seeded(1), [0.0_f64; 5]);
    for _ in 0..5000 {
        let (training, held_out) = Split::random(5, 0.4, rng)?.values(&rows)?;
        assert!(training.is_sorted() && held_out.is_sorted() && held_out.len() == 2);
        assert!(rows.iter().all(|i| training.contains(i) != held_out.contains(i)));
        held_out.into_iter().for_each(|i| counts[i] += 1.0);
    }
    // By Hoeffding's inequality, a count strays so far with probability 2e⁻²⁵ at most.
    assert!(counts.iter().all(|count| (count - 2000.0).abs() < 250.0), "{counts:?}");
    for share in [0.0, 0.05, 0.95, 1.0, f64::NAN] {
        assert_refused(Split::in_order(5, share), "the share held out");
    }
    assert_refused(Split::in_order(5, 0.4)?.values(&[1, 2]), "must be 5");
    Ok(())
}

#[test]
fn a_ridge_fit_is_stationary_for_its_stated_objective() -> Result<()> {
    let rng = &mut seeded(2);
    let x = DMatrix::from_fn(30, 3, |_, j| 100.0 + rng.random::<f64>() * 10f64.powi(j as i32));
    let y = DVector::from_fn(30, |i, _| x[(i, 0)] + rng.random::<f64>());
    let fit = RidgeFit::of(&x, y.as_slice(), 0.3)?;
    let residuals = &y - (&x * fit.coefficients()).add_scalar(fit.intercept());
    assert!(residuals.mean().abs() < 1e-11);
    for (column, w) in x.column_iter().zip(&fit.coefficients()) {
        assert!((column.dot(&residuals) / 30.0 - 0.3 * w * column.variance()).abs() < 1e-9);
    }
    // A row is scaled as the training rows were, whatever rows come with it.
    assert!((fit.predict(&x.rows(4, 1).into_owned())?[0] - (y[4] - residuals[4])).abs() < 1e-11);
    Ok(())
}

#[test]
fn a_ridge_fit_is_exact_where_the_mean_cannot_be_written() -> Result<()> {
    let (x, y) = (dmatrix![0.0; 0.0; 1.0].add_scalar(1e15), dvector![0.0, 0.0, 3.0]);
    assert!((RidgeFit::of(&x, y.as_slice(), 0.0)?.predict(&x)? - y).amax() < 1e-14);
    Ok(())
}

#[test]
fn a_ridge_fit_refuses_what_it_cannot_use() -> Result<()> {
    let table = parse_table("a,b,c\n1,5,0\n2,3,0\n4,4,0")?;
    let (columns, y) = (|names: [&str; 2]| Labelled::of(&table, &names), [1.0, 2.0, 3.0]);
    let fit = RidgeFit::of(&columns(["a", "b"])?, &y, 0.1)?;
    assert_refused(fit.predict(&columns(["b", "a"])?), "must be a, b");
    assert_refused(RidgeFit::of(&columns(["a", "c"])?, &y, 0.1), "\"c\"");
    assert_refused(RidgeFit::of(&columns(["a", "b"])?, &y[1..], 0.1), "the outcomes");
    assert_refused(RidgeFit::of(&columns(["a", "b"])?, &y, -1.0), "-1");
    Ok(())
}
