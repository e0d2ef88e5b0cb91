//! Checks on hierarchical clustering, and on the number of partitions.

use std::collections::BTreeSet;

use nalgebra::DMatrix;
use rand::RngExt;

use crate::check::{Check, Computed, Trial};
use crate::clustering::{
    Dendrogram, Distance, Linkage, TwoGroups, exact_recovery_signal, k_means, log_stirling_number,
    recovery_error, within_and_between,
};
use crate::error::Result;
use crate::random::simulate;
use crate::tails::chi_square_tail;

pub const NESTED: Check = Check {
    id: "claim-8.2-nested",
    title: "The partitions are nested",
    method: "Counts the groups at level k, and the non-empty intersections of levels k and k − 1. \
             Both must be k. All linkages and distances, on points of a grid, with many ties.",
    control: "That the partitions of K-means are nested too.",
    gather: |trial| {
        let scattered = DMatrix::from_fn(12, 2, |_, _| f64::from(trial.rng().random_range(0..4)));
        let line = DMatrix::from_fn(12, 1, |i, _| i as f64);
        for (name, x) in [("12 points on a 4 × 4 grid", &scattered), ("0, 1, …, 11", &line)] {
            for linkage in Linkage::ALL {
                for distance in [Distance::Euclidean, Distance::Manhattan] {
                    let tree = Dendrogram::of(x, distance, linkage)?;
                    let mut coarser = tree.cut(1)?;
                    for k in 2..=12 {
                        let labels = match trial.is_control() && x == &line {
                            true => k_means(x, k, trial.rng())?.labels().to_vec(),
                            false => tree.cut(k)?,
                        };
                        let groups = labels.iter().collect::<BTreeSet<_>>().len();
                        let pieces = labels.iter().zip(&coarser).collect::<BTreeSet<_>>().len();
                        for count in [groups, pieces] {
                            trial.case(name).at("k", k as f64).equals(count as f64, k as f64)?;
                        }
                        coarser = labels;
                    }
                }
            }
        }
        Ok(())
    },
};

pub const GROWTH: Check = Check {
    id: "claim-8.4.1-growth",
    title: "The number of partitions grows faster than any exponential",
    method: "(n − k) log k, as the observed side, against the logarithm of the exact S(n, k); then \
             the rise of log S(n, k)/(n log n) at k = n/log n.",
    control: "One more factor k: S(n, k) ≥ k^(n − k + 1).",
    gather: |trial| {
        let extra = trial.stated_or_control(0, 1);
        let lower = |n: usize, k: usize| (n - k + extra) as f64 * (k as f64).ln();
        for (n, k) in (1..=30).flat_map(|n| (1..=n).map(move |k| (n, k))) {
            let case = trial.case("n ≤ 30").at("n", n as f64).at("k", k as f64);
            case.at_most(lower(n, k), log_stirling_number(n, k)?)?;
        }
        let mut previous = 0.0;
        for n in [20, 100, 500] {
            let size = n as f64;
            let k = (size / size.ln()).round() as usize;
            let log = log_stirling_number(n, k)?;
            trial.case("k = n/log n").at("n", size).at_most(lower(n, k), log)?;
            let exponent = log / (size * size.ln());
            trial.step("the exponent rises").at("n", size).at_most(previous, exponent)?;
            previous = exponent;
        }
        Ok(())
    },
};

pub const SEPARATION: Check = Check {
    id: "claim-8.4.2-separation",
    title: "Separated groups are recovered by all three linkages",
    method: "Simulates 12 points at the stated signal. Then, at a signal where separation is in \
             doubt, counts the errors on the separated samples; and takes the tail of step 3 exactly.",
    control: "The condition ‖θ‖² ≥ 49σ² log n alone, whatever the dimension.",
    gather: |trial| {
        const N: usize = 12;
        for p in [2, 100, 1_000_000] {
            let signal = exact_recovery_signal(N, trial.stated_or_control(p, 1), 1.0)?;
            let model = TwoGroups::new(N, p, signal, 1.0)?;
            let failed = simulate(1000, trial.rng(), |rng| {
                Ok(worst_error(&model.compact_sample(rng)?, &model.labels())? > 0.0)
            })?;
            let case = trial.case(format_args!("p = {p}"));
            case.probability_at_most(&failed, 1.0 / N as f64)?;
        }
        on_separated_samples(trial, TwoGroups::new(N, 2, 3.5, 1.0)?)?;
        for (n, p) in [2, 10, 1000].into_iter().flat_map(|n| [1, 100, 10_000].map(|p| (n, p))) {
            let (ceiling, _) = TwoGroups::new(n, p, 1.0, 1.0)?.squared_distance_limits();
            let step =
                trial.step("one distance within a group").at("n", n as f64).at("p", p as f64);
            let tail = Computed::sum(chi_square_tail(p, ceiling / 2.0)?, p);
            step.at_most(tail, (n as f64).powi(-3))?;
        }
        Ok(())
    },
};

fn on_separated_samples(trial: &mut Trial, model: TwoGroups) -> Result<()> {
    for _ in 0..300 {
        let (x, labels) = (model.sample(trial.rng())?, model.labels());
        let (within, between) = within_and_between(&x, &labels, Distance::Euclidean)?;
        if within < between {
            trial.step("errors on a separated sample").equals(worst_error(&x, &labels)?, 0.0)?;
        }
    }
    Ok(())
}

fn worst_error(x: &DMatrix<f64>, labels: &[usize]) -> Result<f64> {
    Linkage::ALL.into_iter().try_fold(0.0, |worst: f64, linkage| {
        let found = Dendrogram::of(x, Distance::Euclidean, linkage)?.cut(2)?;
        Ok(worst.max(recovery_error(labels, &found)?))
    })
}
