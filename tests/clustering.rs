//! Chapter 8: the fast algorithms against their definitions, hard cases and bad input.

mod common;

use common::assert_refused;
use mathia::prelude::*;

const DISTANCES: [Distance; 2] = [Distance::Euclidean, Distance::Manhattan];

fn column(values: &[f64]) -> DMatrix<f64> {
    DMatrix::from_column_slice(values.len(), 1, values)
}

fn on_a_grid(n: usize, p: usize, side: i32, rng: &mut Generator) -> DMatrix<f64> {
    DMatrix::from_fn(n, p, |_, _| f64::from(rng.random_range(0..side)))
}

fn tree(x: &DMatrix<f64>, linkage: Linkage) -> Result<Dendrogram> {
    Dendrogram::of(x, Distance::Euclidean, linkage)
}

/// Replays the merges: each must join two current groups of least linkage, at that height.
fn assert_follows_the_definition(x: &DMatrix<f64>, distance: Distance, linkage: Linkage) {
    let d = |i: usize, j: usize| match distance {
        Distance::Euclidean => (x.row(i) - x.row(j)).norm(),
        Distance::Manhattan => (x.row(i) - x.row(j)).abs().sum(),
    };
    let link = |a: &[usize], b: &[usize]| {
        let all = a.iter().flat_map(|&i| b.iter().map(move |&j| d(i, j)));
        match linkage {
            Linkage::Single => all.fold(f64::INFINITY, f64::min),
            Linkage::Complete => all.fold(0.0, f64::max),
            Linkage::Average => all.sum::<f64>() / (a.len() * b.len()) as f64,
        }
    };
    let tree = Dendrogram::of(x, distance, linkage).unwrap();
    let mut nodes = Vec::from_fn(x.nrows(), |i| vec![i]);
    assert!(tree.heights().is_sorted());
    for (merge, height) in tree.merges().iter().zip(tree.heights()) {
        let alive: Vec<_> = nodes.iter().filter(|group| !group.is_empty()).collect();
        let labels = tree.cut(alive.len()).unwrap();
        assert!(alive.iter().all(|group| group.iter().all(|&i| labels[i] == labels[group[0]])));
        let pairs = (0..alive.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let least = pairs.map(|(a, b)| link(alive[a], alive[b])).fold(f64::INFINITY, f64::min);
        let [left, right] = [merge.left, merge.right].map(|k| std::mem::take(&mut nodes[k]));
        assert!((height - least).abs() < 1e-12 && (link(&left, &right) - least).abs() < 1e-12);
        let (first, second) = (x.select_rows(&left), x.select_rows(&right));
        assert!((linkage.between(&first, &second, distance).unwrap() - least).abs() < 1e-12);
        assert_eq!(merge.size, left.len() + right.len());
        nodes.push([left, right].concat());
    }
}

#[test]
fn merges_follow_the_definition_with_ties_and_duplicates() -> Result<()> {
    let mut rng = seeded(1);
    for n in 1..=50 {
        let smooth = gaussian_matrix(n, 3, &mut rng)?;
        for x in [smooth, on_a_grid(n, 2, 4, &mut rng), on_a_grid(n, 5, 2, &mut rng)] {
            for linkage in Linkage::ALL {
                DISTANCES.into_iter().for_each(|d| assert_follows_the_definition(&x, d, linkage));
            }
        }
    }
    Ok(())
}

#[test]
fn heights_ignore_the_order_of_many_rows() -> Result<()> {
    let x = gaussian_matrix(2100, 4, &mut seeded(2))?;
    let shuffled = x.select_rows(&(0..2100).map(|i| i * 37 % 2100).collect::<Vec<_>>());
    for linkage in Linkage::ALL {
        let (a, b) = (tree(&x, linkage)?, tree(&shuffled, linkage)?);
        assert!(a.heights().iter().zip(b.heights()).all(|(a, b)| (a - b).abs() < 1e-12));
    }
    Ok(())
}

/// With this many rows, the searches and the merges are shared between threads.
#[test]
fn a_large_tree_has_the_linkage_of_its_groups_as_heights() -> Result<()> {
    let rng = &mut seeded(4);
    for x in [gaussian_matrix(2501, 5, rng)?, on_a_grid(2501, 3, 12, rng)] {
        for linkage in [Linkage::Complete, Linkage::Average] {
            let tree = tree(&x, linkage)?;
            let mut nodes = Vec::from_fn(x.nrows(), |i| vec![i]);
            for (merge, height) in tree.merges().iter().zip(tree.heights()) {
                let [left, right] = [merge.left, merge.right].map(|k| x.select_rows(&nodes[k]));
                let link = linkage.between(&left, &right, Distance::Euclidean)?;
                assert!((link - height).abs() < 1e-12, "{linkage}: {link}, {height}");
                nodes.push([&nodes[merge.left][..], &nodes[merge.right]].concat());
            }
        }
    }
    Ok(())
}

#[test]
fn three_points_at_any_scale_or_offset() -> Result<()> {
    for (linkage, last) in Linkage::ALL.into_iter().zip([5.0, 7.0, 6.0]) {
        let x = column(&[0.0, 2.0, 7.0]);
        assert_eq!(tree(&x.add_scalar(1e15), linkage)?.heights(), [2.0, last]);
        for scale in [1.0, 1e-300, 1e300] {
            assert!((tree(&(&x * scale), linkage)?.heights()[1] / scale - last).abs() < 1e-14);
        }
        assert_eq!(tree(&column(&[0.0, 1e-200, 1.0]), linkage)?.heights()[0], 1e-200);
        assert_refused(tree(&column(&[-1e308, 1e308]), linkage), "too large");
    }
    Ok(())
}

#[test]
fn a_cut_among_ties_has_the_groups_asked_for() -> Result<()> {
    let x = column(&[0.0, 1.0, 2.0, 3.0]);
    assert_eq!(tree(&x, Linkage::Single)?.cut(2)?, [0, 0, 0, 1]);
    let complete = tree(&x, Linkage::Complete)?;
    assert_eq!(complete.cut(2)?, [0, 0, 1, 1]);
    assert_refused(complete.cut(0), "between 1 and 4, but it is 0");
    assert_refused(complete.cut(5), "but it is 5");
    tree(&column(&[3.0; 5]), Linkage::Average)?.draw(2).map(drop)
}

#[test]
fn a_deep_tree_is_ordered_cut_and_drawn() -> Result<()> {
    let x = DMatrix::from_fn(3000, 1, |i, _| ((i + 1) * (i + 2) / 2) as f64);
    let deep = tree(&x, Linkage::Single)?;
    assert!(deep.leaves().into_iter().eq(0..3000));
    assert_eq!(deep.cut(2)?, labels_of_sizes(&[2999, 1])?);
    assert!(deep.draw(2)?.alt_text().contains("3000 points"));
    Ok(())
}

#[test]
fn row_names_reach_the_table_and_the_figure() -> Result<()> {
    let x = Labelled::new(column(&[0.0, 2.0, 7.0]), ["Ada", "Bo", "a < b"], ["age"])?;
    let named = Dendrogram::of(&x, Distance::Manhattan, Linkage::Average)?;
    assert!(named.to_text().contains("a < b"));
    assert!(format!("{:?}", named.draw(2)?.to_rich()).contains("a &lt; b"));
    Ok(())
}

#[test]
fn lloyd_takes_the_literal_steps() -> Result<()> {
    assert_literal_steps(&gaussian_matrix(5003, 3, &mut seeded(3))?, 4)?;
    assert_literal_steps(&gaussian_matrix(9001, 22, &mut seeded(3))?, 5)
}

fn assert_literal_steps(x: &DMatrix<f64>, groups: usize) -> Result<()> {
    let start: DMatrix<f64> = x.rows(0, groups).into();
    let mut centres = start.clone();
    for steps in 0..4 {
        let gaps = Distance::Euclidean.between(&centres, x)?;
        let labels: Vec<usize> = gaps.column_iter().map(|gaps| gaps.imin()).collect();
        let fit = lloyd(x, &start, steps)?;
        assert!((fit.centres() - &centres).amax() < 1e-12 && !fit.has_converged());
        assert_eq!(fit.labels(), labels);
        let cost: f64 = gaps.column_iter().map(|gaps| gaps.min().powi(2)).sum();
        assert!((fit.cost()? / cost - 1.0).abs() < 1e-12);
        let a = membership_matrix(&labels)?;
        centres = a.tr_mul(x).map_with_location(|k, _, sum| sum / a.column(k).sum());
    }
    let fit = lloyd(x, &start, 1000)?;
    assert!(fit.has_converged() && fit.costs()?.is_sorted_by(|a, b| a >= b));
    Ok(())
}

#[test]
fn lloyd_meets_duplicates_and_empty_groups() -> Result<()> {
    let x = column(&[4.0, 4.0, 4.0, 9.0, 9.0]);
    let fit = k_means(&x, 2, &mut seeded(4))?;
    assert_eq!((fit.centres().min(), fit.centres().max()), (4.0, 9.0));
    assert_refused(k_means(&x, 3, &mut seeded(4)), "at most 2, the number of distinct rows");
    let fit = lloyd(&x, &column(&[3.0, 8.0, 1e200]), 10)?;
    assert_eq!(fit.centres(), &column(&[4.0, 9.0, 1e200]));
    Ok(())
}

#[test]
fn every_method_ignores_the_unit() -> Result<()> {
    let labels = labels_of_sizes(&[10, 20, 5])?;
    let model = ClusterModel::spherical(&(DMatrix::identity(3, 8) * 30.0), &[1.0; 3])?;
    let x = model.sample(&labels, &mut seeded(5))?;
    for scale in [1.0, 1e-250, 1e250] {
        let (x, rng) = (&x * scale, &mut seeded(6));
        assert_eq!(recovery_error(&labels, k_means(&x, 3, rng)?.labels())?, 0.0);
        assert_eq!(spectral_clustering(&x, 3, rng)?, labels);
        assert_eq!(singular_vector_clustering(&x, 3, rng)?, labels);
        assert_eq!(debiased_spectral_clustering(&x, 3, rng)?, labels);
    }
    Ok(())
}

#[test]
fn there_may_be_more_groups_than_dimensions() -> Result<()> {
    let x = column(&[0.0, 0.1, 5.0, 5.1, 9.0]);
    assert_eq!(spectral_clustering(&x, 3, &mut seeded(7))?, [0, 0, 1, 1, 2]);
    Ok(())
}

#[test]
fn partners_follow_the_definition() -> Result<()> {
    let mut rng = seeded(8);
    for n in [2, 3, 4, 17, 70, 130] {
        for x in [gaussian_matrix(n, 6, &mut rng)?, on_a_grid(n, 3, 3, &mut rng)] {
            let gram = &x * x.transpose();
            let gap = |i: usize, j: usize| {
                let others = (0..n).filter(|&k| k != i && k != j);
                others.map(|k| (gram[(i, k)] - gram[(j, k)]).abs()).fold(0.0, f64::max)
            };
            let (partners, gamma) = (gamma_partners(&x)?, gamma_hat(&x)?);
            for i in 0..n {
                let others = (0..n).filter(|&j| j != i);
                let j = others.min_by(|&a, &b| gap(i, a).total_cmp(&gap(i, b))).unwrap();
                assert_eq!(partners[i], j);
                assert!((gamma[i] - (gram[(i, i)] - gram[(i, j)])).abs() < 1e-12);
            }
        }
    }
    Ok(())
}

#[test]
fn the_recovery_error_takes_the_best_matching() -> Result<()> {
    assert_eq!(recovery_error(&[0, 0, 1, 1, 2], &[7, 7, 3, 3, 5])?, 0.0);
    assert_eq!(recovery_error(&[0, 0, 1, 1], &[0; 4])?, 0.5);
    // Matching the largest overlap first would keep 3 rows, and the best matching keeps 4.
    assert_eq!(recovery_error(&[0, 0, 0, 0, 0, 1, 1], &[0, 0, 0, 1, 1, 0, 0])?, 3.0 / 7.0);
    Ok(())
}

#[test]
fn draws_have_the_moments_of_their_model() -> Result<()> {
    let covariance = dmatrix![4.0, 1.0; 1.0, 1.0];
    let laws = [DMatrix::identity(2, 2), covariance.clone(), DMatrix::identity(2, 2)];
    let model = ClusterModel::new(&dmatrix![0.0, 0.0; 5.0, -5.0; 1.0, 1.0], &laws)?;
    let labels = mixture_labels(80_000, &[1.0, 3.0, 0.0], &mut seeded(9))?;
    let noise = model.sample(&labels, &mut seeded(10))? - model.signal(&labels)?;
    let rows: Vec<usize> = (0..80_000).filter(|&i| labels[i] == 1).collect();
    let noise = noise.select_rows(&rows);
    assert!(rows.len().abs_diff(60_000) < 800);
    assert!((noise.tr_mul(&noise) / rows.len() as f64 - covariance).amax() < 0.15);
    Ok(())
}

#[test]
fn compact_samples_have_the_right_gram_matrix() -> Result<()> {
    for p in [1, 3, 9] {
        let model = TwoGroups::new(4, p, 2.0, 0.5)?;
        let draws = simulate(40_000, &mut seeded(11), |rng| {
            Ok(model.gram_noise(&model.compact_sample(rng)?)? * 4.0)
        })?;
        // An entry of nW has variance 2‖θ‖²σ² + pσ⁴, and twice that on the diagonal.
        let variance = 2.0 + p as f64 / 16.0;
        for (i, j) in [(0, 0), (3, 3), (1, 0), (3, 2)] {
            let entries: Vec<f64> = draws.iter().map(|w| w[(i, j)]).collect();
            let squares: Vec<f64> = entries.iter().map(|w| w * w).collect();
            assert!(mean(&entries)?.abs() < 0.07);
            assert!((mean(&squares)? / variance / (1.0 + f64::from(i == j)) - 1.0).abs() < 0.07);
        }
    }
    Ok(())
}

#[test]
fn partitions_are_counted_exactly() -> Result<()> {
    assert_eq!(stirling_number(10, 3)?.to_string(), "9330");
    assert_eq!(stirling_number(3, 4)?, BigUint::ZERO);
    assert_eq!(bell_number(0)?.to_string(), "1");
    // Bell's triangle is an independent route: each row starts with the end of the one before.
    let mut row = vec![BigUint::from(1_u32)];
    for _ in 0..60 {
        let mut next = vec![row[row.len() - 1].clone()];
        row.iter().enumerate().for_each(|(i, above)| next.push(&next[i] + above));
        row = next;
    }
    assert_eq!(bell_number(60)?, row[0]);
    Ok(())
}

#[test]
fn bad_input_is_named() {
    let (good, bad, rng) = (column(&[1.0, 2.0]), column(&[1.0, f64::NAN]), &mut seeded(12));
    assert_refused(tree(&bad, Linkage::Single), "entry (1, 0)");
    assert_refused(tree(&column(&[]), Linkage::Average), "0 × 1");
    assert_refused(tree(&column(&[0.0; 30_001]), Linkage::Complete), "30001");
    assert_refused(lloyd(&good, &bad, 1), "the centres");
    assert_refused(lloyd(&good, &dmatrix![1.0, 2.0], 1), "a centre");
    assert_refused(k_means(&good, 0, rng), "but it is 0");
    assert_refused(spectral_clustering(&good, 3, rng), "but it is 3");
    assert_refused(debiased_spectral_clustering(&bad, 2, rng), "entry (1, 0)");
    assert_refused(SpectralEmbedding::debiased(&good, 1, &[1.0]), "gamma");
    assert_refused(sign_clustering(&bad), "NaN");
    assert_refused(gamma_hat(&column(&[1.0])), "but it is 1");
    assert_refused(gamma_hat(&(&good * 1e200)), "too large");
    assert_refused(recovery_error(&[0, 1], &[0]), "length");
    assert_refused(recovery_error(&[0; 21], &(0..21).collect::<Vec<_>>()), "but it is 21");
    assert_refused(mixture_labels(5, &[0.0, 0.0], rng), "the sum of the weights");
    assert_refused(membership_matrix(&[usize::MAX]), "the number of entries");
    assert_refused(ClusterModel::spherical(&good, &[1.0, -1.0]), "deviations[1]");
    assert_refused(
        ClusterModel::spherical(&good, &[1.0; 2]).and_then(|m| m.signal(&[2])),
        "a label",
    );
    assert_refused(TwoGroups::new(5, 5, f64::NAN, 1.0), "‖θ‖");
    assert_refused(sign_mismatches(&[0.5], &[1.0]), "x[0]");
    assert_refused(within_and_between(&good, &[0, 0], Distance::Manhattan), "groups");
    assert_refused(stirling_numbers(2001), "2001");
}

#[cfg(feature = "data")]
#[test]
fn two_groups_agree_with_r() -> Result<()> {
    let read =
        |name| numeric_columns(&read_table(format!("tests/reference/two-groups-{name}.csv"))?);
    let (x, heights, labels) = (read("points")?, read("heights")?, read("labels")?);
    let of_r = |j: usize| labels.column(j).iter().map(|&k| k as usize - 1).collect::<Vec<_>>();
    for (j, linkage) in Linkage::ALL.into_iter().enumerate() {
        let tree = tree(&x, linkage)?;
        assert!((DVector::from_row_slice(tree.heights()) - heights.column(j)).amax() < 1e-14);
        assert_eq!(tree.cut(2)?, of_r(j));
    }
    assert_eq!(recovery_error(&of_r(3), &sign_clustering(&x)?)?, 0.0);
    assert_eq!(lloyd(&x, &x.rows(0, 2).into(), 100)?.labels(), of_r(4));
    Ok(())
}
