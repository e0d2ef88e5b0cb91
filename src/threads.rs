//! Loops that spread over all cores when the `threads` feature is on and the work repays it.

use crate::error::Result;

/// `task(0), …, task(count − 1)` in order, or the first error.
#[cfg(feature = "threads")]
pub(crate) fn try_map<T: Send>(
    count: usize,
    task: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    use std::time::{Duration, Instant};

    use rayon::prelude::*;

    // About what waking the pool costs: a job that ends sooner never pays for threads.
    const ALONE: Duration = Duration::from_micros(50);
    const PIECES_PER_THREAD: usize = 32;

    let run = |range: std::ops::Range<usize>| range.map(&task).collect::<Result<Vec<T>>>();
    let start = Instant::now();
    let mut done = Vec::with_capacity(count);
    // With few tasks, each may be long, and one done alone would leave the other cores idle.
    while count > PIECES_PER_THREAD && done.len() < count && start.elapsed() < ALONE {
        done.extend(run(done.len()..count.min(2 * done.len() + 1))?);
    }
    if done.len() < count {
        let piece = count.div_ceil(PIECES_PER_THREAD * rayon::current_num_threads());
        let starts = (done.len()..count).into_par_iter().step_by(piece);
        let pieces: Vec<_> = starts.map(|first| run(first..count.min(first + piece))).collect();
        for piece in pieces {
            done.extend(piece?);
        }
    }
    Ok(done)
}

/// `task(0), …, task(count − 1)` in order, or the first error.
#[cfg(not(feature = "threads"))]
pub(crate) fn try_map<T: Send>(
    count: usize,
    task: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    (0..count).map(task).collect()
}

/// Calls `fill(index, piece)` on each successive piece of `length` values, and returns what the
/// calls do.
pub(crate) fn fill_pieces<T: Send>(
    values: &mut [f64],
    length: usize,
    fill: impl Fn(usize, &mut [f64]) -> T + Sync,
) -> Vec<T> {
    #[cfg(feature = "threads")]
    if values.len() > 2 * length {
        use rayon::prelude::*;
        return values
            .par_chunks_mut(length)
            .enumerate()
            .map(|(i, piece)| fill(i, piece))
            .collect();
    }
    values.chunks_mut(length).enumerate().map(|(i, piece)| fill(i, piece)).collect()
}

/// The results of two tasks, which run side by side if they are long.
pub(crate) fn join<A: Send, B: Send>(
    are_long: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    match are_long {
        #[cfg(feature = "threads")]
        true => rayon::join(first, second),
        _ => (first(), second()),
    }
}

/// Runs `work` on a thread of the pool, if it is going to share out many short tasks. From any other
/// thread, each sharing puts the caller to sleep and must wake it again.
pub(crate) fn within_pool<T: Send>(shares: bool, work: impl FnOnce() -> T + Send) -> T {
    match shares {
        #[cfg(feature = "threads")]
        true => rayon::scope(|_| work()),
        _ => work(),
    }
}
