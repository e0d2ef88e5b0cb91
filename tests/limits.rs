//! Just past each limit of docs/limits.md comes a refusal that names the value.

mod common;

use common::assert_refused;
use mathia::prelude::*;

#[test]
fn simulations() -> Result<()> {
    let (rng, coins) = (&mut seeded(1), Bandit::bernoulli(&[0.5, 0.25])?);
    assert_refused(simulate(1_000_000_001, rng, |_| Ok(())), "1000000001");
    assert_refused(gaussian_matrix(50_000, 10_001, rng), "50000 × 10001");
    assert_refused(
        Descent::new(&dvector![0.0], 1.0)?.gradient_descent(1_000_000_001, |x| Ok(x.clone())),
        "1000000001",
    );
    assert_refused(Bandit::bernoulli(&vec![0.5; 10_001]), "10001");
    assert_refused(coins.play(Greedy, 10_000_001, rng), "10000001");
    assert_refused(coins.regret(Greedy, 5_000_001, 10_000, rng), "100000020000");
    Ok(())
}

#[test]
fn exact_computations() -> Result<()> {
    let coins = Bandit::bernoulli(&[0.5, 0.25])?;
    assert_refused(binomial_tail(1_000_000_000_001, 0.5, 1), "1000000000001");
    assert_refused(chi_square_tail(1_000_001, 1.0), "1000001");
    let fine = FiniteLaw::uniform(&evenly(0.0, 1.0, 2049).collect::<Vec<_>>())?;
    assert_refused(fine.plus(&fine), "4198401");
    assert_refused(coins.histories(Greedy, 17), "17");
    assert_refused(coins.exact_pulls(Greedy, 2_500_001), "2500001");
    assert_refused(SphereNet::greedy(11, 1.0, &mut seeded(1)), "11");
    assert_refused(SphereNet::greedy(3, 0.001, &mut seeded(1)), "0.001");
    assert_refused(stirling_numbers(2001), "2001");
    Ok(())
}

#[test]
fn clustering() {
    let line = |n| DMatrix::from_fn(n, 1, |i, _| i as f64);
    assert_refused(Dendrogram::of(&line(30_001), Distance::Euclidean, Linkage::Average), "30001");
    assert_refused(Dendrogram::of(&line(300_001), Distance::Euclidean, Linkage::Single), "300001");
    assert_refused(Distance::Euclidean.between(&line(25_000), &line(25_000)), "25000");
    assert_refused(gamma_hat(&line(10_001)), "10001");
    let labels: Vec<usize> = (0..21).collect();
    assert_refused(recovery_error(&labels, &labels), "21");
}

/// A thin input is small, but these would square its long side.
#[test]
fn squares_of_thin_matrices() -> Result<()> {
    let (tall, wide) =
        (DMatrix::from_fn(200_000, 1, |i, _| i as f64), DMatrix::repeat(1, 200_000, 1.0));
    assert_refused(projector_on_span(&tall), "200000");
    assert_refused(symmetric_dilation(&tall), "200001");
    assert_refused(symmetric_with_eigenvalues(tall.as_slice(), &mut seeded(1)), "200000");
    assert_refused(SpectralEmbedding::debiased(&tall, 1, tall.as_slice()), "200000");
    assert_refused(
        GaussianVector::centred(&dmatrix![1.0])?.affine(&tall, &DVector::zeros(200_000)),
        "200000",
    );
    assert_refused(
        ClusterModel::spherical(&dmatrix![1.0], &[1.0])?.expected_gram(&vec![0; 200_000]),
        "200000",
    );
    assert_refused(TwoGroups::new(200_000, 1, 1.0, 1.0)?.gram_noise(&tall), "200000");
    assert_refused(ridge_path(&wide, &dvector![1.0], &vec![1.0; 200_000]), "200000");
    assert_refused(Pca::fit(&wide, 1, Scaling::Raw)?.reconstruct(&tall), "200000");
    assert_refused(
        GaussianVector::centred(&DMatrix::identity(30, 30))?.sample(20_000_000, &mut seeded(1)),
        "20000000",
    );
    Ok(())
}
