//! `cargo book lab`: the notebooks in JupyterLab, and their test in the real kernel.

use std::path::Path;

/// What `cargo book lab` accepts.
#[derive(clap::Args, Debug)]
pub struct Options {
    /// Execute the notebooks (all, or one chapter's) and compare their outputs with the book's
    #[arg(long, value_name = "CHAPTER")]
    pub test: Option<Option<String>>,
}

/// Opens or tests the notebooks of the checkout at `root`.
pub fn run(root: &Path, options: &Options) -> anyhow::Result<()> {
    anyhow::bail!("cannot do {options:?} in {} yet", root.display())
}
