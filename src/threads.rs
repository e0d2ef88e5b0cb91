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

/// Calls `fill(index, piece)` on each successive piece of `length` values.
pub(crate) fn fill_pieces(
    values: &mut [f64],
    length: usize,
    fill: impl Fn(usize, &mut [f64]) + Sync,
) {
    #[cfg(feature = "threads")]
    if values.len() > 2 * length {
        use rayon::prelude::*;
        return values.par_chunks_mut(length).enumerate().for_each(|(i, piece)| fill(i, piece));
    }
    values.chunks_mut(length).enumerate().for_each(|(i, piece)| fill(i, piece));
}
