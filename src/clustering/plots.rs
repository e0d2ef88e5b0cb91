//! Pictures of a partition and of a dendrogram.

use super::Dendrogram;
use crate::display::rounded;
use crate::error::Result;
use crate::linalg::Observations;
use crate::plot::{Figure, Plot};
use crate::require;

const COLOURS: usize = 8;
/// Past this count, the names of the leaves would hide each other.
const MOST_NAMES: usize = 50;

/// The first two columns of `x`, with one colour and marker for each label. Colours repeat after
/// eight. The result can take a title or more series before it is drawn.
///
/// # Errors
/// If `x` has fewer than two columns or is not finite, or there is not one label for each row.
///
/// ```
/// # use mathia::prelude::*;
/// let plot = cluster_plot(&dmatrix![0.0, 0.0; 1.0, 1.0], &[0, 1])?;
/// assert_eq!(plot.draw("Two points.")?.alt_text(), "Two points.");
/// # Ok::<(), Error>(())
/// ```
pub fn cluster_plot(x: &impl Observations, labels: &[usize]) -> Result<Plot> {
    let x = x.matrix();
    require::matrix("the data", x)?;
    require::at_least("the number of columns", x.ncols(), 2)?;
    require::length("the labels", labels.len(), x.nrows())?;
    let mut plot = Plot::new("", "").equal_axes().legend_off();
    for colour in 0..COLOURS {
        let rows = (0..labels.len()).filter(|&i| labels[i] % COLOURS == colour);
        let points: Vec<_> = rows.map(|i| (x[(i, 0)], x[(i, 1)])).collect();
        if !points.is_empty() {
            plot = plot.points(format!("group {colour}"), points).colour(colour);
        }
    }
    Ok(plot)
}

impl Dendrogram {
    /// The tree, with each group of the [cut](Self::cut) into K groups in its own colour and box.
    /// Up to 50 leaves are named. The result can take a title or go into panels.
    ///
    /// # Errors
    /// If there is only one row, or `groups` is not between 1 and n.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let tree = Dendrogram::of(&dmatrix![0.0; 2.0; 7.0], Distance::Euclidean, Linkage::Single)?;
    /// assert_eq!(tree.plot(2)?.title("Three points").draw("A tree.")?.alt_text(), "A tree.");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn plot(&self, groups: usize) -> Result<Plot> {
        let (labels, leaves, n) = (self.cut(groups)?, self.leaves(), self.names.len());
        require::at_least("the number of rows", n, 2)?;
        // For each node: where its branch starts, and its group unless it is above the cut.
        let mut nodes = vec![(0.0, 0.0, None); n];
        for (place, &row) in (1..).zip(&leaves) {
            nodes[row] = (f64::from(place), 0.0, Some(labels[row]));
        }
        let mut strokes = vec![Vec::new(); COLOURS + 1];
        for (t, (merge, &height)) in self.merges().iter().zip(self.heights()).enumerate() {
            let (left, right) = (nodes[merge.left], nodes[merge.right]);
            let middle = (left.0 + right.0) / 2.0;
            for (x, foot, group) in [left, right] {
                let group = group.filter(|_| t < n - groups);
                let stroke = &mut strokes[group.map_or(COLOURS, |k| k % COLOURS)];
                stroke.extend([(x, foot), (x, height), (middle, height), (f64::NAN, f64::NAN)]);
            }
            nodes.push((middle, height, left.2.filter(|_| t < n - groups)));
        }
        let mut plot = self.boxes(self.frame(&leaves), &labels, &leaves, groups);
        for (colour, stroke) in strokes.into_iter().enumerate().filter(|(_, s)| !s.is_empty()) {
            plot = plot.line("", stroke);
            plot = if colour == COLOURS { plot.muted() } else { plot.colour(colour) };
        }
        Ok(plot)
    }

    /// The figure of [`Self::plot`], with its alt text written.
    ///
    /// # Errors
    /// As [`Self::plot`].
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let tree = Dendrogram::of(&dmatrix![0.0; 2.0; 7.0], Distance::Euclidean, Linkage::Single)?;
    /// assert!(tree.draw(2)?.alt_text().contains("at height 5"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn draw(&self, groups: usize) -> Result<Figure> {
        let (plot, n) = (self.plot(groups)?, self.names.len());
        plot.draw(format!(
            "Dendrogram of {n} points by {}, cut at K = {groups}. The last merge is at height {}.",
            self.linkage,
            rounded(self.heights()[n - 2])
        ))
    }

    fn frame(&self, leaves: &[usize]) -> Plot {
        let is_named = leaves.len() <= MOST_NAMES;
        let names = leaves.iter().map(|&row| if is_named { self.names[row].as_str() } else { "" });
        let margin = 0.6 + leaves.len() as f64 / 100.0;
        Plot::new("", "height").x_names(names).x_range(1.0 - margin..=leaves.len() as f64 + margin)
    }

    /// A box round each group, up to halfway between the last merge made and the first undone.
    fn boxes(&self, mut plot: Plot, labels: &[usize], leaves: &[usize], groups: usize) -> Plot {
        if !(2..=COLOURS).contains(&groups) {
            return plot;
        }
        let (made, undone) = self.heights().split_at(leaves.len() - groups);
        let top = undone[0].midpoint(made.last().copied().unwrap_or(0.0));
        let mut first = 1.0;
        for run in leaves.chunk_by(|&a, &b| labels[a] == labels[b]) {
            let (left, right) = (first - 0.4, first + run.len() as f64 - 0.6);
            let corners = [(left, 0.0), (left, top), (right, top), (right, 0.0)];
            plot = plot.polygon("", corners).colour(labels[run[0]]).dotted();
            first += run.len() as f64;
        }
        plot
    }
}
