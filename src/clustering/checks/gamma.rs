//! Checks of the estimator (8.12).

use nalgebra::{DMatrix, DVector};
use rand::RngExt;

use crate::check::{Check, Computed, Trial};
use crate::clustering::{ClusterModel, gamma_hat, gamma_hat_bound, labels_of_sizes};
use crate::error::Result;
use crate::random::simulate;

pub const PARTNER_IDENTITY: Check = Check {
    id: "eq-8.11",
    title: "A point of the same group reveals the length of the noise",
    method: "Both sides of (8.11), and of the identity for another partner, on integer vectors.",
    control: "(8.11) without its last term, as if the common mean cancelled altogether.",
    gather: |trial| {
        for _ in 0..100 {
            let [mean, e, e_twin, other] = [(); 4]
                .map(|()| DVector::from_fn(5, |_, _| f64::from(trial.rng().random_range(-9..=9))));
            let (x, twin) = (&mean + &e, &mean + &e_twin);
            let ideal = (&x - &twin).dot(&x);
            let last = trial.stated_or_control(mean.dot(&(&e - &e_twin)), 0.0);
            trial.case("(8.11)").equals(ideal, e.dot(&e) - e.dot(&e_twin) + last)?;
            let change = (&x - &other).dot(&twin) - (&x - &twin).dot(&other);
            trial.case("another partner").equals((&x - &other).dot(&x), ideal + change)?;
        }
        Ok(())
    },
};

pub const ESTIMATOR: Check = Check {
    id: "proposition-8.6",
    title: "The error of the estimator Γ̂",
    method: "Simulates how often the error exceeds the bound at L = 3, against 2e⁻³. Then the \
             inequality of step 1, on single samples.",
    control: "A row may be its own partner in (8.12), so that Γ̂ = 0.",
    gather: |trial| {
        const LEVEL: f64 = 3.0;
        let is_control = trial.is_control();
        for (half, p, size) in [(2, 1500, 1.0), (2, 2, 30.0), (10, 50, 3.0)] {
            let means = DMatrix::from_fn(2, p, |k, j| if k == j { size } else { 0.0 });
            let model = ClusterModel::spherical(&means, &[1.0, 0.5])?;
            let labels = labels_of_sizes(&[half; 2])?;
            let signal = model.signal(&labels)?;
            let bound = gamma_hat_bound(2 * half, size, 1.0, (p as f64).sqrt(), LEVEL)?;
            let exceeds = simulate(400, trial.rng(), |rng| {
                let x = model.sample(&labels, rng)?;
                let estimate = if is_control { vec![0.0; 2 * half] } else { gamma_hat(&x)? };
                Ok(largest_error(&estimate, &(x - &signal)) > bound)
            })?;
            let case = trial.case(format_args!("n = {}, p = {p}", 2 * half));
            case.probability_at_most(&exceeds, 2.0 * (-LEVEL).exp())?;
            for _ in 0..20 {
                let x = model.sample(&labels, trial.rng())?;
                first_step(trial, &x, &signal)?;
            }
        }
        Ok(())
    },
};

fn largest_error(estimate: &[f64], noise: &DMatrix<f64>) -> f64 {
    let errors = noise.row_iter().zip(estimate).map(|(e, gamma)| (gamma - e.norm_squared()).abs());
    errors.fold(0.0, f64::max)
}

fn first_step(trial: &mut Trial, x: &DMatrix<f64>, signal: &DMatrix<f64>) -> Result<()> {
    let noise = x - signal;
    let with_means = &noise * signal.transpose();
    let cross = with_means.column_iter().map(|c| c.max() - c.min()).fold(0.0, f64::max);
    let mut products = &noise * noise.transpose();
    products.fill_diagonal(0.0);
    let error = Computed::new(largest_error(&gamma_hat(x)?, &noise), x.ncols(), x.norm_squared());
    let step = trial.step("the error is at most 3M + 5N").at("p", x.ncols() as f64);
    step.at_most(error, 3.0 * cross + 5.0 * products.amax())
}
