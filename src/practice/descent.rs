//! The exercises of Chapter 2.

use nalgebra::{dmatrix, dvector};

use super::inputs::{drawn, matrix, vector};
use super::marking::{Exercise, Grade};
use super::{Matrix, Vector};
use crate::convex::{Ball, ConvexSet, Cuboid, WholeSpace, project_on_ball};
use crate::descent::{Descent, LinearPredictor, SquareLoss};
use crate::error::Result;

const UPHILL: &str = "The steps go uphill. Subtract η times the gradient.";

/// Grades `answer(x, y, eta)` against the average of [`Descent::one_pass_sgd`] from θ₁ = 0, for the
/// square loss and a linear predictor.
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_one_pass_sgd(|x, y, eta| {
///     let start = Descent::new(&DVector::zeros(x.ncols()), eta)?;
///     Ok(start.one_pass_sgd(x, y, SquareLoss, LinearPredictor)?.point().clone())
/// })?;
/// assert!(grade.slips()[0].contains("last iterate"));
/// # Ok::<(), Error>(())
/// ```
pub fn grade_one_pass_sgd(answer: fn(&Matrix, &Vector, f64) -> Result<Vector>) -> Result<Grade> {
    const LAST: &str = "You return the last iterate. The guarantee is for the average.";
    let sizes = [(3, 2), (4, 3), (3, 5), (8, 2), (12, 4)];
    Exercise::<Examples>::new(&["x", "y", "eta"], |(x, y, eta)| Ok(sgd(x, y, *eta)?.average()))
        .inputs([
            (dmatrix![1.0; 1.0], dvector![4.0, 6.0], 0.25),
            (dmatrix![1.0; 1.0; 1.0], dvector![4.0, 6.0, 100.0], 0.25),
            (dmatrix![1.0, 0.0; 1.0, 2.0; 0.0, 1.0], dvector![2.0, -1.0, 3.0], 0.5),
        ])
        .inputs(drawn(sizes, |(n, d), rng| (matrix(n, d, rng), vector(n, rng), 0.05)))
        .hard(
            "With one example there is no step to take, and the average is θ₁ = 0.",
            (dmatrix![1.0, 2.0], dvector![3.0], 0.25),
        )
        .slip(LAST, |(x, y, eta)| Ok(sgd(x, y, *eta)?.point().clone()))
        .slip(LAST, |input| Ok(average(&iterates(input)?[input.0.nrows()..])))
        .slip(
            "You average θ₂, …, θₙ₊₁. Add each iterate to the sum before its step, not after.",
            |input| Ok(average(&iterates(input)?[1..])),
        )
        .slip("You average n + 1 iterates. Stop at θₙ: the last example is not used.", |input| {
            Ok(average(&iterates(input)?))
        })
        .slip(
            "The sum is divided by n − 1. There are n iterates, since θ₁ = 0 counts.",
            |input| Ok(average(&iterates(input)?[1..input.0.nrows()])),
        )
        .slip("The gradient of a square has a factor 2, which is missing.", |(x, y, eta)| {
            Ok(sgd(x, y, eta / 2.0)?.average())
        })
        .slip(UPHILL, |(x, y, eta)| {
            let uphill = |t: usize, theta: &Vector| {
                let row = x.row(t - 1).transpose();
                Ok(2.0 * (y[t - 1] - row.dot(theta)) * row)
            };
            let start = Descent::new(&Vector::zeros(x.ncols()), *eta)?;
            Ok(start.sequential(x.nrows(), uphill)?.average())
        })
        .grade(|(x, y, eta)| answer(x, y, *eta))
}

type Examples = (Matrix, Vector, f64);

fn sgd(x: &Matrix, y: &Vector, eta: f64) -> Result<Descent> {
    let start = Descent::new(&Vector::zeros(x.ncols()), eta)?.keeping_path();
    start.one_pass_sgd(x, y, SquareLoss, LinearPredictor)
}

/// θ₁, …, θₙ₊₁: an extra row makes the library step on the last example too.
fn iterates((x, y, eta): &Examples) -> Result<Vec<Vector>> {
    Ok(sgd(&x.clone().insert_row(x.nrows(), 0.0), &y.push(0.0), *eta)?.path().to_vec())
}

fn average(points: &[Vector]) -> Vector {
    points.iter().sum::<Vector>() / points.len() as f64
}

/// Grades `answer(gradients, eta, radius)`, the costs ⟨gₜ, θₜ⟩ of each round, against
/// [`Descent::projected`] on a [`Ball`] from θ₁ = 0. Row t of `gradients` is gₜ.
///
/// ```
/// # use mathia::prelude::*;
/// let staying_put = grade_projected_descent(|g, _, _| Ok(vec![0.0; g.nrows()]))?;
/// assert_eq!(staying_put.progress(), Progress::NotYet);
/// # Ok::<(), Error>(())
/// ```
pub fn grade_projected_descent(answer: fn(&Matrix, f64, f64) -> Result<Vec<f64>>) -> Result<Grade> {
    let sizes = [(4, 2, 0.5), (6, 2, 1.5), (6, 3, 0.8), (10, 3, 2.0), (16, 4, 1.5)];
    let on_ball = |(g, eta, r): &Game| path(Ball::new(*r)?, g, *eta);
    let library = move |game: &Game| Ok(costs(&game.0, &on_ball(game)?));
    Exercise::<Game>::new(&["gradients", "eta", "radius"], library)
        .inputs([
            (dmatrix![-1.0; 1.0], 0.5, 2.0),
            (dmatrix![-3.0; 1.0], 1.0, 2.0),
            (dmatrix![-3.0; 1.0; 1.0], 1.0, 2.0),
            (dmatrix![-3.0, -4.0; 1.0, 0.0; 0.0, 1.0], 1.0, 1.0),
        ])
        .inputs(drawn(sizes, |(rounds, d, r), rng| (matrix(rounds, d, rng), 0.7, r)))
        .hard(
            "The point 0 is in the ball already. Do not divide it by its norm.",
            (dmatrix![0.0, 0.0; 1.0, 2.0; 1.0, 0.0], 0.5, 1.0),
        )
        .slip(
            "You step before you pay. The cost of round t is that of θₜ, chosen before gₜ is seen.",
            move |game| Ok(costs(&game.0, &on_ball(game)?[1..])),
        )
        .slip(UPHILL, |(g, eta, r)| Ok(costs(g, &path(Ball::new(*r)?, &-g, *eta)?)))
        .slip("The point is never projected on the ball.", |(g, eta, _)| {
            Ok(costs(g, &path(WholeSpace, g, *eta)?))
        })
        .slip(
            "You play the projected point, but take the next step from the unprojected one.",
            |(g, eta, r)| {
                let free = path(WholeSpace, g, *eta)?;
                let played = free.iter().map(|z| project_on_ball(z, *r));
                Ok(costs(g, &played.collect::<Result<Vec<_>>>()?))
            },
        )
        .slip("Clipping each coordinate projects on a box, not on the ball.", |(g, eta, r)| {
            let cube = Cuboid::new(&vec![-r; g.ncols()], &vec![*r; g.ncols()])?;
            Ok(costs(g, &path(cube, g, *eta)?))
        })
        .slip("Points inside the ball are pushed out to its edge. Leave them be.", |game| {
            Ok(rescaled(game, |norm, r| r / norm))
        })
        .slip("A point outside the ball is shrunk to length 1, not to the radius.", |game| {
            Ok(rescaled(game, |norm, r| if norm > r { 1.0 / norm } else { 1.0 }))
        })
        .grade(|(g, eta, r)| answer(g, *eta, *r))
}

type Game = (Matrix, f64, f64);

/// θ₁, …, θ_{T+1}.
fn path(set: impl ConvexSet, g: &Matrix, eta: f64) -> Result<Vec<Vector>> {
    let start = Descent::projected(set, &Vector::zeros(g.ncols()), eta)?.keeping_path();
    Ok(start.sequential(g.nrows() + 1, |t, _| Ok(g.row(t - 1).transpose()))?.path().to_vec())
}

fn costs(g: &Matrix, played: &[Vector]) -> Vec<f64> {
    g.row_iter().zip(played).map(|(g, theta)| g.tr_dot(theta)).collect()
}

/// The costs when each point is multiplied by `factor(norm, radius)` in place of its projection.
fn rescaled((g, eta, r): &Game, factor: fn(f64, f64) -> f64) -> Vec<f64> {
    let mut played = vec![Vector::zeros(g.ncols())];
    for t in 0..g.nrows() {
        let z = &played[t] - *eta * g.row(t).transpose();
        played.push(factor(z.norm(), *r) * z);
    }
    costs(g, &played)
}
