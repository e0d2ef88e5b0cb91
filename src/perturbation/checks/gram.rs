//! Checks of the bounds on random matrices.

use nalgebra::DMatrix;
use rand::RngExt;

use super::truth::{excess_tail, shortfall_tail, sign_matrices, true_deviation};
use crate::check::Check;
use crate::gaussian::gaussian_matrix;
use crate::linalg::gram_of_rows;
use crate::matrix_analysis::operator_norm;
use crate::perturbation::{
    SphereNet, cross_product_deviation, gaussian_norm_bound, gaussian_norm_edge, gram_deviation,
    gram_error, hanson_wright_deviation, net_size_bound, sub_gaussian_form_deviation,
    sub_gaussian_gram_deviation, union_level,
};
use crate::random::simulate;
use crate::tails::{chi_square_tail, frequency_tail};

const SIGMA: f64 = 2.0;
/// Enough to put the chance of an event that never happens below 1/e.
const RUNS: usize = 80;
const SHAPES: [(usize, usize); 5] = [(1, 1), (2, 1000), (50, 50), (1000, 3), (100, 1_000_000)];

pub const MEAN: Check = Check {
    id: "claim-6.3.2-gram-mean",
    title: "The mean of a Gram matrix",
    method: "The average over all 2 × 3 and all 3 × 2 matrices with entries ±2.",
    control: "nσ² in place of pσ².",
    gather: |trial| {
        for (n, p) in [(2, 3), (3, 2)] {
            let all = sign_matrices(n, p);
            let grams = all.iter().map(|e| gram_of_rows(e) * SIGMA.powi(2));
            let mean = grams.sum::<DMatrix<f64>>() / all.len() as f64;
            let diagonal = trial.stated_or_control(p, n) as f64 * SIGMA.powi(2);
            for (&found, &claimed) in mean.iter().zip(&(DMatrix::identity(n, n) * diagonal)) {
                trial.case(format_args!("{n} × {p}")).equals(found, claimed)?;
            }
        }
        Ok(())
    },
};

pub const CONCENTRATION: Check = Check {
    id: "theorem-6.8",
    title: "Concentration of a Gaussian Gram matrix",
    method: "Exact quantiles for one row, simulation for more, and the steps of the proof.",
    control: "The bound for one row, used for any number of rows.",
    gather: |trial| {
        for p in [1, 100, 10_000] {
            for level in [1.0, 5.0, 20.0] {
                let truth =
                    true_deviation(level, |t| Ok(excess_tail(p, t)? + shortfall_tail(p, t)?))?;
                let case = trial.case("one row").at("p", p as f64).at("L", level);
                case.at_most(SIGMA.powi(2) * truth, gram_deviation(1, p, SIGMA, level)?)?;
            }
        }
        for (n, p) in [(5, 200), (100, 100)] {
            let bound = gram_deviation(trial.stated_or_control(n, 1), p, SIGMA, 1.0)?;
            let exceeds = simulate(RUNS, trial.rng(), |rng| {
                Ok(gram_error(&(gaussian_matrix(n, p, rng)? * SIGMA), SIGMA)? > bound)
            })?;
            let case = trial.case(format_args!("{n} × {p}")).at("L", 1.0);
            case.probability_at_most(&exceeds, (-1.0_f64).exp())?;
        }
        let net = SphereNet::greedy(3, 0.25, trial.rng())?;
        for _ in 0..20 {
            let e = gaussian_matrix(3, 40, trial.rng())?;
            let centred = gram_of_rows(&e) - DMatrix::identity(3, 3) * 40.0;
            trial.step("(6.13)").at_most(gram_error(&e, 1.0)?, net.norm_bound(&centred)?)?;
        }
        for n in [1, 10, 100] {
            let (level, three_n) =
                (union_level(2.0 * net_size_bound(n, 0.25)?, 0.0)?, 3.0 * n as f64);
            trial.step("log(2 · 9ⁿ) ≤ 3n").at("n", n as f64).at_most(level, three_n)?;
        }
        for (n, p) in SHAPES {
            let one_direction =
                hanson_wright_deviation((p as f64).sqrt(), 1.0, 3.0 * n as f64 + 5.0)?;
            let step = trial.step("(6.11) from (6.9)").at("n", n as f64).at("p", p as f64);
            step.at_most(2.0 * one_direction, gram_deviation(n, p, 1.0, 5.0)?)?;
            let limit = gaussian_norm_edge(n, p, 1.0)?.powi(2) - p as f64;
            let step = trial.step("the limit 2√(np) + n").at("n", n as f64).at("p", p as f64);
            step.at_most(limit, gram_deviation(n, p, 1.0, 0.0)?)?;
        }
        trial.reaches("(6.11) from (6.9)", 0.98)
    },
};

pub const OPERATOR_NORM: Check = Check {
    id: "corollary-6.9",
    title: "The operator norm of a Gaussian matrix",
    method: "Exact quantiles for one row or column, simulation for more, and the algebra on a grid.",
    control: "The bound for one row, used for any number of rows.",
    gather: |trial| {
        for (name, n, p) in [("one row", 1, 10_000), ("one column", 10_000, 1)] {
            for level in [1.0, 5.0, 20.0] {
                let truth = true_deviation(level, |t| chi_square_tail(n * p, (t / SIGMA).powi(2)))?;
                let bound = gaussian_norm_bound(trial.stated_or_control(n, 1), p, SIGMA, level)?;
                trial.case(name).at("L", level).at_most(truth, bound)?;
            }
        }
        for (n, p) in [(40, 40), (400, 4)] {
            let bound = gaussian_norm_bound(trial.stated_or_control(n, 1), p, SIGMA, 1.0)?;
            let exceeds = simulate(RUNS, trial.rng(), |rng| {
                Ok(SIGMA * operator_norm(&gaussian_matrix(n, p, rng)?)? > bound)
            })?;
            let case = trial.case(format_args!("{n} × {p}")).at("L", 1.0);
            case.probability_at_most(&exceeds, (-1.0_f64).exp())?;
        }
        for (n, p) in SHAPES {
            for level in [0.0, 1.0, 100.0] {
                let square = p as f64 * SIGMA.powi(2) + gram_deviation(n, p, SIGMA, level)?;
                let step = trial.step("from (6.11)").at("n", n as f64).at("p", p as f64);
                step.at_most(square.sqrt(), gaussian_norm_bound(n, p, SIGMA, level)?)?;
            }
        }
        trial.reaches("one row", 0.9)
    },
};

pub const SUB_GAUSSIAN: Check = Check {
    id: "claim-6.3-subgaussian-extension",
    title: "Quadratic forms and Gram matrices with sub-Gaussian entries",
    method: "Exact binomial quantiles for vectors, and simulation for a matrix. The entries are fair \
             signs, or sparse: signs with probability 1/4, and 0 otherwise.",
    control: "EEᵀ centred with the proxy 1 in place of the variance 1/4.",
    gather: |trial| {
        let centre = trial.stated_or_control(0.25_f64, 1.0);
        for p in [100, 100_000] {
            let size = p as f64;
            let signs = |t: f64| frequency_tail(p, 0.5, t / (2.0 * size));
            // The count of non-zero entries is at least t above, or t below, p times the centre.
            let sparse = |t: f64| {
                let (share, bias) = (t / size, centre - 0.25);
                Ok(frequency_tail(p, 0.25, share + bias)? + frequency_tail(p, 0.75, share - bias)?)
            };
            for level in [1.0, 10.0, 30.0] {
                let mut compare = |name: &str, truth: f64, bound: f64| {
                    let case = trial.case(name).at("p", size).at("L", level);
                    case.at_most(truth, bound)
                };
                let bound = cross_product_deviation(size.sqrt(), 1.0, level)?;
                compare("signs, A = I", true_deviation(level, signs)?, bound)?;
                let bound = sub_gaussian_form_deviation(size, size, level)?;
                compare("signs, S all ones", true_deviation(level, signs)?.powi(2) - size, bound)?;
                let bound = sub_gaussian_gram_deviation(1, p, 1.0, level)?;
                compare("one sparse row", true_deviation(level, sparse)?, bound)?;
            }
        }
        let bound = sub_gaussian_gram_deviation(5, 2000, 1.0, 1.0)?;
        let exceeds = simulate(RUNS, trial.rng(), |rng| {
            let entries = [-1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
            let e = DMatrix::from_fn(5, 2000, |_, _| entries[rng.random_range(0..8_u32) as usize]);
            Ok(gram_error(&e, centre.sqrt())? > bound)
        })?;
        trial.case("5 sparse rows").at("L", 1.0).probability_at_most(&exceeds, (-1.0_f64).exp())
    },
};
