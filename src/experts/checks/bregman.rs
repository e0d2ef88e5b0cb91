//! Checks of Bregman divergences and projections.

use nalgebra::{DVector, dvector};

use super::instances::of_order_one;
use crate::check::{Check, Trial, evenly};
use crate::convex::{Ball, Cuboid, Simplex};
use crate::error::Result;
use crate::experts::{BregmanSet, HalfSquaredNorm, MirrorMap, NegativeEntropy, bregman_divergence};

/// Σ θⱼ³/3, which is convex only where θ ≥ 0.
struct Cubic;

impl MirrorMap for Cubic {
    fn value(&self, theta: &DVector<f64>) -> Result<f64> {
        Ok(theta.map(|x| x.powi(3)).sum() / 3.0)
    }

    fn gradient(&self, theta: &DVector<f64>) -> Result<DVector<f64>> {
        Ok(theta.map(|x| x * x))
    }

    fn gradient_inverse(&self, dual: &DVector<f64>) -> Result<DVector<f64>> {
        Ok(dual.map(f64::sqrt))
    }
}

pub const NON_NEGATIVE: Check = Check {
    id: "claim-3.4.1-bregman-nonnegative",
    title: "A Bregman divergence is never negative",
    method: "The tangent at ω, as the observed side, against φ(θ), on a grid that includes θ = ω.",
    control: "The same for θ³/3 on [−2, 2], where it is not convex.",
    gather: |trial| {
        let maps: [(&str, &dyn MirrorMap, f64); 3] = [
            ("θ²/2", &HalfSquaredNorm, -2.0),
            ("θ log θ", &NegativeEntropy, 0.1),
            ("θ³/3", &Cubic, trial.stated_or_control(0.1, -2.0)),
        ];
        for (name, phi, low) in maps {
            for theta in evenly(low, 2.0, 20) {
                for omega in evenly(low, 2.0, 20) {
                    let height = phi.value(&dvector![theta])?;
                    let gap = bregman_divergence(phi, &dvector![theta], &dvector![omega])?;
                    let case = trial.case(name).at("θ", theta).at("ω", omega);
                    case.at_most(of_order_one(height - gap, 8), height)?;
                }
            }
        }
        Ok(())
    },
};

pub const BOUNDARY: Check = Check {
    id: "claim-3.4.2-boundary-projection",
    title: "A Euclidean projection on the simplex can reach the boundary",
    method: "The smaller weight of the projection on S₂, against (1 − |ω₁ − ω₂|)₊/2.",
    control: "The nearest point of S₂ is ω divided by its sum, and so never on the boundary.",
    gather: |trial| {
        for first in evenly(0.25, 3.0, 12) {
            let omega = dvector![first, 1.0];
            let projection = Simplex.bregman_projection(&HalfSquaredNorm, &omega)?;
            let smaller = (1.0 - (first - 1.0).abs()).max(0.0) / 2.0;
            let claimed = trial.stated_or_control(smaller, omega.min() / omega.sum());
            let name =
                if smaller > 0.0 { "inside, ω₂ = 1" } else { "on the boundary, ω₂ = 1" };
            trial.case(name).at("ω₁", first).equals(of_order_one(projection.min(), 2), claimed)?;
        }
        Ok(())
    },
};

pub const THREE_POINTS: Check = Check {
    id: "eq-3.21",
    title: "The three-point identity",
    method: "Both sides, on random triples in dimension 4.",
    control: "D(b, a) in place of D(a, b).",
    gather: |trial| {
        let maps: [(&str, &dyn MirrorMap); 3] =
            [("Euclidean", &HalfSquaredNorm), ("entropic", &NegativeEntropy), ("cubic", &Cubic)];
        for (name, phi) in maps {
            for _ in 0..50 {
                let [a, b, c] = [(); 3].map(|()| trial.rng().uniform_vector(4, 0.1..2.0));
                let angle = (phi.gradient(&a)? - phi.gradient(&b)?).dot(&(&a - &c));
                let first =
                    trial.stated_or_control(phi.divergence(&a, &b), phi.divergence(&b, &a))?;
                let sides = first + phi.divergence(&c, &a)? - phi.divergence(&c, &b)?;
                trial.case(name).equals(of_order_one(angle, 40), sides)?;
            }
        }
        Ok(())
    },
};

pub const PROJECTION: Check = Check {
    id: "lemma-3.5",
    title: "The Pythagorean inequality for Bregman projections",
    method: "Item 3, and item 2 as a step, for random ω and θ in dimension 3.",
    control: "D(π, θ) in place of D(θ, π).",
    gather: |trial| {
        let cuboid = Cuboid::new(&[0.5; 3], &[1.0; 3])?;
        project(trial, "entropic, simplex", &NegativeEntropy, &Simplex)?;
        project(trial, "entropic, box", &NegativeEntropy, &cuboid)?;
        project(trial, "Euclidean, ball", &HalfSquaredNorm, &Ball::new(1.0)?)
    },
};

fn project<M: MirrorMap>(
    trial: &mut Trial,
    name: &str,
    phi: &M,
    set: &impl BregmanSet<M>,
) -> Result<()> {
    for _ in 0..100 {
        let omega = trial.rng().uniform_vector(3, 0.1..2.0);
        let theta = set.bregman_projection(phi, &trial.rng().uniform_vector(3, 0.1..2.0))?;
        let pi = set.bregman_projection(phi, &omega)?;
        let (leg, swapped) = (phi.divergence(&theta, &pi), phi.divergence(&pi, &theta));
        let legs = trial.stated_or_control(leg, swapped)? + phi.divergence(&pi, &omega)?;
        trial.case(name).at_most(of_order_one(legs, 30), phi.divergence(&theta, &omega)?)?;
        let angle = (phi.gradient(&pi)? - phi.gradient(&omega)?).dot(&(&pi - &theta));
        trial.step(format_args!("angle: {name}")).at_most(of_order_one(angle, 30), 0.0)?;
    }
    Ok(())
}
