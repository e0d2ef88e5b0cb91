//! Checks of Section 3.4.3: the negative entropy on the simplex.

use super::instances::{centre, in_simplex, of_order_one, random_forecasts, triangle, vertex};
use crate::check::{Check, Computed, evenly};
use crate::convex::Simplex;
use crate::descent::SquareLoss;
use crate::divergence::kl_divergence;
use crate::experts::{
    BregmanSet, ExponentialWeights, Feedback, HalfSquaredNorm, MirrorDescent, MirrorMap,
    NegativeEntropy, bregman_divergence, exponentiated_gradient_bound, exponentiated_gradient_step,
    mirror_descent_bound, mirror_descent_step, pinsker_lower_bound,
};
use crate::special::entropy_gap;

pub const DIVERGENCE: Check = Check {
    id: "eq-3.26",
    title: "The divergence of the negative entropy",
    method: "The definition (3.17) against the closed form, on random points off the simplex.",
    control: "The closed form without its terms ωⱼ − θⱼ.",
    gather: |trial| {
        for (name, zeros) in [("positive θ", 0), ("θ with two zeros", 2)] {
            for _ in 0..50 {
                let [mut theta, omega] = [(); 2].map(|()| trial.rng().uniform_vector(4, 0.1..2.0));
                theta.rows_mut(0, zeros).fill(0.0);
                let dropped = trial.stated_or_control(0.0, omega.sum() - theta.sum());
                let closed = NegativeEntropy.divergence(&theta, &omega)? - dropped;
                let defined = bregman_divergence(&NegativeEntropy, &theta, &omega)?;
                trial.case(name).equals(of_order_one(defined, 40), closed)?;
            }
        }
        Ok(())
    },
};

pub const PROJECTION: Check = Check {
    id: "lemma-3.7",
    title: "The entropic projection on the simplex is a normalisation",
    method: "For θ on a grid on S₃ and random ω, the excess D(θ, ω) − D(π(ω), ω) against \
             KL(θ, ω/|ω|₁), which is never negative.",
    control: "The Euclidean projection in the place of π(ω).",
    gather: |trial| {
        for _ in 0..20 {
            let omega = trial.rng().uniform_vector(3, 0.1..2.0);
            let projection = trial.stated_or_control(
                Simplex.bregman_projection(&NegativeEntropy, &omega)?,
                Simplex.bregman_projection(&HalfSquaredNorm, &omega)?,
            );
            let least = NegativeEntropy.divergence(&projection, &omega)?;
            for theta in triangle(6) {
                let excess = NegativeEntropy.divergence(&theta, &omega)? - least;
                let kl = kl_divergence(theta.as_slice(), (&omega / omega.sum()).as_slice())?;
                trial.case("random ω").equals(of_order_one(excess, 30), kl)?;
            }
        }
        Ok(())
    },
};

pub const SAME_STRATEGY: Check = Check {
    id: "corollary-3.8",
    title: "Entropic mirror descent is the strategy (3.13)",
    method: "Every weight of the two algorithms, which are written separately, over 100 random rounds.",
    control: "The strategy (3.7) in place of (3.13).",
    gather: |trial| {
        let forecasts = random_forecasts(trial, (5, 100), (0.0, 1.0))?;
        let feedback = trial.stated_or_control(Feedback::Gradients, Feedback::Losses);
        for eta in [0.05, 0.5] {
            let mirror = MirrorDescent::projected(NegativeEntropy, Simplex, &centre(5), eta)?;
            let mirror =
                forecasts.aggregate_with_history(mirror, Feedback::Gradients, SquareLoss)?;
            let direct = ExponentialWeights::new(5, eta)?;
            let direct = forecasts.aggregate_with_history(direct, feedback, SquareLoss)?;
            for (&a, &b) in mirror.history()?.iter().zip(direct.history()?) {
                trial.case("random, d = 5").at("η", eta).equals(of_order_one(a, 100), b)?;
            }
        }
        Ok(())
    },
};

pub const PINSKER: Check = Check {
    id: "lemma-3.9",
    title: "Pinsker's inequality",
    method: "½ |θ − ω|₁², as the observed side, against the divergence; then the bound on ψ.",
    control: "The constant 0.6 in place of ½.",
    gather: |trial| {
        let mut pairs = vec![("(0.51, 0.49) from the centre", vec![0.51, 0.49].into(), centre(2))];
        for theta in triangle(10) {
            pairs.push(("a grid on S₃, random ω", theta, in_simplex(trial, 3)));
        }
        for _ in 0..50 {
            pairs.push(("random, d = 20", in_simplex(trial, 20), in_simplex(trial, 20)));
        }
        for (name, theta, omega) in pairs {
            let lower = pinsker_lower_bound(theta.as_slice(), omega.as_slice())?;
            let lower = Computed::sum(lower * trial.stated_or_control(1.0, 1.2), 20);
            trial.case(name).at_most(lower, NegativeEntropy.divergence(&theta, &omega)?)?;
        }
        for u in evenly(-1.0, 9.0, 201) {
            let step = trial.step("the bound on ψ").at("u", u);
            step.at_most(u * u / (2.0 * (1.0 + u / 3.0)), entropy_gap(u))?;
        }
        Ok(())
    },
};

pub const RADIUS: Check = Check {
    id: "claim-3.4.3-entropy-radius",
    title: "No weights are further than log d from the equal ones",
    method: "The divergence at a vertex, and at random points.",
    control: "The same bound from a random start.",
    gather: |trial| {
        for d in [2, 10, 1000] {
            let random = in_simplex(trial, d);
            let start = trial.stated_or_control(centre(d), random);
            let furthest = vertex(d, start.argmin().0);
            for (name, theta) in [("a vertex", furthest), ("random", in_simplex(trial, d))] {
                let divergence = Computed::sum(NegativeEntropy.divergence(&theta, &start)?, d);
                trial.case(name).at("d", d as f64).at_most(divergence, (d as f64).ln())?;
            }
        }
        Ok(())
    },
};

pub const SAME_BOUND: Check = Check {
    id: "claim-3.4.3-recovered-bound",
    title: "Theorem 3.6 gives back Theorem 3.4",
    method: "The step sizes and the bounds of the two theorems, with α = 1 and L = 3.",
    control: "R = log d in place of R² = log d.",
    gather: |trial| {
        for (d, horizon) in [(2, 10), (10, 1000), (1000, 50)] {
            let divergence = NegativeEntropy.divergence(&vertex(d, 0), &centre(d))?;
            let radius = trial.stated_or_control(divergence.sqrt(), divergence);
            let eta = Computed::sum(mirror_descent_step(radius, 3.0, 1.0, horizon)?, d);
            let case = trial.case("the step size").at("d", d as f64);
            case.equals(eta, exponentiated_gradient_step(d, horizon, 3.0)?)?;
            let bound = Computed::sum(mirror_descent_bound(radius, 3.0, 1.0, horizon)?, d);
            let case = trial.case("the bound").at("d", d as f64);
            case.equals(bound, exponentiated_gradient_bound(d, horizon, 3.0)?)?;
        }
        Ok(())
    },
};
