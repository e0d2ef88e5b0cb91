//! Checks of the tools that reduce an operator norm to finitely many directions.

use std::f64::consts::{PI, TAU};

use nalgebra::dmatrix;

use crate::check::{Check, Computed, evenly};
use crate::error::Result;
use crate::linalg::Eigen;
use crate::matrix_analysis::{operator_norm, random_orthonormal, symmetric_with_eigenvalues};
use crate::perturbation::{SphereNet, net_size_bound, symmetric_noise, union_level};

/// A regular polygon, turned so that the first axis falls midway between two corners.
fn polygon(corners: usize) -> Result<SphereNet> {
    let angles = Vec::from_fn(corners, |k| TAU * (k as f64 + 0.5) / corners as f64);
    SphereNet::on_circle(&angles)
}

pub const SYMMETRIC_NORM: Check = Check {
    id: "claim-6.3.2-symmetric-norm",
    title: "The norm of a symmetric matrix from its quadratic form",
    method: "The form at each eigenvector and at random unit vectors, against the SVD.",
    control: "The largest value of the form, without the absolute value.",
    gather: |trial| {
        let size = trial.stated_or_control::<fn(f64) -> f64>(f64::abs, |x| x);
        for (name, values) in
            [("spectrum 3, 1, −2", [3.0, 1.0, -2.0]), ("spectrum 2, 1, −5", [2.0, 1.0, -5.0])]
        {
            let a = symmetric_with_eigenvalues(&values, trial.rng())?;
            let (norm, eigen) = (Computed::sum(operator_norm(&a)?, 3), Eigen::of_symmetric(&a)?);
            let forms = eigen.vectors().column_iter().map(|x| size((&a * x).dot(&x)));
            trial.case(name).equals(forms.fold(f64::MIN, f64::max), norm)?;
            for _ in 0..100 {
                let x = random_orthonormal(3, 1, trial.rng())?;
                trial.case("other directions").at_most(size((&a * &x).dot(&x)), norm)?;
            }
        }
        Ok(())
    },
};

pub const NORM_FROM_A_NET: Check = Check {
    id: "lemma-6.10",
    title: "The operator norm from a net",
    method: "Polygons that avoid the eigenvectors of diag(1, −1), and a greedy net in dimension 3.",
    control: "The maximum over the net, without the factor 1/(1 − 2ε).",
    gather: |trial| {
        let bound = trial
            .stated_or_control::<fn(&_, &_) -> _>(SphereNet::norm_bound, SphereNet::largest_form);
        let saddle = dmatrix![1.0, 0.0; 0.0, -1.0];
        for corners in [8, 16, 400] {
            let net = polygon(corners)?;
            let case = trial.case(format_args!("{corners} corners")).at("ε", net.radius());
            case.at_most(operator_norm(&saddle)?, bound(&net, &saddle)?)?;
        }
        let net = SphereNet::greedy(3, 0.25, trial.rng())?;
        for _ in 0..50 {
            let a = symmetric_noise(3, 2.0, trial.rng())?;
            let case = trial.case("random 3 × 3 matrices").at("ε", 0.25);
            case.at_most(operator_norm(&a)?, bound(&net, &a)?)?;
        }
        trial.reaches("400 corners", 0.98)
    },
};

pub const SIZE: Check = Check {
    id: "lemma-6.11",
    title: "The size of a net",
    method: "Greedy nets in dimensions 1 to 4, and the smallest nets of the circle.",
    control: "(1 + 1/ε)ⁿ, as if the balls of radius ε were disjoint.",
    gather: |trial| {
        let factor = trial.stated_or_control(1.0, 2.0);
        for (n, radius) in [(1, 1.9), (2, 0.25), (2, 1.0), (3, 0.25), (3, 1.0), (4, 0.8)] {
            let net = SphereNet::greedy(n, radius, trial.rng())?;
            let points = net.points();
            let case = trial.case(format_args!("greedy, n = {n}")).at("ε", radius);
            case.at_most(points.len() as f64, net_size_bound(n, factor * radius)?)?;
            for (k, x) in points.iter().enumerate().skip(1) {
                let nearest = points[..k].iter().map(|y| (x - y).norm()).fold(2.0, f64::min);
                trial.step("the points are ε apart").at_most(radius, nearest)?;
            }
            if n == 2 {
                let angles: Vec<f64> = points.iter().map(|x| x[1].atan2(x[0])).collect();
                let farthest = SphereNet::on_circle(&angles)?.radius();
                trial.step("they cover the circle").at_most(farthest, radius)?;
            }
        }
        for radius in [0.01_f64, 0.25, 1.5] {
            let corners = (PI / (2.0 * (radius / 2.0).asin())).ceil();
            trial
                .step("a polygon covers it")
                .at_most(polygon(corners as usize)?.radius(), radius)?;
            let bound = net_size_bound(2, factor * radius)?;
            trial.case("the smallest polygon").at("ε", radius).at_most(corners, bound)?;
        }
        Ok(())
    },
};

pub const MAXIMUM_OF_EXPONENTIALS: Check = Check {
    id: "claim-6.3.2-max-of-exponentials",
    title: "The largest of N exponential variables",
    method: "The exact tail of the maximum of independent variables.",
    control: "Half of log N in place of log N.",
    gather: |trial| {
        for count in [2.0_f64, 18.0, 1e9] {
            for level in evenly(0.0, 10.0, 11) {
                let t = union_level(trial.stated_or_control(count, count.sqrt()), level)?;
                let tail = -(count * (-(-t).exp()).ln_1p()).exp_m1();
                let case = trial.case(format_args!("N = {count}")).at("L", level);
                case.at_most(tail, (-level).exp())?;
            }
        }
        Ok(())
    },
};
