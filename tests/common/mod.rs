//! What several test files use.
#![allow(dead_code, reason = "each test file is a crate, and takes only what it needs")]

use mathia::prelude::*;

pub fn gaussian(n: usize, p: usize, rng: &mut Generator) -> DMatrix<f64> {
    DMatrix::from_vec(n, p, rng.draws(StandardNormal, n * p))
}

/// The call failed, with these words in its message.
#[track_caller]
pub fn assert_refused<T>(result: Result<T>, words: &str) {
    let Err(error) = result else { panic!("no error, though one with {words:?} was due") };
    assert!(error.to_string().contains(words), "{error:?} lacks {words:?}");
}
