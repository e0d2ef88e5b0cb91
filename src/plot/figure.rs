//! A finished figure.

use std::path::Path;

use crate::display::{Rich, Show, print_as_text};
use crate::error::{Error, Result};

/// A drawing in SVG, with its alt text. It shows itself at the end of a cell.
///
/// ```
/// # use mathia::prelude::*;
/// let figure = Plot::new("x", "y").line("", [(0, 0), (1, 1)]).draw("A diagonal.")?;
/// assert!(figure.svg().starts_with("<svg"));
/// assert_eq!(figure.alt_text(), "A diagonal.");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Figure {
    pub(super) svg: String,
    pub(super) alt_text: String,
}

impl Figure {
    /// The SVG document, which can stand alone or be pasted into HTML or Markdown.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// What the figure shows, in words.
    pub fn alt_text(&self) -> &str {
        &self.alt_text
    }

    /// Writes the SVG to a file.
    ///
    /// A file of that name is replaced only if mathia wrote it and nothing has changed it since, so
    /// a cell can be run again but your own work is safe. To replace another file, delete it first.
    ///
    /// # Errors
    /// If the name does not end in `.svg`, another file has that name, or the file cannot
    /// be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            return Err(Error::file(path, "a figure is an SVG file, so its name must end in .svg"));
        }
        crate::files::write_sparing_edits(path, self.svg.as_bytes())
    }
}

impl Show for Figure {
    fn to_text(&self) -> String {
        self.alt_text.clone()
    }

    fn to_rich(&self) -> Option<Rich> {
        Some(Rich::Svg(self.svg.clone()))
    }
}

print_as_text!(Figure);
