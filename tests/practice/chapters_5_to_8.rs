use mathia::prelude::*;

use crate::{Matrix, Vector, largest};

#[test]
fn low_rank_is_marked() -> Result<()> {
    fn reader(a: &Matrix, q: usize, how: &str) -> Result<Matrix> {
        let svd = Svd::of(a)?;
        let kept = q.min(svd.values().len());
        let terms = match how {
            "by projection" => {
                let v = Eigen::of_symmetric(&a.tr_mul(a))?.vectors().columns(0, kept).into_owned();
                return Ok(a * &v * v.transpose());
            }
            "one term too many" => 0..q + 1,
            "skip the largest" => 1..q + 1,
            "only min(n, p) terms" => 0..q,
            "sum is empty" => 0..kept.max(1),
            _ => 0..kept,
        };
        let mut sum = Matrix::zeros(a.nrows(), a.ncols());
        for k in terms {
            let v = match how {
                "rows of right()" => svd.right().row(k).into_owned(),
                _ => svd.right().column(k).transpose(),
            };
            let sigma = if how == "not multiplied" { 1.0 } else { svd.values()[k] };
            let term = sigma * svd.left().column(k) * v;
            sum = if how == "Only the last" { term } else { sum + term };
        }
        Ok(sum)
    }
    examine! {
        grade_low_rank, reader(a, q),
        constant: Matrix::zeros(2, 2),
        right: ["by projection"],
        slips: [
            "one term too many", "skip the largest", "Only the last", "not multiplied",
            "rows of right()", "only min(n, p) terms", "sum is empty",
        ],
    }
}

#[test]
fn ridge_is_marked() -> Result<()> {
    fn reader(x: &Matrix, y: &Vector, lambda: f64, how: &str) -> Result<Vector> {
        let svd = Svd::of(x)?;
        if how == "normal equations" {
            let gram = x.tr_mul(x) + lambda * Matrix::identity(x.ncols(), x.ncols());
            return Ok(Svd::of(&gram)?.pseudo_inverse() * x.tr_mul(y));
        }
        let mut beta = Vector::zeros(x.ncols());
        for k in 0..if how == "rank()" { svd.values().len() } else { svd.rank() } {
            let s = svd.values()[k];
            let gain = match how {
                "never used" => 1.0 / s,
                "λ is squared" => s / (s * s + lambda * lambda),
                "that of the fit" => s * s / (s * s + lambda),
                "added to σₖ." => 1.0 / (s + lambda),
                "in the denominator" => s / (s + lambda),
                _ => s / (s * s + lambda),
            };
            let v = match how {
                "rows of right()" => svd.right().row(k).transpose(),
                _ => svd.right().column(k).into_owned(),
            };
            beta += gain * svd.left().column(k).dot(y) * v;
        }
        Ok(if how == "This is the fit" { x * beta } else { beta })
    }
    examine! {
        grade_ridge, reader(x, y, lambda),
        constant: dvector![1.0],
        right: ["normal equations"],
        slips: [
            "never used", "λ is squared", "that of the fit", "added to σₖ.", "in the denominator",
            "This is the fit", "rows of right()", "rank()",
        ],
    }
}

#[test]
fn eigenspace_distance_is_marked() -> Result<()> {
    fn reader(a: &Matrix, b: &Matrix, r: usize, how: &str) -> Result<f64> {
        let n = a.nrows();
        let basis = |m: &Matrix| -> Result<Matrix> {
            Ok(match how {
                "singular vectors" => Svd::of(m)?.left().columns(0, r).into(),
                "smallest eigenvalues" => {
                    Eigen::of_symmetric(m)?.vectors().columns(n - r, r).into()
                }
                _ => Eigen::of_symmetric(m)?.vectors().columns(0, r).into(),
            })
        };
        let (u, v) = (basis(a)?, basis(b)?);
        let outside = &v - &u * u.transpose() * &v;
        let projectors = (&u * u.transpose() - &v * v.transpose()).norm();
        Ok(match how {
            "complement" => Eigen::of_symmetric(a)?.vectors().columns(r, n - r).tr_mul(&v).norm(),
            "by Lemma 6.3" => projectors / 2_f64.sqrt(),
            "between the projectors" => projectors,
            "entry by entry" => (u - v).norm(),
            "uₖ alone" => {
                (0..r).map(|k| 1.0 - u.column(k).dot(&v.column(k)).powi(2)).sum::<f64>().sqrt()
            }
            "inside the span" => u.tr_mul(&v).norm(),
            "from its cosine" => (r as f64 - u.tr_mul(&v).norm_squared()).sqrt(),
            "operator norm" => operator_norm(&outside)?,
            "square of the distance" => outside.norm_squared(),
            _ => outside.norm(),
        })
    }
    examine! {
        grade_eigenspace_distance, reader(a, b, r),
        constant: 1.0,
        right: ["complement", "by Lemma 6.3"],
        slips: [
            "singular vectors", "smallest eigenvalues", "between the projectors", "entry by entry",
            "uₖ alone", "inside the span", "from its cosine", "operator norm",
            "square of the distance",
        ],
    }
}

#[test]
fn davis_kahan_is_marked() -> Result<()> {
    fn reader(a: &Matrix, b: &Matrix, r: usize, how: &str) -> Result<f64> {
        let lambda = match how {
            "singular values" => singular_values(a)?,
            "gap of B" => Eigen::of_symmetric(b)?.values().clone(),
            _ => Eigen::of_symmetric(a)?.values().clone(),
        };
        let gap =
            if how == "too low" { lambda[r] - lambda[r + 1] } else { lambda[r - 1] - lambda[r] };
        let operator = match how {
            "by eigenvalues" => Eigen::of_symmetric(&(a - b))?.values().amax(),
            "largest eigenvalue / A − B" => Eigen::of_symmetric(&(a - b))?.values()[0],
            "largest eigenvalue / B − A" => Eigen::of_symmetric(&(b - a))?.values()[0],
            "Only the Frobenius" => (a - b).norm(),
            _ => operator_norm(&(a - b))?,
        };
        let first =
            if how == "multiplied by √r" { operator } else { (r as f64).sqrt() * operator };
        let second = (a - b).norm();
        let size = if how == "larger of the two" { first.max(second) } else { first.min(second) };
        Ok(if how == "factor 2" { size / gap } else { 2.0 * size / gap })
    }
    examine! {
        grade_davis_kahan, reader(a, b, r),
        constant: 0.5,
        right: ["by eigenvalues"],
        slips: [
            "singular values", "gap of B", "too low", "largest eigenvalue / A − B",
            "largest eigenvalue / B − A", "Only the Frobenius", "multiplied by √r",
            "larger of the two", "factor 2",
        ],
    }
}

#[test]
fn standardising_is_marked() -> Result<()> {
    fn reader(x: &Matrix, how: &str) -> Result<Matrix> {
        if how == "the rows" {
            return Ok(reader(&x.transpose(), "")?.transpose());
        }
        let (mut z, n) = (x.clone(), x.nrows() as f64);
        for mut column in z.column_iter_mut() {
            let (centre, raw_norm, deviation) =
                (column.mean(), column.norm(), column.add_scalar(-column.mean()).variance().sqrt());
            if how != "not centred" {
                column.add_scalar_mut(-centre);
            }
            let norm = column.norm();
            column /= match how {
                "not scaled" => 1.0,
                "before it was centred" => raw_norm,
                "its square root" => norm * norm,
                "with n − 1" => (norm * norm / (n - 1.0)).sqrt(),
                "with n," => deviation,
                "by the deviation" => deviation * n.sqrt(),
                "far from 0" => (raw_norm * raw_norm - n * centre * centre).sqrt(),
                "tiny" => norm + 1e-12,
                _ => norm,
            };
        }
        Ok(z)
    }
    examine! {
        grade_standardise, reader(x),
        constant: Matrix::zeros(4, 1),
        right: ["by the deviation"],
        slips: [
            "not centred", "not scaled", "before it was centred", "its square root", "with n − 1",
            "with n,", "the rows", "far from 0", "tiny",
        ],
    }
}

#[test]
fn components_are_marked_whatever_their_signs() -> Result<()> {
    fn reader(x: &Matrix, d: usize, how: &str) -> Result<Matrix> {
        let z = match how {
            "not centred" => x.clone(),
            "scaled to norm 1" => standardise(x, Scaling::UnitNorm)?,
            "mean of each row" => x.map_with_location(|i, _, entry| entry - x.row(i).mean()),
            _ => x.map_with_location(|_, a, entry| entry - x.column(a).mean()),
        };
        let svd = Svd::of(&z)?;
        let (u, v) = (svd.left().columns(0, d), svd.right().columns(0, d));
        let sigma = |k: usize| svd.values()[k];
        Ok(match how {
            "by the covariance" => &z * leading_eigenvectors(&z.tr_mul(&z), d)?,
            "far from 0" => {
                let m = x.row_mean();
                z * leading_eigenvectors(&(x.tr_mul(x) - x.nrows() as f64 * m.tr_mul(&m)), d)?
            }
            "first sign" => {
                u.map_with_location(|_, k, u| u * sigma(k) * if k == 0 { -1.0 } else { 1.0 })
            }
            "before centring" => x * v,
            "These are the axes" => v.into(),
            "unit vectors" => u.into(),
            "eigenvalue" => u.map_with_location(|_, k, u| u * sigma(k).powi(2)),
            _ => z * v,
        })
    }
    let unsigned = grade_components(|x, d| Ok(reader(x, d, "")?.abs()))?;
    assert_eq!(unsigned.progress(), Progress::NotYet);
    examine! {
        grade_components, reader(x, d),
        constant: dmatrix![-2.0; 2.0],
        right: ["by the covariance", "first sign"],
        slips: [
            "not centred", "scaled to norm 1", "mean of each row", "before centring",
            "These are the axes", "unit vectors", "eigenvalue", "far from 0",
        ],
    }
}

#[test]
fn average_linkage_is_marked() -> Result<()> {
    fn reader(g: &Matrix, h: &Matrix, how: &str) -> Result<f64> {
        let mut all = Vec::new();
        for x in g.row_iter() {
            all.extend(h.row_iter().map(|y| match how {
                "are squared" | "after averaging" => (x - y).norm_squared(),
                "Manhattan" => (x - y).abs().sum(),
                "far from 0" => (x.norm_squared() + y.norm_squared() - 2.0 * x.dot(&y)).sqrt(),
                _ => (x - y).norm(),
            }));
        }
        let sum: f64 = all.iter().sum();
        Ok(match how {
            "mean of means" => mean(&all.chunks(h.nrows()).map(mean).collect::<Result<Vec<_>>>()?)?,
            "between the means" => (g.row_mean() - h.row_mean()).norm(),
            "single" => quantile(&all, 0.0)?,
            "complete" => largest(&all),
            "after averaging" => mean(&all)?.sqrt(),
            "not divided" => sum,
            "|G| + |G′|" => sum / (g.nrows() + h.nrows()) as f64,
            _ => sum / all.len() as f64,
        })
    }
    examine! {
        grade_average_linkage, reader(g, h),
        constant: 3.0,
        right: ["mean of means"],
        slips: [
            "between the means", "single", "complete", "are squared", "after averaging",
            "not divided", "|G| + |G′|", "Manhattan", "far from 0",
        ],
    }
}

#[test]
fn lloyd_step_is_marked() -> Result<()> {
    fn reader(x: &Matrix, centres: &Matrix, how: &str) -> Result<Matrix> {
        if how == "single step" {
            return (0..50).try_fold(centres.clone(), |centres, _| reader(x, &centres, ""));
        }
        let groups = centres.nrows();
        let mut sums = if how.starts_with("old centre") { centres.clone() } else { centres * 0.0 };
        let mut sizes = vec![f64::from(how == "old centre / counted"); groups];
        for point in x.row_iter() {
            let distance = |k: usize| match how {
                "Manhattan" => (point - centres.row(k)).abs().sum(),
                "by squares" => (point - centres.row(k)).norm_squared(),
                _ => (point - centres.row(k)).norm(),
            };
            let mut nearest = 0;
            for k in 1..groups {
                let is_tie = distance(k) == distance(nearest);
                if distance(k) < distance(nearest) || is_tie && how == "A tie" {
                    nearest = k;
                }
            }
            sums.set_row(nearest, &(sums.row(nearest) + point));
            sizes[nearest] += 1.0;
        }
        Ok(sums.map_with_location(|k, a, sum| match how {
            "not divided" => sum,
            "divided by n" => sum / x.nrows() as f64,
            _ if sizes[k] == 0.0 && how != "stays where it is" => centres[(k, a)],
            _ => sum / sizes[k],
        }))
    }
    examine! {
        grade_lloyd_step, reader(x, centres),
        constant: dmatrix![3.0],
        right: ["by squares"],
        slips: [
            "single step", "not divided", "divided by n", "old centre / summed",
            "old centre / counted", "Manhattan", "stays where it is", "A tie",
        ],
    }
}
