//! PCA of the real data sets, against values computed elsewhere.
#![cfg(feature = "data")]

use mathia::prelude::*;

fn reference(name: &str) -> Result<DMatrix<f64>> {
    numeric_columns(&read_table(format!("tests/reference/heptathlon-{name}.csv"))?)
}

fn heptathlon_pca(d: usize) -> Result<Pca> {
    Pca::fit(&Labelled::of(&heptathlon()?, &HEPTATHLON_EVENTS)?, d, Scaling::UnitNorm)
}

#[test]
fn the_heptathlon_agrees_with_r() -> Result<()> {
    let pca = heptathlon_pca(7)?;
    let (variances, axes, scores) =
        (reference("variances")?, reference("axes")?, reference("scores")?);
    for k in 0..7 {
        let sign = pca.axes().column(k).dot(&axes.column(k)).signum();
        assert!((pca.singular_values()[k].powi(2) - variances[k]).abs() < 1e-10);
        assert!((pca.axes().column(k) * sign - axes.column(k)).amax() < 1e-10);
        // R gives its columns unit variance, and so norm √24.
        assert!(
            (pca.components().column(k) * sign * 24f64.sqrt() - scores.column(k)).amax() < 1e-10
        );
    }
    Ok(())
}

#[test]
fn two_axes_of_the_heptathlon() -> Result<()> {
    let pca = heptathlon_pca(2)?;
    assert!((pca.total_variance()? - 7.0).abs() < 1e-13);
    assert!((pca.explained_variance().sum() - 0.8078).abs() < 5e-5);
    assert_eq!(elbow(pca.spectrum()?.as_slice())?, 2);
    let poor = pca.quality_of_observations().below(0.8).unwrap();
    assert_eq!((poor.names().len(), poor.names()[0].as_str()), (11, "Schulz (GDR)"));
    let lengths = [0.972, 0.842, 0.830, 0.907, 0.966, 0.934, 0.829];
    for (ratio, length) in pca.quality_of_variables().ratios().iter().zip(lengths) {
        assert!((ratio.unwrap() - length).abs() < 1e-3);
    }
    Ok(())
}

#[test]
fn ten_axes_of_the_handwritten_eights() -> Result<()> {
    let pca = Pca::fit(&usps_digits(8)?, 10, Scaling::Centred)?;
    assert!((pca.singular_values()[0] - 15879.520).abs() < 5e-4);
    assert!((pca.singular_values()[9] - 7095.892).abs() < 5e-4);
    assert!((pca.explained_variance().sum() - 0.519134).abs() < 5e-7);
    Ok(())
}
