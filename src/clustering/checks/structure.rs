//! Checks of the algebra of the cluster model.

use nalgebra::{DMatrix, dmatrix};

use crate::check::{Check, Computed};
use crate::clustering::{ClusterModel, SpectralEmbedding, labels_of_sizes, membership_matrix};
use crate::gaussian::gaussian_matrix;
use crate::linalg::Eigen;

const SIZES: [&[usize]; 3] = [&[2, 2], &[1, 9], &[3, 5, 12]];

pub const MATRIX_FORM: Check = Check {
    id: "eq-8.2",
    title: "The matrix form of the cluster model",
    method: "The product AΘ against a noiseless draw, entry by entry, and AᵀA against the sizes.",
    control: "That A has orthonormal columns: AᵀA = I.",
    gather: |trial| {
        for sizes in SIZES {
            let (labels, groups) = (labels_of_sizes(sizes)?, sizes.len());
            let (a, means) =
                (membership_matrix(&labels)?, gaussian_matrix(groups, 4, trial.rng())?);
            let model = ClusterModel::spherical(&means, &vec![0.0; groups])?;
            for (&drawn, &stated) in model.sample(&labels, trial.rng())?.iter().zip(&(&a * means)) {
                trial.case("X = AΘ without noise").equals(drawn, stated)?;
            }
            let diagonal = |k: usize| trial.stated_or_control(sizes[k] as f64, 1.0);
            let stated = DMatrix::from_fn(groups, groups, |k, l| f64::from(k == l) * diagonal(k));
            for (&found, &stated) in a.tr_mul(&a).iter().zip(&stated) {
                trial.case("AᵀA holds the sizes").equals(found, stated)?;
            }
        }
        Ok(())
    },
};

pub const SINGULAR_ROWS: Check = Check {
    id: "lemma-8.1",
    title: "The rows of the singular vectors of AΘ",
    method: "The squared distance between every two rows of U, for random independent means.",
    control: "The distance 2K/n between any two groups, whatever their sizes.",
    gather: |trial| {
        for sizes in SIZES {
            let (labels, groups) = (labels_of_sizes(sizes)?, sizes.len());
            let (n, means) = (labels.len(), gaussian_matrix(groups, 30, trial.rng())?);
            let embedding = SpectralEmbedding::of(&(membership_matrix(&labels)? * means), groups)?;
            let u = embedding.vectors();
            for (i, j) in (0..n).flat_map(|i| (0..i).map(move |j| (i, j))) {
                let found = Computed::new((u.row(i) - u.row(j)).norm_squared(), n, 1.0);
                let (k, l) = (sizes[labels[i]] as f64, sizes[labels[j]] as f64);
                let apart =
                    trial.stated_or_control(1.0 / k + 1.0 / l, (2 * groups) as f64 / n as f64);
                if labels[i] == labels[j] {
                    trial.case("within a group").equals(found, 0.0)?;
                } else {
                    trial.case("between groups").at("|G|", k).at("|G′|", l).equals(found, apart)?;
                }
            }
        }
        Ok(())
    },
};

pub const EXPECTED_GRAM: Check = Check {
    id: "claim-8.3.1-gram-expectation",
    title: "The mean of XXᵀ is the signal plus a diagonal",
    method: "The average of XXᵀ over all 256 outcomes of a noise ±σₖ on a 4 × 2 matrix.",
    control: "That centred noise averages out altogether: Γ = 0.",
    gather: |trial| {
        let (means, labels) = (dmatrix![3.0, 1.0; -1.0, 2.0], [0, 1, 1, 0]);
        for deviations in [[1.0, 3.0], [2.0, 2.0]] {
            let claimed = trial.stated_or_control(deviations, [0.0; 2]);
            let model = ClusterModel::spherical(&means, &claimed)?;
            let signal = model.signal(&labels)?;
            let mut average = DMatrix::zeros(4, 4);
            for outcome in 0..256 {
                let x = signal.map_with_location(|i, j, mean| {
                    mean + deviations[labels[i]] * [1.0, -1.0][outcome >> (2 * i + j) & 1]
                });
                average += &x * x.transpose() / 256.0;
            }
            for (&found, &stated) in average.iter().zip(&model.expected_gram(&labels)?) {
                trial.case("entries of the mean").equals(found, stated)?;
            }
            // A control would fail here on the kernel, whose basis is chosen by rounding.
            if deviations[0] == deviations[1] && !trial.is_control() {
                let clean = Eigen::of_symmetric(&(&signal * signal.transpose()))?;
                let shifted = clean.values().add_scalar(model.gamma(&labels)?[0]);
                let scaled = clean.vectors() * DMatrix::from_diagonal(&shifted);
                for (&found, &stated) in (&average * clean.vectors()).iter().zip(&scaled) {
                    let found = Computed::new(found, 4, average.norm());
                    trial.case("Γ = γI keeps the eigenvectors").equals(found, stated)?;
                }
            }
        }
        Ok(())
    },
};
