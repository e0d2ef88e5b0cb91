//! The check of the Marchenko-Pastur law.

use super::truth::sign_matrices;
use crate::check::{Check, Computed};
use crate::gaussian::gaussian_matrix;
use crate::linalg::{gram_of_rows, singular_values};
use crate::perturbation::MarchenkoPastur;
use crate::quadrature::integrate;
use crate::random::simulate;

pub const LIMIT_LAW: Check = Check {
    id: "eq-6.15",
    title: "The Marchenko-Pastur law",
    method: "Moments by quadrature, an exact finite moment, and how often the singular values of a \
             Gaussian matrix are at Kolmogorov distance above 6/n from the law.",
    control: "The same density for the squares of the singular values.",
    gather: |trial| {
        let power = trial.stated_or_control(1, 2);
        for beta in [0.5_f64, 0.1, 1.0] {
            let law = MarchenkoPastur::new(beta)?;
            for (k, moment) in [(0, 1.0), (2, 1.0), (4, 1.0 + beta), (6, 1.0 + (3.0 + beta) * beta)]
            {
                let step = trial.step(format_args!("the moment of order {k}")).at("β", beta);
                step.equals(law.moment(k)?, moment)?;
            }
            let middle = integrate(0.8..=1.2, |x| law.density(x))?;
            let closed = Computed::new(law.mass_below(1.2)? - law.mass_below(0.8)?, 1, 1.0 / beta);
            trial.step("the distribution function").at("β", beta).equals(middle, closed)?;
        }
        // For signs, the mean fourth moment is exactly that of the law with β = (n − 1)/p.
        let all = sign_matrices(3, 4);
        let total: f64 = all.iter().map(|e| (gram_of_rows(e) / 4.0).norm_squared()).sum();
        let fourth = MarchenkoPastur::new(0.5)?.moment(4)?;
        trial.step("order 4, all 3 × 4 signs").equals(total / (3 * all.len()) as f64, fourth)?;
        for n in [20, 40, 80] {
            let law = MarchenkoPastur::new(0.5)?;
            let is_far = simulate(100, trial.rng(), |rng| {
                let e = gaussian_matrix(n, 2 * n, rng)? / (2.0 * n as f64).sqrt();
                let values = singular_values(&e)?.map(|value| value.powi(power));
                Ok(law.distance_to(values.as_slice())? > 6.0 / n as f64)
            })?;
            trial.case(format_args!("{n} × {}", 2 * n)).probability_at_most(&is_far, 0.25)?;
        }
        Ok(())
    },
};
