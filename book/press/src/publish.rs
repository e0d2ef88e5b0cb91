//! `cargo book`: from the pages to the site and the notebooks.

use std::panic::resume_unwind;
use std::path::Path;
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use mdbook_driver::MDBook;

use crate::anchors::Anchors;
use crate::fault::Faults;
use crate::labs::Labs;
use crate::notebook;
use crate::outputs::Outputs;
use crate::page::{Page, folder_of};
use crate::runner::Runner;
use crate::site::{self, Api, Site};

#[derive(clap::Args, Default)]
pub struct Options {
    /// Build one chapter only: its number, an appendix's letter, or a folder such as `preface`
    #[arg(long, value_name = "N")]
    pub chapter: Option<String>,
    /// Write no notebook, and fail if one is stale, missing or edited
    #[arg(long)]
    pub check: bool,
}

/// Builds the book of the checkout at `root`. With any fault in the pages, nothing is written.
pub fn publish(root: &Path, runner: &Runner, options: &Options) -> Result<()> {
    let clock = Instant::now();
    let book = MDBook::load(root.join("book")).context("loading book/src/SUMMARY.md")?;
    let is_chosen = |path: &str| options.chapter.as_deref().is_none_or(|name| is_in(name, path));

    let (mut faults, mut ignored) = (Faults::default(), Faults::default());
    let mut pages = Vec::new();
    for chapter in book.book.chapters() {
        let path = site::path_of(chapter).unwrap_or_default();
        let faults = if is_chosen(&path) { &mut faults } else { &mut ignored };
        pages.push(Page::parse(root, &path, &chapter.content, faults));
    }
    let chosen: Vec<_> = pages.iter().filter(|page| is_chosen(&page.path)).collect();
    let name = options.chapter.as_deref().unwrap_or_default();
    ensure!(!chosen.is_empty(), "book/src/SUMMARY.md lists no page of a chapter `{name}`");

    let anchors = Anchors::gather(&pages, |page| is_chosen(&page.path), &mut faults);
    let whole_book = options.chapter.is_none();
    let labs = Labs::gather(&chosen, &mut faults)?;
    // The labs and the API pages each keep only one core busy.
    let (outputs, extras) = thread::scope(|scope| {
        let extras = scope.spawn(|| -> Result<_> {
            let payloads = labs.build(root, runner)?;
            let api = whole_book.then(|| Api::build(crate::checkout()?, runner)).transpose()?;
            Ok((payloads, api))
        });
        (Outputs::compute(runner, &chosen, whole_book, &anchors, &mut faults), extras.join())
    });
    let outputs = outputs?;
    let site = Site::compose(&chosen, &anchors, &outputs, &labs, &mut faults);
    faults.into_result()?;
    let (payloads, api) = extras.unwrap_or_else(|panic| resume_unwind(panic))?;

    let destination = root.join("target/book");
    site.write(book, api.as_ref(), &destination)?;
    payloads.write(&destination)?;
    fs::write(destination.join("checks.json"), serde_json::to_vec_pretty(&outputs.records)?)?;
    let notebooks = notebook::compose(&chosen, &anchors, &outputs)?;
    notebook::copy_to(&destination.join("notebooks"), &notebooks)?;
    notebook::store(root, notebooks, options.check)?;

    let (cells, checks) = (outputs.cells.len(), outputs.records.len());
    eprintln!(
        "{:>12} {} pages, {cells} cells and {checks} checks in {:.1} s: {}",
        "Finished",
        chosen.len(),
        clock.elapsed().as_secs_f64(),
        destination.join("index.html").display()
    );
    Ok(())
}

fn is_in(chapter: &str, path: &str) -> bool {
    let folders = ["chapter-", "appendix-", ""].map(|kind| kind.to_owned() + chapter);
    folder_of(path).is_some_and(|folder| folders.iter().any(|f| f.eq_ignore_ascii_case(folder)))
}
