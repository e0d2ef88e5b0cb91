//! Loops that spread over all cores when the `threads` feature is on and the work repays it.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crate::error::Result;

/// `task(0), …, task(count − 1)` in order, or the first error.
pub(crate) fn try_map<T: Send>(
    count: usize,
    task: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let pieces = pieces_of(count);
    let results: Vec<Mutex<Vec<T>>> = pieces.iter().map(|_| Mutex::default()).collect();
    try_each(pieces.len(), &|piece| {
        let mut values = Vec::with_capacity(pieces[piece].len());
        for i in pieces[piece].clone() {
            values.push(task(i)?);
        }
        *results[piece].lock().unwrap_or_else(PoisonError::into_inner) = values;
        Ok(())
    })?;
    let mut all = Vec::with_capacity(count);
    for values in results {
        all.append(&mut values.into_inner().unwrap_or_else(PoisonError::into_inner));
    }
    Ok(all)
}

/// Cuts `0..count` into enough pieces to keep all cores busy. The first ones are short, so that
/// little is done alone before threads are known to pay.
fn pieces_of(count: usize) -> Vec<Range<usize>> {
    let longest = count.div_ceil(128);
    let (mut pieces, mut start) = (Vec::new(), 0);
    while start < count {
        let end = count.min(start + longest.min(start + 1));
        pieces.push(start..end);
        start = end;
    }
    pieces
}

/// Runs `task(0), …, task(count − 1)`, and returns the first error. It is not generic, so that a
/// cell which simulates does not compile rayon again.
fn try_each(count: usize, task: &(dyn Fn(usize) -> Result<()> + Sync)) -> Result<()> {
    #[cfg(not(feature = "threads"))]
    return (0..count).try_for_each(task);

    #[cfg(feature = "threads")]
    {
        use std::time::{Duration, Instant};

        use rayon::prelude::*;

        // About what waking the pool costs: a job that ends sooner never pays for threads.
        const ALONE: Duration = Duration::from_micros(50);
        const FEW: usize = 32;

        let (start, mut done) = (Instant::now(), 0);
        // With few tasks, each may be long, and one done alone would leave the other cores idle.
        while count > FEW && done < count && start.elapsed() < ALONE {
            task(done)?;
            done += 1;
        }
        if done == count {
            return Ok(());
        }
        let outcomes = (done..count).into_par_iter().with_max_len(1).map(task);
        outcomes.find_first(Result::is_err).unwrap_or(Ok(()))
    }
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
