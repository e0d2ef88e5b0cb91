//! Two ways to find the merges of hierarchical clustering in O(n²) steps, though out of order.
//!
//! Both are analysed in D. Müllner, *Modern hierarchical, agglomerative clustering algorithms*, 2011.

use super::blocks::Blocks;
use super::triangle::Triangle;
use super::{Distance, Linkage};

/// The merge, at some height, of the groups that hold the points `from` and `to`.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub from: usize,
    pub to: usize,
    pub height: f64,
}

/// The edges of a minimum spanning tree, by Prim's algorithm.
pub(super) fn spanning_tree(
    mut outside: Blocks, // the points not yet in the tree: at first, all
    distance: Distance,
) -> Vec<Link> {
    // The shortest link from the tree to each point that is still outside it.
    let no_link = |to| Link { from: to, to, height: f64::INFINITY };
    let mut offers = Vec::from_fn(outside.count, no_link);
    let (mut links, mut next) = (Vec::new(), 0);
    while !offers.is_empty() {
        let (link, point) = (offers.swap_remove(next), outside.swap_remove(next));
        links.push(link);
        let gaps = outside.distances(&point, distance);
        let mut shortest = f64::INFINITY;
        for (i, (offer, gap)) in offers.iter_mut().zip(gaps).enumerate() {
            if gap < offer.height {
                (offer.from, offer.height) = (link.to, gap);
            }
            if offer.height < shortest {
                (next, shortest) = (i, offer.height);
            }
        }
    }
    // The first point joined by no link.
    links.split_off(1)
}

/// Walks from group to nearest group until two are nearest to each other, and merges those.
pub(super) fn neighbour_chain(mut gaps: Triangle, linkage: Linkage) -> Vec<Link> {
    // A group goes by the number of its last point.
    let mut groups: Vec<usize> = (0..gaps.count).collect();
    let mut sizes = vec![1.0; gaps.count];
    let (mut links, mut chain) = (Vec::new(), Vec::new());
    while groups.len() > 1 {
        let tip = chain.pop().unwrap_or(groups[0]);
        let nearest = gaps.nearest(tip, &groups);
        let gap_to = |group: usize| gaps[(tip, group)];
        let is_nearest = |last: &mut usize| gap_to(*last) <= gap_to(nearest);
        let Some(last) = chain.pop_if(is_nearest) else {
            chain.extend([tip, nearest]);
            continue;
        };
        let (a, b) = (tip.min(last), tip.max(last));
        links.push(Link { from: a, to: b, height: gaps[(a, b)] });
        groups.remove(groups.partition_point(|&c| c < a));
        let share = sizes[b] / (sizes[a] + sizes[b]);
        let merged = |from_a, from_b| linkage.after_merge(from_a, from_b, share);
        gaps.merge((a, b), &groups, merged);
        sizes[b] += sizes[a];
    }
    links
}
