//! The checks of Appendix B.

use nalgebra::{DMatrix, DVector, dvector};
use rand::RngExt;

use crate::check::{Check, Computed, evenly};
use crate::convex::{chord_height, jensen_sides, tangent_height};
use crate::random::Generator;

pub(crate) const CHECKS: &[Check] = &[EPIGRAPH, TANGENTS, AFFINE_MINORANTS, JENSEN];

const EPIGRAPH: Check = Check {
    id: "claim-b.1-epigraph",
    title: "The epigraph of a convex function is convex",
    method: "Points along segments whose ends lie on the graph, over random points of [−2, 2]³.",
    control: "The same for a minimum of two convex functions.",
    gather: |trial| {
        for (name, f, _) in trial.stated_or_control(&[SMOOTH, KINKED].concat()[..], &[TWO_WELLS]) {
            for _ in 0..100 {
                let (x, y) = (random_point(trial.rng()), random_point(trial.rng()));
                for lambda in evenly(0.1, 0.9, 5) {
                    let height = f(&(lambda * &x + (1.0 - lambda) * &y));
                    trial.case(name).at_most(computed(height), chord_height(f, &x, &y, lambda)?)?;
                }
            }
        }
        Ok(())
    },
};

const TANGENTS: Check = Check {
    id: "lemma-b.1",
    title: "A convex function lies above its tangents",
    method: "Both sides at random pairs of points of [−2, 2]³.",
    control: "The gradient taken at y instead of x.",
    gather: |trial| {
        for _ in 0..200 {
            let (x, y) = (random_point(trial.rng()), random_point(trial.rng()));
            let base = trial.stated_or_control(&x, &y);
            for (name, f, gradient) in SMOOTH {
                let tangent = tangent_height(f, &gradient(base), &x, &y)?;
                trial.case(name).at_most(computed(tangent), f(&y))?;
            }
            let gap =
                y.norm_squared() - tangent_height(|x| x.norm_squared(), &(2.0 * base), &x, &y)?;
            trial
                .step("for ‖x‖² the gap is ‖y − x‖²")
                .equals(computed(gap), (&y - &x).norm_squared())?;
        }
        Ok(())
    },
};

const AFFINE_MINORANTS: Check = Check {
    id: "claim-b.2-affine-minorants",
    title: "A convex function is the maximum of the affine functions below it",
    method: "On the 125 integer points of [−2, 2]³, kinks included, the highest of the 125 tangents \
             against the function.",
    control: "The same for a minimum of two convex functions.",
    gather: |trial| {
        let point = |i: u32| dvector![i % 5, i / 5 % 5, i / 25].map(|k| f64::from(k) - 2.0);
        let grid: Vec<DVector<f64>> = (0..125).map(point).collect();
        for (name, f, slope) in
            trial.stated_or_control(&[SMOOTH, KINKED].concat()[..], &[TWO_WELLS])
        {
            for y in &grid {
                let mut highest = f64::MIN;
                for x in &grid {
                    highest = highest.max(tangent_height(f, &slope(x), x, y)?);
                }
                trial.case(name).equals(computed(highest), f(y))?;
            }
        }
        Ok(())
    },
};

const JENSEN: Check = Check {
    id: "lemma-b.2",
    title: "Jensen's inequality",
    method: "Exact sums over random laws on five points of [−2, 2]³.",
    control: "Convexity in each coordinate separately is enough: φ(x) = x₁x₂ + 5.",
    gather: |trial| {
        let saddle: Function = ("x₁x₂ + 5", |x| x[0] * x[1] + 5.0, |x| dvector![x[1], x[0], 0.0]);
        for _ in 0..100 {
            let points = DMatrix::from_fn(5, 3, |_, _| trial.rng().random_range(-2.0..2.0));
            let masses = trial.rng().uniform_vector(5, 0.1..1.0);
            let weights: DVector<f64> = &masses / masses.sum();
            for (name, phi, _) in trial.stated_or_control(&[SMOOTH, KINKED].concat()[..], &[saddle])
            {
                let (at_mean, mean_of) = jensen_sides(phi, &points, weights.as_slice())?;
                trial.case(name).at_most(computed(at_mean), mean_of)?;
            }
            let (at_mean, mean_of) =
                jensen_sides(|x| x.norm_squared(), &points, weights.as_slice())?;
            let variances = points
                .column_iter()
                .map(|x| x.add_scalar(-x.dot(&weights)).map(|x| x * x).dot(&weights));
            let step = trial.step("for ‖x‖² the gap is the total variance");
            step.equals(computed(mean_of - at_mean), variances.sum::<f64>())?;
        }
        Ok(())
    },
};

/// A name, a function on ℝ³, and its gradient or a subgradient.
type Function = (&'static str, fn(&DVector<f64>) -> f64, fn(&DVector<f64>) -> DVector<f64>);

const SMOOTH: &[Function] = &[
    ("affine", |x| 7.0 + x.sum(), |x| x.map(|_| 1.0)),
    ("‖x‖²", |x| x.norm_squared(), |x| 2.0 * x),
    (
        "3 + log Σ exp xⱼ",
        |x| 3.0 + x.map(f64::exp).sum().ln(),
        |x| x.map(f64::exp) / x.map(f64::exp).sum(),
    ),
];

const KINKED: &[Function] = &[
    ("Σ |xⱼ|", |x| x.abs().sum(), |x| x.map(f64::signum)),
    ("3 + max xⱼ", |x| 3.0 + x.max(), |x| x.map_with_location(|j, _, _| f64::from(j == x.imax()))),
];

const TWO_WELLS: Function = (
    "min((x₁ − 1)², (x₁ + 1)²)",
    |x| (x[0].abs() - 1.0).powi(2),
    |x| dvector![2.0 * (x[0] - x[0].signum()), 0.0, 0.0],
);

fn random_point(rng: &mut Generator) -> DVector<f64> {
    rng.uniform_vector(3, -2.0..2.0)
}

/// On [−2, 2]³ each side sums a few terms, none above 16.
fn computed(value: f64) -> Computed {
    Computed::new(value, 5, 16.0)
}
