//! The check of UCB on a continuum of arms.

use crate::bandits::{
    Bandit, binned_regret_bound, binned_ucb_regret, binning_bias_bound, holder_bins,
    holder_regret_bound,
};
use crate::check::Check;

pub const HOLDER: Check = Check {
    id: "theorem-4.13",
    title: "The regret of binned UCB for Hölder means",
    method: "The simulated regret for μ(x) = x; then the first and last steps of the proof.",
    control: "The best bin within half of L K^(−β) of the peak, as it is for a straight line.",
    gather: |trial| {
        const HORIZON: usize = 10_000;
        let bins = holder_bins(1.0, HORIZON)?;
        let regret = binned_ucb_regret(|x| x, 1.0, bins, HORIZON, 300, trial.rng())?;
        let (samples, range) = (regret.samples(), 0.0..=HORIZON as f64);
        let bound = holder_regret_bound(1.0, 1.0, HORIZON)?;
        let case = trial.case("μ(x) = x").at("T", HORIZON as f64);
        case.expectation_at_most(samples, range.clone(), bound)?;
        let step = trial.step("the bound for K bins").at("K", bins as f64);
        step.expectation_at_most(samples, range, binned_regret_bound(1.0, 1.0, bins, HORIZON)?)?;

        let share = trial.stated_or_control(1.0, 0.5);
        for beta in [1.0, 0.5, 0.25] {
            for bins in [2, 10] {
                let bias = 1.0 - Bandit::binned(bins, move |x| 1.0 - x.powf(beta))?.best_mean();
                let step = trial.step("the best bin of 1 − x^β").at("β", beta).at("K", bins as f64);
                step.at_most(bias, share * binning_bias_bound(beta, 1.0, bins)?)?;
            }
            for horizon in [2, 10, 1000, 1_000_000] {
                let any = binned_regret_bound(beta, 1.0, holder_bins(beta, horizon)?, horizon)?;
                let step = trial.step("the choice of K").at("β", beta).at("T", horizon as f64);
                step.at_most(any, holder_regret_bound(beta, 1.0, horizon)?)?;
            }
        }
        trial.reaches("the choice of K", 0.8)
    },
};
