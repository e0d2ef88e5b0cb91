//! The three pictures of a PCA.

use std::f64::consts::TAU;

use super::Pca;
use crate::check::evenly;
use crate::display::rounded;
use crate::error::Result;
use crate::linalg::Observations;
use crate::plot::{Figure, Plot};
use crate::require;

/// The bars of a scree plot, unless more than half as many axes are kept.
const MOST_BARS: usize = 40;
/// Past these counts, names would hide each other.
const MOST_ARROWS: usize = 20;
const MOST_NAMED_POINTS: usize = 60;

type Arrow = (String, (f64, f64));

impl Pca {
    /// A bar for each σₖ², in colour for the d that are kept and in grey for the others. A long
    /// spectrum is cut after max(40, 2d) bars, and the axis says so.
    ///
    /// # Errors
    /// As [`Pca::spectrum`].
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let pca = Pca::fit(&dmatrix![4.0, 0.0; 0.0, 3.0], 1, Scaling::Raw)?;
    /// assert!(pca.scree_plot()?.alt_text().contains("64.0%"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn scree_plot(&self) -> Result<Figure> {
        let (spectrum, d) = (self.spectrum()?, self.dimension());
        let shown = spectrum.len().min(MOST_BARS.max(2 * d));
        let bars = |range: std::ops::Range<usize>| range.map(|k| (k as f64 + 1.0, spectrum[k]));
        let (kept, all) = (self.explained_variance().sum(), spectrum.len());
        let cut =
            if shown < all { format!(" (the first {shown} of {all})") } else { String::new() };
        let mut plot = Plot::new(format!("axis k{cut}"), "squared singular value σₖ²")
            .bars(format!("kept: {}", percent(kept)), bars(0..d));
        if d < shown {
            plot = plot.bars(format!("left out: {}", percent(1.0 - kept)), bars(d..shown)).muted();
        }
        plot.draw(format!(
            "Scree plot of {all} squared singular values, from {} down. With d = {d}, {} of the \
             variance is kept.",
            rounded(spectrum[0]),
            percent(kept)
        ))
    }

    /// The unit circle, and for each variable the arrow (σ₁v₁(a), σ₂v₂(a))/‖X_{:a}‖. If the columns
    /// were centred, these are its correlations with the first two components.
    ///
    /// A variable that is zero has no arrow. Of more than 20, only the 20 longest are drawn, and the
    /// title says so.
    ///
    /// # Errors
    /// If d is 1.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let pca = Pca::fit(&dmatrix![4.0, 0.0; 0.0, 3.0], 2, Scaling::Raw)?;
    /// assert!(pca.correlation_circle()?.alt_text().contains("2 at (0.00, 1.00)"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn correlation_circle(&self) -> Result<Figure> {
        let plot =
            self.plane()?.line("", evenly(0.0, TAU, 181).map(|t| (t.cos(), t.sin()))).muted();
        let tips = self.cosines().into_iter().map(|cosines| cosines.map(|c| (c[0], c[1])));
        let (arrows, note) = self.longest_arrows(tips);
        let ends = arrows
            .iter()
            .map(|(name, (x, y))| format!("{name} at ({:.2}, {:.2})", tidy(*x), tidy(*y)));
        let description = format!(
            "Correlation circle, with an arrow for each variable: {}.",
            ends.collect::<Vec<_>>().join("; ")
        );
        with_arrows(plot, arrows, 1.0, note.into_iter().collect()).draw(description)
    }

    /// The point c(i) for each observation and the arrow v(a) for each variable, on the first two
    /// axes: their inner product is entry (i, a) of the projected data.
    ///
    /// Arrows much shorter or longer than the cloud is wide are all multiplied by one round factor.
    /// Of more than 20, only the 20 longest are drawn. The title says so in both cases. Points are
    /// named if there are at most 60.
    ///
    /// # Errors
    /// If d is 1.
    ///
    /// ```
    /// # use mathia::prelude::*;
    /// let pca = Pca::fit(&dmatrix![4.0, 0.0; 0.0, 3.0], 2, Scaling::Raw)?;
    /// assert!(pca.biplot()?.alt_text().contains("2 observations"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn biplot(&self) -> Result<Figure> {
        let plane = self.plane()?;
        let points: Vec<_> = self.components().row_iter().map(|c| (c[0], c[1])).collect();
        let (arrows, note) =
            self.longest_arrows(self.axes().row_iter().map(|v| Some((v[0], v[1]))));
        let factor = magnification(reach(&points) / reach(arrows.iter().map(|(_, tip)| tip)));
        let magnified = (factor != 1.0).then(|| format!("arrows × {}", rounded(factor)));
        let description = format!(
            "Biplot of {} observations, as points, and {} variables, as arrows, on the first two \
             principal axes.",
            points.len(),
            arrows.len()
        );
        let plot = if points.len() <= MOST_NAMED_POINTS {
            let named = self.data.row_names().into_iter().zip(points);
            plane.labelled_points("", named.map(|(name, (x, y))| (name, x, y)))
        } else {
            plane.points("", points)
        };
        let notes = note.into_iter().chain(magnified).collect();
        with_arrows(plot.colour(0), arrows, factor, notes).draw(description)
    }

    /// Empty axes for the first two components, on one scale so that angles are true.
    fn plane(&self) -> Result<Plot> {
        require::at_least("the dimension d of a PCA drawn in a plane", self.dimension(), 2)?;
        let shares = self.explained_variance();
        let label = |k: usize| format!("axis {} ({} of the variance)", k + 1, percent(shares[k]));
        Ok(Plot::new(label(0), label(1)).equal_axes())
    }

    /// The arrows to draw, in the order of the variables, and a note if some are left out.
    fn longest_arrows(
        &self,
        tips: impl Iterator<Item = Option<(f64, f64)>>,
    ) -> (Vec<Arrow>, Option<String>) {
        let named = self.data.column_names().into_iter().zip(tips);
        let mut arrows: Vec<Arrow> = named.filter_map(|(name, tip)| Some((name, tip?))).collect();
        let count = arrows.len();
        if count <= MOST_ARROWS {
            return (arrows, None);
        }
        arrows.sort_by(|(_, a), (_, b)| reach([b]).total_cmp(&reach([a])));
        arrows.truncate(MOST_ARROWS);
        (arrows, Some(format!("the {MOST_ARROWS} longest of {count} arrows")))
    }
}

fn with_arrows(mut plot: Plot, arrows: Vec<Arrow>, factor: f64, notes: Vec<String>) -> Plot {
    for (name, (x, y)) in arrows {
        plot = plot.arrow(name, (0.0, 0.0), (factor * x, factor * y)).colour(1);
    }
    if notes.is_empty() { plot } else { plot.title(notes.join("; ")) }
}

/// The largest distance from the origin.
fn reach<'a>(points: impl IntoIterator<Item = &'a (f64, f64)>) -> f64 {
    points.into_iter().map(|(x, y)| x.hypot(*y)).fold(0.0, f64::max)
}

/// The largest of …, 0.5, 1, 2, 5, 10, … that is at most `ideal`, or 1 if that is near enough.
fn magnification(ideal: f64) -> f64 {
    if (0.5..2.5).contains(&ideal) {
        return 1.0;
    }
    let decade = libm::exp10(ideal.log10().floor());
    [5.0, 2.0].into_iter().find(|step| step * decade <= ideal).unwrap_or(1.0) * decade
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share.max(0.0))
}

/// Keeps a residue of rounding from printing as "-0.00".
fn tidy(x: f64) -> f64 {
    if x.abs() < 0.005 { 0.0 } else { x }
}
