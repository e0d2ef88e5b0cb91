//! Hierarchical clustering, and the tree of its merges.

use super::agglomerate::{Link, neighbour_chain, spanning_tree};
use super::blocks::Blocks;
use super::labels::in_order_of_appearance;
use super::triangle::Triangle;
use super::{Distance, Linkage};
use crate::display::{Entry, grid, show_as_table};
use crate::error::Result;
use crate::linalg::Observations;
use crate::require;

/// The distances between this many points take 3.6 GB.
const MOST_STORED: usize = 30_000;
/// Single linkage stores no distances, but computing those of this many points takes minutes.
const MOST_SINGLE: usize = 300_000;

/// The joining of two nodes of a [`Dendrogram`]. Nodes 0 to n − 1 are the rows, and merge number t,
/// counted from 0, makes node n + t.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Merge {
    /// The node that holds the earlier row.
    pub left: usize,
    /// The other node.
    pub right: usize,
    /// The number of rows in the two together.
    pub size: usize,
}

/// The n − 1 merges that take n single points to one group, and so the nested partitions
/// G⁽ⁿ⁾, …, G⁽¹⁾.
#[derive(Clone, Debug, PartialEq)]
pub struct Dendrogram {
    pub(super) names: Vec<String>,
    pub(super) linkage: Linkage,
    merges: Vec<Merge>,
    heights: Vec<f64>,
}

impl Dendrogram {
    /// Clusters the rows of `x`, always merging two groups of least linkage.
    ///
    /// Where several pairs tie, the order of the rows settles which goes first, in the same way on
    /// every machine. Other programs may choose another.
    ///
    /// Costs O(n²p). Single linkage needs O(np) memory, and the others 4n² bytes more.
    ///
    /// # Errors
    /// If `x` is empty or not finite, has more than 30,000 rows (300,000 for single linkage), or
    /// has a height that overflows.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let tree = Dendrogram::of(&dmatrix![0.0; 2.0; 7.0], Distance::Euclidean, Linkage::Complete)?;
    /// assert_eq!(tree.heights(), [2.0, 7.0]);
    /// assert_eq!(tree.merges()[1], Merge { left: 3, right: 2, size: 3 });
    /// # Ok::<(), Error>(())
    /// ```
    pub fn of(
        x: &impl Observations, // one point in each row
        distance: Distance,
        linkage: Linkage,
    ) -> Result<Self> {
        let points = Blocks::of(x.matrix())?;
        let most = if linkage == Linkage::Single { MOST_SINGLE } else { MOST_STORED };
        let subject = format!("the number of rows for {linkage}");
        require::count_in(&subject, points.count, 1..=most)?;
        let scale = points.scale;
        let mut links = match linkage {
            Linkage::Single => spanning_tree(points, distance),
            _ => {
                let gaps = Triangle::of(&points, distance);
                gaps.searched(|gaps| neighbour_chain(gaps, linkage))
            }
        };
        links.sort_by(|a, b| a.height.total_cmp(&b.height));
        let restore = |h: f64| require::representable("a height", h / scale);
        let heights = links.iter().map(|link| restore(link.height));
        let heights = heights.collect::<Result<_>>()?;
        Ok(Self { names: x.row_names(), linkage, merges: merges_of(&links), heights })
    }

    /// The linkage at each merge, from the first to the last. It never decreases.
    pub fn heights(&self) -> &[f64] {
        &self.heights
    }

    /// The merges, from the first to the last.
    pub fn merges(&self) -> &[Merge] {
        &self.merges
    }

    /// The partition G⁽ᴷ⁾, with groups numbered in the order of their first rows.
    ///
    /// It is what the first n − K merges make, so it has exactly K groups even if heights tie.
    ///
    /// # Errors
    /// If `groups` is not between 1 and n.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let tree = Dendrogram::of(&dmatrix![7.0; 0.0; 2.0], Distance::Euclidean, Linkage::Single)?;
    /// assert_eq!(tree.cut(2)?, [0, 1, 1]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cut(&self, groups: usize) -> Result<Vec<usize>> {
        let n = self.names.len();
        require::count_in("the number of groups K", groups, 1..=n)?;
        // From the top down, each node hands its highest ancestor on to its two
        // children.
        let mut ancestor: Vec<usize> = (0..2 * n - groups).collect();
        for (t, merge) in self.merges[..n - groups].iter().enumerate().rev() {
            ancestor[merge.left] = ancestor[n + t];
            ancestor[merge.right] = ancestor[n + t];
        }
        Ok(in_order_of_appearance(&ancestor[..n]))
    }

    /// The rows as the leaves are drawn, from left to right. Every group is a run of them.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let tree = Dendrogram::of(&dmatrix![0.0; 7.0; 2.0], Distance::Euclidean, Linkage::Single)?;
    /// assert_eq!(tree.leaves(), [0, 2, 1]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn leaves(&self) -> Vec<usize> {
        let n = self.names.len();
        let (mut leaves, mut waiting) = (Vec::with_capacity(n), vec![2 * n - 2]);
        while let Some(node) = waiting.pop() {
            match node.checked_sub(n) {
                Some(t) => waiting.extend([self.merges[t].right, self.merges[t].left]),
                None => leaves.push(node),
            }
        }
        leaves
    }

    fn node_name(&self, node: usize) -> Entry {
        match node.checked_sub(self.names.len()) {
            Some(t) => format!("merge {}", t + 1).into(),
            None => (&self.names[node]).into(),
        }
    }
}

show_as_table!(Dendrogram, |tree| grid(
    (tree.merges.len(), 4),
    |t| (t + 1).into(),
    |j| ["joins", "and", "height", "size"][j].to_owned(),
    |t, j| match j {
        0 => tree.node_name(tree.merges[t].left),
        1 => tree.node_name(tree.merges[t].right),
        2 => tree.heights[t].into(),
        _ => tree.merges[t].size.into(),
    },
)
.with_corner("merge"));

/// Names the two groups that each link joins, by a union-find forest rooted at their first rows.
fn merges_of(links: &[Link]) -> Vec<Merge> {
    let n = links.len() + 1;
    let mut parent: Vec<usize> = (0..n).collect();
    let (mut node, mut size) = (parent.clone(), vec![1; n]);
    let merge = |(t, link): (usize, &Link)| {
        let [a, b] = [link.from, link.to].map(|mut i| {
            while parent[i] != i {
                parent[i] = parent[parent[i]];
                i = parent[i];
            }
            i
        });
        let (a, b) = (a.min(b), a.max(b));
        let merge = Merge { left: node[a], right: node[b], size: size[a] + size[b] };
        (parent[b], node[a], size[a]) = (a, n + t, merge.size);
        merge
    };
    links.iter().enumerate().map(merge).collect()
}
