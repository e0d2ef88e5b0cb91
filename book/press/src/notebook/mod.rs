//! The notebooks: one for each folder of the book that has cells.

mod agree;
mod compose;
mod format;
mod store;

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::Value;

pub use compose::DEPENDENCY;
pub use format::{joined, text_fingerprint};
pub use store::{copy_to, store};

use crate::anchors::Anchors;
use crate::outputs::Outputs;
use crate::page::Page;

/// The notebooks of these pages, by the name of their folder. A revision sheet would only repeat them.
pub fn compose<'a>(
    pages: &[&'a Page],
    anchors: &Anchors<'_>,
    outputs: &Outputs,
) -> Result<BTreeMap<&'a str, Value>> {
    let mut folders = BTreeMap::<&str, Vec<&Page>>::new();
    for page in pages.iter().filter(|page| !page.is_sheet()) {
        if let Some(folder) = page.folder().filter(|folder| anchors.has_notebook(folder)) {
            folders.entry(folder).or_default().push(page);
        }
    }
    let notebook = |(folder, pages): (&'a str, Vec<&Page>)| {
        Ok((folder, format::notebook(&compose::cells(&pages, anchors, outputs)?)))
    };
    folders.into_iter().map(notebook).collect()
}
