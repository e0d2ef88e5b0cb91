//! Checks of the Gaussian law, of its images and of the chi-square law.

use nalgebra::{Complex, DMatrix, DVector, dmatrix, dvector};

use super::{compare, random_law, random_vector};
use crate::check::{Check, Computed, evenly};
use crate::error::Result;
use crate::gaussian::{GaussianVector, chi_square_density, gaussian_matrix, projector_on_span};
use crate::quadrature::{Integral, integrate};
use crate::random::Generator;

pub const CHARACTERISTIC_FUNCTION: Check = Check {
    id: "eq-a.1",
    title: "The Gaussian density has the characteristic function (A.1)",
    method: "Quadrature of the density against exp(i⟨λ, y⟩); λ = 0 gives its total mass.",
    control: "Σ and its inverse swapped in the density.",
    gather: |trial| {
        let stated = GaussianVector::new(&dvector![1.0], &dmatrix![2.0])?;
        let law = trial.stated_or_control(stated.clone(), swapped(&stated)?);
        for lambda in evenly(0.0, 3.0, 7) {
            let claimed = stated.characteristic(&dvector![lambda])?;
            let part = |wave: fn(f64) -> f64| {
                integrate(-20.0..=20.0, |y| Ok(wave(lambda * y) * law.density(&dvector![y])?))
            };
            trial.case("d = 1").at("λ", lambda).equals(part(f64::cos)?, claimed.re)?;
            trial.case("d = 1").at("λ", lambda).equals(part(f64::sin)?, claimed.im)?;
        }
        // On this grid the trapezoid rule errs by less than 10⁻²⁰, far below rounding.
        let stated = GaussianVector::new(&dvector![1.0, -0.5], &dmatrix![2.0, 0.8; 0.8, 1.0])?;
        let law = trial.stated_or_control(stated.clone(), swapped(&stated)?);
        let axis = evenly(-16.0, 16.0, 129);
        let grid = axis.clone().flat_map(|a| axis.clone().map(move |b| dvector![a, b]));
        let masses = grid.map(|y| Ok((law.density(&y)? / 16.0, y))).collect::<Result<Vec<_>>>()?;
        for lambda in [dvector![0.0, 0.0], dvector![1.0, 0.5], dvector![-1.0, 2.0]] {
            let sum = masses.iter().map(|(mass, y)| wave(lambda.dot(y)) * mass).sum();
            let claimed = parts(stated.characteristic(&lambda)?);
            compare(trial, "d = 2", masses.len(), &parts(sum), &claimed)?;
        }
        Ok(())
    },
};

pub const AFFINE_IMAGE: Check = Check {
    id: "lemma-a.1",
    title: "An affine image of a Gaussian vector",
    method: "The characteristic function of AY + b, from that of Y and from the stated law.",
    control: "The correlations of Y ignored: only the diagonal of Σ enters AΣAᵀ.",
    gather: |trial| {
        for (name, n, rank) in
            [("A is 1 × 4", 1, 1), ("A is 6 × 4", 6, 4), ("A is 4 × 4, of rank 2", 4, 2)]
        {
            let rng = trial.rng();
            let (law, b) = (random_law(4, rng)?, random_vector(n, rng)?);
            let a = (gaussian_matrix(n, rank, rng)? * gaussian_matrix(rank, 4, rng)?).normalize();
            let diagonal = DMatrix::from_diagonal(&law.covariance().diagonal());
            let uncorrelated = GaussianVector::new(law.mean(), &diagonal)?;
            let image = trial.stated_or_control(&law, &uncorrelated).affine(&a, &b)?;
            for _ in 0..20 {
                let lambda = random_vector(n, trial.rng())?.normalize();
                let truth = law.characteristic(&a.tr_mul(&lambda))? * wave(lambda.dot(&b));
                compare(trial, name, 4 * n, &parts(truth), &parts(image.characteristic(&lambda)?))?;
            }
        }
        Ok(())
    },
};

pub const INDEPENDENT_PROJECTIONS: Check = Check {
    id: "lemma-a.2",
    title: "Projections on Σ-orthogonal subspaces are independent",
    method: "The joint characteristic function against the product of the two stated ones, in ℝ⁵.",
    control: "Subspaces that are orthogonal in the ordinary sense.",
    gather: |trial| {
        for dimension in 1..5 {
            let (law, span) =
                (random_law(5, trial.rng())?, random_span(5, dimension, trial.rng())?);
            let normals = trial.stated_or_control(law.covariance() * &span, span.clone());
            let on_s = projector_on_span(&span)?;
            let on_v = DMatrix::identity(5, 5) - projector_on_span(&normals)?;
            let image = |projector| law.affine(projector, &DVector::zeros(5));
            let (first, second) = (image(&on_s)?, image(&on_v)?);
            for _ in 0..10 {
                let lambda = random_vector(5, trial.rng())?.normalize();
                let gamma = random_vector(5, trial.rng())?.normalize();
                let joint = law.characteristic(&(&on_s * &lambda + &on_v * &gamma))?;
                let product = first.characteristic(&lambda)? * second.characteristic(&gamma)?;
                compare(
                    trial,
                    &format!("dim S = {dimension}"),
                    25,
                    &parts(joint),
                    &parts(product),
                )?;
            }
        }
        Ok(())
    },
};

pub const CHI_SQUARE_MEAN: Check = Check {
    id: "claim-a.2-chi-square-mean",
    title: "The mean of χ²(n) is n",
    method: "Quadrature of the density.",
    control: "The mean is where the density peaks, at n − 2.",
    gather: |trial| {
        for n in [1, 2, 3, 10, 30] {
            let claimed = trial.stated_or_control(n, n.max(2) - 2) as f64;
            trial
                .case(format_args!("n = {n}"))
                .equals(chi_square_expectation(n, |x| x)?, claimed)?;
        }
        Ok(())
    },
};

pub const PROJECTED_NORM: Check = Check {
    id: "lemma-a.3",
    title: "The squared norm of a projected standard Gaussian",
    method: "The Laplace transform det(I + 2s cov(PY))^(−1/2) of ‖PY‖² in ℝ⁸, against that of \
             χ²(d) by quadrature.",
    control: "An oblique projector on the same subspace.",
    gather: |trial| {
        let identity = DMatrix::identity(8, 8);
        for d in [1, 3, 7] {
            let orthogonal = projector_on_span(&random_span(8, d, trial.rng())?)?;
            let slant =
                &orthogonal * gaussian_matrix(8, 8, trial.rng())? * (&identity - &orthogonal);
            let projector = trial.stated_or_control(orthogonal.clone(), &orthogonal + slant);
            let image =
                GaussianVector::centred(&identity)?.affine(&projector, &DVector::zeros(8))?;
            let covariance = image.covariance();
            compare(trial, "cov(PY) = P", 64, covariance.as_slice(), projector.as_slice())?;
            for s in [0.1, 0.5, 2.0] {
                let transform = (&identity + 2.0 * s * covariance).determinant().powf(-0.5);
                let claimed = chi_square_expectation(d, |x| (-s * x).exp())?;
                let case = trial.case(format_args!("d = {d}")).at("s", s);
                case.equals(Computed::sum(transform, 64), claimed)?;
            }
        }
        Ok(())
    },
};

fn wave(phase: f64) -> Complex<f64> {
    Complex::new(phase.cos(), phase.sin())
}

fn parts(z: Complex<f64>) -> [f64; 2] {
    [z.re, z.im]
}

fn swapped(law: &GaussianVector) -> Result<GaussianVector> {
    GaussianVector::new(law.mean(), &law.precision()?)
}

/// `d` vectors of ℝⁿ that are far from dependent, since they start with the identity.
fn random_span(n: usize, d: usize, rng: &mut Generator) -> Result<DMatrix<f64>> {
    let mut span = gaussian_matrix(n, d, rng)?;
    span.rows_mut(0, d).fill_with_identity();
    Ok(span)
}

/// E f(χ²(n)), for n up to 30. The substitution x = u² removes the singularity at 0.
fn chi_square_expectation(n: usize, f: impl Fn(f64) -> f64) -> Result<Integral> {
    integrate(0.0..=20.0, |u| Ok(f(u * u) * chi_square_density(n, u * u)? * 2.0 * u))
}
