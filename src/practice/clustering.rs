//! The exercises of Chapter 8.

use nalgebra::dmatrix;

use super::Matrix;
use super::inputs::{drawn, matrix};
use super::marking::{Exercise, Grade};
use crate::clustering::{Distance, Linkage, lloyd};
use crate::error::Result;

type Pair = (Matrix, Matrix);

/// Grades `answer(first, second)` against [`Linkage::between`], for average linkage and the
/// Euclidean distance. Each row is a point.
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_average_linkage(|g, h| Ok((g.row_mean() - h.row_mean()).norm()))?;
/// assert!(grade.slips()[0].contains("between the means"));
/// # Ok::<(), Error>(())
/// ```
pub fn grade_average_linkage(answer: fn(&Matrix, &Matrix) -> Result<f64>) -> Result<Grade> {
    let average = |(g, h): &Pair| Linkage::Average.between(g, h, Distance::Euclidean);
    let distances = |(g, h): &Pair| Distance::Euclidean.between(g, h);
    let sizes = [(2, 2, 2), (1, 4, 3), (3, 2, 5), (5, 7, 2), (9, 4, 4)];
    Exercise::<Pair>::new(&["first", "second"], average)
        .inputs([
            (dmatrix![0.0], dmatrix![3.0]),
            (dmatrix![0.0; 2.0], dmatrix![7.0]),
            (dmatrix![0.0, 0.0; 6.0, 0.0], dmatrix![3.0, 4.0]),
            (dmatrix![1.0; 1.0], dmatrix![1.0; 4.0]),
        ])
        .inputs(drawn(sizes, |(n, m, p), rng| (matrix(n, p, rng), matrix(m, p, rng))))
        .hard(
            "The points lie far from 0, where ‖x‖² + ‖y‖² − 2⟨x, y⟩ loses every digit. Subtract \
             the points first.",
            (dmatrix![1e9], dmatrix![1e9 + 3.0]),
        )
        .slip(
            "This is the distance between the means of the groups, not the mean of the distances.",
            |(g, h)| Ok((g.row_mean() - h.row_mean()).norm()),
        )
        .slip("This is single linkage, the least distance.", move |pair| Ok(distances(pair)?.min()))
        .slip("This is complete linkage, the greatest distance.", move |pair| {
            Ok(distances(pair)?.max())
        })
        .slip("The distances are squared.", move |pair| Ok(distances(pair)?.map(|d| d * d).mean()))
        .slip("The square root is taken after averaging. Take it for each pair.", move |pair| {
            Ok(distances(pair)?.map(|d| d * d).mean().sqrt())
        })
        .slip("The sum is not divided by the number of pairs.", move |pair| {
            Ok(distances(pair)?.sum())
        })
        .slip("The sum is divided by |G| + |G′|, but there are |G| |G′| pairs.", move |pair| {
            Ok(distances(pair)?.sum() / (pair.0.nrows() + pair.1.nrows()) as f64)
        })
        .slip(MANHATTAN, |(g, h)| Linkage::Average.between(g, h, Distance::Manhattan))
        .grade(|(g, h)| answer(g, h))
}

const MANHATTAN: &str = "You use the Manhattan distance. Here it is the Euclidean one.";

/// Grades `answer(x, centres)`, the new centres, against one step of [`lloyd`].
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_lloyd_step(|x, centres| Ok(lloyd(x, centres, 100)?.centres().clone()))?;
/// assert!(grade.slips()[0].contains("single step"));
/// # Ok::<(), Error>(())
/// ```
pub fn grade_lloyd_step(answer: fn(&Matrix, &Matrix) -> Result<Matrix>) -> Result<Grade> {
    let steps = |(x, centres): &Pair, most| Ok(lloyd(x, centres, most)?.centres().clone());
    let sizes = [(5, 2, 2), (6, 3, 2), (8, 2, 3), (12, 4, 3), (20, 3, 4)];
    Exercise::<Pair>::new(&["x", "centres"], move |pair| steps(pair, 1))
        .inputs([
            (dmatrix![1.0; 5.0], dmatrix![2.0]),
            (dmatrix![0.0; 2.0; 10.0], dmatrix![1.0; 2.0]),
            (dmatrix![0.0, 0.0; 3.0, 3.0; 6.0, 0.0], dmatrix![3.0, 3.0; 5.0, 0.0]),
        ])
        .inputs(drawn(sizes, |(n, p, groups), rng| {
            // Centres that start on points leave no group empty.
            let x = matrix(n, p, rng);
            let centres = x.rows(0, groups).into();
            (x, centres)
        }))
        .hard(
            "No point is nearest to the last centre, so it has no mean. It stays where it is.",
            (dmatrix![1.0; 3.0], dmatrix![0.0; 50.0]),
        )
        .hard(
            "The middle point is as near to one centre as to the other. A tie goes to the first.",
            (dmatrix![0.0; 2.0; 4.0], dmatrix![0.0; 4.0]),
        )
        .slip("You repeat until nothing moves. Make a single step.", move |pair| steps(pair, 100))
        .slip("The sum of a group is not divided by its number of points.", |pair| {
            moved(pair, Distance::Euclidean, |sum, _, _| sum)
        })
        .slip("The sum of a group is divided by n, not by the size of that group.", |pair| {
            Ok(moved(pair, Distance::Euclidean, |sum, _, _| sum)? / pair.0.nrows() as f64)
        })
        .slip(FROM_OLD_CENTRE, |pair| {
            moved(pair, Distance::Euclidean, |sum, size, old| (sum + old) / size)
        })
        .slip(FROM_OLD_CENTRE, |pair| {
            moved(pair, Distance::Euclidean, |sum, size, old| (sum + old) / (size + 1.0))
        })
        .slip(MANHATTAN, |pair| moved(pair, Distance::Manhattan, |sum, size, _| sum / size))
        .grade(|(x, centres)| answer(x, centres))
}

const FROM_OLD_CENTRE: &str = "The old centre is added in with its points. Start each sum from 0.";

/// Each new coordinate is `rule(sum over the group, size of the group, old coordinate)`.
fn moved(
    (x, centres): &Pair,
    distance: Distance,
    rule: fn(f64, f64, f64) -> f64,
) -> Result<Matrix> {
    let distances = distance.between(centres, x)?;
    let members = distances.map_with_location(|k, i, _| f64::from(distances.column(i).imin() == k));
    let sums = &members * x;
    Ok(centres.map_with_location(|k, a, old| rule(sums[(k, a)], members.row(k).sum(), old)))
}
