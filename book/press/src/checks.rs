//! The library's checks, run once for both `{{#check}}` and `checks.json`.

use anyhow::{Context, Result, bail};
use serde::Serialize;

use crate::fault::Place;
use crate::runner::{Cell, Output, Runner};

/// One entry of `checks.json`.
#[derive(Serialize)]
pub struct Record {
    pub id: String,
    pub title: String,
    pub method: String,
    observed: f64,
    bound: f64,
    pub tightness: Option<f64>,
    #[serde(skip)]
    pub is_identity: bool,
    pub holds: bool,
    pub control: String,
    pub control_caught: bool,
}

/// Where a fault goes when no page mentions its check.
pub fn catalogue_place() -> Place {
    Place::new("src/catalogue.rs", 1)
}

/// The ids of the library's catalogue, in order.
pub fn catalogue(runner: &Runner) -> Result<Vec<String>> {
    let code = r#"for check in mathia::prelude::catalogue() { println!("{}", check.id); }"#;
    let outputs = runner.run(&[Cell { code: code.into(), place: catalogue_place() }])??;
    Ok(outputs.iter().flat_map(|output| output.stdout.lines()).map(String::from).collect())
}

/// Prints the fields that [`Record::take`] reads.
const RECORD: &str = r#"
#[inline(never)]
fn record(report: mathia::prelude::Report) -> mathia::prelude::Report {
    for text in [report.id(), report.title(), report.method(), report.control()] {
        print!("{text}\0");
    }
    let tightness = report.tightness().map_or_default( |ratio| ratio.to_string());
    print!("{}\0{}\0{tightness}\0", report.observed(), report.bound());
    println!("{}\0{}\0{}", report.is_identity(), report.holds(), report.control_caught());
    report
}"#;

/// A cell for each check, which prints its record and displays its report, after one that
/// defines `record` and shows nothing.
pub fn cells(checks: Vec<(&str, Place)>) -> Vec<Cell> {
    let first = checks.first().map(|_| Cell { code: RECORD.into(), place: catalogue_place() });
    let cell = |(id, place): (&str, Place)| Cell {
        code: format!("record(mathia::prelude::check({id:?})?)"),
        place,
    };
    first.into_iter().chain(checks.into_iter().map(cell)).collect()
}

impl Record {
    /// Takes the printed fields out of the output of a check's cell, which leaves the report.
    pub fn take(output: &mut Output) -> Result<Self> {
        let printed = std::mem::take(&mut output.stdout);
        let fields: Vec<_> = printed.trim_end().split('\0').collect();
        let [id, title, method, control, observed, bound, tightness, identity, holds, caught] =
            fields[..]
        else {
            bail!("a check must print nothing, but this came out: {printed:?}");
        };
        let number = |text: &str| text.parse::<f64>().with_context(|| format!("the check {id}"));
        Ok(Self {
            id: id.into(),
            title: title.into(),
            method: method.into(),
            observed: number(observed)?,
            bound: number(bound)?,
            tightness: tightness.parse().ok(),
            is_identity: identity.parse()?,
            holds: holds.parse()?,
            control: control.into(),
            control_caught: caught.parse()?,
        })
    }
}
