//! Chapter 1, the appendices, and the ground that they stand on.

use mathia::prelude::*;

use crate::inputs::Inputs;

sweep!(summaries_and_tails, |a| [
    mean(&a.list())?,
    median(&a.list())?,
    quantile(&a.list(), a.number())?,
    Boxplot::of(a.outcomes().as_slice())?,
    simulate(a.count(), &mut a.rng(), |_| Ok(()))?,
    integrate(-a.number()..=a.number(), |x| Ok((-x * x).exp()))?,
    Residual::of(a.number(), a.number())?,
    Residual::between(&a.matrix(), &a.matrix())?,
    gaussian_density(a.number())?,
    gaussian_tail(a.number())?,
    chi_square_tail(a.count(), a.number())?,
    chi_square_density(a.count(), a.number())?,
    binomial_mass(a.count(), a.number(), a.count())?,
    binomial_tail(a.count(), a.number(), a.count())?,
    binomial_lower_tail(a.count(), a.number(), a.count())?,
    frequency_tail(a.count(), a.number(), a.number())?,
    poisson_mass(a.number(), a.count())?,
    poisson_tail(a.number(), a.count())?,
    log_poisson_tail(a.number(), a.count())?,
    clopper_pearson_upper(a.count(), a.count(), a.number())?,
    clopper_pearson_lower(a.count(), a.count(), a.number())?,
    kl_divergence(&a.law(), &a.law())?,
    kl_bernoulli(a.number(), a.number())?,
    kl_gaussian(a.number(), a.number(), a.number())?,
    total_variation(&a.law(), &a.law())?,
]);

fn finite_law(a: &mut Inputs) -> Result<FiniteLaw> {
    FiniteLaw::new(a.list().into_iter().zip(a.law()))
}

sweep!(concentration, |a| [
    bennett_psi(a.number())?,
    bennett_h(a.number())?,
    bernstein_h(a.number())?,
    bennett_tail(a.count(), a.number(), a.number())?,
    bernstein_tail(a.count(), a.number(), a.number())?,
    bernstein_deviation(a.count(), a.number(), a.number(), a.number())?,
    maximum_deviation(a.count(), a.number(), a.number())?,
    maximum_mean_bound(a.count(), a.number())?,
    gaussian_maximum_tail(a.count(), a.number())?,
    gaussian_maximum_mean(a.count())?,
    median_of_means(a.outcomes().as_slice(), a.count())?,
    median_of_means_deviation(a.count(), a.count(), a.number())?,
    median_of_means_risk(a.count())?,
    gaussian_log_mgf(a.number(), a.number())?,
    bounded_proxy(a.number())?,
    bernoulli_proxy(a.number())?,
    weighted_sum_proxy(&a.list(), a.number())?,
    dependent_sum_proxy(a.number(), a.number())?,
    proxy_from_tails(a.number())?,
    even_moment_bound(a.number(), a.count())?,
    square_mgf_bound(a.number(), a.number())?,
    sum_of_squares_exponent(&a.list(), a.number())?,
    sum_of_squares_tail(&a.list(), a.number())?,
    mean_of_squares_deviation(a.count(), a.number(), a.number())?,
    chebyshev_tail(a.number(), a.number())?,
    sub_gaussian_tail(a.number(), a.number())?,
    weighted_sum_tail(&a.list(), a.number(), a.number())?,
    mean_deviation(a.count(), a.number(), a.number())?,
    hoeffding_tail(&a.list(), a.number())?,
    hoeffding_deviation(a.count(), a.number(), a.number())?,
    FiniteLaw::uniform(&a.list())?,
    FiniteLaw::bernoulli(a.number())?.optimal_proxy(),
    finite_law(a).map(|x| (x.mean(), x.variance(), x.width(), x.centred(), x.optimal_proxy()))?,
    finite_law(a)?.expectation(|x| x * x)?,
    finite_law(a)?.tail(a.number())?,
    finite_law(a)?.scaled(a.number())?,
    finite_law(a)?.plus(&finite_law(a)?)?,
    finite_law(a)?.weighted_sum(&a.list())?,
    finite_law(a)?.log_mgf(a.number())?,
    finite_law(a)?.tilted(a.number())?,
]);

fn gaussian(a: &mut Inputs) -> Result<GaussianVector> {
    GaussianVector::new(&a.vector(), &a.covariance())
}

sweep!(gaussian_vectors, |a| [
    gaussian_matrix(a.count(), a.count(), &mut a.rng())?,
    projector_on_span(&a.matrix())?,
    GaussianVector::centred(&a.symmetric())?,
    gaussian(a)?.sample(a.count(), &mut a.rng())?,
    gaussian(a)?.characteristic(&a.vector())?,
    gaussian(a)?.log_density(&a.vector())?,
    gaussian(a)?.density(&a.vector())?,
    gaussian(a)?.affine(&a.matrix(), &a.outcomes())?,
    gaussian(a)?.precision()?,
    gaussian(a)?.given(&[(a.count(), a.number())])?,
    gaussian(a)?.given(&[(0, a.number()), (a.count(), a.number())])?,
    gaussian(a)?.regression(a.count())?,
    gaussian(a)?.partial_correlations()?,
]);

fn on_the_simplex(a: &mut Inputs) -> Result<(ConstrainedProblem, Multipliers)> {
    let problem = ConstrainedProblem::minimise(|x| x.norm_squared(), |x| 2.0 * x);
    Ok((problem.on_simplex(a.dimension())?, Multipliers::new(&a.spectrum(), &[a.number()])))
}

sweep!(convexity_and_duality, |a| [
    chord_height(|x| x.amax(), &a.vector(), &a.vector(), a.number())?,
    tangent_height(|x| x.amax(), &a.vector(), &a.vector(), &a.vector())?,
    jensen_sides(|x| x.amax(), &a.square(), &a.law())?,
    project_on_ball(&a.vector(), a.number())?,
    project_on_simplex(&a.vector())?,
    WholeSpace.project(&a.vector())?,
    Ball::new(a.number())?.project(&a.vector())?,
    Cuboid::new(&a.list(), &a.spectrum())?.project(&a.vector())?,
    Multipliers::on_simplex(&a.vector())?,
    on_the_simplex(a).and_then(|(p, m)| p.lagrangian(&a.vector(), &m))?,
    on_the_simplex(a).and_then(|(p, m)| p.kkt_residuals(&a.vector(), &m))?,
    on_the_simplex(a).and_then(|(p, m)| p.dual_over(&[a.vector(), a.vector()], &m))?,
    on_the_simplex(a).and_then(|(p, m)| p.dual_bound(&a.vector(), &m, a.number()))?,
]);
