//! Checks of the two identities on risks.

use nalgebra::{DMatrix, DVector};
use rand_distr::Exp1;

use crate::check::{Check, Computed};
use crate::descent::{EmpiricalRisk, HardLoss, LinearPredictor, LogisticLoss, Loss, SquareLoss};

pub const HARD_LOSS: Check = Check {
    id: "claim-2.1-hard-loss-risk",
    title: "The risk of the hard loss is the probability of error",
    method: "Both sides summed over a random law of (X, Y) on 3 × 3 values, for all 27 predictors.",
    control: "The same for the square loss, which agrees on the labels 0 and 1.",
    gather: |trial| {
        let loss = trial.stated_or_control::<&dyn Loss>(&HardLoss, &SquareLoss);
        let weights = DMatrix::from_vec(3, 3, trial.rng().draws(Exp1, 9));
        let law = &weights / weights.sum();
        for code in 0..27 {
            let h = [code % 3, code / 3 % 3, code / 9];
            let mut risk = 0.0;
            for (x, y) in (0..9).map(|cell| (cell / 3, cell % 3)) {
                risk += law[(x, y)] * loss.value(y as f64, h[x] as f64)?;
            }
            let right: f64 = (0..3).map(|x| law[(x, h[x])]).sum();
            trial.case("three labels").equals(risk, Computed::new(1.0 - right, 9, 1.0))?;
        }
        Ok(())
    },
};

pub const UNBIASED_BATCH: Check = Check {
    id: "eq-2.10",
    title: "The gradient of a mini-batch is unbiased",
    method: "The mean over every batch of 6 examples, for a penalised logistic risk.",
    control: "The same when the batch avoids the example used just before, as under reshuffling.",
    gather: |trial| {
        const N: usize = 6;
        let x = DMatrix::from_column_slice(N, 2, trial.rng().gaussian_vector(2 * N).as_slice());
        let y = trial.rng().gaussian_vector(N).map(f64::signum);
        let theta = trial.rng().gaussian_vector(2);
        let risk = EmpiricalRisk::new(&x, &y, LogisticLoss, LinearPredictor)?.penalised(0.3)?;
        let (full, available) = (risk.gradient(&theta)?, trial.stated_or_control(N, N - 1));
        for size in 1..N {
            let (mut total, mut batches) = (DVector::zeros(2), 0);
            for subset in (0..1_u32 << available).filter(|s| s.count_ones() as usize == size) {
                let batch: Vec<usize> = (0..N).filter(|i| subset >> i & 1 == 1).collect();
                total += risk.batch_gradient(&theta, &batch)?;
                batches += 1;
            }
            for j in 0..2 {
                let mean = total[j] / batches as f64;
                let mean = Computed::new(mean, N + batches, x.amax() + theta.amax());
                trial.case("each coordinate").at("B", size as f64).equals(mean, full[j])?;
            }
        }
        Ok(())
    },
};
