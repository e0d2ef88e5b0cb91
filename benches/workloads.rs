//! Times the public API on the workloads of `docs/speed.md`, and prints `name<TAB>median seconds`.
//!
//! Arguments choose workloads by a part of their name. `SCALE` multiplies the first size of each.
//! With `EXPORT` set to a folder, inputs and answers are written there for `peers.py`.

use std::path::PathBuf;
use std::time::Instant;
use std::{env, fs};

use mathia::prelude::*;

type Outcome = std::result::Result<(), Box<dyn std::error::Error>>;
type Workload = fn(&mut Bench) -> Outcome;

const REPEATS: usize = 5;
const WORKLOADS: [(&str, Workload); 14] = [
    ("median_of_means", time_median_of_means),
    ("ucb", time_ucb),
    ("experts", time_experts),
    ("sgd", time_sgd),
    ("singular_values", time_singular_values),
    ("full_svd", time_full_svd),
    ("pca_tall", |bench| time_pca(bench, 11_000, 256)),
    ("pca_large", |bench| time_pca(bench, 5000, 2000)),
    ("ridge_path", time_ridge_path),
    ("linkage_single", |bench| time_linkage(bench, Linkage::Single)),
    ("linkage_complete", |bench| time_linkage(bench, Linkage::Complete)),
    ("linkage_average", |bench| time_linkage(bench, Linkage::Average)),
    ("lloyd", time_lloyd),
    ("gamma_hat", time_gamma_hat),
];

fn main() -> Outcome {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let scale = env::var("SCALE").map_or(Ok(1.0), |scale| scale.parse())?;
    for (name, workload) in WORKLOADS {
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
    fn scaled(&self, size: usize) -> usize {
        (size as f64 * self.scale).round() as usize
    }

    fn gaussian(&mut self, rows: usize, columns: usize) -> Result<DMatrix<f64>> {
        gaussian_matrix(rows, columns, &mut self.rng)
    }

    /// Writes the number of rows, then the entries column by column, as little-endian doubles.
    fn save(&self, label: &str, rows: usize, entries: &[f64]) -> Outcome {
        let Some(folder) = &self.export else { return Ok(()) };
        let numbers = std::iter::once(rows as f64).chain(entries.iter().copied());
        let bytes: Vec<u8> = numbers.flat_map(f64::to_le_bytes).collect();
        Ok(fs::write(folder.join(format!("{}.{label}", self.name)), bytes)?)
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
    let (runs, law) = (bench.scaled(100_000), StudentT::new(3.0)?);
    bench.time(|| simulate(runs, &mut seeded(1), |rng| median_of_means(&rng.draws(law, 200), 10)))
}

fn time_ucb(bench: &mut Bench) -> Outcome {
    let (runs, bandit) = (bench.scaled(2000), Bandit::bernoulli(&[0.1, 0.5, 0.3, 0.4])?);
    bench.time(|| {
        let policy = FixedHorizonUcb::new(10_000, 0.25)?;
        Ok(bandit.regret(policy, 10_000, runs, &mut seeded(1))?.samples().to_vec())
    })
}

fn time_experts(bench: &mut Bench) -> Outcome {
    let rounds = bench.scaled(100_000);
    let advice = DMatrix::from_fn(rounds, 100, |_, _| bench.rng.random::<f64>());
    let outcomes = DVector::from_fn(rounds, |_, _| bench.rng.random::<f64>());
    bench.input("x", &advice)?;
    bench.save("y", rounds, outcomes.as_slice())?;
    bench.time(|| {
        let (forecasts, learner) =
            (Forecasts::new(&advice, &outcomes)?, ExponentialWeights::new(100, 0.01)?);
        Ok(forecasts.aggregate(learner, Feedback::Gradients, SquareLoss)?.weights().to_vec())
    })
}

fn time_sgd(bench: &mut Bench) -> Outcome {
    let x = bench.gaussian(bench.scaled(200_000), 100)?;
    let y = (x.column(0) + bench.gaussian(x.nrows(), 1)?.column(0)).map(f64::signum);
    bench.input("x", &x)?;
    bench.save("y", y.len(), y.as_slice())?;
    bench.time(|| {
        let descent = Descent::new(&DVector::zeros(100), 0.01)?;
        Ok(descent.one_pass_sgd(&x, &y, LogisticLoss, LinearPredictor)?.average().data.into())
    })
}

fn time_singular_values(bench: &mut Bench) -> Outcome {
    let x = bench.gaussian(bench.scaled(1000), 2000)?;
    bench.input("x", &x)?;
    bench.time(|| Ok(singular_values(&x)?.data.into()))
}

fn time_full_svd(bench: &mut Bench) -> Outcome {
    let x = bench.gaussian(bench.scaled(1000), 1000)?;
    bench.input("x", &x)?;
    bench.time(|| Ok(Svd::of(&x)?.values().as_slice().to_vec()))
}

fn time_pca(bench: &mut Bench, rows: usize, columns: usize) -> Outcome {
    let rows = bench.scaled(rows);
    let signal = bench.gaussian(rows, 20)? * bench.gaussian(20, columns)?;
    let x = signal + bench.gaussian(rows, columns)?;
    bench.input("x", &x)?;
    bench.time(|| Ok(Pca::fit(&x, 10, Scaling::Centred)?.singular_values().as_slice().to_vec()))
}

fn time_ridge_path(bench: &mut Bench) -> Outcome {
    let x = bench.gaussian(bench.scaled(5000), 500)?;
    let y = DVector::from_vec(bench.rng.draws(StandardNormal, x.nrows()));
    let lambdas: Vec<f64> = evenly(-3.0, 5.0, 100).map(|power| 10.0_f64.powf(power)).collect();
    bench.input("x", &x)?;
    bench.save("y", y.len(), y.as_slice())?;
    bench.time(|| Ok(ridge_path(&x, &y, &lambdas)?.data.into()))
}

fn time_linkage(bench: &mut Bench, linkage: Linkage) -> Outcome {
    let x = bench.gaussian(bench.scaled(8000), 50)?;
    bench.input("x", &x)?;
    bench.time(|| Ok(Dendrogram::of(&x, Distance::Euclidean, linkage)?.heights().to_vec()))
}

fn time_lloyd(bench: &mut Bench) -> Outcome {
    let x = bench.gaussian(bench.scaled(200_000), 20)?;
    let start = x.rows(0, 10).into_owned();
    bench.input("x", &x)?;
    bench.time(|| Ok(lloyd(&x, &start, 50)?.centres().as_slice().to_vec()))
}

fn time_gamma_hat(bench: &mut Bench) -> Outcome {
    let x = bench.gaussian(bench.scaled(1000), 100)?;
    bench.input("x", &x)?;
    bench.time(|| gamma_hat(&x))
}
