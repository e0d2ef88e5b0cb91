use mathia::prelude::*;

use crate::{Matrix, Vector, largest};

#[test]
fn median_of_means_is_marked() -> Result<()> {
    fn reader(x: &[f64], k: usize, how: &str) -> Result<f64> {
        let m = if how == "blocks of K points" { k } else { x.len() / k };
        let mut means = Vec::new();
        for block in x.chunks(m) {
            let sum: f64 = block.iter().sum();
            means.push(match how {
                "backwards" => block.iter().rev().map(|x| x / m as f64).sum(),
                "not divided" => sum,
                "divided by K" => sum / k as f64,
                "mean of the medians" => median(block)?,
                _ => sum / m as f64,
            });
        }
        if !matches!(how, "not sorted" | "position K/2") {
            means.sort_by(f64::total_cmp);
        }
        let (low, high) = (means[(means.len() - 1) / 2], means[means.len() / 2]);
        match how {
            "position K/2" | "two middle / upper" => Ok(high),
            "two middle / lower" => Ok(low),
            "mean of the medians" | "whole sample" => mean(&means),
            _ => Ok((low + high) / 2.0),
        }
    }
    examine! {
        grade_median_of_means, reader(x, k),
        constant: 2.0,
        right: ["backwards"],
        slips: [
            "not sorted", "position K/2", "two middle / upper", "two middle / lower",
            "not divided", "blocks of K points", "divided by K", "mean of the medians",
            "whole sample",
        ],
    }
}

#[test]
fn log_mgf_is_marked() -> Result<()> {
    fn reader(x: &[f64], p: &[f64], s: f64, how: &str) -> Result<f64> {
        let exponents: Vec<f64> = x.iter().map(|x| s * x).collect();
        let shift = match how {
            "overflows" | "logarithm is missing" | "inside the sum" => 0.0,
            "negative s" => s * largest(x),
            "start from 0" => exponents.iter().copied().fold(0.0, f64::max),
            "with the weights" => {
                largest(&exponents.iter().zip(p).map(|(e, p)| e + p.ln()).collect::<Vec<_>>())
            }
            _ => largest(&exponents),
        };
        let mut sum = 0.0;
        for (exponent, p) in exponents.iter().zip(p) {
            let term = (exponent - shift).exp();
            sum += match how {
                "not weighted / sum" => term,
                "not weighted / mean" => term / x.len() as f64,
                "inside the sum" => p * term.ln(),
                _ => p * term,
            };
        }
        Ok(match how {
            "logarithm is missing" | "inside the sum" => sum,
            "never added back" => sum.ln(),
            _ => shift + sum.ln(),
        })
    }
    examine! {
        grade_log_mgf, reader(x, p, s),
        constant: 0.0,
        right: ["with the weights"],
        slips: [
            "overflows", "negative s", "start from 0", "logarithm is missing", "never added back",
            "not weighted / sum", "not weighted / mean", "inside the sum",
        ],
    }
}

#[test]
fn one_pass_sgd_is_marked() -> Result<()> {
    fn reader(x: &Matrix, y: &Vector, eta: f64, how: &str) -> Result<Vector> {
        let n = x.nrows();
        let mut theta = Vector::zeros(x.ncols());
        let mut total = theta.clone();
        let is_short = matches!(how, "n − 1 steps" | "divided by n − 1" | "last iterate / n");
        for t in 0..if is_short { n - 1 } else { n } {
            let (before, row) = (theta.clone(), x.row(t).transpose());
            let factor = match how {
                "factor 2" => 1.0,
                "uphill" => -2.0,
                _ => 2.0,
            };
            theta -= eta * factor * (theta.dot(&row) - y[t]) * row;
            let adds_after = is_short || matches!(how, "before its step" | "n + 1 iterates");
            total += if adds_after { &theta } else { &before };
        }
        Ok(match how {
            "last iterate / n" | "last iterate / n + 1" => theta,
            "divided by n − 1" => total / (n - 1) as f64,
            "n + 1 iterates" => total / (n + 1) as f64,
            _ => total / n as f64,
        })
    }
    examine! {
        grade_one_pass_sgd, reader(x, y, eta),
        constant: dvector![1.0],
        right: ["n − 1 steps"],
        slips: [
            "last iterate / n", "last iterate / n + 1", "before its step", "n + 1 iterates",
            "divided by n − 1", "factor 2", "uphill",
        ],
    }
}

#[test]
fn projected_descent_is_marked() -> Result<()> {
    fn reader(g: &Matrix, eta: f64, r: f64, how: &str) -> Result<Vec<f64>> {
        let mut theta = Vector::zeros(g.ncols());
        let (mut z, mut costs) = (theta.clone(), Vec::new());
        for row in g.row_iter() {
            let (g, before) = (row.transpose(), theta.clone());
            let from = if how == "unprojected one" { &z } else { &theta };
            z = from - if how == "uphill" { -eta } else { eta } * &g;
            theta = match how {
                "never projected" => z.clone(),
                "box" => z.map(|x| x.clamp(-r, r)),
                "pushed out" => z.normalize() * r,
                "length 1" if z.norm() > r => z.normalize(),
                "Do not divide" => z.normalize() * z.norm().min(r),
                "capped" => z.cap_magnitude(r),
                _ => &z * r / z.norm().max(r),
            };
            costs.push(g.dot(if how == "before you pay" { &theta } else { &before }));
        }
        Ok(costs)
    }
    examine! {
        grade_projected_descent, reader(g, eta, r),
        constant: vec![0.0],
        right: ["capped"],
        slips: [
            "before you pay", "uphill", "never projected", "unprojected one", "box", "pushed out",
            "length 1", "Do not divide",
        ],
    }
}

#[test]
fn exponential_weights_are_marked() -> Result<()> {
    fn reader(losses: &Matrix, eta: f64, how: &str) -> Result<Matrix> {
        let eta = match how {
            "wrong sign" => -eta,
            "never used" => 1.0,
            _ => eta,
        };
        let mut weights = losses.clone();
        let mut totals = Vector::zeros(losses.ncols());
        let mut running = totals.add_scalar(1.0 / losses.ncols() as f64);
        for t in 0..losses.nrows() {
            let loss = losses.row(t).transpose();
            let seen = if how.starts_with("before you predict") {
                &totals + &loss
            } else {
                totals.clone()
            };
            let shift = match how {
                "too large or too small" | "add up to 1 / raw" => 0.0,
                "before you predict / unshifted" => 0.0,
                "not the largest" => seen.max(),
                _ => seen.min(),
            };
            let raw = seen.map(|total| (-eta * (total - shift)).exp());
            let theta = match how {
                "add up to 1 / raw" | "add up to 1 / shifted" => raw,
                "add up to 1 / running" | "never recover" => running.clone(),
                "by differences" => {
                    seen.map(|own| 1.0 / seen.map(|other| (eta * (own - other)).exp()).sum())
                }
                _ => &raw / raw.sum(),
            };
            weights.set_row(t, &theta.transpose());
            let least = if how == "never recover" { loss.min() } else { 0.0 };
            running.component_mul_assign(&loss.map(|l| (-eta * (l - least)).exp()));
            if how == "never recover" {
                running /= running.sum();
            }
            totals = if how == "last round" { loss } else { totals + loss };
        }
        Ok(weights)
    }
    examine! {
        grade_exponential_weights, reader(l, eta),
        constant: dmatrix![0.5, 0.5; 0.5, 0.5],
        right: ["by differences"],
        slips: [
            "before you predict", "before you predict / unshifted", "wrong sign", "never used",
            "last round", "add up to 1 / raw", "add up to 1 / shifted", "add up to 1 / running",
            "too large or too small", "not the largest", "never recover",
        ],
    }
}

#[test]
fn exponentiated_gradient_is_marked() -> Result<()> {
    fn reader(h: &Matrix, y: &Vector, eta: f64, how: &str) -> Result<Vec<f64>> {
        let predict = |totals: &Vector, h: &Vector| {
            let shift = if how == "too large or too small" { 0.0 } else { totals.min() };
            let weights = totals.map(|total| (-eta * (total - shift)).exp());
            weights.dot(h) / weights.sum()
        };
        let (mut totals, mut predictions) = (Vector::zeros(h.ncols()), Vec::new());
        for t in 0..h.nrows() {
            let h = h.row(t).transpose();
            let p = predict(&totals, &h);
            if how == "last round" {
                totals.fill(0.0);
            }
            totals += h.map(|h| match how {
                "own losses" => (h - y[t]).powi(2),
                "factor 2" => (p - y[t]) * h,
                "never move" => 2.0 * (p - y[t]),
                "wrong sign" => 2.0 * (y[t] - p) * h,
                "centred gradient" => 2.0 * (p - y[t]) * (h - p),
                _ => 2.0 * (p - y[t]) * h,
            });
            predictions.push(if how == "before you predict" { predict(&totals, &h) } else { p });
        }
        Ok(predictions)
    }
    examine! {
        grade_exponentiated_gradient, reader(h, y, eta),
        constant: vec![0.5; 2],
        right: ["centred gradient"],
        slips: [
            "own losses", "factor 2", "never move", "wrong sign", "before you predict",
            "last round", "too large or too small",
        ],
    }
}

#[test]
fn ucb_indices_are_marked() -> Result<()> {
    fn reader(totals: &[f64], pulls: &[usize], proxy: f64, how: &str) -> Result<Vec<f64>> {
        let t = (pulls.iter().sum::<usize>() + usize::from(how != "t − 1")) as f64;
        let index = |(&total, &n): (&f64, &usize)| {
            let n = n as f64;
            let square = 8.0 * proxy * t.ln() / n;
            match how {
                _ if n == 0.0 && how != "never pulled" => f64::INFINITY,
                "greedy" => total / n,
                "total reward" => total + square.sqrt(),
                "subtracted" => total / n - square.sqrt(),
                "square it again" => total / n + proxy * (8.0 * t.ln() / n).sqrt(),
                "square root" => total / n + square,
                "base 10" => total / n + (8.0 * proxy * t.log10() / n).sqrt(),
                "constant is 8" => total / n + (4.0 * proxy * t.ln() / n).sqrt(),
                "one quotient" => (total + (8.0 * proxy * n * t.ln()).sqrt()) / n,
                _ => total / n + square.sqrt(),
            }
        };
        Ok(totals.iter().zip(pulls).map(index).collect())
    }
    examine! {
        grade_ucb_indices, reader(totals, pulls, proxy),
        constant: vec![1.0; 2],
        right: ["one quotient"],
        slips: [
            "t − 1", "greedy", "total reward", "subtracted", "square it again", "square root",
            "base 10", "constant is 8", "never pulled",
        ],
    }
}

#[test]
fn ucb_pulls_are_marked_whatever_breaks_the_ties() -> Result<()> {
    fn reader(cards: &Matrix, proxy: f64, how: &str) -> Result<Vec<usize>> {
        let (horizon, arms) = cards.shape();
        let (mut pulls, mut totals) = (vec![0; arms], vec![0.0; arms]);
        let mut rng = seeded(5);
        for t in 0..horizon {
            let (mut arm, mut best) = (0, if how == "start from 0" { 0.0 } else { f64::MIN });
            for k in 0..arms {
                let n = pulls[k] as f64;
                let (mean, bonus) =
                    (totals[k] / n, (4.0 * proxy * (horizon as f64).ln() / n).sqrt());
                let index = match how {
                    _ if pulls[k] == 0 => f64::INFINITY,
                    "greedy" => mean,
                    "uses the round" => mean + (4.0 * proxy * (t as f64 + 1.0).ln() / n).sqrt(),
                    "total reward" => totals[k] + bonus,
                    "subtracted" => mean - bonus,
                    "square it again" => mean + proxy.sqrt() * bonus,
                    "constant is 4" => mean + 2_f64.sqrt() * bonus,
                    "ties at random" => mean + bonus + 1e-9 * rng.random::<f64>(),
                    _ => mean + bonus,
                };
                if index > best || how == "ties to the last" && index == best {
                    (arm, best) = (k, index);
                }
            }
            totals[arm] += cards[(if how == "row t" { t } else { pulls[arm] }, arm)];
            pulls[arm] += 1;
        }
        Ok(pulls)
    }
    examine! {
        grade_ucb_pulls, reader(cards, proxy),
        constant: vec![1, 1],
        right: ["ties to the last", "ties at random"],
        slips: [
            "greedy", "row t", "uses the round", "total reward", "subtracted", "square it again",
            "constant is 4", "start from 0",
        ],
    }
}
