//! `cargo book lab --test`: the notebooks in the real kernel, two at a time.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::compare::{self, Shown};
use super::notebook::{self, Cell, Notebook};
use super::places::Places;
use super::{jupyter, traps};

/// Each kernel holds about 1.5 GB.
const KERNELS: usize = 2;

const TIME_LIMIT: Duration = Duration::from_secs(600);

/// A cell that takes longer is named, so that its author hears of it.
const SLOW: Duration = Duration::from_secs(30);

enum Job {
    Book(String, Notebook),
    Traps,
}

/// Executes the notebooks at `paths`, and with `control` the faulty cells too.
pub fn notebooks(places: &Places, paths: &[PathBuf], control: bool) -> Result<()> {
    let mut books = Vec::new();
    for path in paths {
        books.push((notebook::name(path), Notebook::read(path)?));
    }
    // The longest go first, so that both kernels finish together.
    books.sort_by_key(|(_, notebook)| Reverse(notebook.code_cells().count()));
    let books = books.into_iter().map(|(name, notebook)| Job::Book(name, notebook));
    let jobs = books.chain(control.then_some(Job::Traps));

    let pool = rayon::ThreadPoolBuilder::new().num_threads(KERNELS).build()?;
    let passes: Vec<bool> =
        pool.install(|| jobs.par_bridge().map(|job| passes(places, &job)).collect());
    let failed = passes.iter().filter(|&&passed| !passed).count();
    println!("notebooks: {} passed, {failed} failed", passes.len() - failed);
    ensure!(failed == 0, "the kernel and the book disagree");
    Ok(())
}

fn passes(places: &Places, job: &Job) -> bool {
    let start = Instant::now();
    let (title, outcome) = match job {
        Job::Book(name, notebook) => {
            let title = format!("{name} ({} cells)", notebook.code_cells().count());
            eprintln!("Executing {title}");
            (title, require_faultless(places, notebook))
        }
        Job::Traps => {
            let title = "planted faults (panic, `?` error, stderr, compile error, wrong outputs)";
            (title.to_owned(), require_traps_caught(places))
        }
    };
    let seconds = start.elapsed().as_secs();
    match &outcome {
        Ok(()) => println!("{title} ... ok, {seconds} s"),
        Err(error) => println!("{title} ... FAILED, {seconds} s: {error:#}"),
    }
    outcome.is_ok()
}

fn require_faultless(places: &Places, notebook: &Notebook) -> Result<()> {
    let mut faults = 0;
    judge(places, notebook, |cell, verdict| {
        if let Some(fault) = verdict {
            faults += 1;
            println!("{}: {fault}", cell.origin());
        }
    })?;
    ensure!(faults == 0, "{faults} of its cells went wrong");
    Ok(())
}

fn require_traps_caught(places: &Places) -> Result<()> {
    let mut verdicts = Vec::new();
    judge(places, &traps::notebook(), |_, verdict| verdicts.push(verdict))?;
    traps::require_caught(&verdicts)
}

/// Executes a notebook, handing over each cell with its fault, if it has one.
fn judge(
    places: &Places,
    notebook: &Notebook,
    mut on_verdict: impl FnMut(&Cell, Option<String>),
) -> Result<()> {
    let mut python = jupyter::python(places);
    python.current_dir(places.notebooks());
    let mut last_end: Option<Instant> = None;
    notebook.execute(python, TIME_LIMIT, |cell, outputs| {
        let taken = last_end.replace(Instant::now()).map(|start| start.elapsed());
        if let Some(taken) = taken.filter(|&taken| taken > SLOW) {
            eprintln!("{}: note: it took {} s", cell.origin(), taken.as_secs());
        }
        on_verdict(cell, compare::fault(&Shown::of(&cell.outputs), &Shown::of(outputs)));
    })
}
