//! Runs the cells and checks of the chosen pages, two programs at a time.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;

use crate::anchors::Anchors;
use crate::checks::{self, Record};
use crate::fault::{Faults, Place};
use crate::page::Page;
use crate::runner::{Cell, Outcome, Output, Runner};

/// Simulations use all cores by themselves, so more programs would only compete.
const PROGRAMS_AT_ONCE: usize = 2;

/// What ran without a fault.
#[derive(Default)]
pub struct Outputs {
    /// Code that must fail has its message as what it printed.
    pub cells: HashMap<Place, Output>,
    /// The report of each check, by its id.
    pub reports: HashMap<String, Output>,
    pub records: Vec<Record>,
}

struct Job<'a> {
    kind: Kind<'a>,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
enum Kind<'a> {
    Checks,
    Page,
    /// The last cell must fail with these words.
    Mistake(&'a str),
}

impl Job<'_> {
    fn failure(&self) -> Option<&str> {
        if let Kind::Mistake(words) = self.kind { Some(words) } else { None }
    }

    fn name(&self) -> String {
        let last = &self.cells.last().expect("a job has cells").place;
        match self.kind {
            Kind::Checks => "the checks of the library".into(),
            Kind::Page => format!("the cells of {}", last.file),
            Kind::Mistake(_) => format!("the code that must fail at {last}"),
        }
    }
}

impl Outputs {
    /// Runs `pages` with their checks and, if they are the `whole_book`, every other check too.
    pub fn compute(
        runner: &Runner,
        pages: &[&Page],
        whole_book: bool,
        anchors: &Anchors<'_>,
        faults: &mut Faults,
    ) -> Result<Self> {
        let catalogue = checks::catalogue(runner)?;
        let checks = check_cells(&catalogue, pages, whole_book, anchors, faults);
        // One program for them all, apart from the pages: editing a cell reruns no check.
        let mut jobs = vec![Job { kind: Kind::Checks, cells: checks }];
        for page in pages {
            jobs.push(Job { kind: Kind::Page, cells: page.cells() });
            for (cells, words) in page.mistakes() {
                jobs.push(Job { kind: Kind::Mistake(words), cells });
            }
        }
        jobs.retain(|job| !job.cells.is_empty());

        let mut outputs = Self::default();
        for (job, outcome) in jobs.iter().zip(run_all(runner, &jobs)?) {
            match outcome {
                Ok(displayed) => outputs.keep(job, displayed)?,
                Err(found) => faults.append(found),
            }
        }
        Ok(outputs)
    }

    fn keep(&mut self, job: &Job<'_>, displayed: Vec<Output>) -> Result<()> {
        let places = job.cells.iter().map(|cell| cell.place.clone());
        match job.kind {
            Kind::Page => self.cells.extend(places.zip(displayed)),
            Kind::Mistake(_) => self.cells.extend(places.rev().zip(displayed)),
            Kind::Checks => {
                for mut output in displayed.into_iter().skip(1) {
                    let record = Record::take(&mut output)?;
                    self.reports.insert(record.id.clone(), output);
                    self.records.push(record);
                }
            }
        }
        Ok(())
    }
}

/// The cells of the checks to run, each placed where a failure should point.
fn check_cells(
    catalogue: &[String],
    pages: &[&Page],
    whole_book: bool,
    anchors: &Anchors<'_>,
    faults: &mut Faults,
) -> Vec<Cell> {
    let shown: Vec<_> = pages.iter().flat_map(|page| page.checks()).collect();
    for (id, place) in shown.iter().filter(|(id, _)| !catalogue.iter().any(|known| known == id)) {
        faults.push(place.fault(format!("the catalogue has no check `{id}`")));
    }
    let mut placed = Vec::new();
    for id in catalogue {
        let directive = shown.iter().find(|(shown, _)| shown == id).map(|(_, place)| *place);
        let anchor = anchors.find(id).filter(|(home, _)| pages.iter().any(|p| p.path == home.path));
        let place = directive.or(anchor.map(|(_, place)| place)).cloned();
        if let Some(place) = place.or_else(|| whole_book.then(checks::catalogue_place)) {
            placed.push((id.as_str(), place));
        }
    }
    checks::cells(placed)
}

fn run_all(runner: &Runner, jobs: &[Job<'_>]) -> Result<Vec<Outcome>> {
    let cached: Vec<_> = jobs.iter().map(|job| runner.cached(&job.cells, job.failure())).collect();
    let (started, total) = (AtomicUsize::new(0), cached.iter().filter(|c| c.is_none()).count());
    let run = |(job, cached): (&Job<'_>, Option<Vec<Output>>)| {
        if let Some(outputs) = cached {
            return Ok(Ok(outputs));
        }
        let (name, clock) = (job.name(), Instant::now());
        let rank = started.fetch_add(1, Ordering::Relaxed) + 1;
        eprintln!("{:>12} [{rank}/{total}] {name}", "Running");
        let outcome = runner.run_expecting(&job.cells, job.failure());
        if let seconds @ 10.. = clock.elapsed().as_secs() {
            eprintln!("{:>12} {name} took {seconds} s", "Slow");
        }
        outcome
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(PROGRAMS_AT_ONCE).build()?;
    pool.install(|| jobs.par_iter().zip(cached).with_max_len(1).map(run).collect())
}
