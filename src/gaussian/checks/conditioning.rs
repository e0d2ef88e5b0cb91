//! Checks of conditioning through the precision matrix.

use nalgebra::{DMatrix, DVector};

use super::{compare, random_law, random_vector};
use crate::check::Check;
use crate::error::Result;
use crate::gaussian::GaussianVector;
use crate::linalg::Svd;

/// The dimension of the random laws.
const P: usize = 6;
/// The number of operations behind an entry of an inverse.
const SIZE: usize = P * P;

pub const SCHUR_COMPLEMENT: Check = Check {
    id: "claim-a.3-schur",
    title: "The inverse of a block of Σ is a Schur complement of K",
    method: "Both sides entry by entry, for random laws on ℝ⁶ and every size of A.",
    control: "The inverse of a block is the block of the inverse: (Σ_BB)⁻¹ = K_BB.",
    gather: |trial| {
        for k in 1..P {
            let (law, (a, b)) = (random_law(P, trial.rng())?, split(k));
            let precision = law.precision()?;
            let claimed =
                trial.stated_or_control(schur(&precision, &b, &a)?, block(&precision, &b, &b));
            let truth = inverse(&block(law.covariance(), &b, &b))?;
            compare(trial, "(Σ_BB)⁻¹", SIZE, truth.as_slice(), claimed.as_slice())?;
        }
        Ok(())
    },
};

pub const CONDITIONAL_LAW: Check = Check {
    id: "lemma-a.4",
    title: "The conditional law of a Gaussian block",
    method: "The stated law against the ratio of the joint density to the marginal one, and against \
             the formulas in Σ, for random laws on ℝ⁶.",
    control: "The block Σ_AA of the inverse in place of the inverse (K_AA)⁻¹ of the block.",
    gather: |trial| {
        for k in 1..P {
            let (law, (a, b)) = (random_law(P, trial.rng())?, split(k));
            let (sigma, x) = (law.covariance(), random_vector(P, trial.rng())?);
            let stated = law.given(&b.iter().map(|&j| (j, x[j])).collect::<Vec<_>>())?;
            let unshrunk = GaussianVector::new(stated.mean(), &block(sigma, &a, &a))?;
            let given = trial.stated_or_control(stated, unshrunk);

            let marginal = GaussianVector::new(&law.mean().select_rows(&b), &block(sigma, &b, &b))?;
            let ratio = law.log_density(&x)? - marginal.log_density(&x.select_rows(&b))?;
            compare(
                trial,
                "log density",
                SIZE,
                &[ratio],
                &[given.log_density(&x.select_rows(&a))?],
            )?;

            let slopes = block(sigma, &a, &b) * inverse(marginal.covariance())?;
            let mean = law.mean().select_rows(&a) + slopes * (&x - law.mean()).select_rows(&b);
            compare(trial, "mean", SIZE, mean.as_slice(), given.mean().as_slice())?;
            let covariance = schur(sigma, &a, &b)?;
            compare(
                trial,
                "covariance",
                SIZE,
                covariance.as_slice(),
                given.covariance().as_slice(),
            )?;
        }
        Ok(())
    },
};

pub const REGRESSION: Check = Check {
    id: "corollary-a.5",
    title: "The regression of one coordinate on the others",
    method: "The covariances of the error εₐ, computed from Σ, for a random law on ℝ⁶.",
    control: "The coefficients without their minus sign.",
    gather: |trial| {
        let (law, sign) = (random_law(P, trial.rng())?, trial.stated_or_control(1.0, -1.0));
        for a in 0..P {
            let (coefficients, variance) = law.regression(a)?;
            let mut error: DVector<f64> = -sign * coefficients;
            error[a] = 1.0;
            let covariances = law.covariance() * &error;
            compare(trial, "variance of εₐ", SIZE, &[covariances.dot(&error)], &[variance])?;
            let others = covariances.remove_row(a);
            compare(trial, "covariance with the others", SIZE, others.as_slice(), &[0.0; P - 1])?;
        }
        Ok(())
    },
};

pub const PARTIAL_CORRELATION: Check = Check {
    id: "corollary-a.6",
    title: "Partial correlations from the precision matrix",
    method: "The correlation of each pair given the rest, from a Schur complement of Σ.",
    control: "The formula without its minus sign.",
    gather: |trial| {
        let chain = DMatrix::from_fn(P, P, |a, b| 0.5_f64.powi(a.abs_diff(b) as i32));
        let laws = [
            ("a chain", GaussianVector::centred(&chain)?),
            ("a random law", random_law(P, trial.rng())?),
        ];
        for (name, law) in laws {
            let partial = law.partial_correlations()? * trial.stated_or_control(1.0, -1.0);
            for (a, b) in (0..P).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let rest: Vec<usize> = (0..P).filter(|&c| c != a && c != b).collect();
                let pair = schur(law.covariance(), &[a, b], &rest)?;
                let truth = pair[(0, 1)] / (pair[(0, 0)] * pair[(1, 1)]).sqrt();
                compare(trial, name, SIZE, &[truth], &[partial[(a, b)]])?;
            }
        }
        Ok(())
    },
};

/// The first `k` coordinates, and the others.
fn split(k: usize) -> (Vec<usize>, Vec<usize>) {
    ((0..k).collect(), (k..P).collect())
}

fn block(m: &DMatrix<f64>, rows: &[usize], columns: &[usize]) -> DMatrix<f64> {
    m.select_rows(rows).select_columns(columns)
}

/// By the SVD, a route that the formulas under test do not take.
fn inverse(m: &DMatrix<f64>) -> Result<DMatrix<f64>> {
    Ok(Svd::of(m)?.pseudo_inverse())
}

/// M_AA − M_AB (M_BB)⁻¹ M_BA.
fn schur(m: &DMatrix<f64>, a: &[usize], b: &[usize]) -> Result<DMatrix<f64>> {
    Ok(block(m, a, a) - block(m, a, b) * inverse(&block(m, b, b))? * block(m, b, a))
}
