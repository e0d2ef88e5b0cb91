//! `cargo book lab --test`: the notebooks in the real kernel, two at a time.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::compare::{self, Shown};
use super::notebook::{self, Notebook};
use super::places::Places;
use super::session::Session;
use super::{jupyter, traps};
use crate::notebook::DEPENDENCY;

/// Each kernel holds about 1.5 GB.
const KERNELS: usize = 2;

const TIME_LIMIT: Duration = Duration::from_secs(300);

/// A cell that takes longer is named, so that its author hears of it.
const SLOW: Duration = Duration::from_secs(30);

/// Executes the notebooks at `paths`, and then with `control` the planted faults.
pub fn notebooks(places: &Places, paths: &[PathBuf], control: bool) -> Result<()> {
    let read = |path: &PathBuf| Ok((notebook::name(path), Notebook::read(path)?));
    let mut notebooks = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
    // The longest go first, so that both kernels finish together.
    notebooks.sort_by_key(|(_, notebook)| Reverse(notebook.code_cells().count()));

    let kernels = Kernels { places, idle: Mutex::default() };
    let execute = |(name, notebook): &(String, Notebook)| {
        let title = format!("{name} ({} cells)", notebook.code_cells().count());
        eprintln!("Executing {title}");
        kernels.passes(&title, |session| count_faults(session, notebook))
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(KERNELS).build()?;
    let mut passes: Vec<_> = pool.install(|| notebooks.iter().par_bridge().map(execute).collect());
    if control {
        passes.push(kernels.passes(traps::TITLE, |s| traps::require_caught(s).map(|()| 0)));
    }

    let failed = passes.iter().filter(|&&passed| !passed).count();
    println!("notebooks: {} passed, {failed} failed", passes.len() - failed);
    ensure!(failed == 0, "the kernel and the book disagree");
    Ok(())
}

/// Prints each cell that goes wrong, and counts them.
fn count_faults(session: &mut Session, notebook: &Notebook) -> Result<usize> {
    let mut faults = 0;
    for cell in notebook.code_cells() {
        let start = Instant::now();
        let shown = session.run(&cell.code()).with_context(|| cell.origin())?;
        if start.elapsed() > SLOW && cell.code() != DEPENDENCY {
            eprintln!("{}: note: it took {} s", cell.origin(), start.elapsed().as_secs());
        }
        if let Some(fault) = compare::fault(&Shown::of(&cell.outputs), &shown) {
            println!("{}: {fault}", cell.origin());
            faults += 1;
        }
    }
    Ok(faults)
}

struct Kernels<'a> {
    places: &'a Places,
    idle: Mutex<Vec<Session>>,
}

impl Kernels<'_> {
    /// Lends a blank kernel to a test that counts faults, and prints the verdict.
    fn passes(&self, title: &str, test: impl FnOnce(&mut Session) -> Result<usize>) -> bool {
        let start = Instant::now();
        let outcome = self.blank().and_then(|mut session| {
            let faults = test(&mut session)?;
            self.idle.lock().expect("no thread panicked").push(session);
            ensure!(faults == 0, "{faults} of its cells went wrong");
            Ok(())
        });
        let seconds = start.elapsed().as_secs();
        match &outcome {
            Ok(()) => println!("{title} ... ok, {seconds} s"),
            Err(error) => println!("{title} ... FAILED, {seconds} s: {error:#}"),
        }
        outcome.is_ok()
    }

    fn blank(&self) -> Result<Session> {
        let used = self.idle.lock().expect("no thread panicked").pop();
        match used {
            Some(mut session) => session.clear().map(|()| session),
            None => Session::start(&mut jupyter::python(self.places), TIME_LIMIT),
        }
    }
}
