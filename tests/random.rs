//! One seed gives the same draws, whatever runs them.

use mathia::prelude::*;

fn outcomes(runs: usize) -> Vec<f64> {
    simulate(runs, &mut seeded(7), |rng| mean(&rng.draws(StandardNormal, 50))).unwrap()
}

#[cfg(feature = "threads")]
#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| outcomes(20_000))
    };
    assert!(on(1) == on(2) && on(1) == on(5));
}

#[test]
fn more_runs_keep_the_first_ones() {
    assert_eq!(outcomes(10), outcomes(5000)[..10]);
}

#[test]
fn runs_and_successive_simulations_share_no_draw() -> Result<()> {
    let mut rng = seeded(7);
    let mut words = || simulate(10_000, &mut rng, |rng| Ok(rng.random::<[u64; 4]>()));
    let all: std::collections::HashSet<u64> =
        [words()?, words()?].concat().concat().into_iter().collect();
    assert_eq!(all.len(), 80_000);
    Ok(())
}

/// The book's figures and readers' own results depend on this sequence.
#[test]
fn the_generator_is_xoshiro256_plus_plus_seeded_by_split_mix() {
    let mut counter = 7_u64;
    let state: [u64; 4] = std::array::from_fn(|_| {
        counter = counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (counter ^ (counter >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    });
    let first = state[0].wrapping_add(state[3]).rotate_left(23).wrapping_add(state[0]);
    assert_eq!(seeded(7).random::<u64>(), first);
}

#[test]
fn a_failing_run_fails_the_simulation() {
    let result =
        simulate(100_000, &mut seeded(7), |rng| median_of_means(&[1.0], rng.random_range(1..3)));
    assert!(result.unwrap_err().to_string().contains("but it is 2"));
}
