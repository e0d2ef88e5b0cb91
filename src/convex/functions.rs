//! What a convex function lies between: its chords above, and its tangents below.

use nalgebra::{DMatrix, DVector};

use crate::error::Result;
use crate::require;
use crate::rounding::allowance;

/// λF(x) + (1 − λ)F(y): the height of the chord above λx + (1 − λ)y. A convex F is at most this.
///
/// # Errors
/// If λ is not in [0, 1], if the points differ in length, or if a point or a value is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(chord_height(|x| x.norm_squared(), &dvector![0.0], &dvector![2.0], 0.5)?, 2.0);
/// # Ok::<(), Error>(())
/// ```
pub fn chord_height(
    f: impl Fn(&DVector<f64>) -> f64,
    x: &DVector<f64>,
    y: &DVector<f64>,
    lambda: f64,
) -> Result<f64> {
    require::probability("λ", lambda)?;
    require::length("y", y.len(), x.len())?;
    Ok(lambda * value_at(&f, "x", x)? + (1.0 - lambda) * value_at(&f, "y", y)?)
}

/// F(x) + ⟨slope, y − x⟩: the height at y of the tangent at x.
///
/// A convex F is at least this if `slope` is its gradient at x (Lemma B.1), or a subgradient.
///
/// # Errors
/// If the vectors differ in length, or if one of them, F(x) or the result is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// let (x, y) = (dvector![1.0], dvector![3.0]);
/// assert_eq!(tangent_height(|x| x.norm_squared(), &(2.0 * &x), &x, &y)?, 5.0);
/// # Ok::<(), Error>(())
/// ```
pub fn tangent_height(
    f: impl Fn(&DVector<f64>) -> f64,
    slope: &DVector<f64>,
    x: &DVector<f64>,
    y: &DVector<f64>,
) -> Result<f64> {
    for (name, vector) in [("slope", slope), ("y", y)] {
        require::length(name, vector.len(), x.len())?;
        require::sample(name, vector.as_slice())?;
    }
    require::representable("the tangent", value_at(&f, "x", x)? + slope.dot(&(y - x)))
}

/// The two sides φ(EX) and Eφ(X) of Jensen's inequality (Lemma B.2), where X is row i of `points`
/// with probability `weights[i]`.
///
/// # Errors
/// If the weights are not a probability vector with one entry a row, or if a point or a value of φ
/// is not finite.
///
/// ```
/// # use mathia::prelude::*;
/// let sides = jensen_sides(|x| x.norm_squared(), &dmatrix![0.0; 2.0], &[0.5, 0.5])?;
/// assert_eq!(sides, (1.0, 2.0));
/// # Ok::<(), Error>(())
/// ```
pub fn jensen_sides(
    phi: impl Fn(&DVector<f64>) -> f64,
    points: &DMatrix<f64>,
    weights: &[f64],
) -> Result<(f64, f64)> {
    require::matrix("the points", points)?;
    require::length("weights", weights.len(), points.nrows())?;
    let mut expectation = 0.0;
    for (i, (point, &weight)) in points.row_iter().zip(weights).enumerate() {
        require::non_negative(format_args!("weights[{i}]"), weight)?;
        let value = phi(&point.transpose());
        require::finite(format_args!("the function at row {i}"), value)?;
        expectation += weight * value;
    }
    let total: f64 = weights.iter().sum();
    let is_one = (total - 1.0).abs() <= allowance(weights.len(), 1.0);
    require::that(is_one, "the sum of the weights", "1", total)?;
    let mean = points.tr_mul(&DVector::from_column_slice(weights));
    Ok((value_at(&phi, "the mean", &mean)?, expectation))
}

fn value_at(f: impl Fn(&DVector<f64>) -> f64, name: &str, point: &DVector<f64>) -> Result<f64> {
    require::sample(name, point.as_slice())?;
    let value = f(point);
    require::finite(format_args!("the function at {name}"), value)?;
    Ok(value)
}
