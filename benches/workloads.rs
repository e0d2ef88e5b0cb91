//! Times the public API on the workloads of `docs/speed.md`, and prints `name<TAB>median seconds`.
//!
//! Arguments choose workloads by a part of their name. `SCALE` multiplies the work of each, and
//! `SHAPES=other` runs other shapes in their place.
//! With `EXPORT` set to a folder, inputs and answers are written there for `peers.py`.

use std::env;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use mathia::prelude::*;

type Outcome = std::result::Result<(), Box<dyn std::error::Error>>;
type Workload = fn(&mut Bench) -> Outcome;

const REPEATS: usize = 5;
const WORKLOADS: [(&str, Workload); 14] = [
    ("median_of_means", time_median_of_means),
    ("ucb", time_ucb),
    ("experts", |bench| time_experts(bench, 100_000, 100)),
    ("sgd", |bench| time_sgd(bench, 200_000, 100)),
    ("singular_values", |bench| time_singular_values(bench, 1000, 2000)),
    ("full_svd", |bench| time_full_svd(bench, 1000, 1000)),
    ("pca_tall", |bench| time_pca(bench, bench.scaled(11_000, 1), 256, 20)),
    ("pca_large", |bench| time_pca(bench, bench.scaled(5000, 2), bench.scaled(2000, 2), 20)),
    ("ridge_path", |bench| time_ridge_path(bench, 5000, 500)),
    ("linkage_single", |bench| time_linkage(bench, Linkage::Single, 8000, 50)),
    ("linkage_complete", |bench| time_linkage(bench, Linkage::Complete, 8000, 50)),
    ("linkage_average", |bench| time_linkage(bench, Linkage::Average, 8000, 50)),
    ("lloyd", |bench| time_lloyd(bench, 200_000, 20)),
    ("gamma_hat", |bench| time_gamma_hat(bench, 1000, 100)),
];
/// Each has the peer of the workload before its hyphen.
const OTHER_SHAPES: [(&str, Workload); 15] = [
    ("experts-few", |bench| time_experts(bench, 1_000_000, 4)),
    ("experts-many", |bench| time_experts(bench, 2000, 5000)),
    ("sgd-narrow", |bench| time_sgd(bench, 1_000_000, 5)),
    ("sgd-wide", |bench| time_sgd(bench, 5000, 4000)),
    ("singular_values-square", |bench| time_singular_values(bench, 1000, 1000)),
    ("full_svd-tall", |bench| time_full_svd(bench, 20_000, 100)),
    ("full_svd-small", |bench| time_full_svd(bench, 40, 30)),
    ("pca_large-wide", |bench| time_pca(bench, 500, bench.scaled(20_000, 1), 20)),
    ("pca_large-noise", |bench| time_pca(bench, bench.scaled(2000, 3), bench.scaled(1000, 3), 0)),
    ("ridge_path-wide", |bench| time_ridge_path(bench, 300, 3000)),
    ("linkage_average-plane", |bench| time_linkage(bench, Linkage::Average, 8000, 2)),
    ("linkage_average-small", |bench| time_linkage(bench, Linkage::Average, 100, 5)),
    ("lloyd-plane", |bench| time_lloyd(bench, 500_000, 2)),
    ("lloyd-wide", |bench| time_lloyd(bench, 10_000, 400)),
    ("gamma_hat-wide", |bench| time_gamma_hat(bench, 200, 5000)),
];

fn main() -> Outcome {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let scale = env::var("SCALE").map_or(Ok(1.0), |scale| scale.parse())?;
    let workloads = match env::var("SHAPES").as_deref() {
        Ok("other") => &OTHER_SHAPES[..],
        Ok(word) => return Err(format!("SHAPES must be `other`, but it is `{word}`").into()),
        Err(_) => &WORKLOADS[..],
    };
    for &(name, workload) in workloads {
        if wanted.is_empty() || wanted.iter().any(|part| name.contains(part)) {
            let export = env::var_os("EXPORT").map(PathBuf::from);
            workload(&mut Bench { name, scale, export, rng: seeded(1) })?;
        }
    }
    Ok(())
}

struct Bench {
    name: &'static str,
    scale: f64,
    export: Option<PathBuf>,
    rng: Generator,
}

impl Bench {
    /// A size to whose `power` the work is proportional, changed so that the work is `SCALE` times more.
    fn scaled(&self, size: usize, power: u8) -> usize {
        (size as f64 * self.scale.powf(1.0 / f64::from(power))).round() as usize
    }

    fn gaussian(&mut self, rows: usize, columns: usize) -> Result<DMatrix<f64>> {
        gaussian_matrix(rows, columns, &mut self.rng)
    }

    /// Writes the number of rows, then the entries column by column, as little-endian doubles.
    fn save(&self, label: &str, rows: usize, entries: &[f64]) -> Outcome {
        let Some(folder) = &self.export else { return Ok(()) };
        let mut file = BufWriter::new(File::create(folder.join(format!("{}.{label}", self.name)))?);
        for number in std::iter::once(&(rows as f64)).chain(entries) {
            file.write_all(&number.to_le_bytes())?;
        }
        Ok(file.flush()?)
    }

    fn input(&self, label: &str, matrix: &DMatrix<f64>) -> Outcome {
        self.save(label, matrix.nrows(), matrix.as_slice())
    }

    fn time(&self, work: impl Fn() -> Result<Vec<f64>>) -> Outcome {
        let answer = work()?;
        self.save("answer", answer.len(), &answer)?;
        let mut seconds = Vec::new();
        for _ in 0..REPEATS {
            let start = Instant::now();
            std::hint::black_box(work()?);
            seconds.push(start.elapsed().as_secs_f64());
        }
        println!("{}\t{:.6}", self.name, median(&seconds)?);
        Ok(())
    }
}

fn time_median_of_means(bench: &mut Bench) -> Outcome {
    let (runs, law) = (bench.scaled(100_000, 1), StudentT::new(3.0)?);
    bench.time(|| simulate(runs, &mut seeded(1), |rng| median_of_means(&rng.draws(law, 200), 10)))
}

fn time_ucb(bench: &mut Bench) -> Outcome {
    let (runs, bandit) = (bench.scaled(2000, 1), Bandit::bernoulli(&[0.1, 0.5, 0.3, 0.4])?);
    bench.time(|| {
        let policy = FixedHorizonUcb::new(10_000, 0.25)?;
        Ok(bandit.regret(policy, 10_000, runs, &mut seeded(1))?.samples().to_vec())
    })
}

fn time_experts(bench: &mut Bench, rounds: usize, experts: usize) -> Outcome {
    let rounds = bench.scaled(rounds, 1);
    let advice = DMatrix::from_fn(rounds, experts, |_, _| bench.rng.random::<f64>());
    let outcomes = DVector::from_fn(rounds, |_, _| bench.rng.random::<f64>());
    bench.input("x", &advice)?;
    bench.save("y", rounds, outcomes.as_slice())?;
    bench.time(|| {
        let (forecasts, learner) =
            (Forecasts::new(&advice, &outcomes)?, ExponentialWeights::new(experts, 0.01)?);
        Ok(forecasts.aggregate(learner, Feedback::Gradients, SquareLoss)?.weights().to_vec())
    })
}

fn time_sgd(bench: &mut Bench, n: usize, p: usize) -> Outcome {
    let x = bench.gaussian(bench.scaled(n, 1), p)?;
    let y = (x.column(0) + bench.gaussian(x.nrows(), 1)?.column(0)).map(f64::signum);
    bench.input("x", &x)?;
    bench.save("y", y.len(), y.as_slice())?;
    bench.time(|| {
        let descent = Descent::new(&DVector::zeros(p), 0.01)?;
        Ok(descent.one_pass_sgd(&x, &y, LogisticLoss, LinearPredictor)?.average().data.into())
    })
}

fn time_singular_values(bench: &mut Bench, n: usize, p: usize) -> Outcome {
    let x = bench.gaussian(bench.scaled(n, 3), bench.scaled(p, 3))?;
    bench.input("x", &x)?;
    bench.time(|| Ok(singular_values(&x)?.data.into()))
}

fn time_full_svd(bench: &mut Bench, n: usize, p: usize) -> Outcome {
    let x = bench.gaussian(bench.scaled(n, 3), bench.scaled(p, 3))?;
    bench.input("x", &x)?;
    bench.time(|| Ok(Svd::of(&x)?.values().as_slice().to_vec()))
}

fn time_pca(bench: &mut Bench, n: usize, p: usize, rank: usize) -> Outcome {
    let mut x = bench.gaussian(n, p)?;
    if rank > 0 {
        x += bench.gaussian(n, rank)? * bench.gaussian(rank, p)?;
    }
    bench.input("x", &x)?;
    bench.time(|| Ok(Pca::fit(&x, 10, Scaling::Centred)?.singular_values().as_slice().to_vec()))
}

fn time_ridge_path(bench: &mut Bench, n: usize, p: usize) -> Outcome {
    let x = bench.gaussian(bench.scaled(n, 3), bench.scaled(p, 3))?;
    let y = DVector::from_vec(bench.rng.draws(StandardNormal, x.nrows()));
    let lambdas: Vec<f64> = evenly(-3.0, 5.0, 100).map(|power| 10.0_f64.powf(power)).collect();
    bench.input("x", &x)?;
    bench.save("y", y.len(), y.as_slice())?;
    bench.time(|| Ok(ridge_path(&x, &y, &lambdas)?.data.into()))
}

fn time_linkage(bench: &mut Bench, linkage: Linkage, n: usize, p: usize) -> Outcome {
    let x = bench.gaussian(bench.scaled(n, 2), p)?;
    bench.input("x", &x)?;
    bench.time(|| Ok(Dendrogram::of(&x, Distance::Euclidean, linkage)?.heights().to_vec()))
}

fn time_lloyd(bench: &mut Bench, n: usize, p: usize) -> Outcome {
    let x = bench.gaussian(bench.scaled(n, 1), p)?;
    let start = x.rows(0, 10).into_owned();
    bench.input("x", &x)?;
    bench.time(|| Ok(lloyd(&x, &start, 50)?.centres().as_slice().to_vec()))
}

fn time_gamma_hat(bench: &mut Bench, n: usize, p: usize) -> Outcome {
    let x = bench.gaussian(bench.scaled(n, 3), bench.scaled(p, 3))?;
    bench.input("x", &x)?;
    bench.time(|| gamma_hat(&x))
}
