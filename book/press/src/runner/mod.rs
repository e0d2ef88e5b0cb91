//! Compiles and runs cells, as a notebook's kernel would.
//!
//! The cells of one page become one program, which one call of `rustc` links to the library.

mod attempt;
mod cell;
mod diagnostics;
mod group;
mod library;
mod mistake;
mod needs;
mod outline;
mod output;
mod process;
mod program;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

pub use attempt::{Attempt, Problem};
pub use cell::Cell;
pub use library::{LIBRARY_PATH, OPTIMISATION};
pub use output::Output;

use crate::fault::{Faults, Place};
use crate::fingerprint::fingerprint;
use library::Library;
use process::{Failure, Finished};
use program::{Program, Rules};

const TIME_LIMIT: Duration = Duration::from_secs(300);

/// What the cells displayed, one output each, or why they failed.
pub type Outcome = Result<Vec<Output>, Faults>;

#[derive(Clone)]
pub struct Runner {
    library: Library,
    /// Cells run where a notebook's would.
    working_folder: PathBuf,
    /// How long the cells of a page may run, and how long a reader's cell may take to compile.
    pub time_limit: Duration,
}

impl Runner {
    /// Builds the library of the checkout at `root`.
    pub fn new(root: &Path) -> Result<Self> {
        Ok(Self {
            library: Library::build(root)?,
            working_folder: root.join("notebooks"),
            time_limit: TIME_LIMIT,
        })
    }

    /// What cargo said of each crate that it compiled for the library.
    pub fn artifacts(&self) -> &[serde_json::Value] {
        &self.library.artifacts
    }

    /// Runs the cells in order, unless their outputs are cached. The outer error is the machine's.
    pub fn run(&self, cells: &[Cell]) -> Result<Outcome> {
        self.run_expecting(cells, None)
    }

    /// The same, but given the words of a `failure`, the last cell must fail with them. Its message
    /// is then the only output.
    pub fn run_expecting(&self, cells: &[Cell], failure: Option<&str>) -> Result<Outcome> {
        if let Some(outputs) = self.cached(cells, failure) {
            return Ok(Ok(outputs));
        }
        let outcome = match failure {
            Some(words) => self.run_mistake(cells, words)?,
            None => self.run_page(cells)?,
        };
        if let Ok(outputs) = &outcome {
            fs::write(self.cache_file(cells, failure), serde_json::to_vec(outputs)?)?;
        }
        Ok(outcome)
    }

    /// The outputs of an earlier such run on the same library.
    pub fn cached(&self, cells: &[Cell], failure: Option<&str>) -> Option<Vec<Output>> {
        serde_json::from_slice(&fs::read(self.cache_file(cells, failure)).ok()?).ok()
    }

    fn cache_file(&self, cells: &[Cell], failure: Option<&str>) -> PathBuf {
        let key = fingerprint(cells.iter().map(|it| &*it.code).chain([failure.unwrap_or("")]));
        self.library.folder.join(format!("{key}.json"))
    }

    fn run_page(&self, cells: &[Cell]) -> Result<Outcome> {
        let Some(first) = cells.first() else { return Ok(Ok(Vec::new())) };
        let program = &match Program::of(cells, Rules::Notebook) {
            Ok(program) => program,
            Err(faults) => return Ok(Err(faults)),
        };
        let ran = match self.execute(program, &first.place, TIME_LIMIT, &mut || true)? {
            Ok(ran) => ran,
            Err(faults) => return Ok(Err(faults)),
        };
        if let Some(fault) = diagnostics::run_fault(program, cells, &ran) {
            return Ok(Err(fault.into()));
        }
        let outputs: Vec<_> = Program::by_cell(&ran.stdout).map(Output::parse).collect();
        let failed = cells.iter().zip(&outputs).filter(|(_, output)| output.is_failed_report());
        let faults: Faults = failed
            .map(|(cell, output)| {
                let report = output.text.as_deref().unwrap_or_default();
                cell.place.fault(format!("this check does not pass\n{report}"))
            })
            .collect();
        Ok(faults.into_result().map(|()| outputs))
    }

    /// Compiles within `compile_time`, and runs. An error that points at no cell is put at `start`.
    fn execute(
        &self,
        program: &Program,
        start: &Place,
        compile_time: Duration,
        is_wanted: &mut dyn FnMut() -> bool,
    ) -> Result<Result<Finished, Faults>> {
        let scratch = match self.compile(program, start, compile_time, is_wanted)? {
            Ok(scratch) => scratch,
            Err(faults) => return Ok(Err(faults)),
        };
        let mut command = self.library.launcher(&executable(&scratch))?;
        process::run(command.current_dir(&self.working_folder), self.time_limit, is_wanted).map(Ok)
    }

    /// A temporary folder that holds the executable, or the errors in the compiler's order.
    fn compile(
        &self,
        program: &Program,
        start: &Place,
        time_limit: Duration,
        is_wanted: &mut dyn FnMut() -> bool,
    ) -> Result<Result<TempDir, Faults>> {
        let scratch = tempfile::tempdir_in(&self.library.folder)?;
        fs::write(scratch.path().join(Program::FILE), program.text())?;
        let mut rustc = self.library.compiler();
        rustc.current_dir(scratch.path()).args([Program::FILE, "--error-format=json", "-o"]);
        let compiled = process::run(rustc.arg(executable(&scratch)), time_limit, is_wanted)?;
        let Some(failure) = &compiled.failure else { return Ok(Ok(scratch)) };
        let mut faults = diagnostics::compiler_faults(program, &compiled.stderr, start);
        if faults.is_empty() {
            let words = if matches!(failure, Failure::Ended(_)) { &*compiled.stderr } else { "" };
            faults.push(start.fault(format!("the compiler {failure}\n{words}").trim_end()));
        }
        Ok(Err(faults))
    }
}

fn executable(scratch: &TempDir) -> PathBuf {
    scratch.path().join("cells").with_extension(std::env::consts::EXE_EXTENSION)
}
