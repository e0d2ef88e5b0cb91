//! Chapters 5 to 8.

use mathia::prelude::*;

use crate::inputs::Inputs;

fn ridge_risk(a: &mut Inputs) -> Result<RidgeRisk> {
    RidgeRisk::of(&a.matrix(), &a.vector(), a.number())
}

fn ridge_fit(a: &mut Inputs) -> Result<RidgeFit> {
    RidgeFit::of(&a.matrix(), a.outcomes().as_slice(), a.number())
}

/// It computes nothing and gives back the entries that it was given, so they are not looked at.
fn labelled(a: &mut Inputs) -> Result<Labelled> {
    Labelled::new(a.matrix(), 0..a.outcomes().len(), 0..a.list().len())
}

sweep!(decompositions, |a| [
    labelled(a)?.rows(&a.labels())?.row_names(),
    labelled(a)?.column(a.pick(&["0", "9", ""]))?.len(),
    labelled(a)?.with_column(a.pick(&["0", "9", ""]), &a.outcomes())?.column_names(),
    Svd::of(&a.matrix()).map(|svd| (svd.left().clone(), svd.right().clone(), svd))?,
    Svd::of(&a.matrix())?.pseudo_inverse(),
    Svd::leading(&a.matrix(), a.count()).map(|svd| (svd.left().clone(), svd))?,
    singular_values(&a.matrix())?,
    Eigen::of_symmetric(&a.symmetric()).map(|eigen| (eigen.vectors().clone(), eigen))?,
    ridge(&a.matrix(), &a.outcomes(), a.number())?,
    least_squares(&a.matrix(), &a.outcomes())?,
    ridge_path(&a.matrix(), &a.outcomes(), &a.list())?,
    ridge_matrix(&a.matrix(), a.number())?,
    ridge_shrinkage(a.number(), a.number())?,
    ridge_risk(a)?.squared_bias(a.number())?,
    ridge_risk(a)?.variance(a.number())?,
    ridge_risk(a)?.mean_squared_error(a.number())?,
    ridge_fit(a)?,
    ridge_fit(a)?.predict(&a.matrix())?,
    ridge_fit(a)?.mean_squared_error(&a.matrix(), a.outcomes().as_slice())?,
    random_orthonormal(a.count(), a.count(), &mut a.rng())?,
    matrix_with_singular_values(a.count(), a.count(), &a.spectrum(), &mut a.rng())?,
    symmetric_with_eigenvalues(&a.list(), &mut a.rng())?,
    best_low_rank(&a.matrix(), a.count())?,
    low_rank_errors(&a.matrix())?,
    frobenius_product(&a.matrix(), &a.matrix())?,
    frobenius_norm(&a.matrix())?,
    operator_norm(&a.matrix())?,
    nuclear_norm(&a.matrix())?,
    ky_fan_norm(&a.matrix(), a.number(), a.count())?,
    stretch_on(&a.matrix(), &a.square())?,
]);

fn marchenko_pastur(a: &mut Inputs) -> Result<MarchenkoPastur> {
    MarchenkoPastur::new(a.number())
}

fn net(a: &mut Inputs) -> Result<SphereNet> {
    SphereNet::on_circle(&evenly(0.0, 6.0, 30).chain(a.list()).collect::<Vec<_>>())
}

sweep!(perturbations, |a| [
    weyl_bound(&a.matrix(), &a.matrix())?,
    generalised_weyl_bound(&a.matrix(), &a.matrix(), a.count(), a.count())?,
    eigengap(&a.symmetric(), a.count())?,
    davis_kahan_bound(&a.symmetric(), &a.symmetric(), a.count())?,
    davis_kahan_mixed_bound(&a.symmetric(), &a.symmetric(), a.count())?,
    leading_eigenvector_bound(&a.symmetric(), &a.symmetric())?,
    shifted_norm(&a.symmetric())?,
    subspace_distance(&random_orthonormal(a.dimension(), 1, &mut a.rng())?, &a.square())?,
    sine_between(&a.vector(), &a.vector())?,
    leading_eigenvectors(&a.symmetric(), a.count())?,
    eigenspace_distance(&a.symmetric(), &a.symmetric(), a.count())?,
    symmetric_with_gap(a.count(), a.count(), a.number(), &mut a.rng())?,
    symmetric_noise(a.count(), a.number(), &mut a.rng())?,
    symmetric_dilation(&a.matrix())?,
    gram_deviation(a.count(), a.count(), a.number(), a.number())?,
    sub_gaussian_gram_deviation(a.count(), a.count(), a.number(), a.number())?,
    gaussian_norm_bound(a.count(), a.count(), a.number(), a.number())?,
    gaussian_norm_edge(a.count(), a.count(), a.number())?,
    gram_error(&a.matrix(), a.number())?,
    union_level(a.number(), a.number())?,
    hanson_wright_deviation(a.number(), a.number(), a.number())?,
    cross_product_deviation(a.number(), a.number(), a.number())?,
    sub_gaussian_form_deviation(a.number(), a.number(), a.number())?,
    cross_product_tail(a.count(), a.number())?,
    centred_square_log_mgf(a.number())?,
    centred_square_log_mgf_bound(a.number())?,
    marchenko_pastur(a)?.density(a.number())?,
    marchenko_pastur(a)?.mass_below(a.number())?,
    marchenko_pastur(a)?.moment(a.count())?,
    marchenko_pastur(a)?.distance_to(&a.list())?,
    net_size_bound(a.count(), a.number())?,
    SphereNet::greedy(a.pick(&[0, 1, 2, 12, usize::MAX]), a.number(), &mut a.rng())?.radius(),
    net(a)?.largest_form(&a.symmetric())?,
    net(a)?.norm_bound(&a.symmetric())?,
]);

fn scaling(a: &mut Inputs) -> Scaling {
    a.pick(&[Scaling::Raw, Scaling::Centred, Scaling::UnitNorm])
}

fn pca(a: &mut Inputs) -> Result<Pca> {
    Pca::fit(&a.matrix(), a.count(), scaling(a))
}

sweep!(principal_components, |a| [
    standardise(&a.matrix(), scaling(a))?,
    pca(a).map(|pca| (pca.variable_coordinates(), pca.explained_variance(), pca))?,
    pca(a)?.labelled_axes()?,
    pca(a)?.labelled_components()?,
    pca(a)?.project(&a.matrix())?,
    pca(a)?.reconstruct(&a.matrix())?,
    pca(a)?.total_variance()?,
    pca(a)?.spectrum()?,
    pca(a)?.quality_of_observations().ratios(),
    pca(a)?.quality_of_variables().below(a.number())?,
    pca(a)?.scree_plot()?.svg(),
    pca(a)?.correlation_circle()?.svg(),
    pca(a)?.biplot()?.svg(),
    compress(&a.matrix(), a.count())?,
    elbow(&a.spectrum())?,
    denoise(&a.matrix(), a.number())?,
    denoising_bound(&a.spectrum(), a.number(), a.count())?,
    observable_denoising_bound(&a.spectrum(), a.number(), a.number(), a.count())?,
    select_dimension(&a.spectrum(), a.number())?,
    selection_bound(&a.spectrum(), a.number())?,
    raw_data_error(a.count(), a.count(), a.number())?,
    cross_term_bound(&a.vector(), &a.vector(), a.number())?,
]);

fn distance(a: &mut Inputs) -> Distance {
    a.pick(&[Distance::Euclidean, Distance::Manhattan])
}

fn linkage(a: &mut Inputs) -> Linkage {
    a.pick(&[Linkage::Single, Linkage::Complete, Linkage::Average])
}

fn tree(a: &mut Inputs) -> Result<Dendrogram> {
    Dendrogram::of(&a.matrix(), distance(a), linkage(a))
}

fn model(a: &mut Inputs) -> Result<ClusterModel> {
    ClusterModel::spherical(&a.square(), &a.spectrum())
}

fn two_groups(a: &mut Inputs) -> Result<TwoGroups> {
    TwoGroups::new(a.count(), a.count(), a.number(), a.number())
}

sweep!(clustering, |a| [
    distance(a).between(&a.matrix(), &a.square())?,
    linkage(a).between(&a.matrix(), &a.square(), distance(a))?,
    tree(a).map(|tree| (tree.leaves(), tree))?,
    tree(a)?.cut(a.count())?,
    tree(a)?.draw(a.count())?.svg(),
    cluster_plot(&a.matrix(), &a.labels())?.draw("Groups.")?.svg(),
    within_and_between(&a.matrix(), &a.labels(), distance(a))?,
    lloyd(&a.matrix(), &a.square(), a.count()).map(|fit| (fit.centres().clone(), fit))?,
    lloyd(&a.matrix(), &a.square(), a.count())?.costs()?,
    k_means(&a.matrix(), a.count(), &mut a.rng())?.cost()?,
    spread_centres(&a.matrix(), a.count(), &mut a.rng())?,
    SpectralEmbedding::of(&a.matrix(), a.count())?.components(),
    SpectralEmbedding::debiased(&a.matrix(), a.count(), a.outcomes().as_slice())?.components(),
    spectral_clustering(&a.matrix(), a.count(), &mut a.rng())?,
    singular_vector_clustering(&a.matrix(), a.count(), &mut a.rng())?,
    debiased_spectral_clustering(&a.matrix(), a.count(), &mut a.rng())?,
    sign_clustering(&a.matrix())?,
    gamma_hat(&a.matrix())?,
    gamma_partners(&a.matrix())?,
    gamma_hat_bound(a.count(), a.number(), a.number(), a.number(), a.number())?,
    stirling_numbers(a.count())?,
    stirling_number(a.count(), a.count())?,
    log_stirling_number(a.count(), a.count())?,
    bell_number(a.count())?,
]);

sweep!(models_of_groups, |a| [
    labels_of_sizes(&a.counts())?,
    mixture_labels(a.count(), &a.list(), &mut a.rng())?,
    membership_matrix(&a.labels())?,
    recovery_error(&a.labels(), &a.labels())?,
    ClusterModel::new(&a.matrix(), &[a.covariance(), a.covariance()])?
        .sample(&[0, 1], &mut a.rng())?,
    model(a)?.signal(&a.labels())?,
    model(a)?.sample(&a.labels(), &mut a.rng())?,
    model(a)?.gamma(&a.labels())?,
    model(a)?.expected_gram(&a.labels())?,
    TwoGroups::with_separation(a.count(), a.count(), a.number())?.separation(),
    two_groups(a).map(|m| (m.separation(), m.squared_distance_limits(), m.signs(), m))?,
    two_groups(a)?.sample(&mut a.rng())?,
    two_groups(a)?.compact_sample(&mut a.rng())?,
    two_groups(a).and_then(|m| m.gram_noise(&m.sample(&mut a.rng())?))?,
    two_groups(a)?.error_bound_given(a.number())?,
    two_groups(a)?.gram_noise_bound(a.number(), a.number())?,
    two_groups(a)?.cross_term_bound(a.number())?,
    recovery_bound(a.number())?,
    exact_recovery_signal(a.count(), a.count(), a.number())?,
    sign_mismatches(a.outcomes().as_slice(), a.outcomes().as_slice())?,
    sign_mismatch_bound(a.outcomes().as_slice(), a.outcomes().as_slice())?,
]);
