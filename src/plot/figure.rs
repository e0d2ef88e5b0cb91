//! A finished figure.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, Write};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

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
        Self::write_sparing_edits(path, self.svg.as_bytes())
    }

    /// Writes any output of the crate, unless that would destroy something it did not write.
    pub(crate) fn write_sparing_edits(path: &Path, content: &[u8]) -> Result<()> {
        let write = || {
            let mut file = match File::create_new(path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    let old = fs::metadata(path)?;
                    if old.is_file()
                        && old.len() == content.len() as u64
                        && fs::read(path)? == content
                    {
                        return Ok(());
                    }
                    if !old.is_file()
                        || since_epoch(old.modified()?).subsec_nanos() != seal(File::open(path)?)?
                    {
                        return Err(io::Error::other(
                            "this file exists and may hold your own work, so it is left as it is: \
                             choose another name, or delete it",
                        ));
                    }
                    File::create(path)?
                }
                created => created?,
            };
            file.write_all(content)?;
            let second = since_epoch(SystemTime::now()).as_secs().saturating_sub(1);
            // Where times cannot be set, the file is merely taken for the reader's own next time.
            file.set_modified(UNIX_EPOCH + Duration::new(second, seal(content)?)).ok();
            Ok(())
        };
        write().map_err(|error| Error::file(path, error))
    }
}

/// A digest of a file, in steps of the 100 ns that Windows keeps. We store it as the fraction of a
/// second in the file's time of modification, since a CSV file has no room for a comment. An edit
/// changes both, and leaves them equal once in ten million times.
fn seal(content: impl io::Read) -> io::Result<u32> {
    let mut hasher = DefaultHasher::new();
    let mut content = io::BufReader::new(content);
    while let length @ 1.. = content.fill_buf()?.len() {
        hasher.write(content.buffer());
        content.consume(length);
    }
    Ok((hasher.finish() % 9_999_999 + 1) as u32 * 100)
}

fn since_epoch(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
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
