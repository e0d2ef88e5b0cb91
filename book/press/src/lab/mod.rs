//! `cargo book lab`: the notebooks in JupyterLab, and their test in the real kernel.

mod compare;
mod copies;
mod folders;
mod install;
mod jupyter;
mod kernel;
mod notebook;
mod places;
mod session;
mod traps;
mod verify;
mod warm;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use places::Places;
use warm::Purpose;

/// What `cargo book lab` accepts.
#[derive(clap::Args, Debug)]
pub struct Options {
    /// Execute the notebooks (all, or one: 1, A, preface) and compare their outputs with the book's
    #[arg(long, value_name = "CHAPTER")]
    test: Option<Option<String>>,

    /// Start a kernel. Jupyter passes this, through the kernelspec.
    #[arg(long, hide = true, value_name = "CONNECTION_FILE")]
    kernel: Option<PathBuf>,

    /// Arguments for JupyterLab, such as --no-browser or --port=9000
    #[arg(last = true, conflicts_with = "test", value_name = "JUPYTERLAB_ARGUMENTS")]
    jupyter: Vec<OsString>,
}

/// Opens or tests the notebooks of the checkout at `root`.
pub fn run(root: &Path, options: &Options) -> Result<()> {
    let places = Places::of(root)?;
    if let Some(connection_file) = &options.kernel {
        return kernel::launch(&places, connection_file);
    }
    if let Some(chapter) = &options.test {
        let notebooks = notebook::select(&places.notebooks(), chapter.as_deref())?;
        prepare(&places, Purpose::Test)?;
        return verify::notebooks(&places, &notebooks, chapter.is_none());
    }
    let notebooks = notebook::select(&places.notebooks(), None)?;
    prepare(&places, Purpose::Read)?;
    let untouched = copies::refresh(&notebooks, &places.copies())?;
    copies::link_kernel(&places.copies())?;
    jupyter::trust(&places, &untouched)?;
    jupyter::open(&places, &options.jupyter)
}

fn prepare(places: &Places, purpose: Purpose) -> Result<()> {
    install::everything(places)?;
    jupyter::register_kernel(places)?;
    warm::up(places, purpose)
}
