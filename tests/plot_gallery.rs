//! One figure of each kind, written to `target/tmp/gallery.html` to be looked at in both themes.

use std::f64::consts::TAU;
use std::path::Path;

use mathia::prelude::*;

/// A figure, and the most kilobytes that it may take.
type Exhibit = (Figure, usize);

fn walk(rng: &mut Generator, steps: usize) -> Vec<(usize, f64)> {
    let sums = rng.draws(StandardNormal, steps).into_iter().scan(0.0, |sum, x| {
        *sum += x;
        Some(*sum)
    });
    sums.enumerate().collect()
}

fn cloud(rng: &mut Generator, n: usize, centre: f64) -> Vec<(f64, f64)> {
    let draws = rng.draws(StandardNormal, 2 * n);
    draws.chunks(2).map(|z| (centre + z[0], 0.6 * z[0] + 0.8 * z[1])).collect()
}

fn circle(radius: f64) -> impl Iterator<Item = (f64, f64)> {
    (0..=200).map(|k| f64::from(k) * TAU / 200.0).map(move |t| (radius * t.cos(), radius * t.sin()))
}

fn functions(rng: &mut Generator) -> Result<Vec<Exhibit>> {
    let tails = Plot::new("deviation t", "probability of exceeding t")
        .log_y()
        .y_range(1e-9..=2.0)
        .curve("Chebyshev", 0.0..=7.0, |t| (1.0 / (t * t)).min(1.0))
        .curve("Hoeffding", 0.0..=7.0, |t| (-t * t / 2.0).exp())
        .steps(
            "a staircase",
            (0..=35)
                .map(|k| f64::from(k) / 5.0)
                .map(|t| (t, (-t * t / 2.0).exp() / (2.0 + 2.5 * t))),
        )
        .horizontal("one in a million", 1e-6)
        .dashed()
        .muted()
        .pointer("the bounds part here", (3.2, 0.5), (1.9, 0.25))
        .draw("Three tails on a logarithmic axis.")?;
    let rates = Plot::new("sample size n", "error")
        .title("Eight rates")
        .curve("1/√n", 1..=10_000, |n| n.powf(-0.5))
        .dotted();
    let rates = (1..8).fold(rates, |plot, k| {
        plot.curve(format!("a rate of order {k}/10"), 1..=10_000, |n| {
            n.powf(-f64::from(k) / 10.0) / 2.0
        })
    });
    let envelope = (0..=1000).map(|n| (n, -2.0 * f64::from(n).sqrt(), 2.0 * f64::from(n).sqrt()));
    let walks = Plot::new("step n", "sum Sₙ").band("± 2√n", envelope);
    let walks = (0..12).fold(walks, |plot, _| plot.line("", walk(rng, 1001)).muted());
    Ok(vec![
        (tails, 15),
        (rates.log_x().log_y().draw("Eight power laws.")?, 15),
        (walks.line("one walk", walk(rng, 1001)).draw("Random walks in their envelope.")?, 110),
        (Plot::new("step", "sum").line("", walk(rng, 1_000_000)).draw("A long walk.")?, 110),
    ])
}

fn samples(rng: &mut Generator) -> Result<Vec<Exhibit>> {
    let normal = rng.draws(StandardNormal, 5000);
    let heavy: Vec<f64> = normal.iter().map(|z| (1.5 * z).exp()).collect();
    let density = Plot::new("x", "density").histogram("5000 draws", &normal, 40).curve(
        "Gaussian",
        -4.0..=4.0,
        |x| (-x * x / 2.0).exp() / TAU.sqrt(),
    );
    let bars = Plot::new("axis", "share of the variance")
        .bars("raw", (1..=7).map(|k| (k, 0.5f64.powi(k))))
        .bars("scaled", (1..=7).map(|k| (k, 0.3 * 0.7f64.powi(k))));
    let upright = Plot::new("", "estimate")
        .boxplot("mean", &normal)
        .boxplot("median of means", &normal[..100])
        .horizontal("", 0.0)
        .dashed();
    let level = Plot::new("error", "")
        .log_x()
        .horizontal_boxplot("mean", &heavy)
        .horizontal_boxplot("median", &heavy[..50]);
    let clusters = (0..3).fold(Plot::new("x", "y").title("Three groups"), |plot, k| {
        plot.points(format!("group {k}"), cloud(rng, 40, 3.0 * f64::from(k)))
    });
    let panel = |n: i32| {
        let powers = (0..=10).map(|k| (k, f64::from(k).powi(n)));
        Plot::new("k", "kⁿ")
            .title(format!("n = {n}"))
            .line("power", powers.clone())
            .points("power", powers)
            .horizontal("five", 5)
    };
    Ok(vec![
        (Panels::of([density, bars, upright, level]).draw("Four summaries.")?, 30),
        (clusters.draw("Three clouds.")?, 15),
        (Plot::new("x", "y").points("", cloud(rng, 1_000_000, 0.0)).draw("A big cloud.")?, 110),
        (Panels::of([1, 2, 5].map(panel)).draw("Three powers.")?, 20),
    ])
}

fn diagrams(rng: &mut Generator) -> Result<Vec<Exhibit>> {
    let points = cloud(rng, 25, 0.0).into_iter().enumerate();
    let rows = points.map(|(i, (x, y))| (format!("Competitor {i}"), 1.5 * x, x - y));
    let with_arrows = |plot: Plot, length: f64| {
        [0.05, 0.12, 0.2, -0.1, -0.3, 1.3, 2.9].into_iter().enumerate().fold(
            plot,
            |plot, (i, t): (_, f64)| {
                plot.arrow(format!("event {i}"), (0, 0), (length * t.cos(), length * t.sin()))
            },
        )
    };
    let axes =
        Plot::new("first axis", "second axis").equal_axes().horizontal("", 0).vertical("", 0);
    let biplot = with_arrows(axes.clone().labelled_points("", rows), 2.5);
    let correlations = with_arrows(axes.line("", circle(1.0)).muted(), 0.9);
    let descent = Plot::new("x", "y")
        .equal_axes()
        .contours("", -2.0..=2.0, -1.5..=1.5, 8, |x, y| x * x + 3.0 * y * y + x * y)
        .polygon("constraint", [(0.5, 0.2), (2.5, 0.0), (1.2, 1.3)])
        .line("descent", (0..12).map(|k| (-1.8 * 0.75f64.powi(k), 1.2 * (-0.6f64).powi(k))))
        .label("C", (1.3, 0.55));
    let leaves = Plot::new("", "height")
        .x_names((1..=30).map(|i| format!("leaf number {i}")))
        .bars("", (1..=30).map(|i| (i, i * 7 % 11)))
        .height(140);
    let awkward = [
        Plot::new("constant", "y").line("", [(1, 5), (2, 5), (3, 5)]),
        Plot::new("a < b & \"c\" </svg>", "y")
            .line("", [(1, 1.0), (2, f64::NAN), (3, 3e-18)])
            .log_y(),
        Plot::new("tiny", "y").line("", [(0, 1e-18), (1, 3e-18)]),
        Plot::new("zero", "y").log_y().bars("", [(0, 0), (1, 30), (2, 4)]),
    ];
    Ok(vec![
        (biplot.draw("A biplot.")?, 15),
        (Panels::of([correlations, descent]).draw("A circle of arrows, and level lines.")?, 25),
        (leaves.draw("Thirty named bars.")?, 15),
        (Panels::of(awkward).draw("Awkward inputs.")?, 20),
    ])
}

fn matrices() -> Result<Vec<Exhibit>> {
    let ring = |k: usize| {
        let radius =
            |i: usize, j: usize| (i as f64 - 7.5).hypot((j as f64 - 7.5) * (1.0 + k as f64 / 20.0));
        let image = DMatrix::from_fn(16, 16, |i, j| (-(radius(i, j) - 5.0).powi(2) / 2.0).exp());
        Plot::new("", "").title(k).image(&image).without_axes()
    };
    let wave = DMatrix::from_fn(12, 12, |i, j| ((i as f64 - j as f64) / 2.0).cos());
    let large = DMatrix::from_fn(400, 400, |i, j| (i * j) as f64);
    let maps =
        [Plot::new("column", "row").heat_map(&wave), Plot::new("column", "row").heat_map(&large)];
    Ok(vec![
        (Panels::of((0..36).map(ring)).columns(12).draw("Thirty-six rings.")?, 110),
        (Panels::of(maps).draw("Two heat maps.")?, 60),
    ])
}

#[test]
fn every_kind_of_figure_is_compact_and_safe_to_inline() -> Result<()> {
    let rng = &mut seeded(1);
    let exhibits = [functions(rng)?, samples(rng)?, diagrams(rng)?, matrices()?].concat();
    let rows = exhibits.iter().map(|(figure, _)| {
        format!("<div style='display:flex'>{0}<div class=navy>{0}</div></div>", figure.svg())
    });
    let page = format!(
        "<!doctype html><meta charset=utf-8><body style=margin:0>{}",
        rows.collect::<String>()
    );
    std::fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join("gallery.html"), page).unwrap();

    for (figure, kilobytes) in exhibits {
        let svg = figure.svg();
        assert!(svg.len() <= 1000 * kilobytes, "{figure} takes {} bytes", svg.len());
        assert!(svg.lines().all(|line| !line.trim().is_empty()), "{figure}");
        for stray in [" id=", "NaN", "\"#000000\"/>\n", "font-size=\"0\"", "2147483647"] {
            assert!(!svg.contains(stray), "{figure} holds {stray}");
        }
    }
    Ok(())
}
