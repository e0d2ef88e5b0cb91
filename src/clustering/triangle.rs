//! One triangle of a distance matrix, in square tiles.
//!
//! Reading down a column of a triangle stored by rows would touch a new page of memory at every
//! step. A tile is stored as two strips, each a cache line wide, so a column is read in runs of
//! sixteen adjacent lines.

use std::ops::Index;

use super::Distance;
use super::blocks::Blocks;
use crate::threads;
use crate::vector::distances::{WIDTH, distances};
use crate::vector::{Buffer, copy_rows, prefetch, smallest};

const TILE: usize = WIDTH * WIDTH;
const LINE: usize = WIDTH / 2;
const STRIP: usize = WIDTH * LINE;
/// A huge page, so that no two threads wait for the same one.
const TILES_PER_TASK: usize = 1024;
/// How far ahead a row is asked for, across and down. The processor does not foresee its jumps.
const AHEAD: (usize, usize) = (24 * STRIP, 48);
/// From this many groups, each half of a row repays a thread: two cores wait for memory at once.
const PARALLEL: usize = 1500;

pub(super) struct Triangle {
    entries: Buffer,
    /// Where each row starts.
    starts: Vec<usize>,
    pub count: usize,
}

impl Triangle {
    pub fn of(points: &Blocks, distance: Distance) -> Self {
        let blocks: Vec<_> = points.iter().collect();
        let mut entries = Buffer::zeros(tiles_above(blocks.len()) * TILE);
        threads::fill_pieces(&mut entries, TILES_PER_TASK * TILE, |task, piece| {
            let (mut rows, mut held) = (vec![0.0; WIDTH * points.dimension], None);
            for (index, tile) in (task * TILES_PER_TASK..).zip(piece.chunks_mut(TILE)) {
                let band = ((8 * index + 1).isqrt() - 1) / 2;
                if held.replace(band) != Some(band) {
                    copy_rows(blocks[band].as_flattened(), WIDTH, 0, &mut rows);
                }
                let block = blocks[index - tiles_above(band)];
                let (left, right) = tile.as_chunks_mut::<LINE>().0.split_at_mut(WIDTH);
                for (i, point) in rows.chunks(block.len()).enumerate() {
                    let gaps = distances(block, point, distance == Distance::Euclidean);
                    left[i].copy_from_slice(&gaps[..LINE]);
                    right[i].copy_from_slice(&gaps[LINE..]);
                }
            }
        });
        let start = |i: usize| tiles_above(i / WIDTH) * TILE + i % WIDTH * LINE;
        Self { entries, starts: (0..points.count).map(start).collect(), count: points.count }
    }

    /// Runs `work`, which reads many rows, on a thread from which they are quick to share out.
    pub fn searched<T: Send>(self, work: impl FnOnce(Self) -> T + Send) -> T {
        threads::within_pool(self.count >= PARALLEL, || work(self))
    }

    /// The first of the sorted `groups`, other than `a`, that is nearest to `a`.
    pub fn nearest(&self, a: usize, groups: &[usize]) -> usize {
        let search = |groups: &[usize]| {
            let mut gaps = self.row(a, groups);
            if let Ok(own) = groups.binary_search(&a) {
                gaps[own] = f64::INFINITY;
            }
            let least = smallest(&gaps);
            (groups[gaps.iter().take_while(|&&gap| gap != least).count()], least)
        };
        let (first, second) = even_split(a, groups);
        let (first, second) =
            threads::join(groups.len() >= PARALLEL, || search(first), || search(second));
        if second.1 < first.1 { second.0 } else { first.0 }
    }

    /// Replaces the gap from `b` to each of the sorted `groups` by `rule(from_a, from_b)`.
    pub fn merge(
        &mut self,
        (a, b): (usize, usize),
        groups: &[usize],
        rule: impl Fn(f64, f64) -> f64 + Sync,
    ) {
        let (first, second) = even_split(a.midpoint(b), groups);
        let is_long = groups.len() >= PARALLEL;
        let merged = |groups: &[usize]| {
            let mut gaps = self.row(b, groups);
            gaps.iter_mut()
                .zip(self.row(a, groups))
                .for_each(|(gap, from_a)| *gap = rule(from_a, *gap));
            gaps
        };
        let gaps = threads::join(is_long, || merged(first), || merged(second));
        // The places of a row increase, so each half of it lies in a part of its own.
        let cut = second.first().map_or(self.entries.len(), |&c| place(&self.starts, b, c));
        let ((low, high), starts) = (self.entries.split_at_mut(cut), &self.starts[..]);
        let write = |part: &mut [f64], offset: usize, groups: &[usize], gaps: &[f64]| {
            groups.iter().zip(gaps).for_each(|(&c, &gap)| part[place(starts, b, c) - offset] = gap);
        };
        threads::join(
            is_long,
            || write(low, 0, first, &gaps.0),
            || write(high, cut, second, &gaps.1),
        );
    }

    /// The gaps from `a` to the sorted `groups`. Gathering them in short loops, before any is used,
    /// lets many reads from memory overlap.
    fn row(&self, a: usize, groups: &[usize]) -> Vec<f64> {
        let (before, after) = groups.split_at(groups.partition_point(|&b| b < a));
        let (row, column) = (&self.entries[self.starts[a]..], &self.entries[across(a)..]);
        let (mut gaps, starts) = (Vec::with_capacity(groups.len()), &self.starts[..]);
        gaps.extend(before.iter().map(|&b| {
            prefetch(row, across(b).wrapping_add(AHEAD.0));
            row[across(b)]
        }));
        gaps.extend(after.iter().enumerate().map(|(i, &b)| {
            if let Some(&later) = after.get(i.wrapping_add(AHEAD.1)) {
                prefetch(column, starts[later]);
            }
            column[starts[b]]
        }));
        gaps
    }
}

/// Two parts of the sorted `groups` whose gaps from `a` take as long to read. Only the second can be
/// empty, and only if there is a single group.
fn even_split(a: usize, groups: &[usize]) -> (&[usize], &[usize]) {
    // The groups after `a` lie down a column, where each gap has a cache line to itself.
    const COST_DOWN: usize = 3;
    let across = groups.partition_point(|&b| b < a);
    let half = (across + COST_DOWN * (groups.len() - across)) / 2;
    let middle = half.min(across) + half.saturating_sub(across) / COST_DOWN;
    groups.split_at(middle.min(groups.len() - 1).max(1))
}

#[inline(always)]
fn place(starts: &[usize], a: usize, b: usize) -> usize {
    starts[a.max(b)] + across(a.min(b))
}

fn tiles_above(band: usize) -> usize {
    band * (band + 1) / 2
}

/// How far column `j` is from the start of a row.
#[inline(always)]
fn across(j: usize) -> usize {
    (j / LINE).wrapping_mul(STRIP) | (j % LINE)
}

impl Index<(usize, usize)> for Triangle {
    type Output = f64;

    fn index(&self, (a, b): (usize, usize)) -> &f64 {
        &self.entries[place(&self.starts, a, b)]
    }
}
