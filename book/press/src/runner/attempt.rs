//! A reader's run of one cell. Nothing is cached, and a failure is something to show.

use std::sync::LazyLock;

use anyhow::Result;
use regex::{Captures, Regex};
use serde::Serialize;

use super::diagnostics::{self, LOCATION};
use super::process::{Failure, Finished};
use super::program::{Program, Rules};
use super::{Cell, Output, Runner, needs};
use crate::fault::{Fault, Place};

#[derive(Default)]
pub struct Attempt {
    /// What the cell displayed, even if it then failed.
    pub output: Output,
    pub stderr: String,
    pub problems: Vec<Problem>,
    /// The earlier cells of which something ran.
    pub used: Vec<usize>,
}

#[derive(Debug, Serialize)]
pub struct Problem {
    /// The index of the cell at fault.
    pub cell: usize,
    /// Counted from 1.
    pub line: Option<usize>,
    pub message: String,
}

impl Runner {
    /// Runs `code` after what it needs of the `earlier` cells, while `is_wanted` says yes.
    pub fn attempt(
        &self,
        earlier: &[String],
        code: &str,
        is_wanted: &mut dyn FnMut() -> bool,
    ) -> Result<Attempt> {
        self.attempt_under(Rules::Reader, earlier, code, is_wanted)
    }

    pub(super) fn attempt_under(
        &self,
        rules: Rules,
        earlier: &[String],
        code: &str,
        is_wanted: &mut dyn FnMut() -> bool,
    ) -> Result<Attempt> {
        let codes = earlier.iter().map(String::as_str).chain([code]);
        let cell = |(i, code): (usize, &str)| Cell {
            code: code.into(),
            place: Place::new(format!("cell {}", i + 1), 1),
        };
        let cells: Vec<_> = codes.enumerate().map(cell).collect();
        let failed = |faults: Vec<Fault>| Attempt {
            problems: faults.into_iter().map(|fault| problem(&cells, fault)).collect(),
            ..Attempt::default()
        };

        let needed = match needs::of_last(&cells) {
            Ok(needed) => needed,
            Err(fault) => return Ok(failed(vec![self.syntax_error(&cells, fault, is_wanted)?])),
        };
        let program = Program::of(&needed, rules)?;
        let nowhere = on_no_line(&cells[earlier.len()]);
        let mut attempt = match self.execute(&program, &nowhere, self.time_limit, is_wanted)? {
            Ok(ran) => read(&program, &cells, &ran),
            Err(faults) => failed(faults.into_iter().collect()),
        };
        let ran = |&i: &usize| needed[i].parse().is_ok_and(|statements| !statements.is_empty());
        attempt.used = (0..earlier.len()).filter(ran).collect();
        Ok(attempt)
    }

    /// The compiler's words for the `fault` of the parser, since they are much more helpful.
    fn syntax_error(
        &self,
        cells: &[Cell],
        fault: Fault,
        is_wanted: &mut dyn FnMut() -> bool,
    ) -> Result<Fault> {
        let cell = &cells[index(cells, &fault.place)];
        let program = Program::for_syntax_error(cell);
        let compiled = self.compile(&program, &fault.place, self.time_limit, is_wanted)?;
        Ok(compiled.err().and_then(|faults| faults.into_iter().next()).unwrap_or(fault))
    }
}

/// What the last cell displayed, and what ended the program early, if anything did.
fn read(program: &Program, cells: &[Cell], ran: &Finished) -> Attempt {
    static REPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[\w/.-]+:\d+:\d+: (panic:|`\?` met an error|`\w+` holds a closure)").unwrap()
    });
    let last = cells.len() - 1;
    let current = Program::by_cell(&ran.stderr).count().saturating_sub(1).min(last);
    let mut stderr = Program::by_cell(&ran.stderr).nth(current).unwrap_or(&ran.stderr);
    let nowhere = on_no_line(&cells[current]);
    let reports: Vec<_> = REPORT.find_iter(stderr).map(|found| found.start()).take(2).collect();
    let fault = match (&ran.failure, reports.first()) {
        (Some(Failure::Ended(_)), Some(&start)) => {
            // Each thread of a simulation may report the same panic.
            let report = stderr[start..*reports.get(1).unwrap_or(&stderr.len())].trim_end();
            stderr = &stderr[..start];
            Some(diagnostics::reported_fault(program, report, &nowhere))
        }
        (Some(failure), _) => Some(nowhere.fault(format!("the cell {failure}"))),
        (None, _) => (current < last).then(|| nowhere.fault("the cell ended the program")),
    };
    let line = |found: &Captures<'_>| match diagnostics::first_place(program, &found[0]) {
        Some(place) if place.file == nowhere.file => format!("line {}", place.line),
        Some(place) => format!("{}, line {}", place.file, place.line),
        None => String::new(),
    } + found.get(2).map_or("", |colon| colon.as_str());
    Attempt {
        output: Program::by_cell(&ran.stdout).nth(last).map(Output::parse).unwrap_or_default(),
        stderr: LOCATION.replace_all(stderr, line).into_owned(),
        problems: fault.into_iter().map(|fault| problem(cells, fault)).collect(),
        used: Vec::new(),
    }
}

fn on_no_line(cell: &Cell) -> Place {
    Place::new(&cell.place.file, 0)
}

fn index(cells: &[Cell], place: &Place) -> usize {
    cells.iter().take_while(|cell| cell.place.file != place.file).count()
}

fn problem(cells: &[Cell], Fault { place, message }: Fault) -> Problem {
    Problem { cell: index(cells, &place), line: (place.line > 0).then_some(place.line), message }
}
