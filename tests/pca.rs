//! PCA on inputs that break other libraries.

mod common;

use common::gaussian;
use mathia::prelude::*;

#[test]
fn a_large_offset_does_not_change_the_explained_variance() -> Result<()> {
    let cross = dmatrix![2.0, 0.0; -2.0, 0.0; 0.0, 1.0; 0.0, -1.0];
    let far = DMatrix::from_fn(40, 2, |i, a| cross[(i % 4, a)] + 1e9);
    for x in [&cross * 1e-200, &cross * 1e200, cross.clone(), far] {
        let shares = Pca::fit(&x, 1, Scaling::Centred)?.explained_variance();
        assert!(shares.len() == 1 && (shares[0] - 0.8).abs() < 1e-14);
    }
    Ok(())
}

#[test]
fn centring_is_exact_where_the_mean_cannot_be_written() -> Result<()> {
    let x = dmatrix![0.0; 0.0; 1.0].add_scalar(1e15);
    let centred = standardise(&x, Scaling::Centred)?;
    assert!((centred * 3.0 - dmatrix![-1.0; -1.0; 2.0]).amax() < 1e-15);
    Ok(())
}

#[test]
fn a_constant_column_is_named_and_a_tiny_one_scales() -> Result<()> {
    for constant in [[0.1; 3], [0.0; 3], [0.3, 0.1 + 0.2, 0.3]] {
        let x = DMatrix::from_fn(3, 2, |i, a| [i as f64, constant[i]][a]);
        let named = Labelled::new(x.clone(), 1..=3, ["age", "dose"])?;
        let message = Pca::fit(&named, 1, Scaling::UnitNorm).unwrap_err().to_string();
        assert!(message.contains("\"dose\"") && message.contains("constant"), "{message}");
        assert!(Pca::fit(&x, 1, Scaling::UnitNorm).unwrap_err().to_string().contains("\"2\""));
        assert_eq!(Pca::fit(&x, 1, Scaling::Centred)?.quality_of_variables().ratios()[1], None);
    }
    for unit in [1e-20, 1e-300, 1e300] {
        let scaled = standardise(&(dmatrix![1.0; 2.0; 3.0] * unit), Scaling::UnitNorm)?;
        assert!((scaled * 2f64.sqrt() - dmatrix![-1.0; 0.0; 1.0]).amax() < 1e-15);
    }
    Ok(())
}

#[test]
fn the_axis_and_its_sign_ignore_the_order_of_the_rows() -> Result<()> {
    let x = dmatrix![1.0, -2.0; 2.0, -4.0; 3.0, -6.0];
    let (steep, diagonal) = (dmatrix![-1.0; 2.0].normalize(), dmatrix![1.0; -1.0].normalize());
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        for (scaling, axis) in
            [(Scaling::Raw, &steep), (Scaling::Centred, &steep), (Scaling::UnitNorm, &diagonal)]
        {
            assert!((Pca::fit(&x.select_rows(&order), 1, scaling)?.axes() - axis).amax() < 1e-14);
        }
    }
    Ok(())
}

#[test]
fn projection_and_reconstruction_undo_each_other() -> Result<()> {
    let x = gaussian(12, 4, &mut seeded(1)).map_with_location(|_, a, z| 5.0 + z * (a + 1) as f64);
    for scaling in [Scaling::Raw, Scaling::Centred, Scaling::UnitNorm] {
        let (plane, whole) = (Pca::fit(&x, 2, scaling)?, Pca::fit(&x, 4, scaling)?);
        assert!((plane.project(&x.rows(3, 1).into())? - plane.components().row(3)).amax() < 1e-12);
        assert!((whole.reconstruct(whole.components())? - &x).amax() < 1e-12);
        let coordinates = dmatrix![0.3, -2.0];
        assert!((plane.project(&plane.reconstruct(&coordinates)?)? - coordinates).amax() < 1e-12);
    }
    Ok(())
}

#[test]
fn quality_is_absent_at_the_mean_and_right_for_a_tiny_variable() -> Result<()> {
    let x = dmatrix![0.1, 0.7; 0.2, 0.4; 0.3, 0.1];
    let quality = Pca::fit(&x, 1, Scaling::UnitNorm)?.quality_of_observations();
    assert_eq!(quality.to_text(), "   quality\n1        1\n2        –\n3        1");
    let x = dmatrix![3e-30, 1.0; 4e-30, 0.0];
    let quality = Pca::fit(&x, 1, Scaling::Raw)?.quality_of_variables();
    assert!((quality.ratios()[0].unwrap() - 0.6).abs() < 1e-14);
    Ok(())
}

#[test]
fn bad_input_is_refused() -> Result<()> {
    let x = gaussian(5, 3, &mut seeded(2));
    let line = Pca::fit(&x, 1, Scaling::Centred)?;
    let refusals = [
        (Pca::fit(&x, 0, Scaling::Raw).err(), "between 1 and 3, but it is 0"),
        (Pca::fit(&x, 4, Scaling::Raw).err(), "between 1 and 3, but it is 4"),
        (Pca::fit(&DMatrix::zeros(0, 3), 1, Scaling::Centred).err(), "0 × 3"),
        (Pca::fit(&dmatrix![1.0, f64::NAN], 1, Scaling::Raw).err(), "entry (0, 1)"),
        (
            Pca::fit(&dmatrix![0.1, 0.7; 0.1, 0.7; 0.1, 0.7], 1, Scaling::Centred).err(),
            "total variance",
        ),
        (Pca::fit(&dmatrix![1.7e308; -1.7e308; 1.7e308], 1, Scaling::Centred).err(), "too large"),
        (Pca::fit(&dmatrix![1e200], 1, Scaling::Raw)?.spectrum().err(), "too large"),
        (line.project(&dmatrix![1.0, 2.0]).err(), "must be 3, but it is 2"),
        (line.reconstruct(&dmatrix![1.0, 2.0]).err(), "must be 1, but it is 2"),
        (line.biplot().err(), "at least 2"),
        (line.correlation_circle().err(), "at least 2"),
        (elbow(&[]).err(), "empty"),
        (elbow(&[2.0, -1.0]).err(), "spectrum[1]"),
    ];
    for (error, cause) in refusals {
        let message = error.expect(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
    Ok(())
}

#[test]
fn the_elbow_is_where_the_variance_left_out_sags_most() -> Result<()> {
    for seed in 0..20 {
        let spectrum =
            Pca::fit(&gaussian(12, 8, &mut seeded(seed)), 1, Scaling::Centred)?.spectrum()?;
        let sag =
            |d: usize| spectrum.sum() * (1.0 - d as f64 / 8.0) - spectrum.rows_range(d..).sum();
        let deepest = (0..=8).max_by(|&a, &b| sag(a).total_cmp(&sag(b)));
        assert_eq!(Some(elbow(spectrum.as_slice())?), deepest);
    }
    assert_eq!(elbow(&[0.1 + 0.2, 0.3, 0.3])?, 0);
    Ok(())
}

#[test]
fn figures_carry_names_and_own_up_to_what_they_change() -> Result<()> {
    let svg = |figure: Figure| figure.svg().to_owned();
    let named = Labelled::new(dmatrix![400.0, 0.0; 0.0, 300.0], ["Ada", "Bo"], ["a < b", "c"])?;
    let biplot = svg(Pca::fit(&named, 2, Scaling::Raw)?.biplot()?);
    assert!(["Ada", "Bo", "a &lt; b", "arrows × 200"].iter().all(|text| biplot.contains(text)));
    let wide = Pca::fit(&gaussian(100, 50, &mut seeded(3)), 2, Scaling::UnitNorm)?;
    assert!(svg(wide.biplot()?).contains("the 20 longest of 50 arrows"));
    assert!(svg(wide.correlation_circle()?).contains("the 20 longest of 50 arrows"));
    assert!(svg(wide.scree_plot()?).contains("the first 40 of 50"));
    Ok(())
}

#[test]
fn the_checks_pass_on_many_seeds() -> Result<()> {
    for id in ["claim-7.2-projection-formulas", "claim-7.2-unexplained-variance"] {
        for seed in 0..100 {
            let report = check_with(id, &mut seeded(seed))?;
            assert!(report.passes(), "seed {seed}: {}", report.to_text());
        }
    }
    Ok(())
}
