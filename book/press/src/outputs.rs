//! Runs the cells and checks of the chosen pages, two programs at a time.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;

use crate::anchors::Anchors;
use crate::checks::{self, Record};
use crate::fault::{Faults, Place};
use crate::page::{Mistake, Page};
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

struct Job {
    file: String,
    is_checks: bool,
    cells: Vec<Cell>,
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
        let mut jobs = vec![Job { file: "the library".into(), is_checks: true, cells: checks }];
        jobs.extend(pages.iter().map(|page| page.cells()).filter_map(|cells| {
            Some(Job { file: cells.first()?.place.file.clone(), is_checks: false, cells })
        }));

        let mut outputs = Self::default();
        for (job, outcome) in jobs.iter().zip(run_all(runner, &jobs)?) {
            match outcome {
                Ok(displayed) => outputs.keep(job, displayed)?,
                Err(found) => faults.append(found),
            }
        }
        let mistakes: Vec<_> = pages.iter().flat_map(|page| page.mistakes()).collect();
        let complain = |(earlier, it): &(Vec<_>, &Mistake)| runner.complaint(earlier, &it.cell);
        let messages: Result<Vec<_>> =
            pool()?.install(|| mistakes.par_iter().map(complain).collect());
        for ((_, mistake), message) in mistakes.iter().zip(messages?) {
            outputs.keep_complaint(mistake, message, faults);
        }
        Ok(outputs)
    }

    fn keep_complaint(&mut self, mistake: &Mistake, message: Option<String>, faults: &mut Faults) {
        let Mistake { cell: Cell { place, .. }, expected } = mistake;
        match message {
            Some(stdout) if stdout.contains(expected) => {
                self.cells.insert(place.clone(), Output { stdout, ..Output::default() });
            }
            Some(other) => faults.push(
                place.fault(format!("this code must fail with `{expected}`, but it says\n{other}")),
            ),
            None => faults.push(place.fault("this code must fail, but it runs")),
        }
    }

    fn keep(&mut self, job: &Job, displayed: Vec<Output>) -> Result<()> {
        for (cell, mut output) in job.cells.iter().zip(displayed) {
            if job.is_checks {
                let record = Record::take(&mut output)?;
                self.reports.insert(record.id.clone(), output);
                self.records.push(record);
            } else {
                self.cells.insert(cell.place.clone(), output);
            }
        }
        Ok(())
    }
}

/// A cell for each check to run, placed where a failure should point.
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
    let mut cells = Vec::new();
    for id in catalogue {
        let directive = shown.iter().find(|(shown, _)| shown == id).map(|(_, place)| *place);
        let anchor = anchors.find(id).filter(|(home, _)| pages.iter().any(|p| p.path == home.path));
        let place = directive.or(anchor.map(|(_, place)| place)).cloned();
        if let Some(place) = place.or_else(|| whole_book.then(checks::catalogue_place)) {
            cells.push(checks::cell(id, place));
        }
    }
    cells
}

fn run_all(runner: &Runner, jobs: &[Job]) -> Result<Vec<Outcome>> {
    let cached: Vec<_> = jobs.iter().map(|job| runner.cached(&job.cells)).collect();
    let (started, total) = (AtomicUsize::new(0), cached.iter().filter(|c| c.is_none()).count());
    let run = |(job, cached): (&Job, Option<Vec<Output>>)| {
        if let Some(outputs) = cached {
            return Ok(Ok(outputs));
        }
        let (what, clock) = (if job.is_checks { "checks" } else { "cells" }, Instant::now());
        let rank = started.fetch_add(1, Ordering::Relaxed) + 1;
        eprintln!("{:>12} [{rank}/{total}] the {what} of {}", "Running", job.file);
        let outcome = runner.run(&job.cells);
        if let seconds @ 10.. = clock.elapsed().as_secs() {
            eprintln!("{:>12} the {what} of {} took {seconds} s", "Slow", job.file);
        }
        outcome
    };
    pool()?.install(|| jobs.par_iter().zip(cached).with_max_len(1).map(run).collect())
}

fn pool() -> Result<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(PROGRAMS_AT_ONCE).build()?)
}
