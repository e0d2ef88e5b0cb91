//! The exercises of Chapter 4.

use nalgebra::dmatrix;
use rand::RngExt;

use super::Matrix;
use super::inputs::{drawn, list, matrix};
use super::marking::{Exercise, Grade};
use crate::bandits::{BanditLearner, FixedHorizonUcb, Greedy, HorizonFreeUcb, IndexPolicy};
use crate::error::Result;

const TOTAL_FOR_MEAN: &str =
    "The index starts from the total reward. Divide it by the number of pulls.";
const PESSIMISTIC: &str = "The bonus is subtracted. An optimist adds it.";
const PROXY_SQUARED: &str = "The proxy is σ² already, and you square it again.";

/// Grades `answer(totals, pulls, proxy)` against the index of [`HorizonFreeUcb`] for each arm, in
/// round t = 1 + Σ `pulls`. An arm never pulled has the index ∞.
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_ucb_indices(|totals, pulls, _| {
///     Ok(totals.iter().zip(pulls).map(|(total, &n)| total / n as f64).collect())
/// })?;
/// assert!(grade.slips()[0].contains("greedy"));
/// # Ok::<(), Error>(())
/// ```
#[expect(clippy::type_complexity, reason = "an alias would hide the signature to be written")]
pub fn grade_ucb_indices(answer: fn(&[f64], &[usize], f64) -> Result<Vec<f64>>) -> Result<Grade> {
    const UNTRIED: &str = "An arm that was never pulled has no mean. Give it f64::INFINITY.";
    let sizes = [(2, 0.25, 10), (3, 2.0, 10), (5, 0.5, 100), (8, 1.0, 100_000)];
    let library = |record: &Record| indices(record, |ucb, mean, n, t| ucb.index(mean, n, t));
    Exercise::<Record>::new(&["totals", "pulls", "proxy"], library)
        .inputs([
            (vec![1.0, 0.0], vec![1, 1], 1.0),
            (vec![6.0, 0.0], vec![8, 1], 0.25),
            (vec![-4.0, -4.0, 3.0], vec![2, 2, 4], 4.0),
        ])
        .inputs(drawn(sizes, |(arms, proxy, most), rng| {
            (list(arms, rng), (0..arms).map(|_| rng.random_range(1..most)).collect(), proxy)
        }))
        .hard(UNTRIED, (vec![1.0, 0.0], vec![1, 0], 0.25))
        .hard(UNTRIED, (vec![0.0, 0.0], vec![0, 0], 0.25))
        .slip("There is no bonus: these are the indices of the greedy rule.", |record| {
            indices(record, |_, mean, _, _| mean)
        })
        .slip(TOTAL_FOR_MEAN, |record| {
            indices(record, |ucb, mean, n, t| ucb.index(mean * n as f64, n, t))
        })
        .slip(PESSIMISTIC, |record| indices(record, |ucb, mean, n, t| mean - ucb.bonus(t, n)))
        .slip(PROXY_SQUARED, move |(totals, pulls, proxy)| {
            library(&(totals.clone(), pulls.clone(), proxy * proxy))
        })
        .slip("The pulls add up to t − 1, not to t: the coming round is the next one.", |record| {
            indices(record, |ucb, mean, n, t| ucb.index(mean, n, t - 1))
        })
        .slip("The square root of the bonus is missing.", |record| {
            indices(record, |ucb, mean, n, t| mean + ucb.bonus(t, n).powi(2))
        })
        .slip("The logarithm is to base 10. The natural one is ln().", |record| {
            indices(record, |ucb, mean, n, t| mean + ucb.bonus(t, n) / 10_f64.ln().sqrt())
        })
        .slip("The constant is 8 here. The 4 belongs to a known horizon.", |record| {
            indices(record, |ucb, mean, n, t| mean + ucb.bonus(t, n) / 2_f64.sqrt())
        })
        .grade(|(totals, pulls, proxy)| answer(totals, pulls, *proxy))
}

type Record = (Vec<f64>, Vec<usize>, f64);

fn indices(
    (totals, pulls, proxy): &Record,
    index: fn(HorizonFreeUcb, f64, usize, usize) -> f64,
) -> Result<Vec<f64>> {
    let (ucb, t) = (HorizonFreeUcb::new(*proxy)?, pulls.iter().sum::<usize>() + 1);
    let arms = totals.iter().zip(pulls);
    Ok(arms.map(|(total, &n)| index(ucb, total / n.max(1) as f64, n, t)).collect())
}

/// Grades `answer(cards, proxy)`, the number of pulls of each arm, against a [`BanditLearner`] with
/// [`FixedHorizonUcb`]. Column k of `cards` holds the rewards of arm k in order, and the horizon is
/// its number of rows. On every input, all ways to break ties give the same counts.
///
/// ```
/// # use mathia::prelude::*;
/// let grade = grade_ucb_pulls(|cards, _| Ok(vec![1; cards.ncols()]))?;
/// assert_eq!(grade.progress(), Progress::NotYet);
/// # Ok::<(), Error>(())
/// ```
pub fn grade_ucb_pulls(answer: fn(&Matrix, f64) -> Result<Vec<usize>>) -> Result<Grade> {
    // Counts say little, so it takes many games to tell neighbouring rules apart.
    let sizes = (6..=20).flat_map(|rounds| [(rounds, 2, 0.25), (rounds, 3, 2.0), (rounds, 4, 0.5)]);
    let library = |(cards, proxy): &Game| pulls(cards, ucb(cards, *proxy)?);
    Exercise::<Game>::new(&["cards", "proxy"], library)
        .inputs([
            (dmatrix![1.0, 0.0; 1.0, 0.0], 0.25),
            (dmatrix![0.0, 1.0; 0.0, 1.0; 0.0, 1.0], 0.25),
            (dmatrix![1.0, 0.75; 1.0, 0.0; 1.0, 0.0; 1.0, 0.0], 0.25),
            (dmatrix![1.0, 0.5; 1.0, 0.0; 0.0, 0.0; 1.0, 0.0; 1.0, 0.0], 0.25),
            (Matrix::from_element(6, 3, 1.0), 0.25),
        ])
        .inputs(drawn(sizes, |(rounds, arms, proxy), rng| (matrix(rounds, arms, rng).abs(), proxy)))
        .hard(
            "Every index here is negative. A search for the largest must not start from 0.",
            (Matrix::from_element(6, 3, -5.0), 0.25),
        )
        .slip("There is no bonus: this is the greedy rule.", |(cards, _)| pulls(cards, Greedy))
        .slip(
            "You read the card in row t. An arm's next card is the one after those that it has \
             given, however many rounds have passed.",
            |(cards, proxy)| play(cards, ucb(cards, *proxy)?, |round, _| round),
        )
        .slip("The bonus uses the round t. Here it takes the horizon T.", |(cards, proxy)| {
            pulls(cards, HorizonFreeUcb::new(proxy / 2.0)?)
        })
        .slip(TOTAL_FOR_MEAN, |(cards, proxy)| {
            let ucb = ucb(cards, *proxy)?;
            pulls(cards, move |mean: f64, n: usize, t: usize| ucb.index(mean * n as f64, n, t))
        })
        .slip(PESSIMISTIC, |(cards, proxy)| {
            let ucb = ucb(cards, *proxy)?;
            pulls(cards, move |mean: f64, n: usize, _: usize| mean - ucb.bonus(n))
        })
        .slip(PROXY_SQUARED, |(cards, proxy)| pulls(cards, ucb(cards, proxy * proxy)?))
        .slip("The constant is 4 here. The 8 belongs to an unknown horizon.", |(cards, proxy)| {
            pulls(cards, ucb(cards, 2.0 * proxy)?)
        })
        .grade(|(cards, proxy)| answer(cards, *proxy))
}

type Game = (Matrix, f64);

fn ucb(cards: &Matrix, proxy: f64) -> Result<FixedHorizonUcb> {
    FixedHorizonUcb::new(cards.nrows(), proxy)
}

fn pulls(cards: &Matrix, policy: impl IndexPolicy) -> Result<Vec<usize>> {
    play(cards, policy, |_, pulled| pulled)
}

/// `row` finds the next card from the rounds played and the arm's own pulls.
fn play(
    cards: &Matrix,
    policy: impl IndexPolicy,
    row: fn(usize, usize) -> usize,
) -> Result<Vec<usize>> {
    let mut learner = BanditLearner::new(cards.ncols(), policy)?;
    for round in 0..cards.nrows() {
        let arm = learner.choice();
        learner.observe(cards[(row(round, learner.pulls()[arm]), arm)])?;
    }
    Ok(learner.pulls())
}
