//! Figures in a few lines: describe a [`Plot`], or several in [`Panels`], and draw a [`Figure`].
//!
//! ```
//! # use mathia::prelude::*;
//! let figure = Plot::new("t", "bound on the tail")
//!     .log_y()
//!     .curve("Chebyshev", 1.0..=5.0, |t| 1.0 / (t * t))
//!     .curve("Gaussian", 1.0..=5.0, |t| (-t * t / 2.0).exp())
//!     .draw("The Gaussian bound falls far faster than Chebyshev's.")?;
//! assert!(figure.svg().contains(">10⁻⁵<"));
//! # Ok::<(), Error>(())
//! ```

// What a reader describes.
mod add_data;
mod add_fields;
mod add_notes;
mod builder;
mod coordinate;
mod panels;
mod series;

// Where it goes on the page.
mod clip;
mod contour;
mod extent;
mod geometry;
mod labels;
mod layout;
mod obstacles;
mod scale;
mod tangle;
mod text;
mod thin;
mod ticks;

// How it is drawn.
mod axes;
mod canvas;
mod figure;
mod legend;
mod marks;
mod palette;
mod raster;

pub use builder::Plot;
pub use coordinate::{ContourLevels, Coordinate, CoordinatePair};
pub use figure::Figure;
pub use panels::Panels;
