//! Compiling the library for the kernels ahead of time, so that no cell takes minutes.

use std::fs;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use walkdir::WalkDir;

use super::folders::{self, STAMP};
use super::places::Places;
use super::session::Session;
use super::{jupyter, kernel};
use crate::notebook::DEPENDENCY;
use crate::tools::ask_rustc;

const TIME_LIMIT: Duration = Duration::from_secs(3600);

/// evcxr explains a slip like this one with `cargo check`, whose first run takes a minute.
const SLIP: &str = "let closure = || ();";

/// What the kernels are warmed for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Test,
    Read,
}

/// Brings the warm folder up to date.
pub fn up(places: &Places, purpose: Purpose) -> Result<()> {
    let folder = folders::warm(&places.kernels());
    let _alone = folders::wait_for(&folder.with_extension("lock"))?;
    kernel::configure(places)?;
    let stamp = inputs(places)? + if purpose == Purpose::Read { "checked\n" } else { "" };
    if folders::note(&folder.join(STAMP)).starts_with(&stamp) {
        return Ok(());
    }

    eprintln!("Compiling mathia for the kernel (the first time, 4 minutes on two cores)");
    let start = Instant::now();
    let mut python = jupyter::python(places);
    let mut session = Session::start(python.env(kernel::WARMING_VARIABLE, "1"), TIME_LIMIT)?;
    session.run_quietly(DEPENDENCY)?;
    if purpose == Purpose::Read {
        eprintln!("Preparing quick error messages (the first time, a minute more)");
        session.run(SLIP)?;
    }
    eprintln!("The kernel is warm ({} s)", start.elapsed().as_secs());
    Ok(fs::write(folder.join(STAMP), stamp)?)
}

/// What the build depends on. Cargo has the last word, so a miss here costs only time.
fn inputs(places: &Places) -> Result<String> {
    let sources = ["src", "data", "notebooks/kernel", "Cargo.toml", "Cargo.lock", ".cargo"];
    let newest = sources
        .iter()
        .flat_map(|source| WalkDir::new(places.root.join(source)))
        .filter_map(|entry| entry.ok()?.metadata().ok()?.modified().ok())
        .fold(SystemTime::UNIX_EPOCH, SystemTime::max);
    Ok(format!("{}\n{}\n{newest:?}\n", places.root.display(), ask_rustc(&["--version"])?))
}
